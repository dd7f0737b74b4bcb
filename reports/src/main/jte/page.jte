@import chunklab.reports.page.Page
@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${page.title()} · chunklab</title>
$unsafe{"<style>" + page.style() + "</style>"}
</head>
<body>
<main>
<header>
  <p class="brand">chunklab</p>
  <h1>${page.title()}</h1>
  <p class="lede">${page.lede()}</p>
  @for(var warning : page.warnings())
    <p class="warning"><strong>Warning:</strong> ${warning}</p>
  @endfor
</header>
@for(var trouble : page.front().troubles())
  <article class="trouble ${trouble.leads() ? "urgent" : ""}">
    <p class="answer">${trouble.headline()}</p>
    <p>${trouble.meaning()}</p>
    <p><strong>Next:</strong> ${trouble.next()}</p>
    @if(trouble.command() != null)<pre>${trouble.command()}</pre>@endif
  </article>
@endfor
@if(!page.front().headline().isEmpty())
  <p class="headline">${page.front().headline()}</p>
@endif
@if(!page.advice().isEmpty())
  <div class="cards">
  @for(var card : page.cards())
    @template.card(card = card)
  @endfor
  </div>
@endif
@if(!page.contents().isEmpty())
  <nav aria-label="Contents"><h2>Contents</h2><ul>
  @for(var section : page.contents())
    <li><a href="#${section.anchor()}">${section.question()}</a></li>
  @endfor
  </ul></nav>
@endif
@for(var section : page.sections())
  @template.section(section = section)
@endfor
@template.footer(setup = page.setup(), download = page.download())
</main>
$unsafe{"<script>" + page.script() + "</script>"}
</body>
</html>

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
@if(!page.advice().isEmpty())
  <div class="cards">
  @for(var advice : page.advice())
    <article>
      <h2>${advice.topic()}</h2>
      <p class="answer">${advice.answer()}</p>
      @if(advice.change() != null)
        <p class="where">In ${advice.change().where()} (now ${advice.change().current()}):</p>
        <pre>${advice.change().line()}</pre>
      @endif
      <p class="confidence">${advice.confidence()}</p>
      <details><summary>Why</summary><ul>
      @for(var reason : advice.reasons())
        <li>${reason.text()} <span class="basis">${reason.label()}</span></li>
      @endfor
      </ul></details>
      @if(!advice.check().isEmpty())
        <p class="confidence"><strong>To check:</strong> ${advice.check()}</p>
      @endif
    </article>
  @endfor
  </div>
@endif
@for(var section : page.sections())
  @template.section(section = section)
@endfor
@template.footer(setup = page.setup(), download = page.download())
</main>
$unsafe{"<script>" + page.script() + "</script>"}
</body>
</html>

@import chunklab.reports.Page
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
  <section>
    <h2>${section.question()} @for(var label : section.labels())<span class="basis">${label}</span> @endfor</h2>
    <p class="answer">${section.answer()}</p>
    @for(var figure : section.figures())
      <figure>$unsafe{"<script type=\"application/json\">" + figure.json() + "</script>"}</figure>
    @endfor
    @for(var table : section.tables())
      <div class="scroll"><table>
        <thead><tr>@for(var column : table.columns())<th>${column}</th>@endfor</tr></thead>
        <tbody>
        @for(var row : table.rows())
          <tr>
          @for(var cell : row)
            <td class="${cell.style()}">@if(cell.link() != null)<a href="${cell.link()}">${cell.text()}</a>@else${cell.text()}@endif</td>
          @endfor
          </tr>
        @endfor
        </tbody>
      </table></div>
    @endfor
    @for(var note : section.notes())
      <p class="note">${note}</p>
    @endfor
  </section>
@endfor
<footer>
  <dl>
  @for(var fact : page.setup().entrySet())
    <dt>${fact.getKey()}</dt><dd>${fact.getValue()}</dd>
  @endfor
  </dl>
  @if(!page.download().json().isEmpty())
    <button id="download" data-name="${page.download().name()}">Download the raw data</button>
    $unsafe{"<script id=\"raw\" type=\"application/json\">" + page.download().json() + "</script>"}
  @endif
  <p class="note">chunklab is not affiliated with Mojang or Microsoft, and does not run the game.</p>
</footer>
</main>
$unsafe{"<script>" + page.script() + "</script>"}
</body>
</html>

@import chunklab.reports.invariants.Chapter
@import chunklab.reports.invariants.Invariant
@import chunklab.reports.page.Section
@param chunklab.reports.invariants.InvariantsPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Invariants · chunklab</title>
$unsafe{"<style>" + page.style() + "</style>"}
</head>
<body>
<main>
<header>
  <p class="brand">chunklab</p>
  <h1>Invariants</h1>
  <p class="verdict ${page.failures().isEmpty() ? "" : "bad"}">${page.lede()}</p>
  <p class="lede">The subjects follow one chunk from a ticket to the disk, as docs/how-it-works.md does. Each drawing was recorded from the library's own classes during this build. Beside each check is what it tried: a property's cases are generated, and examples are written out. Open that for the command that reruns it.</p>
</header>
@if(!page.failures().isEmpty())
  <section id="failures">
    <h2>What fails?</h2>
    <p class="answer">The command under each replays it, from the project's folder.</p>
    <ul class="checks">
    @for(Invariant failure : page.failures())
      <li class="FAILS">${failure.sentence()} <small>${failure.group()}. ${failure.remark()}</small><div class="command">${failure.rerun()}</div><pre>${failure.why()}</pre></li>
    @endfor
    </ul>
  </section>
@endif
<nav id="index" aria-label="Subjects"><ol>
@for(Chapter chapter : page.chapters())
  <li><a href="#${chapter.anchor()}">${chapter.title()}</a>
    <small class="${chapter.with(Invariant.Status.FAILS).isEmpty() ? "" : "bad"}">${page.tally(chapter)}</small></li>
@endfor
</ol></nav>
@for(Chapter chapter : page.chapters())
  <section id="${chapter.anchor()}">
    <h2>${chapter.title()}</h2>
    @for(String paragraph : chapter.paragraphs())
      <p class="answer">${paragraph}</p>
    @endfor
    @if(chapter.exhibit() != null)
      <figure class="exhibit">$unsafe{"<script type=\"application/json\">" + chapter.exhibit().json() + "</script>"}</figure>
    @endif
    @for(java.util.Map.Entry<String, java.util.List<Invariant>> group : chapter.byGroup().entrySet())
      <h3>${group.getKey()}</h3>
      <ul class="checks">
      @for(Invariant one : group.getValue())
        <li class="${one.status().name()}">${one.sentence()}
          <details><summary><small>${one.remark()}</small></summary>
            @if(!one.effort().reached().isEmpty())
              <p>It fails unless some cases reach each of these: ${one.effort().situations()}.</p>
            @endif
            <div class="command">${one.rerun()}</div>
          </details></li>
      @endfor
      </ul>
    @endfor
    @for(Section section : chapter.crashSections())
      @template.section(section)
    @endfor
    <p class="note"><a href="#index">Back to the subjects</a></p>
  </section>
@endfor
@template.footer(page.setup(), page.download())
</main>
$unsafe{"<script>" + page.script() + "</script>"}
</body>
</html>

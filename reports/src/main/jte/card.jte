@param java.util.List<chunklab.reports.records.Advice> card
!{var advice = card.get(0);}
<article>
  <h2>${advice.topic()}</h2>
  <p class="answer">${advice.answer()}</p>
  @for(var one : card)
    @if(one.change() != null)
      <p class="where">In ${one.change().where()} (now ${one.change().current()}):</p>
      <pre>${one.change().line()}</pre>
    @endif
  @endfor
  <details><summary>Why, and how to check</summary>
  <p class="confidence">${advice.confidence()}</p>
  <ul>
  @for(var reason : advice.reasons())
    <li>${reason.text()} <span class="basis">${reason.label()}</span></li>
  @endfor
  </ul>
  @if(!advice.check().isEmpty())
    <p class="confidence"><strong>To check:</strong> ${advice.check()}</p>
  @endif
  </details>
</article>

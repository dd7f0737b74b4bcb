@param chunklab.reports.page.Section section
<section id="${section.anchor()}" class="${section.folded() ? "folded" : ""}">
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
        @for(int column = 0; column < row.size(); column++)
          !{var cell = row.get(column);}
          <td class="${cell.style()}" data-column="${table.columns().get(column)}">@if(cell.link() != null)<a href="${cell.link()}">${cell.text()}</a>@else${cell.text()}@endif</td>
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

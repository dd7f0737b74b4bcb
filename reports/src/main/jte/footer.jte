@param java.util.Map<String, String> setup
@param chunklab.reports.page.Page.Download download
<footer>
  <dl>
  @for(var fact : setup.entrySet())
    <dt>${fact.getKey()}</dt><dd>${fact.getValue()}</dd>
  @endfor
  </dl>
  @if(!download.json().isEmpty())
    <button id="download" data-name="${download.name()}">Download the raw data</button>
    $unsafe{"<script id=\"raw\" type=\"application/json\">" + download.json() + "</script>"}
  @endif
  <p class="note">chunklab is not affiliated with Mojang or Microsoft, and does not run the game.</p>
</footer>

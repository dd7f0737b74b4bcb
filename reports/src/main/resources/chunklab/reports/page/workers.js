// What the workers of a simulation did: step by step, and in sum.
function drawTimeline(figure, {title, workers, spans}) {
  const kinds = [
    {name: 'biomes and terrain', steps: /^(biomes|noise|terrain)/, color: palette(0)},
    {name: 'surface and carvers', steps: /^(surface|carvers)/, color: colour('ink')},
    {name: 'features', steps: /^features/, color: palette(1)},
    {name: 'light', steps: /light/, color: palette(2)},
    {name: 'other steps', steps: /^/, color: colour('soft')},
  ];
  const kindOf = span => kinds.find(kind => kind.steps.test(span.label));
  const key = kinds.filter(kind => spans.some(span => !span.waiting && kindOf(span) === kind)).map(kind => ({...kind, sign: '■'}));
  const running = new Set(spans.filter(span => !span.waiting).map(span => span.row)
    .concat(Array.from({length: workers}, (_, index) => `worker ${index + 1}`)));
  const rows = [...new Set([...running, ...spans.map(span => span.row)])]
    .sort((a, b) => running.has(b) - running.has(a) || a.localeCompare(b, 'en', {numeric: true}));
  const {surface, pixel} = chart(figure, {title, key, height: 54 + 20 * rows.length}, {
    grid: {top: 6},
    xAxis: axis({type: 'value', name: 'simulated milliseconds', min: 'dataMin', max: 'dataMax', axisLabel: {showMinLabel: false, showMaxLabel: false}}),
    yAxis: axis({type: 'category', inverse: true, data: rows, axisLabel: {interval: 0}}),
    series: [{
      type: 'custom', encode: {x: [0, 1], y: 2}, progressive: 0,
      data: spans.map(span => [span.start, span.end, rows.indexOf(span.row)]),
      renderItem: (params, api) => {
        const span = spans[params.dataIndex];
        const [x, y, width, height] = boxOf(span, api.coord);
        return {type: 'rect', shape: {x, y, width, height}, style: span.waiting ? {fill: 'none', stroke: colour('bad')} : {fill: kindOf(span).color}};
      },
    }],
  });

  // Where a row has both, the waiting goes under the running.
  function boxOf({row, start, end, waiting}, place) {
    const [x, y] = place([start, rows.indexOf(row)]);
    const [top, height] = !waiting ? [-7, 12] : running.has(row) ? [6, 3] : [-4, 8];
    return [x, y + top, Math.max(0.6, place([end, 0])[0] - x - 0.6), height];
  }

  probe(surface, [...spans].sort((a, b) => rows.indexOf(a.row) - rows.indexOf(b.row) || a.start - b.start).map(span => ({
    box: boxOf(span, pixel),
    text: `${span.row}: ${span.label}, for ${short(span.end - span.start)} ms from ${exact(span.start)} ms.`,
  })));
}

function drawShares(figure, {title, unit, parts, wholes}) {
  const key = parts.map((name, index) => ({name, sign: '■', color: colour(['first', 'second', 'bad', 'good', 'ink', 'soft'][index % 6])}));
  const sum = values => values.reduce((total, value) => total + value, 0);
  const names = wholes.map(whole => wrap(whole.name, 0.3 * figure.clientWidth));
  const rowHeight = LINE_HEIGHT * (2 + Math.max(...names.map(name => name.split('\n').length)));
  const {surface, pixel} = chart(figure, {title, key, height: 54 + rowHeight * wholes.length}, {
    grid: {top: 6},
    xAxis: axis({type: 'value', name: unit, max: Math.round(sum(wholes[0].parts))}),
    yAxis: axis({type: 'category', inverse: true, data: names, axisLabel: {interval: 0, lineHeight: LINE_HEIGHT}}),
    series: key.map(({name, color}, index) => ({
      type: 'bar', stack: 'all', color, barWidth: 24, data: wholes.map(whole => whole.parts[index]),
      label: {show: true, color: colour('paper'), formatter: ({value}) => fitting(name, value)},
    })),
  });

  // A part is named inside its bar where there is room, so that reading it does not rest on colour.
  function fitting(name, value) {
    const room = value / sum(wholes[0].parts) * (figure.clientWidth - 50 - Math.max(...names.flatMap(name => name.split('\n')).map(widthOf)));
    return [`${name}, ${value.toFixed(1)}`, value.toFixed(1), ''].find(text => !text || widthOf(text) + 6 < room);
  }

  probe(surface, wholes.flatMap((whole, row) => whole.parts.flatMap((value, index) => {
    const [[left, y], [right]] = [index, index + 1].map(count => pixel([sum(whole.parts.slice(0, count)), row]));
    return value > 0 ? [{box: [left, y - 12, right - left, 24], text: `${whole.name}, ${parts[index]}: ${short(value)} ${unit}.`}] : [];
  })));
}

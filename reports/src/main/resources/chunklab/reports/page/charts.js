// The figures that ECharts draws.
const between = (low, high) => high > low ? ` (${exact(low)} to ${exact(high)})` : '';
const interval = (low, high) => high > low ? `; 95% interval ${exact(low)} to ${exact(high)}` : '';

// Tells lines apart by more than their colour.
function look(index) {
  const [symbol, sign] = Object.entries({circle: '●', triangle: '▲', rect: '■', diamond: '◆'})[index % 4];
  return {symbol, sign, color: palette(index), line: ['solid', 'dashed', 'dotted'][Math.floor(index / 3) % 3]};
}

// The unit that keeps the longest of these times short, and a function that converts microseconds to it.
function unitFor(micros) {
  const longest = Math.max(...micros);
  const [size, sign, unit] = [[1e6, 's', 'seconds'], [1e3, 'ms', 'milliseconds'], [1, 'µs', 'microseconds']]
    .find(([size]) => longest >= size) ?? [1e-3, 'ns', 'nanoseconds'];
  return {sign, unit, scaled: value => value === null ? null : value / size};
}

function drawBars(figure, {title, bars: inMicros}) {
  const {sign, unit, scaled} = unitFor(inMicros.map(bar => bar.value));
  const bars = inMicros.map(({label, value, low, high, forks}) =>
    ({label, value: scaled(value), low: scaled(low), high: scaled(high), forks: forks.map(scaled)}));
  const end = bar => Math.max(bar.high ?? bar.value, ...bar.forks);
  const forks = bars.flatMap((bar, row) => bar.forks.length > 1 ? bar.forks.map(mean => [mean, row]) : []);
  const names = bars.map(bar => wrap(bar.label, 0.33 * figure.clientWidth));
  const rowHeight = LINE_HEIGHT * (1 + Math.max(...names.map(name => name.split('\n').length)));
  const {surface, pixel} = chart(figure, {title, height: 54 + rowHeight * bars.length}, {
    grid: {top: 6, right: 14 + Math.max(20, ...bars.map(bar => widthOf(short(bar.value))))},
    xAxis: axis({type: 'value', name: `${unit} (less is faster)`, splitNumber: figure.clientWidth < 500 ? 2 : 5}),
    yAxis: axis({type: 'category', inverse: true, data: names, axisLabel: {interval: 0, hideOverlap: false, lineHeight: LINE_HEIGHT}}),
    series: [
      {type: 'bar', color: palette(0), itemStyle: {opacity: 0.55}, barWidth: 16, data: bars.map(bar => bar.value)},
      errorBars(bars.flatMap((bar, row) => bar.high === null ? [] : [[bar.low, row, bar.high, row]]), colour('ink')),
      {type: 'scatter', symbolSize: 6, z: 6, color: colour('ink'), data: forks},
      {
        type: 'scatter', symbolSize: 0.1, itemStyle: {opacity: 1}, data: bars.map((bar, row) => [end(bar), row]),
        label: {show: true, position: 'right', distance: 8, color: colour('ink'), formatter: at => short(bars[at.dataIndex].value)},
      },
    ],
  });
  probe(surface, bars.map((bar, row) => ({
    box: [2, pixel([0, row])[1] - rowHeight / 2, surface.clientWidth - 4, rowHeight],
    text: `${bar.label}: ${exact(bar.value)} ${sign}${interval(bar.low, bar.high)}`
      + (bar.forks.length > 1 ? `. The dots are ${bar.forks.length} JVMs${between(Math.min(...bar.forks), Math.max(...bar.forks))}.` : '.'),
  })));
}

function drawPercentiles(figure, {title, names, micros}) {
  const {sign, unit, scaled} = unitFor(Object.values(micros).map(data => data[0]));
  const lines = Object.entries(micros).map(([name, data], index) => ({name, data: data.map(scaled), ...look(index)}));
  const {surface, boxAt} = chart(figure, {title, key: lines, height: 290}, {
    xAxis: axis({type: 'category', name: 'percentile (p99: 99% wait no longer)', data: names}),
    yAxis: upright({type: 'log', name: `${unit}, on a log scale`}),
    series: lines.map(({data, color, symbol, line}) => ({type: 'line', data, color, symbol, symbolSize: 9, lineStyle: {type: line}})),
  });
  probe(surface, lines.flatMap(({name, data}) => data.map((value, index) => ({
    box: boxAt([index, value]), text: `${name}, ${names[index]}: ${exact(value)} ${sign}.`,
  }))));
}

function drawTradeoff(figure, {title, codecs: inMicros}) {
  const {sign, unit, scaled} = unitFor(inMicros.map(codec => codec.point.y));
  const codecs = inMicros.map(({point: {x, y, low, high}, ...codec}) =>
    ({...codec, point: {x, y: scaled(y), low: scaled(low), high: scaled(high)}}));
  const kinds = [
    {name: 'in the game', color: palette(0), sign: '●', symbol: 'circle', own: codecs.filter(codec => codec.inGame)},
    {name: 'not available in the game', color: palette(1), sign: '△', symbol: 'emptyTriangle', own: codecs.filter(codec => !codec.inGame)},
  ].filter(kind => kind.own.length);
  const made = chart(figure, {title, key: kinds, height: 400}, {
    xAxis: axis({type: 'value', scale: true, boundaryGap: ['10%', '10%'], name: 'KB that a chunk takes on disk'}),
    yAxis: upright({type: 'value', name: `${unit} for a chunk`}),
    series: kinds.flatMap(({color, symbol, own}) => [
      {type: 'scatter', color, symbol, symbolSize: 12, z: 6, data: own.map(({point}) => [point.x, point.y])},
      errorBars(own.map(({point}) => [point.x, point.low, point.x, point.high]), color),
    ]),
  });
  namePoints(made, codecs.map(({name, point}) => ({name, at: [point.x, point.y]})));
  probe(made.surface, [...codecs].sort((a, b) => a.point.x - b.point.x).map(({name, point}) => ({
    box: made.boxAt([point.x, point.y]),
    text: `${name}: ${exact(point.x)} KB, ${exact(point.y)} ${sign}${interval(point.low, point.high)}.`,
  })));
}

function drawCurves(figure, {title, xName, yName, curves, marks}) {
  const key = curves.map(({name, measured, colour: index}) => measured
    ? {name, color: colour('ink'), sign: '◆'} : {name, color: index % 4 === 3 ? colour('bad') : palette(index % 4), line: ['solid', 'dashed', 'dotted'][index % 3]});
  const series = curves.flatMap(({measured, points}, index) => {
    const {color, line} = key[index];
    const data = points.map(point => [point.x, point.y]);
    if (measured) {
      return [{type: 'scatter', color, data, symbol: 'diamond', symbolSize: 15, z: 6}];
    }
    const outline = points.map(point => [point.x, point.high]).concat(points.map(point => [point.x, point.low]).reverse());
    return [
      {type: 'line', color, data, symbol: 'circle', symbolSize: 5, lineStyle: {width: 2.5, type: line}},
      {
        type: 'custom', data: outline, silent: true,
        renderItem: (params, api) => params.dataIndex ? null
          : {type: 'polygon', shape: {points: outline.map(api.coord)}, style: {fill: color, opacity: 0.14}},
      },
    ];
  });
  // Each mark has a row of its own above the plot, so that two close ones cannot collide.
  const rise = 18 * marks.length;
  const last = Math.max(...[...marks, ...curves.flatMap(curve => curve.points)].map(point => point.x));
  const {surface, drawn, pixel, boxAt} = chart(figure, {title, key, height: 380 + rise}, {
    grid: {top: 34 + rise},
    xAxis: axis({type: 'value', min: 1, max: last, minInterval: 1, name: xName}),
    yAxis: upright({type: 'value', name: yName, nameGap: 14 + rise}),
    series,
  });
  const graphic = [...marks].sort((a, b) => a.x - b.x).flatMap(({name, x}, row) => {
    const [left, bottom] = pixel([x, 0]);
    const top = 26 + 18 * row;
    const toTheLeft = left + 1.2 * widthOf(name) + 6 > surface.clientWidth;
    const style = {font: 'bold ' + FONT, align: toTheLeft ? 'right' : 'left', backgroundColor: colour('paper')};
    return [stroke(left, top, left, bottom, {stroke: colour('ink'), lineDash: [3, 3]}), label(name, left + (toTheLeft ? -5 : 5), top, style)];
  });
  drawn.setOption({graphic});
  const points = curves.flatMap(({name, points}) => points.map(({x, y, low, high}) => ({
    x, box: boxAt([x, y]), text: `${name}, ${xName} = ${x}: ${exact(y)} ${yName}${between(low, high)}.`,
  })));
  // A finger cannot choose between points that cover each other, so it gets them all.
  const covers = (a, b) => a !== b && a.x === b.x && Math.abs(a.box[1] - b.box[1]) < 4;
  probe(surface, points, (point, line) =>
    line.append([point, ...points.filter(other => covers(point, other))].map(one => one.text).join(' ')));
}

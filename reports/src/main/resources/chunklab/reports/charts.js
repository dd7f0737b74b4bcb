// The figures that ECharts draws.
function axis(options) {
  return Object.assign({
    nameLocation: 'middle', nameGap: 28,
    nameTextStyle: {color: colour('soft')}, axisLabel: {color: colour('ink')},
    axisLine: {lineStyle: {color: colour('line')}}, splitLine: {lineStyle: {color: colour('line')}},
  }, options);
}

const legend = () => ({type: 'scroll', top: 26, left: 0, itemWidth: 30, textStyle: {color: colour('ink')}});

function chart(figure, height, title, option) {
  const box = element(figure, 'div');
  box.style.height = height + 'px';
  box.setAttribute('role', 'img');
  box.setAttribute('aria-label', title);
  const drawn = echarts.init(box);
  drawn.setOption(Object.assign({
    animation: false,
    title: {text: title, textStyle: {color: colour('ink'), fontSize: 14}},
    grid: {left: 30, right: 70, top: 34, bottom: 26, containLabel: true},
  }, option));
  window.addEventListener('resize', () => drawn.resize());
}

// Each row of data is the two ends of one bar, as x, y, x, y.
function errorBars(data, stroke, extra) {
  return Object.assign({
    type: 'custom', data, z: 5, silent: true, encode: {x: [0, 2], y: [1, 3]},
    renderItem: (params, api) => {
      const [a, b] = [0, 2].map(at => api.coord([api.value(at), api.value(at + 1)]));
      const [dx, dy] = a[1] === b[1] ? [0, 5] : [5, 0];
      const line = (x1, y1, x2, y2) => ({type: 'line', shape: {x1, y1, x2, y2}, style: {stroke, lineWidth: 1.5}});
      const cap = ([x, y]) => line(x - dx, y - dy, x + dx, y + dy);
      return {type: 'group', children: [line(a[0], a[1], b[0], b[1]), cap(a), cap(b)]};
    },
  }, extra);
}

function drawBars(figure, {title, bars}) {
  const end = bar => Math.max(bar.high ?? bar.value, ...bar.forks);
  const forks = bars.flatMap((bar, row) => bar.forks.length > 1 ? bar.forks.map(mean => [mean, row]) : []);
  chart(figure, 84 + 28 * bars.length, title, {
    xAxis: axis({type: 'value', name: 'µs (less is faster)'}),
    yAxis: axis({type: 'category', inverse: true, data: bars.map(bar => bar.label)}),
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
}

function drawPercentiles(figure, {title, names, micros}) {
  chart(figure, 320, title, {
    grid: {left: 36, right: 30, top: 66, bottom: 26, containLabel: true},
    legend: legend(),
    xAxis: axis({type: 'category', name: 'percentile', data: names}),
    yAxis: axis({type: 'log', name: 'µs', nameGap: 56}),
    series: Object.entries(micros).map(([name, data], index) => ({
      name, data, type: 'line', color: palette(index), symbolSize: 9,
      symbol: ['circle', 'triangle', 'rect', 'diamond', 'pin'][index % 5],
      lineStyle: {type: ['solid', 'dashed', 'dotted'][Math.floor(index / 3) % 3]},
    })),
  });
}

function drawTradeoff(figure, {title, codecs}) {
  // A name goes on the side away from the codec nearest in time, where there is room for it.
  const side = ({x, y}) => {
    const [, nearest] = codecs.map(({point}) => point).sort((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y));
    return nearest?.x > x ? 'left' : 'right';
  };
  const series = [true, false].flatMap((inGame, index) => {
    const own = codecs.filter(codec => codec.inGame === inGame);
    const name = inGame ? 'in the game' : 'not available in the game';
    return [
      {
        name, type: 'scatter', color: palette(index), symbol: inGame ? 'circle' : 'emptyTriangle', symbolSize: 12, z: 6,
        data: own.map(({point}) => ({value: [point.x, point.y], label: {position: side(point)}})),
        labelLayout: {moveOverlap: 'shiftY'},
        label: {show: true, color: colour('ink'), formatter: at => own[at.dataIndex].name},
      },
      errorBars(own.map(({point}) => [point.x, point.low, point.x, point.high]), palette(index), {name}),
    ];
  });
  chart(figure, 440, title, {
    grid: {left: 36, right: 90, top: 66, bottom: 26, containLabel: true},
    legend: legend(),
    xAxis: axis({type: 'value', scale: true, boundaryGap: ['10%', '5%'], name: 'KB for a chunk, in whole sectors'}),
    yAxis: axis({type: 'value', name: 'µs', nameGap: 50}),
    series,
  });
}

function drawCurves(figure, {title, xName, yName, curves}) {
  const series = curves.flatMap(({name, measured, colour: index, points}) => {
    const color = palette(index);
    const data = points.map(point => [point.x, point.y]);
    if (measured) {
      return [{name, type: 'scatter', color: colour('ink'), data, symbol: 'diamond', symbolSize: 15, z: 6}];
    }
    const outline = points.map(point => [point.x, point.high]).concat(points.map(point => [point.x, point.low]).reverse());
    return [
      {name, type: 'line', color, data, symbol: 'none', lineStyle: {width: 2.5, type: index ? 'dashed' : 'solid'}},
      {
        name, type: 'custom', data: outline, silent: true,
        renderItem: (params, api) => params.dataIndex ? null
          : {type: 'polygon', shape: {points: outline.map(api.coord)}, style: {fill: color, opacity: 0.14}},
      },
    ];
  });
  chart(figure, 440, title, {
    grid: {left: 36, right: 30, top: 76, bottom: 26, containLabel: true},
    legend: legend(),
    xAxis: axis({type: 'value', min: 1, max: 'dataMax', minInterval: 1, name: xName}),
    yAxis: axis({type: 'value', name: yName, nameGap: 46}),
    series,
  });
}

function drawTimeline(figure, {title, spans}) {
  const rows = [...new Set(spans.map(span => span.row))].sort((a, b) => a.localeCompare(b, 'en', {numeric: true}));
  chart(figure, 90 + 32 * rows.length, title, {
    tooltip: {renderMode: 'richText', formatter: at => spans[at.dataIndex].label},
    xAxis: axis({type: 'value', name: 'virtual ms', min: 'dataMin', max: 'dataMax'}),
    yAxis: axis({type: 'category', inverse: true, data: rows}),
    series: [{
      type: 'custom', encode: {x: [0, 1], y: 2}, progressive: 0,
      data: spans.map(span => [span.start, span.end, rows.indexOf(span.row)]),
      renderItem: (params, api) => {
        const [x, y] = api.coord([api.value(0), api.value(2)]);
        const width = Math.max(0.6, api.coord([api.value(1), 0])[0] - x - 0.6);
        return spans[params.dataIndex].waiting
          ? {type: 'rect', shape: {x, y: y + 6, width, height: 5}, style: {fill: 'none', stroke: palette(1)}}
          : {type: 'rect', shape: {x, y: y - 12, width, height: 15}, style: {fill: palette(0)}};
      },
    }],
  });
}

// Draws each figure from the JSON inside it. Data only ever becomes text nodes or canvas pixels, never markup.
(function () {
  const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
  const palette = [colour('first'), colour('second'), colour('good')];
  const short = value => Number(value.toPrecision(3)).toLocaleString('en');

  function element(parent, tag, className, text) {
    const made = parent.appendChild(document.createElement(tag));
    made.className = className || '';
    made.textContent = text || '';
    return made;
  }

  function axis(options) {
    return Object.assign({
      nameLocation: 'middle', nameGap: 28,
      nameTextStyle: {color: colour('soft')}, axisLabel: {color: colour('ink')},
      axisLine: {lineStyle: {color: colour('line')}}, splitLine: {lineStyle: {color: colour('line')}},
    }, options);
  }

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

  const draw = {
    Bars(figure, {title, unit, bars}) {
      chart(figure, 84 + 28 * bars.length, title, {
        xAxis: axis({type: 'value', name: unit + ' (less is faster)'}),
        yAxis: axis({type: 'category', inverse: true, data: bars.map(bar => bar.label)}),
        series: [
          {type: 'bar', color: palette[0], barWidth: 16, data: bars.map(bar => bar.value)},
          errorBars(bars.map((bar, row) => [Math.max(0, bar.low), row, bar.high, row]), colour('ink')),
          {
            type: 'scatter', symbolSize: 0.1, itemStyle: {opacity: 1}, data: bars.map((bar, row) => [bar.high, row]),
            label: {show: true, position: 'right', color: colour('ink'), formatter: at => short(bars[at.dataIndex].value)},
          },
        ],
      });
    },

    Curves(figure, {title, xName, yName, curves}) {
      const series = curves.flatMap(({name, measured, colour: index, points}) => {
        const color = palette[index % palette.length];
        const data = points.map(point => [point.x, point.y]);
        if (measured) {
          return [
            {name, type: 'scatter', color, data, symbol: index ? 'triangle' : 'diamond', symbolSize: 13, z: 6},
            errorBars(points.map(point => [point.x, point.low, point.x, point.high]), color, {name}),
          ];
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
        legend: {top: 26, left: 0, itemWidth: 30, textStyle: {color: colour('ink')}},
        xAxis: axis({type: 'log', logBase: 2, min: 1, name: xName}),
        yAxis: axis({type: 'log', name: yName, nameGap: 46, minorSplitLine: {show: true, lineStyle: {color: colour('line'), opacity: 0.4}}}),
        series,
      });
    },

    Timeline(figure, {title, spans}) {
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
              ? {type: 'rect', shape: {x, y: y + 6, width, height: 5}, style: {fill: 'none', stroke: palette[1]}}
              : {type: 'rect', shape: {x, y: y - 12, width, height: 15}, style: {fill: palette[0]}};
          },
        }],
      });
    },

    Steps(figure, {stories}) {
      const choice = element(figure, 'select');
      choice.setAttribute('aria-label', 'Counterexample');
      stories.forEach(story => element(choice, 'option', '', story.name));
      const [back, next] = ['← Back', 'Next →'].map(text => element(figure, 'button', '', text));
      const stage = element(figure, 'div');
      let step = 0;

      function drawing(title, now, before) {
        element(stage, 'div', 'note', title);
        const row = element(stage, 'div', 'drawing');
        const box = (name, text, old, style) => {
          const made = element(row, 'div', 'box ' + style + (text === old ? '' : ' changed'));
          element(made, 'small', '', name);
          made.append(text);
        };
        box('header', now.entries.join('\n'), before.entries.join('\n'), '');
        now.sectors.forEach((text, index) => box('sector ' + (index + 2), text, before.sectors[index], ''));
        now.files.forEach(text => box('file', text, before.files.find(old => old === text), 'file'));
      }

      function show(to) {
        const {frames, replay} = stories[choice.selectedIndex];
        step = to;
        back.disabled = step === 0;
        next.disabled = step === frames.length - 1;
        stage.replaceChildren();
        const [now, before] = [frames[step], frames[Math.max(0, step - 1)]];
        element(stage, 'p', 'caption', `${step + 1} of ${frames.length}. ${now.caption}`);
        drawing('What a read sees', now.visible, before.visible);
        drawing('What is sure to survive a power cut', now.durable, before.durable);
        element(stage, 'pre', '', replay);
      }

      choice.onchange = () => show(0);
      back.onclick = () => show(step - 1);
      next.onclick = () => show(step + 1);
      show(0);
    },
  };

  for (const figure of document.querySelectorAll('figure')) {
    const data = JSON.parse(figure.firstElementChild.textContent);
    draw[data.kind](figure, data);
  }
})();

// What the charts share: axes, a key, error bars, and text that fits.
const FONT = '12px sans-serif';
const LINE_HEIGHT = 14;
const ruler = Object.assign(document.createElement('canvas').getContext('2d'), {font: FONT});
const widthOf = text => ruler.measureText(text).width;

// Lines no wider than this. A word that is wider is broken.
function wrap(text, width) {
  const lines = [''];
  for (const piece of text.split(/(?<= )/).flatMap(word => widthOf(word.trim()) > width ? [...word] : [word])) {
    if (widthOf((lines.at(-1) + piece).trim()) > width) lines.push('');
    lines[lines.length - 1] += piece;
  }
  return lines.map(line => line.trim()).join('\n');
}

function axis(options) {
  return {
    nameLocation: 'middle', nameGap: 28, nameTextStyle: {color: colour('soft')},
    axisLine: {lineStyle: {color: colour('line')}}, splitLine: {lineStyle: {color: colour('line')}},
    ...options,
    axisLabel: {color: colour('ink'), hideOverlap: true, ...options.axisLabel},
  };
}

// Its name stands level above it, where it takes no width from the plot.
const upright = options => axis({nameLocation: 'end', nameGap: 14, nameTextStyle: {color: colour('soft'), align: 'left'}, ...options});

// Draws under the title and the key. boxAt gives the box around a point of the data, for a probe.
function chart(figure, {title, key = [], height}, option) {
  element(figure, 'figcaption', '', title);
  const list = element(figure, 'ul', 'key');
  for (const {name, color, sign = '', line} of key) {
    const entry = element(list, 'li');
    Object.assign(element(entry, 'i', '', sign).style, {color, borderBottomStyle: line});
    entry.append(name);
  }
  const surface = element(figure, 'div', 'chart');
  surface.style.height = height + 'px';
  const drawn = echarts.init(surface);
  drawn.setOption({
    animation: false, textStyle: {fontFamily: 'sans-serif'}, ...option,
    grid: {left: 6, right: 24, top: 34, bottom: 26, containLabel: true, ...option.grid},
  });
  const pixel = point => drawn.convertToPixel('grid', point);
  return {surface, drawn, pixel, boxAt: point => [...pixel(point).map(at => at - 7), 14, 14]};
}

const stroke = (x1, y1, x2, y2, style) => ({type: 'line', shape: {x1, y1, x2, y2}, style});
const label = (text, x, y, style) => ({type: 'text', x, y, z: 7, style: {text, font: FONT, fill: colour('ink'), ...style}});

// Each row of data is the two ends of one bar, as x, y, x, y.
function errorBars(data, color) {
  return {
    type: 'custom', data, z: 5, silent: true, encode: {x: [0, 2], y: [1, 3]},
    renderItem: (params, api) => {
      const [a, b] = [0, 2].map(at => api.coord([api.value(at), api.value(at + 1)]));
      const [dx, dy] = a[1] === b[1] ? [0, 5] : [5, 0];
      const style = {stroke: color, lineWidth: 1.5};
      const cap = ([x, y]) => stroke(x - dx, y - dy, x + dx, y + dy, style);
      return {type: 'group', children: [stroke(...a, ...b, style), cap(a), cap(b)]};
    },
  };
}

// Puts each name beside its point, in the nearest place that is inside the plot and free of names and points.
function namePoints({drawn, pixel, boxAt}, points) {
  const plot = drawn.getModel().getComponent('grid').coordinateSystem.getRect();
  const taken = points.map(({at}) => boxAt(at));
  const meet = (a, b) => [0, 1].every(axis => a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);
  const free = box => box[0] >= plot.x && box[0] + box[2] <= drawn.getWidth() && box[1] >= plot.y
    && box[1] + box[3] <= plot.y + plot.height && !taken.some(other => meet(box, other));
  const graphic = points.flatMap(({name, at}) => {
    const [x, y] = pixel(at);
    const lines = wrap(name, plot.width / 2 - 12).split('\n');
    const [width, height] = [Math.max(...lines.map(widthOf)), LINE_HEIGHT * lines.length];
    const places = Array.from({length: 60}, (_, step) => (step % 2 ? -8 : 8) * Math.ceil(step / 2))
      .flatMap(rise => [x + 11, x - 11 - width].map(left => [left, y - height / 2 + rise, width, height]));
    const box = places.find(free) ?? places[0];
    taken.push(box);
    return [
      label(lines.join('\n'), box[0], box[1], {lineHeight: LINE_HEIGHT}),
      stroke(x, y, box[0] > x ? x + 10 : x - 10, box[1] + height / 2, {stroke: colour('soft')}),
    ];
  });
  drawn.setOption({graphic});
}

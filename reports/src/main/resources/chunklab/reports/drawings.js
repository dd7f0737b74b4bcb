// The figures that are plain grids of squares.
function canvas(parent, width, height, label) {
  const made = element(parent, 'canvas');
  [made.width, made.height] = [2 * width, 2 * height];
  made.style.width = width + 'px';
  made.setAttribute('role', 'img');
  made.setAttribute('aria-label', label);
  const pen = made.getContext('2d');
  pen.scale(2, 2);
  pen.font = '13px system-ui, sans-serif';
  return pen;
}

// Strength goes from faint to solid, and damage is a cross, so that neither rests on colour.
function square(pen, x, y, side, fill, strength) {
  const gap = side > 4 ? 0.75 : 0;
  pen.globalAlpha = 0.14 + 0.86 * strength;
  pen.fillStyle = fill;
  pen.fillRect(x, y, side - gap, side - gap);
  pen.globalAlpha = 1;
}

function cross(pen, x, y, side, stroke) {
  const reach = Math.max(3, side / 2 - 1);
  pen.strokeStyle = stroke;
  pen.lineWidth = 1.6;
  pen.beginPath();
  for (const slope of [-1, 1]) {
    pen.moveTo(x + side / 2 - reach, y + side / 2 - slope * reach);
    pen.lineTo(x + side / 2 + reach, y + side / 2 + slope * reach);
  }
  pen.stroke();
}

function drawRings(figure, {title, statuses}) {
  element(figure, 'figcaption', '', title);
  const radius = statuses.length - 1;
  const side = 330 / (2 * radius + 1);
  const distinct = [...new Set(statuses)];
  const strength = status => (1 - distinct.indexOf(status) / Math.max(1, distinct.length - 1)) ** 1.5;
  const pen = canvas(figure, 640, 330, title);
  for (let z = -radius; z <= radius; z++) {
    for (let x = -radius; x <= radius; x++) {
      const status = statuses[Math.max(Math.abs(x), Math.abs(z))];
      square(pen, (x + radius) * side, (z + radius) * side, side, palette(0), strength(status));
    }
  }
  distinct.forEach((status, row) => {
    const [near, far] = [statuses.indexOf(status), statuses.lastIndexOf(status)];
    square(pen, 356, 100 + 26 * row, 16, palette(0), strength(status));
    pen.fillStyle = colour('ink');
    pen.fillText(`${near === 0 ? 'centre' : near === far ? 'ring ' + near : `rings ${near} to ${far}`}: ${status}`, 380, 112 + 26 * row);
  });
}

// Where each coordinate is drawn. A long empty stretch takes three squares, so one far outpost cannot shrink the map.
function places(coordinates) {
  const sorted = [...new Set(coordinates)].sort((a, b) => a - b);
  let next = 0;
  return new Map(sorted.map((at, index) => [at, next += index ? Math.min(4, at - sorted[index - 1]) : 0]));
}

function drawWorldMap(figure, {title, cellSide, cells}) {
  const unit = cellSide === 1 ? 'a chunk' : cellSide === 32 ? 'a region' : `${cellSide / 32} by ${cellSide / 32} regions`;
  element(figure, 'figcaption', '', `${title} (a square is ${unit})`);
  const sizes = cells.filter(cell => cell[2]).map(cell => cell[3]).sort((a, b) => a - b);
  const [least, most] = [sizes[0] ?? 0, sizes[Math.floor(0.99 * sizes.length)] ?? 0];
  const views = [
    ['By size', `Faint: ${short(least / 1000)} KB a chunk. Solid: ${short(most / 1000)} KB or more.`, cell => Math.min(1, Math.max(0, cell[3] - least) / Math.max(1, most - least))],
    ['By time inhabited', 'Faint: no player came near. Solid: an hour or more.', cell => Math.min(1, Math.log1p(cell[6]) / Math.log1p(3600))],
    ...(cells.some(cell => cell[7]) ? [['Little visited', 'Solid: in the selection.', cell => cell[7] / Math.max(1, cell[2])]] : []),
    ['By status', 'Faint: unfinished. Solid: finished.', cell => cell[4] / Math.max(1, cell[2])],
    ['By damage', 'Faint: sound.', cell => Math.min(1, cell[5])],
  ];
  const choice = element(figure, 'select');
  choice.setAttribute('aria-label', 'What the map shows');
  views.forEach(([name]) => element(choice, 'option', '', name));
  const key = element(figure, 'span', 'note');
  const [columns, rows] = [0, 1].map(axis => places(cells.map(cell => cell[axis])));
  const [across, down] = [columns, rows].map(along => [...along.values()].pop() + 1);
  const side = Math.min(18, 1000 / across, 620 / down);
  const pen = canvas(element(figure, 'div'), across * side + 2, down * side + 2, title);
  const readout = element(figure, 'p', 'note', '\u00a0');
  const byPlace = new Map(cells.map(cell => [columns.get(cell[0]) + ' ' + rows.get(cell[1]), cell]));

  choice.onchange = () => {
    const [, legend, strength] = views[choice.selectedIndex];
    const corner = cell => [columns.get(cell[0]) * side, rows.get(cell[1]) * side];
    key.textContent = legend + ' A cross marks damage.';
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    cells.forEach(cell => square(pen, ...corner(cell), Math.max(1, side), palette(0), strength(cell)));
    cells.filter(cell => cell[5]).forEach(cell => cross(pen, ...corner(cell), side, colour('bad')));
  };
  pen.canvas.onmousemove = event => {
    const scale = pen.canvas.width / 2 / pen.canvas.clientWidth / side;
    const cell = byPlace.get(Math.floor(event.offsetX * scale) + ' ' + Math.floor(event.offsetY * scale));
    readout.textContent = !cell ? '\u00a0'
      : `At block ${16 * cellSide * cell[0]}, ${16 * cellSide * cell[1]}: ${cell[2]} whole, ${cell[4]} finished, ${cell[5]} damaged; ${short(cell[3] / 1000)} KB a chunk; players near for up to ${cell[6]} s.`;
  };
  choice.onchange();
}

function drawSectorMap(figure, {title, sectorsPerCell, cells}) {
  const [across, side] = [100, 10];
  element(figure, 'figcaption', '', title);
  const pen = canvas(figure, across * side, Math.ceil(cells.length / across) * side, title);
  [...cells].forEach((kind, index) => {
    const [x, y] = [index % across * side, Math.floor(index / across) * side];
    square(pen, x, y, side, kind === 'U' ? palette(0) : colour('ink'), 'HU'.includes(kind) ? 1 : 0);
    if (kind === 'D') {
      cross(pen, x, y, side, colour('bad'));
    }
  });
  const unit = sectorsPerCell === 1 ? 'a sector' : sectorsPerCell + ' sectors';
  element(figure, 'p', 'note', `A square is ${unit}. Solid: the header, then whole chunks. Faint: free. Crossed: named by a damaged entry.`);
}

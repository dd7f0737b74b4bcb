// The maps of the inspect page.
// Where each coordinate is drawn. A long empty stretch takes three squares, so one far outpost cannot shrink the map.
function places(coordinates) {
  const sorted = [...new Set(coordinates)].sort((a, b) => a - b);
  let next = 0;
  return new Map(sorted.map((at, index) => [at, next += index ? Math.min(4, at - sorted[index - 1]) : 0]));
}

function viewsOf(cells) {
  const sizes = cells.filter(cell => cell.whole).map(cell => cell.whole * cell.bytes).sort((a, b) => a - b);
  const [least, most] = [sizes[0] ?? 0, sizes[Math.floor(0.99 * sizes.length)] ?? 0];
  return [
    ['By size', `Faint: ${short(least / 1000)} KB in the square. Solid: ${short(most / 1000)} KB or more.`, cell => Math.min(1, Math.max(0, cell.whole * cell.bytes - least) / Math.max(1, most - least))],
    ['By time inhabited', 'Faint: no player came near. Solid: an hour or more.', cell => Math.min(1, Math.log1p(cell.seconds) / Math.log1p(3600))],
    ...(cells.some(cell => cell.selected) ? [['Little visited', 'Solid: in the selection.', cell => cell.selected / Math.max(1, cell.whole)]] : []),
    ['By status', 'Faint: unfinished. Solid: finished.', cell => cell.finished / Math.max(1, cell.whole)],
    ['By damage', 'Faint: sound.', cell => Math.min(1, cell.damaged)],
  ];
}

function drawWorldMap(figure, {title, cellSide, cells: rows, teleport, remedies}) {
  const cells = rows
    .map(([x, z, whole, bytes, finished, damaged, seconds, selected, ...spots]) => ({x, z, whole, bytes, finished, damaged, seconds, selected, spots}))
    .sort((a, b) => a.z - b.z || a.x - b.x);
  const total = part => cells.reduce((sum, cell) => sum + cell[part], 0).toLocaleString('en');
  const unit = cellSide === 1 ? 'a chunk' : cellSide === 32 ? 'a region' : `${cellSide} by ${cellSide} chunks`;
  element(figure, 'figcaption', '', `Terrain of ${title}: ${total('whole')} whole, ${total('damaged')} damaged (a square is ${unit})`);
  const views = viewsOf(cells);
  const choice = element(figure, 'select');
  choice.setAttribute('aria-label', 'What the map shows');
  views.forEach(([name]) => element(choice, 'option', '', name));
  const key = element(figure, 'div', 'note');
  const [columns, lines] = ['x', 'z'].map(axis => places(cells.map(cell => cell[axis])));
  const [across, down] = [columns, lines].map(along => [...along.values()].pop() + 1);
  const side = Math.min(18, (figure.clientWidth - 2) / across, 620 / down);
  cells.forEach(cell => cell.box = [columns.get(cell.x) * side, lines.get(cell.z) * side, side, side]);
  const damaged = cells.filter(cell => cell.damaged);
  const surface = element(figure, 'div');
  const pen = canvas(surface, across * side + 2, down * side + 2, title);

  const goThere = (parent, x, z) => command(element(parent, 'div', '', 'Go there: '), `${teleport} ${16 * x + 8} ~ ${16 * z + 8}`);
  const choose = probe(surface, cells, (cell, line) => {
    line.append(`${cellSide === 1 ? 'Chunk' : 'From chunk'} (${cellSide * cell.x}, ${cellSide * cell.z}): ${exact(cell.whole)} whole, ${exact(cell.finished)} finished, ${exact(cell.damaged)} damaged`
      + (cell.whole ? `; ${exact(cell.bytes)} bytes a chunk; players near for up to ${cell.seconds.toLocaleString('en')} s.` : '.'));
    if (cell.damaged) element(line, 'div', 'bad', `At (${cell.spots[0]}, ${cell.spots[1]}), ${remedies[cell.spots[2]].problem}.`);
    goThere(line, ...(cell.damaged ? cell.spots.slice(0, 2) : [cellSide * cell.x, cellSide * cell.z]));
  });
  if (damaged.length) {
    // The chosen damage has a panel of its own, which no pointing at the map changes.
    const spots = damaged.flatMap(cell => Array.from({length: cell.spots.length / 3}, (_, at) => [cell, ...cell.spots.slice(3 * at, 3 * at + 3)]));
    const button = element(figure, 'button', '', 'Next damage');
    const panel = element(figure, 'div', 'chosen');
    panel.setAttribute('aria-live', 'polite');
    choice.after(button, panel);
    const show = () => {
      const [cell, x, z, kind] = spots[figure.spot];
      const remedy = remedies[kind];
      choose(cell);
      panel.replaceChildren();
      const more = spots.length < damaged.reduce((sum, one) => sum + one.damaged, 0) ? ' that have a place here' : '';
      element(panel, 'div', 'bad', `${figure.spot + 1} of ${exact(spots.length)}${more}: at (${x}, ${z}), ${remedy.problem}.`);
      element(panel, 'div', '', remedy.next);
      if (remedy.command) command(element(panel, 'div', '', 'Mend it: '), remedy.command);
      goThere(panel, x, z);
    };
    button.onclick = () => {
      figure.spot = ((figure.spot ?? -1) + 1) % spots.length;
      show();
    };
    if (figure.spot !== undefined) show();
  }

  choice.onchange = () => {
    figure.place = choice.selectedIndex;
    const [, legend, strength] = views[choice.selectedIndex];
    key.textContent = legend + ' A cross marks damage.';
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    cells.forEach(cell => square(pen, cell.box[0], cell.box[1], Math.max(1, side), palette(0), strength(cell)));
    damaged.forEach(({box}) => cross(pen, box[0], box[1], side, colour('bad')));
  };
  choice.selectedIndex = figure.place ?? 0;
  choice.onchange();
}

function drawSectorMap(figure, {title, sectorsPerCell, cells}) {
  const kinds = {H: 'the header', U: 'in use by a whole chunk', F: 'free', D: 'named by a damaged entry', R: 'a whole record that no entry leads to', X: 'not known to be free'};
  const across = figure.clientWidth < 600 ? 50 : 100;
  const side = Math.min(10, figure.clientWidth / across);
  element(figure, 'figcaption', '', title);
  const unit = sectorsPerCell === 1 ? 'a sector' : sectorsPerCell + ' sectors';
  element(figure, 'div', 'note', `A square is ${unit}. Solid: the header, then whole chunks.`
    + Object.entries({R: 'Orange', F: 'Faint', X: 'Grey', D: 'Crossed'}).map(([kind, look]) => cells.includes(kind) ? ` ${look}: ${kinds[kind]}.` : '').join(''));
  const surface = element(figure, 'div');
  const pen = canvas(surface, across * side, Math.ceil(cells.length / across) * side, title);
  probe(surface, [...cells].map((kind, index) => {
    const [x, y] = [index % across * side, Math.floor(index / across) * side];
    square(pen, x, y, side, {U: palette(0), R: palette(1)}[kind] ?? colour('ink'), 'HUR'.includes(kind) ? 1 : kind === 'X' ? 0.3 : 0);
    if (kind === 'D') {
      cross(pen, x, y, side, colour('bad'));
    }
    const first = index * sectorsPerCell;
    const name = sectorsPerCell === 1 ? `Sector ${first}` : `Among sectors ${first} to ${first + sectorsPerCell - 1}`;
    return {box: [x, y, side, side], text: `${name}: ${kinds[kind]}.`};
  }));
}

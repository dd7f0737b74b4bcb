// Plays an Exhibit: a list of scenes, and two buttons that step through the frames of one.
function drawExhibit(figure, {choice, madeFrom, scenes}) {
  const label = element(figure, 'label');
  element(label, 'span', '', choice);
  const list = element(label, 'select');
  scenes.forEach(scene => element(list, 'option', '', scene.name));
  const buttons = element(figure, 'span', 'steps');
  const [back, next] = ['← Back', 'Next →'].map(text => element(buttons, 'button', '', text));
  const caption = element(figure, 'p', 'caption');
  caption.setAttribute('aria-live', 'polite');
  const stage = element(figure, 'div');
  element(figure, 'p', 'note', `Recorded from ${madeFrom}.`);

  // The place is kept on the figure, which outlasts the redrawing for a change between light and dark.
  function show(wanted) {
    const {frames} = scenes[list.selectedIndex];
    const step = Math.max(0, Math.min(wanted, frames.length - 1));
    figure.place = {scene: list.selectedIndex, step};
    // A disabled button would lose the keyboard's focus.
    back.setAttribute('aria-disabled', step === 0);
    next.setAttribute('aria-disabled', step === frames.length - 1);
    caption.textContent = `${step + 1} of ${frames.length}. ${frames[step].caption}`;
    stage.replaceChildren();
    const before = frames[Math.max(0, step - 1)].panels;
    frames[step].panels.forEach((panel, index) => ({Row: drawRow, Bands: drawBands})[panel.kind](stage, panel, before[index]));
  }

  list.onchange = () => show(0);
  back.onclick = () => show(figure.place.step - 1);
  next.onclick = () => show(figure.place.step + 1);
  list.selectedIndex = figure.place?.scene ?? 0;
  show(figure.place?.step ?? 0);
}

// A box that the frame before did not have is outlined.
function drawRow(stage, {title, boxes}, before) {
  element(stage, 'div', 'note', title);
  const row = element(stage, 'div', 'drawing');
  if (!boxes.length) element(row, 'div', 'box EMPTY', 'nothing');
  for (const {name, text, tone} of boxes) {
    const same = before.boxes.some(old => old.name === name && old.text === text);
    const box = element(row, 'div', `box ${tone}${same ? '' : ' changed'}`);
    element(box, 'small', '', name);
    box.append(text);
  }
}

// One square for each chunk. Each band has an outline and a line in the key, so that none rests on its shade alone.
function drawBands(stage, {bands}) {
  const both = element(stage, 'div', 'bands');
  const radius = bands.at(-1).lastRing;
  const across = 2 * radius + 1;
  const side = Math.min(28, Math.floor(300 / across));
  const pen = canvas(both, across * side + 2, across * side + 2, `A square of ${across} by ${across} chunks, as the list after it says`);
  for (let z = -radius; z <= radius; z++) {
    for (let x = -radius; x <= radius; x++) {
      const {shade} = bands.find(band => band.lastRing >= Math.max(Math.abs(x), Math.abs(z))).look;
      square(pen, 1 + (x + radius) * side, 1 + (z + radius) * side, side, colour(shade ? 'first' : 'soft'), shade);
    }
  }
  const key = element(both, 'ul');
  pen.strokeStyle = colour('ink');
  bands.forEach(({lastRing, look}, index) => {
    const [corner, length] = [0.5 + (radius - lastRing) * side, (2 * lastRing + 1) * side];
    pen.strokeRect(corner, corner, length, length);
    const first = index ? bands[index - 1].lastRing + 1 : 0;
    const line = element(key, 'li');
    element(line, 'i').style.background = `color-mix(in srgb, var(--${look.shade ? 'first' : 'soft'}) ${14 + 86 * look.shade}%, transparent)`;
    element(line, 'strong', '', lastRing === 0 ? 'Centre' : first === 0 ? `Out to ring ${lastRing}` : first === lastRing ? `Ring ${first}` : `Rings ${first} to ${lastRing}`);
    line.append(': ' + look.text);
  });
}

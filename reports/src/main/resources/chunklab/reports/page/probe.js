// Gives a figure's exact values to the mouse, to a finger and to the keyboard alike, in a line under it.
// Each item has a box of x, y, width and height on the surface, and describe(item, line) fills the line.
// Returns a function that chooses an item.
function probe(surface, items, describe = (item, line) => line.append(item.text)) {
  const line = document.createElement('div');
  line.className = 'readout';
  line.setAttribute('aria-live', 'polite');
  element(line, 'span', 'note', 'For exact values, point or tap, or tab to the figure and use the arrow keys.');
  surface.after(line);
  surface.classList.add('surface');
  surface.tabIndex = 0;
  surface.setAttribute('role', 'application');
  surface.setAttribute('aria-label', surface.closest('figure').querySelector('figcaption').textContent);
  const ring = element(surface, 'div', 'ring');
  let chosen;
  // A click or a tap holds its item, so that the mouse can cross others on its way to the line.
  let held = false;

  function choose(item) {
    if (!item || item === chosen) return;
    chosen = item;
    const [left, top, width, height] = item.box.map(pixels => pixels + 'px');
    Object.assign(ring.style, {left, top, width, height, display: 'block'});
    line.replaceChildren();
    line.classList.add('live');
    describe(item, line);
  }

  function nearest(among, x, y) {
    const gap = (at, start, length) => Math.max(start - at, at - start - length, 0);
    // Where boxes overlap, the nearer middle wins.
    const distance = ({box: [left, top, width, height]}) => Math.hypot(gap(x, left, width), gap(y, top, height))
      + 1e-6 * Math.hypot(x - left - width / 2, y - top - height / 2);
    return among.reduce((best, item) => distance(item) < distance(best) ? item : best, among[0]);
  }

  function point(event) {
    const {left, top} = surface.getBoundingClientRect();
    choose(nearest(items, event.clientX - left, event.clientY - top));
  }

  surface.onpointermove = event => held && event.pointerType === 'mouse' || point(event);
  surface.onpointerdown = event => {
    held = true;
    point(event);
  };
  surface.onpointerleave = () => held = false;
  surface.onfocus = () => choose(chosen ?? items[0]);
  surface.onkeydown = event => {
    if (!chosen || event.altKey || event.ctrlKey || event.metaKey) return;
    const [x, y, width, height] = chosen.box;
    const vertically = sign => nearest(items.filter(({box}) => sign * (box[1] - y) > 0), x + width / 2, y + height / 2);
    const move = {
      ArrowLeft: () => items[items.indexOf(chosen) - 1], ArrowRight: () => items[items.indexOf(chosen) + 1],
      ArrowUp: () => vertically(-1), ArrowDown: () => vertically(1), Home: () => items[0], End: () => items.at(-1),
    }[event.key];
    if (move) {
      event.preventDefault();
      choose(move());
    }
  };
  return choose;
}

// The figures that are plain grids of squares.
function canvas(parent, width, height, label) {
  const made = element(parent, 'canvas');
  [made.width, made.height] = [2 * width, 2 * height];
  made.style.width = width + 'px';
  made.setAttribute('role', 'img');
  made.setAttribute('aria-label', label);
  const pen = made.getContext('2d');
  pen.scale(2, 2);
  return pen;
}

// Strength goes from faint to solid, and damage is a cross, so that neither rests on colour.
const opacity = strength => 0.14 + 0.86 * strength;

function square(pen, x, y, side, fill, strength) {
  const gap = side > 4 ? 0.75 : 0;
  pen.globalAlpha = opacity(strength);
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
  const width = Math.min(330, figure.clientWidth);
  const side = width / (2 * radius + 1);
  const distinct = [...new Set(statuses)];
  const strength = status => (1 - distinct.indexOf(status) / Math.max(1, distinct.length - 1)) ** 1.5;
  const key = element(figure, 'ul', 'key');
  for (const status of distinct) {
    const [near, far] = [statuses.indexOf(status), statuses.lastIndexOf(status)];
    const entry = element(key, 'li');
    element(entry, 'b').style.opacity = opacity(strength(status));
    entry.append(`${near === 0 ? 'centre' : near === far ? 'ring ' + near : `rings ${near} to ${far}`}: ${status}`);
  }
  const surface = element(figure, 'div');
  const pen = canvas(surface, width, width, title);
  const items = [];
  for (let z = -radius; z <= radius; z++) {
    for (let x = -radius; x <= radius; x++) {
      const ring = Math.max(Math.abs(x), Math.abs(z));
      const box = [(x + radius) * side, (z + radius) * side, side, side];
      square(pen, box[0], box[1], side, palette(0), strength(statuses[ring]));
      items.push({box, text: `${ring ? `Ring ${ring}, of ${8 * ring} chunks` : 'The centre, 1 chunk'}: ${statuses[ring]}.`});
    }
  }
  probe(surface, items);
}

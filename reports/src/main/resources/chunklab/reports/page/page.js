// Draws each figure from the JSON inside it. Data only ever becomes text nodes or canvas pixels, never markup.
const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
const palette = index => colour(['first', 'second', 'good'][index % 3]);
const short = value => Number(value.toPrecision(3)).toLocaleString('en');
const exact = value => Number(value).toLocaleString('en', {maximumSignificantDigits: 6});

function element(parent, tag, className, text) {
  const made = parent.appendChild(document.createElement(tag));
  made.className = className || '';
  made.textContent = text || '';
  return made;
}

// A command to paste, with a button that copies it. A last word of BACKUP is marked as the reader's to fill in.
function command(parent, text) {
  const blank = text.endsWith(' BACKUP') ? 'BACKUP' : '';
  const code = element(parent, 'code', '', text.slice(0, text.length - blank.length));
  if (blank) element(code, 'var', '', blank).title = 'Put the folder of your backup here';
  const button = element(parent, 'button', 'copy', 'Copy');
  button.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(() => button.textContent = 'Copied');
  };
  button.onblur = () => button.textContent = 'Copy';
}

for (const cell of document.querySelectorAll('.command:not(:empty)')) {
  const text = cell.textContent;
  cell.replaceChildren();
  command(element(cell, 'div'), text);
}

let drawnWidth;

function drawAll() {
  for (const figure of document.querySelectorAll('figure')) {
    figure.querySelectorAll('.chart').forEach(chart => echarts.dispose(chart));
    figure.replaceChildren(figure.firstElementChild);
    const data = JSON.parse(figure.firstElementChild.textContent);
    window['draw' + data.kind](figure, data);
  }
  // A table that would be cut or squeezed gives each row a block of its own, with the columns' names in it.
  for (const box of document.querySelectorAll('.scroll')) {
    box.classList.remove('stacked');
    box.classList.toggle('stacked', Math.max(box.scrollWidth, 80 * box.querySelectorAll('th').length) > box.clientWidth);
  }
  drawnWidth = document.querySelector('main').clientWidth;
}

drawAll();
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawAll);
addEventListener('resize', () => drawnWidth === document.querySelector('main').clientWidth || drawAll());

document.getElementById('download')?.addEventListener('click', event => {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([document.getElementById('raw').textContent], {type: 'application/json'}));
  link.download = event.target.dataset.name;
  link.click();
});

// Draws each figure from the JSON inside it. Data only ever becomes text nodes or canvas pixels, never markup.
const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
const palette = index => colour(['first', 'second', 'good'][index % 3]);
const short = value => Number(value.toPrecision(3)).toLocaleString('en');

function element(parent, tag, className, text) {
  const made = parent.appendChild(document.createElement(tag));
  made.className = className || '';
  made.textContent = text || '';
  return made;
}

function drawAll() {
  for (const figure of document.querySelectorAll('figure')) {
    figure.replaceChildren(figure.firstElementChild);
    const data = JSON.parse(figure.firstElementChild.textContent);
    window['draw' + data.kind](figure, data);
  }
}

drawAll();
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawAll);

document.getElementById('download')?.addEventListener('click', event => {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([document.getElementById('raw').textContent], {type: 'application/json'}));
  link.download = event.target.dataset.name;
  link.click();
});

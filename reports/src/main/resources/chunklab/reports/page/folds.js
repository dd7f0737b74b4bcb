// Folds the sections of detail away. A figure needs its width, so they are drawn first, and again if that has changed.
let resizedWhileFolded = false;
addEventListener('resize', () => resizedWhileFolded = true);

for (const section of document.querySelectorAll('section.folded')) {
  const fold = document.createElement('details');
  element(fold, 'summary').append(section.querySelector('h2'));
  fold.append(...section.childNodes);
  section.append(fold);
  fold.ontoggle = () => fold.open && resizedWhileFolded && drawAll();
}

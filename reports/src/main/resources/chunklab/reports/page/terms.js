// Explains each term under the first paragraph, table or figure of a report that uses it, whatever wrote the words.
const TERMS = {
  'Lane': 'a queue whose tasks run one at a time, however many workers are free. The IO lane reads and writes the region files.',
  'In flight': 'asked for, and not yet finished.',
  'Sector': 'a block of 4,096 bytes in a region file. A chunk takes a whole number of them, and the header at the start of the file says which.',
  'Sidecar': 'the separate .mcc file of a chunk that takes over 1 MB compressed.',
  'Stub': 'what stands in the region file for a chunk that is in a sidecar.',
  'DSYNC': 'a way to open a file so that each write waits for the disk. The game’s synchronous writes use it.',
};

function explainTerms() {
  const texts = [...document.querySelectorAll('main :is(h2, p, ul, .scroll, figure):not(nav *)')];
  for (const [term, meaning] of Object.entries(TERMS)) {
    const uses = texts.filter(text => wordsOf(text).some(words => new RegExp(`\\b${term}s?\\b`, 'i').test(words)));
    // A folded use may never be opened, so the first open one is explained as well.
    for (const use of new Set([uses[0], uses.find(text => !text.closest('details, .folded'))].filter(Boolean))) {
      const note = document.createElement('p');
      note.className = 'term';
      element(note, 'dfn', '', term);
      note.append(': ' + meaning);
      use.matches('.scroll, figure') ? use.before(note) : (use.matches('h2') ? use.nextElementSibling : use).after(note);
    }
  }
}

// A figure's data is among them, with the words that it shows only later.
function wordsOf(node) {
  return node.hasChildNodes() ? [...node.childNodes].flatMap(wordsOf) : [node.textContent];
}

explainTerms();

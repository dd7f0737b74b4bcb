// Steps through a counterexample on a drawing of the sectors.
function drawSteps(figure, {stories}) {
  const choice = element(figure, 'select');
  choice.setAttribute('aria-label', 'Counterexample');
  stories.forEach(story => element(choice, 'option', '', story.name));
  const [back, next] = ['← Back', 'Next →'].map(text => element(figure, 'button', '', text));
  const words = element(figure, 'div', 'story');
  words.setAttribute('aria-live', 'polite');
  const stage = element(figure, 'div');

  function drawing(title, numbers, now, before) {
    element(stage, 'div', 'note', title);
    const row = element(stage, 'div', 'drawing');
    const box = (name, text, old, style) => {
      const made = element(row, 'div', 'box ' + style + (text === old ? '' : ' changed'));
      element(made, 'small', '', name);
      made.append(text);
    };
    box('header', now.entries.join('\n'), before.entries.join('\n'), '');
    now.sectors.forEach((text, index) => box('sector ' + (numbers[index] ?? index + 2), text, before.sectors[index], ''));
    now.files.forEach(text => box('file', text, before.files.find(old => old === text), 'file'));
  }

  // The place is kept on the figure, which outlasts a redrawing.
  function show(wanted) {
    const {name, frames, replay, lessons, sectors} = stories[choice.selectedIndex];
    const step = Math.max(0, Math.min(wanted, frames.length - 1));
    figure.place = {story: choice.selectedIndex, step};
    // A disabled button would lose the keyboard's focus.
    back.setAttribute('aria-disabled', step === 0);
    next.setAttribute('aria-disabled', step === frames.length - 1);
    words.replaceChildren();
    stage.replaceChildren();
    const [now, before] = [frames[step], frames[Math.max(0, step - 1)]];
    element(words, 'p', 'note whole-name', name);
    element(words, 'p', 'caption', `${step + 1} of ${frames.length}. ${now.caption}`);
    element(words, 'p', 'risk', now.risk);
    drawing('What a read sees', sectors, now.visible, before.visible);
    drawing('What is sure to survive a power cut', sectors, now.durable, before.durable);
    lessons.forEach(lesson => element(stage, 'p', '', lesson));
    if (replay) command(element(stage, 'p'), replay);
  }

  choice.onchange = () => show(0);
  back.onclick = () => show(figure.place.step - 1);
  next.onclick = () => show(figure.place.step + 1);
  choice.selectedIndex = figure.place?.story ?? 0;
  show(figure.place?.step ?? 0);
}

// Steps through a counterexample on a drawing of the sectors.
function drawSteps(figure, {stories}) {
  const choice = element(figure, 'select');
  choice.setAttribute('aria-label', 'Counterexample');
  stories.forEach(story => element(choice, 'option', '', story.name));
  const [back, next] = ['← Back', 'Next →'].map(text => element(figure, 'button', '', text));
  const stage = element(figure, 'div');
  let step = 0;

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

  function show(to) {
    const {frames, replay, lessons, sectors} = stories[choice.selectedIndex];
    step = to;
    back.disabled = step === 0;
    next.disabled = step === frames.length - 1;
    stage.replaceChildren();
    const [now, before] = [frames[step], frames[Math.max(0, step - 1)]];
    element(stage, 'p', 'caption', `${step + 1} of ${frames.length}. ${now.caption}`);
    drawing('What a read sees', sectors, now.visible, before.visible);
    drawing('What is sure to survive a power cut', sectors, now.durable, before.durable);
    lessons.forEach(lesson => element(stage, 'p', '', lesson));
    if (replay) element(stage, 'pre', '', replay);
  }

  choice.onchange = () => show(0);
  back.onclick = () => show(step - 1);
  next.onclick = () => show(step + 1);
  show(0);
}

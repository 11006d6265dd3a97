// The answer as it is typed: open, or options of which one is the key.

const ANSWERS_FEWEST = 2;
const ANSWERS_MOST = 8;
const ANSWERS_USUAL = 4;

// `onSuggest` gives options for an open answer, or nothing if no rule can.
function answerFields(start, { onChange, onSuggest }) {
  let { isChoice, open, options, key } = start;
  const element = h("div", { class: "answering" });
  const field = (attributes, value, onTyped) => Object.assign(h("input", { type: "text", autocomplete: "off", oninput: ({ target }) => onTyped(target.value), ...attributes }), { value });

  function change(action, focused) {
    action();
    draw();
    onChange();
    element.querySelector(focused)?.focus();
  }

  function toChoice() {
    isChoice = true;
    if (!options.some(Boolean)) [options, key] = [Array.from({ length: ANSWERS_USUAL }, (_, place) => (place ? "" : open)), open ? 0 : -1];
  }

  function toOpen() {
    [isChoice, open] = [false, open || (options[key] ?? "")];
  }

  function drop(place) {
    options = options.toSpliced(place, 1);
    key = key === place ? -1 : key - (key > place);
  }

  // Authors tend to write the right option first, which a model could learn.
  function shuffle() {
    const order = options.map((_, place) => [Math.random(), place]).sort(([one], [other]) => one - other).map(([, place]) => place);
    [options, key] = [order.map((place) => options[place]), order.indexOf(key)];
  }

  const suggest = () => onSuggest(open, (made) => change(() => ([isChoice, options, key] = [true, made.options, made.options.indexOf(made.answer)])));
  const link = (words, onclick, attributes) => h("button", { type: "button", class: "link", onclick, ...attributes }, words);

  function option(words, place) {
    const letter = optionLetter(place);
    return h("div", null,
      h("label", null, h("input", { type: "radio", name: "key", checked: place === key, "aria-label": `${letter} is the key`, oninput: () => (key = place) }), letter),
      field({ "aria-label": `Option ${letter}` }, words, (typed) => (options = options.with(place, typed))),
      link("×", () => change(() => drop(place)), { "aria-label": `Remove option ${letter}`, disabled: options.length <= ANSWERS_FEWEST }));
  }

  function draw() {
    const kind = (words, isOn, action) => h("button", { type: "button", "aria-pressed": String(isOn), onclick: () => change(action, "input[type=text]") }, words);
    element.replaceChildren(
      h("div", { class: "kinds" }, h("span", { class: "muted" }, isChoice ? "Options; mark the key" : "Answer"), kind("Open", !isChoice, toOpen), kind("Options", isChoice, toChoice)),
      isChoice ? h("fieldset", { "aria-label": "Options" }, options.map(option)) : field({ id: "answer", "aria-label": "Answer" }, open, (typed) => (open = typed)),
      h("div", { class: "links" }, isChoice
        ? [link("Add an option", () => change(() => (options = [...options, ""]), "fieldset > :last-child input[type=text]"), { disabled: options.length >= ANSWERS_MOST }), link("Shuffle", () => change(shuffle))]
        : link("Make options from a count or a yes or no", suggest)));
  }

  draw();
  return { element, typed: () => ({ isChoice, open, options, key }) };
}

const answersOf = ({ options, answer }) => ({ isChoice: options.length > 0, open: options.length ? "" : answer, options, key: options.indexOf(answer) });

// Options that were left empty are no part of it.
function answerWording({ isChoice, open, options, key }) {
  return isChoice ? { options: options.filter((one, place) => one.trim() || place === key), answer: options[key] ?? "" } : { options: [], answer: open };
}

// The reviewer's answer for each gate of one sample.

const MARK_WORDS = { pass: "pass", fail: "fail", undecided: "cannot tell" };
const MARK_KEYS = new Map([["p", "pass"], ["f", "fail"], ["u", "undecided"]]);

// `gates` are [name, claim]. `frameNow` is null unless the output is a clip.
function gateMarks(gates, start, { frameNow, onChange }) {
  const answers = new Map(Object.entries(start?.gates ?? {}));
  const frames = new Map(Object.entries(start?.frames ?? {}));
  const names = gates.map(([name]) => name);
  const element = h("div", { class: "marks" });
  let cursor = 0;
  let lastFailed = null;

  function mark(place, answer) {
    const name = names[place];
    if (answer) answers.set(name, answer);
    else answers.delete(name);
    if (answer === "fail") lastFailed = name;
    else frames.delete(name);
    cursor = place;
  }

  function markFrame(name) {
    if (!frameNow || answers.get(name) !== "fail") return;
    if (frames.get(name) === frameNow()) frames.delete(name);
    else frames.set(name, frameNow());
  }

  function passRest() {
    for (const name of names) if (!answers.has(name)) answers.set(name, "pass");
  }

  function move(steps) {
    cursor = Math.min(Math.max(cursor + steps, 0), names.length - 1);
  }

  function change(action) {
    action();
    draw();
    onChange();
  }

  function row([name, claim], place) {
    const choice = ([answer, word]) =>
      h("button", { type: "button", class: answer, "aria-pressed": String(answers.get(name) === answer), onclick: () => change(() => mark(place, answer)) }, word);
    const asksFrame = frameNow && answers.get(name) === "fail";
    const frame = asksFrame && h("button", { type: "button", class: "at", onclick: () => change(() => markFrame(name)) },
      frames.has(name) ? `at frame ${frames.get(name)}` : ["at this frame ", h("kbd", null, "M")]);
    return h("div", { class: `mark ${place === cursor ? "here" : ""}`, "data-gate": name, role: "group", "aria-label": name },
      h("span", null, place < 9 && h("kbd", null, place + 1)),
      h("code", null, name),
      h("div", { class: "choices" }, Object.entries(MARK_WORDS).map(choice)),
      h("p", null, claim, " ", frame));
  }

  function draw() {
    element.replaceChildren(...gates.map(row));
  }

  function actionFor({ key, code, shiftKey }) {
    // By its place, since some layouts have no digit there without Shift.
    const place = /^(Digit|Numpad)[1-9]$/.test(code) ? Number(code.at(-1)) - 1 : names.length;
    const toggled = shiftKey ? "undecided" : "fail";
    if (place < names.length) return () => mark(place, answers.get(names[place]) === toggled ? null : toggled);
    const letter = key.toLowerCase();
    if (MARK_KEYS.has(letter)) return () => (mark(cursor, MARK_KEYS.get(letter)), move(1));
    return new Map([
      ["a", passRest],
      ["m", () => markFrame(answers.get(names[cursor]) === "fail" ? names[cursor] : lastFailed)],
      ["x", () => (answers.clear(), frames.clear(), (cursor = 0))],
      ["arrowup", () => move(-1)],
      ["arrowdown", () => move(1)],
    ]).get(letter);
  }

  draw();
  return {
    element,
    passRest: () => change(passRest),
    get label() {
      return { gates: Object.fromEntries(answers), frames: Object.fromEntries(frames) };
    },
    // By the gate rule. Null while an open gate could still change it.
    get outcome() {
      const given = [...answers.values()];
      if (given.includes("fail")) return "fail";
      if (given.length < names.length) return null;
      return given.includes("undecided") ? "undecided" : "pass";
    },
    handleKey(event) {
      const action = actionFor(event);
      if (action && !event.repeat) change(action);
      return Boolean(action);
    },
  };
}

function answerBadge(answer, words = MARK_WORDS) {
  return answer ? h("span", { class: `badge ${answer}` }, words[answer] ?? answer) : h("span", { class: "muted" }, "–");
}

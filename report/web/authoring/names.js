// What the page calls things.

const CATEGORIES = {
  implicit_attribute: ["Attribute, implicit", "What someone wears, holds or does. The question does not say which view shows it."],
  explicit_attribute: ["Attribute, explicit", "The same, but the question names a view, such as “the person at the door in View 1”."],
  implicit_distance: ["Distance, implicit", "Who or what is nearer. The question names no view."],
  explicit_distance: ["Distance, explicit", "Who or what is nearer, where the question names a view or its camera."],
  camera_pose: ["Camera pose", "Where one camera stands or looks, relative to another."],
  counting: ["Counting", "How many, where the views overlap and none shows all."],
};
const STATES = {
  waiting: ["waiting", "undecided"],
  sent_back: ["sent back", "fail"],
  accepted: ["accepted", "pass"],
  withdrawn: ["withdrawn", ""],
};
const AUTHORING_NAME = ["Who are you?", "Each step is saved under this name, and nobody can accept a question that they wrote."];
const AUTHORING_KEYS = {
  Watch: [
    ["Space", "Play or pause"],
    ["← →", "One frame; with Shift, ten"],
    ["Home End", "Start and end"],
    ["[ ]", "Slower, faster"],
    ["1 … 9", "That picture alone, and back"],
    ["0", "All together"],
    ["C", "Show the spare cameras too"],
    ["W L", "Go to the window; loop it"],
  ],
  Write: [
    ["Shift 1 … 9", "Choose that camera as a view, or drop it"],
    ["I O", "The window starts, or ends, here"],
    ["U", "Line up cameras that did not start together"],
    ["T", "Type the question; Esc gives the keys back"],
    ["Ctrl Enter", "Submit"],
  ],
  Check: [
    ["A", "Accept, and go to the next"],
    ["R", "Send back with feedback"],
    ["E X", "Edit; withdraw"],
  ],
  Move: [
    ["N Q", "A new question; the queue"],
    ["B S", "Back; forward, in the queue or the scenes"],
    ["Enter", "The next that you can check"],
    ["/ ↑ ↓", "Search the queue; choose a row"],
    ["?", "These keys"],
  ],
};

const stateBadge = (state) => h("span", { class: `badge state ${STATES[state][1]}` }, STATES[state][0]);
const inMilliseconds = (seconds) => Math.round(seconds * 1000) / 1000;
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const canAccept = ({ state, writers }, person) => state === "waiting" && !writers.includes(person);

// `choices` are pairs of a value and its words.
function selectOf(choices, value, attributes) {
  return h("select", attributes, choices.map(([one, words]) => h("option", { value: one, selected: String(one) === String(value) }, words)));
}

// Takes `1.5`, `1,5 s` and `1:02.5`. What is no time is put back as it was.
function secondsField(attributes, onTyped) {
  const input = h("input", { type: "text", inputmode: "decimal", autocomplete: "off", ...attributes });
  let shown = "";
  input.addEventListener("change", () => {
    const [, sign, minutes, seconds] = input.value.trim().match(/^([-−]?)(?:(\d+):)?(\d+[.,]?\d*|[.,]\d+) ?s?$/) ?? [];
    input.value = shown;
    if (seconds) onTyped((sign ? -1 : 1) * (60 * (minutes ?? 0) + Number(seconds.replace(",", "."))));
  });
  input.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && input.blur());
  return { input, show: (seconds) => (input.value = shown = String(seconds ?? "")) };
}

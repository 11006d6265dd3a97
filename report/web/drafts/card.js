// A draft as it stands: its question, key and chain, its blind test, and what may be done with it.

const DRAFT_STATES = {
  waiting: ["waiting", ""],
  approved: ["approved", "pass"],
  rejected: ["rejected", "fail"],
  held: ["held back", "undecided"],
  removed: ["removed", "fail"],
};
const DRAFT_BLIND = {
  passed: ["passed", "pass", null],
  solved: ["solved without the clip", "fail", "It cannot be approved. If its key is wrong, or its words give the answer away, edit it."],
  open: ["not passed yet", "undecided", "It cannot be approved yet. Run your `framegate draft` command again, with another `--blind-model` if tries could not be marked, and come back to it."],
};
const DRAFT_UNDO = { approve: "Take back the approval", reject: "Take back the rejection", edit: "Take back the edit" };

function draftCard(draft, { onDecide, onEdit, onTime }) {
  const [word, tone] = DRAFT_STATES[draft.state];
  const last = draft.steps.at(-1);
  const canApprove = draft.blind.result === "passed" && draft.state !== "approved";
  const actions = new Map([
    ["a", canApprove && (() => onDecide("approve"))],
    ["r", draft.state !== "rejected" && (() => onDecide("reject"))],
    ["x", last && (() => onDecide("undo"))],
    ["e", onEdit],
  ]);
  const button = (text, key, name) => keyButton(text, key.toUpperCase(), { class: name, onclick: actions.get(key) || null, disabled: !actions.get(key) });
  return {
    element: h("div", null,
      h("p", { class: "marks" },
        h("span", { class: `badge state ${tone}` }, word),
        h("span", { class: "badge undecided" }, draft.labels),
        h("span", { class: "muted" }, `drafted by ${draft.drafted_by}`, draft.as_drafted && ", then edited")),
      draftWords(draft, onTime),
      draft.as_drafted && h("details", null, h("summary", null, "As the model wrote it"), draftWords(draft.as_drafted, onTime)),
      draftBlind(draft.blind),
      h("div", { class: "actions" },
        last && button(DRAFT_UNDO[last.action], "x", "back"),
        button("Edit", "e"), button("Reject", "r"), button("Approve", "a", "primary"))),
    handleKey({ key, repeat }) {
      const action = actions.get(key.toLowerCase());
      // A key that is held down must not decide drafts that nobody has seen.
      if (action && !repeat) action();
      return Boolean(action);
    },
  };
}

function draftWords({ text, options, answer, chain }, onTime) {
  const key = (label, words, isKey) => h("li", { class: isKey && "keyed" }, label && h("b", null, label), h("span", null, words), isKey && h("span", { class: "badge pass" }, "key"));
  return h("div", { class: "words" },
    h("p", { class: "asked" }, text),
    h("ol", { class: "answers" }, options.length ? options.map((option, place) => key(optionLetter(place), option, option === answer)) : key(null, answer, true)),
    h("h2", null, "Chain of reasoning"),
    h("ol", { class: "steps" }, chain.map((step) => h("li", null, withTimes(step, onTime)))));
}

// Each time that a step names leads to that moment of the clip.
function withTimes(step, onTime) {
  const link = (time) => h("button", { type: "button", class: "time", onclick: () => onTime(parseFloat(time)) }, time);
  return step.split(/((?<![\w:.,])\d+(?:\.\d+)? ?s(?:ec(?:ond)?s?)?\b)/).map((part, place) => (place % 2 ? link(part) : part));
}

function draftBlind({ result, reason, tries }) {
  const [word, tone, advice] = DRAFT_BLIND[result];
  const mark = (right) => (right === null ? "not marked" : right ? "right" : "wrong");
  return h("section", { class: "blind" },
    h("h2", null, "Blind test ", h("span", { class: `badge ${tone}` }, word)),
    h("p", { class: "reason" }, `${reason}.`),
    tries.length > 0 && h("ul", null, tries.map(({ answer, right }) => h("li", null, h("span", { class: "muted" }, mark(right)), h("span", null, answer ?? "(no single answer)")))),
    advice && h("p", { class: "advice" }, withCode(advice)));
}

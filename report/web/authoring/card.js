// A question as it stands, and what this person may do with it.

// `unsent` is the stash of their feedback.
function questionCard({ scene, question, person, unsent }, { onDecide, onEdit }) {
  const { state, authors, writers, steps } = question;
  const isWriter = writers.includes(person);
  const feedback = Object.assign(h("textarea", { id: "feedback", rows: 3, oninput: () => unsent.write(feedback.value), onkeydown }), { value: unsent.read() ?? "" });
  const canSendBack = state !== "withdrawn" && !isSame(writers, [person]);
  const actions = new Map([
    ["a", canAccept(question, person) && (() => onDecide("accept"))],
    ["r", canSendBack && (() => showForm(true))],
    ["x", state !== "withdrawn" && authors.includes(person) && (() => onDecide("withdraw"))],
    ["e", onEdit],
  ]);
  const button = (text, key, name) => actions.get(key) && keyButton(text, key.toUpperCase(), { class: name, onclick: actions.get(key) });
  const submit = () => !form.hidden && onDecide("send_back", feedback.value);
  const buttons = h("div", { class: "actions" },
    button("Withdraw", "x", "back"),
    button(state === "sent_back" ? "Revise" : "Edit", "e", state === "sent_back" && isWriter && "primary"),
    button(state === "sent_back" ? "Add feedback" : "Send back", "r"),
    button("Accept", "a", "primary"));
  const form = h("div", { class: "actions sending" },
    h("label", { for: "feedback" }, "What should the author change?"), feedback,
    keyButton("Cancel", "Esc", { onclick: () => showForm(false) }), keyButton("Send back", "Ctrl Enter", { class: "primary", onclick: submit }));

  function showForm(isShown) {
    [form.hidden, buttons.hidden] = [!isShown, isShown];
    if (isShown) feedback.focus();
  }

  function onkeydown({ key, isComposing }) {
    if (key === "Escape" && !isComposing) showForm(false);
  }

  function standing() {
    if (state === "sent_back") return feedbackQuote(steps.at(-1));
    if (question.item) return h("p", { class: "standing" }, "Its item is ", h("code", null, question.item), ".");
    if (question.is_writing) return h("p", { class: "standing" }, "Its clips are being cut for the item…");
    if (state === "accepted") return h("p", { class: "advice" }, `It has no item${question.trouble ? `: ${question.trouble}` : " yet"}. The next start tries again.`);
    if (state !== "waiting") return null;
    return h("p", { class: "standing" }, isWriter ? "You wrote this wording, so someone else must accept it." : "Watch each view alone: none may give the answer. Then check the key, and that the window holds the evidence.");
  }

  showForm(canSendBack && Boolean(feedback.value));
  return {
    element: h("div", null,
      h("p", { class: "marks" }, stateBadge(state), h("span", { class: "muted" }, `${CATEGORIES[question.category][0]} · ${question.level} · by ${authors.join(", ")}`)),
      wordingWords(question), setupList(scene, question), standing(), historyList(scene, question), buttons, form),
    submit,
    isTyping: () => !form.hidden,
    handleKey({ key, repeat }) {
      // While feedback is open, a stray letter must decide nothing.
      const action = form.hidden ? actions.get(key.toLowerCase()) : key === "Escape" && (() => showForm(false));
      if (action && !repeat) action();
      return Boolean(action);
    },
  };
}

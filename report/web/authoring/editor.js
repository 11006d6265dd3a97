// Writing a question, or revising one. What is typed stays in the browser until the server has it.

const blankQuestion = (scene, views) => ({ text: "", category: "", level: "dynamic", options: [], answer: "", views, start: null, end: null, offsets: scene.offsets, stamp: null });

// `question` has no id if it is new. `unsaved` is its stash.
function questionEditor({ scene, question, person, deck, unsaved }, { onSubmit, onCancel, onSuggest, onTrouble }) {
  const { views, start, end, offsets } = question;
  const saved = unsaved.read() ?? { ...question, note: "", answers: answersOf(question), setup: { views, start, end, offsets } };
  const area = (attributes, value) => Object.assign(h("textarea", attributes), { value });
  const text = area({ id: "text", rows: 3 }, saved.text);
  const note = area({ id: "reply", rows: 2 }, saved.note);
  const category = selectOf([["", "Choose…"], ...Object.entries(CATEGORIES).map(([name, [words]]) => [name, words])], saved.category, { id: "category" });
  const level = selectOf([["dynamic", "Dynamic"], ["static", "Static"]], saved.level, { id: "level", title: "Dynamic if the answer depends on what happens over time" });
  const answers = answerFields(saved.answers, { onChange, onSuggest: (answer, onMade) => onSuggest({ text: text.value, answer }, onMade) });
  const [summary, meaning, context] = [h("div"), h("p", { class: "muted meaning" }), h("div")];
  const realign = h("p", { class: "advice" }, "The scene has since been lined up differently. ", h("button", { type: "button", class: "link", onclick: useScenesOffsets }, "Use its offsets"));
  // That of the question as it was when the typing began.
  let { stamp } = saved;

  const typed = () => ({ text: text.value, category: category.value, level: level.value, note: note.value, answers: answers.typed(), setup: deck.setup(), stamp });

  function onChange() {
    unsaved.write(typed());
    draw();
  }

  function draw() {
    summary.replaceChildren(setupList(scene, deck.setup()));
    meaning.textContent = CATEGORIES[category.value]?.[1] ?? "";
    realign.hidden = isSame(deck.setup().offsets, scene.offsets);
  }

  function useScenesOffsets() {
    deck.show({ ...deck.setup(), offsets: scene.offsets }, onChange);
    onChange();
  }

  function showContext(now) {
    const effects = [
      now.state === "accepted" && "Saving takes back its acceptance, and removes its item.",
      !now.writers.includes(person) && `You cannot accept what you edit, nor can ${now.writers[0]} while the question keeps its words. To have it changed, send it back.`,
    ];
    context.replaceChildren();
    fillElement(context, null, [effects.map((words) => words && h("p", { class: "advice" }, words)), historyList(scene, now)]);
  }

  function submit() {
    const { text, category, level, note, answers, setup } = typed();
    const lack = [[setup.views.length < 2, "Choose at least two views."], [setup.end === null, "Mark the window."], [!category, "Choose a category."]].find(([lacks]) => lacks);
    if (lack) return onTrouble(new Error(lack[1]));
    onSubmit({ wording: { text, category, level, ...answerWording(answers), ...setup }, note, stamp });
  }

  function cancel() {
    if (unsaved.read() && !confirm("Discard what you have changed?")) return;
    unsaved.drop();
    onCancel();
  }

  function onkeydown(event) {
    const { key, target, ctrlKey, metaKey } = event;
    if (event.isComposing) return;
    if (key === "Enter" && target === text && !ctrlKey && !metaKey) event.preventDefault();
    if (key === "Escape") target.blur();
    if (key === "Escape" || (target.matches("[type=radio]") && /^(Arrow| )/.test(key))) event.stopPropagation();
  }

  const feedback = question.state === "sent_back" && question.steps.at(-1);
  const element = h("div", { class: "editor", oninput: onChange, onkeydown, onclick: ({ detail, target }) => detail > 0 && target.matches("[type=radio]") && target.blur() },
    h("h1", null, question.id ? `Revise question ${question.id}` : "A new question"),
    feedback && feedbackQuote(feedback),
    summary, realign,
    h("label", { for: "text" }, "Question, which no single view may answer"), text,
    h("div", { class: "pair" }, h("label", null, "Category", category), h("label", null, "Kind", level)), meaning,
    answers.element,
    question.id && [h("label", { for: "reply" }, "A word to the reviewer (optional)"), note],
    context,
    h("div", { class: "actions" },
      question.id ? keyButton("Cancel", "Esc", { onclick: cancel }) : h("button", { type: "button", onclick: cancel }, "Clear"),
      keyButton(question.id ? "Resubmit" : "Submit", "Ctrl Enter", { class: "primary", onclick: submit })));
  deck.show(saved.setup, onChange);
  if (question.id) showContext(question);
  draw();
  return {
    element,
    submit,
    redraw: draw,
    // The author has been told what happened meanwhile, so their next try is about that.
    catchUp(now) {
      stamp = now.stamp;
      unsaved.write(typed());
      showContext(now);
    },
    handleKey({ key }) {
      const action = new Map([["t", () => text.focus()], ["escape", question.id && cancel]]).get(key.toLowerCase());
      if (action) action();
      return Boolean(action);
    },
  };
}

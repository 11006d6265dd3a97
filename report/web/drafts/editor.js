// Correcting a draft's words, key or chain.

function draftEditor(draft, { onSave, onCancel }) {
  const unsaved = stash("correction", draft.media.src, draft.id, draft.text, draft.stamp);
  const start = unsaved.read() ?? { ...draft, key: draft.options.indexOf(draft.answer) };
  const field = (tag, attributes, value) => Object.assign(h(tag, { required: true, ...attributes }), { value });
  const text = field("textarea", { id: "text", rows: 4 }, start.text);
  const options = start.options.map((option, place) => field("input", { type: "text", "aria-label": `Option ${optionLetter(place)}` }, option));
  const keys = options.map((_, place) => h("input", { type: "radio", name: "key", checked: place === start.key, "aria-label": `${optionLetter(place)} is the key` }));
  const answer = field("input", { type: "text", id: "answer" }, start.answer);
  const chain = field("textarea", { id: "chain", rows: 6 }, start.chain.join("\n"));
  const effect = h("p", { class: "muted effect", "aria-live": "polite" });

  function typed() {
    const key = keys.findIndex((radio) => radio.checked);
    return { text: text.value, options: options.map((option) => option.value), key, answer: (options[key] ?? answer).value, chain: chain.value.split("\n") };
  }

  function showEffect() {
    const asked = ({ text, options, answer }) => JSON.stringify([text, options, options.length ? null : answer]);
    effect.textContent = asked(typed()) === asked(draft)
      ? `A change to the chain${options.length ? ", or another option as the key," : ""} needs no new blind test. Any other does.`
      : "These words need a new blind test before the draft can be approved.";
  }

  function cancel() {
    unsaved.drop();
    onCancel();
  }

  // None of these keys is the page's, so that a letter typed on a button decides nothing.
  function onkeydown(event) {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "Escape") cancel();
    if (event.key === "Enter" && !event.target.matches("button") && (event.target !== chain || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      element.requestSubmit();
    }
  }

  const oninput = () => (unsaved.write(typed()), showEffect());
  const onsubmit = (event) => (event.preventDefault(), onSave(typed(), unsaved.drop));
  const element = h("form", { class: "editor", onsubmit, oninput, onkeydown },
    h("label", { for: "text" }, "Question"), text,
    options.length
      ? h("fieldset", null, h("legend", null, "Options. The marked one is the key."), options.map((option, place) => h("div", null, h("label", null, keys[place], optionLetter(place)), option)))
      : [h("label", { for: "answer" }, "Key"), answer],
    h("label", { for: "chain" }, "Chain of reasoning, one step a line"), chain,
    effect,
    h("div", { class: "actions" }, keyButton("Cancel", "Esc", { onclick: cancel }), keyButton("Save", "Enter", { type: "submit", class: "primary" })));
  showEffect();
  return {
    element,
    focus: () => text.focus(),
    handleKey: ({ key }) => key === "Escape" && (cancel(), true),
  };
}

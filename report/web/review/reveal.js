// The side panel once the label is in: how it compares with the verdict, and the note.

const REVEAL_NOTE_PAUSE_MS = 500;

function revealPanel(sample, { reviewer, onNext, onEdit, onTrouble }) {
  const { exhibit, labels: [first, changed] } = sample;
  const results = new Map(exhibit.verdict.gates.map((gate) => [gate.name, gateOutcome(gate)]));
  const judges = new Map(exhibit.verdict.gates.map((gate) => [gate.name, gateJudge(gate, exhibit.verdict)]));
  const gateHead = (name) => [h("code", null, name), judges.get(name) && h("div", { class: "muted" }, judges.get(name))];
  const draft = stash("note", reviewer, sample.id);
  const note = h("textarea", { id: "note", rows: 3, maxlength: document.body.dataset.longestNote, oninput: onInput, onkeydown: onNoteKey });
  const state = h("span", { class: "state muted", "aria-live": "polite" }, "Label saved.");
  let pause = 0;
  let sending = Promise.resolve();
  note.value = draft.read() ?? first.note;

  function onInput() {
    draft.write(note.value);
    state.textContent = "Saving the note…";
    clearTimeout(pause);
    pause = setTimeout(() => flush().catch(onTrouble), REVEAL_NOTE_PAUSE_MS);
  }

  function onNoteKey(event) {
    if (event.isComposing) return;
    if (event.key === "Escape") note.blur();
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      if (!event.repeat) onNext();
    }
  }

  // One at a time, so that an older text never arrives last.
  function flush() {
    clearTimeout(pause);
    return (sending = sending.then(send, send));
  }

  async function send() {
    const text = note.value;
    if (text !== first.note) {
      await apiPost("note", { reviewer, id: sample.id, note: text }).catch((error) => {
        state.textContent = "The note is not saved.";
        throw new Error(`Your note is not saved, but this browser keeps it. ${error.message}`);
      });
      first.note = text;
      state.textContent = "Label and note saved.";
    }
    if (text === note.value) draft.drop();
  }

  function row(name, answerOf, verdict) {
    const differs = [answerOf(first), verdict].sort().join() === "fail,pass";
    return h("tr", { class: differs && "differs" },
      h("th", { scope: "row" }, name),
      [first, changed].filter(Boolean).map((label) => h("td", null, answerBadge(answerOf(label)))),
      h("td", null, answerBadge(verdict, {})));
  }

  if (note.value !== first.note) onInput();
  return {
    element: h("div", { class: "reveal" },
      h("h2", { class: sample.disagrees && "differs" }, revealTitle(sample)),
      h("table", null,
        h("thead", null, h("tr", null, ["", changed ? "You, blind" : "You", changed && "Changed to", "Verifier"].filter((text) => text !== undefined).map((text) => h("th", null, text)))),
        h("tbody", null,
          row("Outcome", (label) => label.outcome, exhibit.status),
          sample.gates.map(([name]) => row(gateHead(name), (label) => label.gates[name], results.get(name))))),
      (changed || !first.blind) && h("p", { class: "muted" }, "The statistics count only a label given before the verdict was seen."),
      h("label", { for: "note" }, sample.disagrees ? "What did you see? A note helps to find who is right." : ["Note ", h("kbd", null, "N")]),
      note,
      h("div", { class: "actions" }, state, keyButton("Edit", "E", { onclick: onEdit }), keyButton("Next", "Enter", { class: "primary", onclick: onNext }))),
    flush,
    askForNote: () => sample.disagrees && !note.value && note.focus(),
    handleKey({ key }) {
      const action = new Map([["enter", onNext], ["e", onEdit], ["n", () => note.focus()]]).get(key.toLowerCase());
      action?.();
      return Boolean(action);
    },
  };
}

function revealTitle({ exhibit, labels: [first], disagrees }) {
  const isDecided = ![exhibit.status, first.outcome].includes("undecided");
  if (disagrees) return isDecided && exhibit.status !== first.outcome ? "You and the verifier disagree" : "You differ on a gate";
  if (isDecided) return "You and the verifier agree";
  return exhibit.status === "undecided" ? "The verifier could not tell" : "You could not tell";
}

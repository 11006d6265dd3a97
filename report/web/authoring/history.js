// A question's words, its setup, and every step that it has been through.

const HISTORY_VERBS = { accept: "accepted it", send_back: "sent it back", withdraw: "withdrew it" };
const HISTORY_PARTS = { text: "question", options: "options", answer: "key", category: "category", level: "kind", views: "views", start: "window", end: "window", offsets: "offsets" };

function wordingWords({ text, options, answer }) {
  const line = (letter, words, isKey) => h("li", { class: isKey && "keyed" }, letter && h("b", null, letter), h("span", null, words), isKey && h("span", { class: "badge pass" }, "key"));
  return h("div", { class: "words" },
    h("p", { class: "asked" }, text),
    h("ol", { class: "answers" }, options.length ? options.map((option, place) => line(optionLetter(place), option, option === answer)) : line(null, answer, true)));
}

function setupList({ cameras }, { views, start, end, offsets }) {
  const row = (name, ...words) => h("div", null, h("dt", null, name), h("dd", null, words));
  const due = (words) => h("span", { class: "muted" }, words);
  const view = (place, at) => row(`View ${at + 1}`, cameras[place].name, offsets[place] > 0 && due(` from ${offsets[place]} s`));
  return h("dl", { class: "setup" },
    views.map(view),
    [1, 2].slice(views.length).map((number) => row(`View ${number}`, due("choose a camera"))),
    row("Window", end === null ? due("not marked yet") : `${start} to ${end} s`));
}

function feedbackQuote({ person, note }) {
  return h("blockquote", { class: "feedback" }, h("b", null, person), " sent it back: ", h("span", null, note));
}

function historyList(scene, { steps }) {
  let before = null;
  function line({ action, person, time, note, wording }) {
    const changed = wording && before && [...new Set(Object.keys(HISTORY_PARTS).filter((part) => !isSame(wording[part], before[part])).map((part) => HISTORY_PARTS[part]))];
    const verb = !before ? "wrote it" : changed?.length === 0 ? "resubmitted it as it was" : changed ? `changed the ${changed.join(", ")}` : HISTORY_VERBS[action];
    before = wording ?? before;
    return h("li", null,
      h("p", null, h("b", null, person), ` ${verb} `, h("time", { class: "muted", datetime: time }, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }))),
      note && h("p", { class: "note" }, note),
      wording && h("details", null, h("summary", null, "This version"), wordingWords(wording), h("p", { class: "muted" }, `${CATEGORIES[wording.category][0]} · ${wording.level}`), setupList(scene, wording)));
  }
  return h("section", { class: "history" }, h("h2", null, "History"), h("ol", null, steps.map(line)));
}

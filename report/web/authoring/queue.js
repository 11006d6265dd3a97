// Every question, for searching and filtering. Everyone sees the same ones.

const QUEUE_ANY = { search: "", scene: "", category: "", author: "", state: "" };
// Rows drawn at once. A longer queue is searched, not scrolled.
const QUEUE_ROWS = 500;

function queueMatches({ questions, scenes, person }, { search, scene, category, author, state }) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
  const names = new Map(scenes.map(({ id, name }) => [id, name]));
  const words = plain(search).split(/\s+/).filter(Boolean);
  const holdsWords = (said) => words.every((word) => said.includes(word));
  return questions.filter((one) =>
    (!scene || String(one.scene) === scene) && (!category || one.category === category) && (!author || one.authors.includes(author))
    && (!state || (state === "checkable" ? canAccept(one, person) : one.state === state))
    && (!words.length || holdsWords(plain([`#${one.id}`, one.text, one.answer, ...one.options, one.remark, names.get(one.scene), ...one.authors, CATEGORIES[one.category][0]].join("\n")))));
}

// `filters` is changed in place, so that it outlives this screen.
function queueScreen(current, filters, { onOpen, onWrite, onFilter }) {
  const search = Object.assign(h("input", { type: "search", id: "search", placeholder: "Search questions, answers and feedback  /", "aria-label": "Search", oninput: () => filter("search", search.value), onkeydown }), { value: filters.search });
  const selects = h("div", { class: "selects" });
  const list = h("ol", { class: "rows card" });
  const count = h("p", { class: "muted found", role: "status" });
  let shown = [];
  let marked = 0;

  function filter(name, value) {
    [filters[name], marked] = [value, 0];
    onFilter();
    drawRows();
  }

  function onkeydown(event) {
    if (!["Enter", "Escape", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    search.blur();
  }

  function drawSelects() {
    const { scenes, questions } = current();
    const select = (name, any, choices) => selectOf([["", any], ...choices], filters[name], { "aria-label": `Filter by ${name}`, onchange: ({ target }) => filter(name, target.value) });
    selects.replaceChildren(
      select("state", "Any state", [["checkable", "waiting for me to check"], ...Object.entries(STATES).map(([state, [words]]) => [state, words])]),
      select("scene", "Any scene", scenes.map(({ id, name }) => [id, name])),
      select("category", "Any category", Object.entries(CATEGORIES).map(([name, [words]]) => [name, words])),
      select("author", "Any author", [...new Set(questions.flatMap((one) => one.authors))].sort().map((name) => [name, name])));
  }

  function drawRows() {
    const queue = current();
    const found = queueMatches(queue, filters);
    const names = new Map(queue.scenes.map(({ id, name }) => [id, name]));
    const row = (one) =>
      h("li", { "data-question": one.id }, h("button", { type: "button", onclick: () => onOpen(one.id) },
        h("span", { class: "muted id" }, `#${one.id}`),
        h("span", { class: "said" }, h("span", null, one.text), one.state === "sent_back" && h("span", { class: "remark" }, one.remark),
          h("span", { class: "muted about" }, [names.get(one.scene), CATEGORIES[one.category][0], one.authors.join(", ")].join(" · "))),
        stateBadge(one.state)));
    const none = h("li", { class: "none" }, queue.questions.length ? "No question matches. " : "There is no question yet. ", keyButton("Write one", "N", { onclick: onWrite }));
    shown = found.slice(0, QUEUE_ROWS);
    list.replaceChildren(...(shown.length ? shown.map(row) : [none]));
    count.textContent = `${found.length} of ${queue.questions.length}${found.length > shown.length ? `; the first ${shown.length} are shown` : ""}`;
    mark(marked);
  }

  function mark(place) {
    list.querySelector(".marked")?.classList.remove("marked");
    marked = Math.max(Math.min(place, shown.length - 1), 0);
    if (shown.length) list.children[marked].classList.add("marked");
    return list.children[marked];
  }

  function redraw() {
    if (!selects.contains(document.activeElement)) drawSelects();
    drawRows();
  }

  redraw();
  return {
    element: h("main", { class: "queue" }, h("div", { class: "filters" }, search, selects), count, list),
    redraw,
    handleKey({ key }) {
      const move = (rows) => () => mark(marked + rows).scrollIntoView({ block: "nearest" });
      const action = new Map([["/", () => search.focus()], ["ArrowDown", move(1)], ["ArrowUp", move(-1)], ["Enter", () => shown.length && onOpen(shown[marked].id)]]).get(key);
      action?.();
      return Boolean(action);
    },
  };
}

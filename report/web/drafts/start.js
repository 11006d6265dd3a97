// The drafts' page: the queue, the place in it, and saving each decision.

const DRAFT_KEYS = {
  Decide: [
    ["A", "Approve, and go to the next that waits"],
    ["R", "Reject, and go to the next that waits"],
    ["E", "Edit the words, the key or the chain"],
    ["U", "Undo your last step on this page, and go back to it"],
    ["X", "Take back the last step of the draft on screen"],
  ],
  Watch: [
    ["Space", "Play or pause"],
    ["← →", "One frame; with Shift, ten"],
    ["Home End", "First and last frame"],
    ["[ ]", "Slower, faster"],
  ],
  Move: [
    ["B S", "Back; forward"],
    ["Enter", "The next that waits"],
    ["?", "These keys"],
  ],
};

function startDrafts() {
  const { alert, attempt, isBusy } = pageErrands();
  const bar = h("header");
  const keys = keysDialog(DRAFT_KEYS);
  const holder = h("div");
  const screen = draftScreen({ onDecide: decide, onSave: save });
  // This page's own steps, each with the stamp that it left its draft with.
  const steps = [];
  let queue = [];
  let items = "";
  let place = 0;
  let draft = null;

  const count = (...states) => queue.filter(({ state }) => states.includes(state)).length;
  const placeOf = (id) => queue.findIndex((one) => one.id === id);

  function show(shown) {
    draft = shown;
    place = shown ? placeOf(shown.id) : queue.length;
    if (shown) queue[place].state = shown.state;
    const element = shown ? screen.element : endNotice();
    // Putting it in again would stop the clip.
    if (holder.firstChild !== element) holder.replaceChildren(element);
    if (shown) screen.show(shown);
    history.replaceState(null, "", shown ? `#${shown.id}` : "#");
    drawBar();
    scrollTo(0, 0);
  }

  // Others may be deciding too, and `draft` may have added some. Known drafts keep their places.
  async function refresh() {
    const fresh = await apiGet("drafts");
    queue = [...new Map([...queue, ...fresh.drafts].map((one) => [one.id, one])).values()];
    items = fresh.items;
  }

  async function open(wanted) {
    if (wanted >= queue.length) await refresh();
    show(wanted < queue.length ? await apiGet("draft", { id: queue[Math.max(wanted, 0)].id }) : null);
  }

  function nextIn(state, start) {
    const found = [start, 0].map((from) => queue.findIndex((one, at) => at >= from && one.state === state)).find((at) => at >= 0);
    return found ?? queue.length;
  }

  async function openWaiting(start) {
    if (!count("waiting")) await refresh();
    await open(nextIn("waiting", start));
  }

  async function post(route, { id, stamp }, body) {
    try {
      return await apiPost(route, { id, stamp, ...body });
    } catch (error) {
      const now = await apiGet("draft", { id }).catch(() => null);
      if (now && now.stamp !== stamp) show(now);
      throw new Error(`That is not saved: ${error.message}`);
    }
  }

  function decide(action) {
    attempt(async () => {
      const before = draft;
      show(await post("decision", before, { action }));
      if (action === "undo") return forget(before);
      steps.push(draft);
      await openWaiting(place + 1);
    });
  }

  function save({ text, options, answer, chain }, onTaken) {
    attempt(async () => {
      const saved = await post("edit", draft, { text, options, answer, chain });
      if (saved.stamp !== draft.stamp) steps.push(saved);
      onTaken();
      show(saved);
    });
  }

  function forget({ id, stamp }) {
    const at = steps.findLastIndex((step) => step.id === id && step.stamp === stamp);
    if (at >= 0) steps.splice(at, 1);
    drawBar();
  }

  function undo() {
    const step = steps.at(-1);
    if (step) attempt(() => post("decision", step, { action: "undo" }).then(show).finally(() => forget(step)));
  }

  const back = () => attempt(() => open(place - 1));
  const forward = () => attempt(() => open(place + 1));
  const onward = () => attempt(() => openWaiting(place + 1));
  const showKeys = () => keys.showModal();

  function endNotice() {
    const lines = [
      count("approved") > 0 && [`Approved: ${count("approved")}. They are items in `, h("code", null, items), "."],
      count("held") > 0 && withCode(`Held back: ${count("held")}. Run your \`framegate draft\` command again for their blind test, and press Enter here.`),
    ];
    return h("main", { class: "notice card end" },
      h("h1", null, count("waiting") ? "The end of the queue" : "No draft is waiting"),
      lines.filter(Boolean).map((line) => h("p", null, line)),
      h("div", { class: "actions" }, keyButton(count("waiting") ? "Go to those that wait" : "Look again", "Enter", { class: "primary", onclick: onward })));
  }

  function drawBar() {
    const [done, all] = [count("approved", "rejected"), count("approved", "rejected", "waiting")];
    const jump = ([state, [word]]) =>
      count(state) > 0 && h("button", { type: "button", class: "jump", title: "Go to the next of these", onclick: () => attempt(() => open(nextIn(state, place + 1))) }, `${count(state)} ${word}`);
    bar.replaceChildren();
    fillElement(bar, null, [
      h("strong", null, "framegate ", h("span", { class: "muted" }, "drafts")),
      h("progress", { value: done, max: all || 1, "aria-label": "Decided" }),
      h("span", { class: "count" }, `${done} of ${all} decided`),
      h("span", null, Object.entries(DRAFT_STATES).map(jump)),
      h("nav", null,
        keyButton("Undo", "U", { onclick: undo, disabled: !steps.length }),
        keyButton("Back", "B", { onclick: back, disabled: place === 0 }),
        draft && h("span", { class: "place muted" }, `${place + 1} / ${queue.length}`),
        keyButton("Forward", "S", { onclick: forward, disabled: !draft }),
        keyButton("Keys", "?", { onclick: showKeys })),
    ]);
  }

  function onKey(event) {
    if (keys.open) return event.key === "?" && keys.close();
    if (!isPageKey(event)) return;
    const moves = new Map([["u", () => event.repeat || undo()], ["b", back], ["s", forward], ["enter", onward], ["?", showKeys]]);
    const action = !screen.isEditing() && moves.get(event.key.toLowerCase());
    if (action) action();
    if (action || (draft && !isBusy() && screen.handleKey(event))) event.preventDefault();
  }

  listenForKeys(onKey);
  document.body.append(bar, alert, holder, keys);
  attempt(async () => {
    await refresh();
    const named = placeOf(Number(location.hash.slice(1)));
    await (named < 0 ? openWaiting(0) : open(named));
  });
}

startDrafts();

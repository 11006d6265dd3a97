// The authoring page: who is working, which screen they see, and what the others have done.

// Milliseconds between looks at the folder. One that finds no change costs next to nothing.
const AUTHORING_POLL = 3000;

function startAuthoring() {
  const lastName = stash("reviewer");
  const errands = pageErrands();
  const bar = h("header");
  const keys = keysDialog(AUTHORING_KEYS);
  const done = h("p", { class: "done", role: "status", hidden: true });
  // The address holds the person, the place and the filters, so that a reload keeps each tab's own.
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const filters = Object.fromEntries(Object.entries(QUEUE_ANY).map(([name, any]) => [name, asked[name] ?? any]));
  let screen = { element: h("main") };
  let queue = null;
  let lastScene = null;

  function remember() {
    const question = screen.question?.();
    const place = question ? { question: question.id } : screen.scene ? { write: screen.scene.id } : { queue: "all" };
    history.replaceState(null, "", `#${new URLSearchParams(Object.entries({ person: queue.person, ...place, ...filters }).filter(([, value]) => value))}`);
  }

  function turnTo(next, fill) {
    if (next !== screen) {
      screen.destroy?.();
      screen.element.replaceWith(next.element);
    }
    screen = next;
    done.hidden = true;
    fill?.();
    if (queue) remember();
    drawBar();
    scrollTo(0, 0);
    screen.focus?.();
  }

  async function refresh() {
    const { person, revision } = queue;
    const fresh = await apiGet("queue", { person, revision });
    if (!fresh.revision || queue?.person !== person || Number(fresh.revision) < Number(queue.revision)) return;
    queue = fresh;
    drawBar();
    screen.redraw?.();
  }

  // The clips stay where they are while the questions are about the same scene.
  async function screenOf(id) {
    const scene = await apiGet("scene", { id: (lastScene = id) });
    if (screen.scene?.id === id && screen.scene.cameras.length === scene.cameras.length) return Object.assign(screen.scene, scene) && screen;
    return sceneScreen(scene, { person: queue.person, scenes: () => queue.scenes, errands, onSaved, onScene: (id) => errands.attempt(() => write(id)), onOpen });
  }

  async function write(id) {
    const next = await screenOf(id);
    turnTo(next, () => next.write());
  }

  async function open(id) {
    const question = await apiGet("question", { id });
    const next = await screenOf(question.scene);
    turnTo(next, () => next.open(question));
  }

  async function list(wanted) {
    Object.assign(filters, wanted);
    await refresh();
    turnTo(queueScreen(() => queue, filters, { onOpen, onWrite, onFilter: remember }));
  }

  function nextToCheck(after) {
    const due = queueMatches(queue, { ...filters, state: "checkable" });
    return due.find(({ id }) => id > after) ?? due.find(({ id }) => id !== after);
  }

  async function onSaved(decided) {
    await refresh();
    const next = decided && nextToCheck(decided.id);
    if (!next) return;
    await open(next.id);
    const trouble = decided.trouble ? `, but it has no item: ${decided.trouble}` : "";
    done.replaceChildren(h("button", { type: "button", class: "link", onclick: () => onOpen(decided.id) }, `Question ${decided.id}`), ` is ${STATES[decided.state][0]}${trouble}. This is the next.`);
    done.hidden = false;
  }

  function move(places) {
    const question = screen.question();
    const [ids, here] = question ? [queueMatches(queue, filters), question.id] : [queue.scenes, screen.scene.id];
    const found = places > 0 ? ids.find(({ id }) => id > here) : ids.findLast(({ id }) => id < here);
    return found && (() => errands.attempt(() => (question ? open : write)(found.id)));
  }

  const onOpen = (id) => errands.attempt(() => open(id));
  const onWrite = () => errands.attempt(() => write(lastScene ?? queue.scenes[0].id));
  const onList = (wanted) => errands.attempt(() => list(wanted));
  const onward = () => errands.attempt(() => refresh().then(() => nextToCheck(screen.question().id)).then((next) => (next ? open(next.id) : list())));
  const showKeys = () => keys.showModal();

  async function enter(name, { question, write: scene, queue: listed } = {}) {
    queue = await apiGet("queue", { person: name });
    lastName.write(queue.person);
    if (queue.questions.some(({ id }) => String(id) === question)) return open(question);
    const named = queue.scenes.find(({ id }) => String(id) === scene);
    return named || !(listed || queue.questions.length) ? write((named ?? queue.scenes[0]).id) : list();
  }

  async function askName() {
    const { people } = await apiGet("people");
    queue = null;
    Object.assign(filters, QUEUE_ANY);
    turnTo(nameScreen(AUTHORING_NAME, [...new Set([lastName.read(), ...people])].filter(Boolean), (name) => errands.attempt(() => enter(name))));
  }

  function drawBar() {
    bar.replaceChildren(h("strong", null, "framegate ", h("span", { class: "muted" }, "authoring")));
    if (!queue) return;
    function jump(state, words) {
      const wanted = { ...QUEUE_ANY, state };
      const { length } = queueMatches(queue, wanted);
      return length > 0 && h("button", { type: "button", class: "jump", onclick: () => onList(wanted) }, `${length} ${words}`);
    }
    const mover = (words, key, places) => keyButton(words, key, { class: "move", onclick: move(places), disabled: !move(places) });
    fillElement(bar, null, [
      h("span", { class: "jumps" }, jump("checkable", "to check"), ["waiting", "sent_back", "accepted"].map((state) => jump(state, STATES[state][0]))),
      h("nav", null,
        screen.scene && [mover("Back", "B", -1), mover("Forward", "S", 1)],
        keyButton("Write", "N", { onclick: onWrite }),
        keyButton("Queue", "Q", { onclick: () => onList() }),
        keyButton("Keys", "?", { class: "help", onclick: showKeys }),
        h("button", { type: "button", class: "who", title: "Change the person", onclick: () => errands.attempt(askName) }, queue.person)),
    ]);
  }

  function onKey(event) {
    const { key } = event;
    if (keys.open) return key === "?" && keys.close();
    if (!queue || errands.isBusy()) return;
    if (key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) return event.preventDefault(), screen.submit?.();
    if (!isPageKey(event)) return;
    const isReading = screen.element.dataset.mode === "reading";
    const moves = [["n", onWrite], ["q", () => onList()], ["?", showKeys], ["b", screen.scene && move(-1)], ["s", screen.scene && move(1)], ["enter", isReading && onward]];
    const action = new Map(moves).get(key.toLowerCase());
    if (action) action();
    if (action || screen.handleKey(event)) event.preventDefault();
  }

  // A server that has stopped is reported when a step needs it.
  async function poll() {
    if (queue && !document.hidden && !errands.isBusy()) await Promise.allSettled([refresh(), screen.poll?.()]);
    setTimeout(poll, AUTHORING_POLL);
  }

  listenForKeys(onKey);
  document.body.append(bar, errands.alert, done, screen.element, keys);
  const name = asked.person || document.body.dataset.reviewer;
  errands.attempt(() => (name ? enter(name, asked) : askName()));
  setTimeout(poll, AUTHORING_POLL);
}

startAuthoring();

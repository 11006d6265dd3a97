// The page: who reviews, their place in the queue, and which screen has the keys.

function startReview() {
  const lastName = stash("reviewer");
  const { alert, attempt, onTrouble, isBusy } = pageErrands();
  const bar = h("header");
  const keys = keysDialog(NOTICE_KEYS);
  let screen = { element: h("main") };
  let session = null;
  let place = 0;
  let showsAgreement = false;

  // The screen stays until its note is saved and the next one has arrived.
  function turnTo(makeScreen, isAgreement = false) {
    return attempt(async () => {
      await screen.flush?.();
      const next = await makeScreen();
      screen.destroy?.();
      screen.element.replaceWith(next.element);
      [screen, showsAgreement] = [next, isAgreement];
      drawBar();
      scrollTo(0, 0);
      screen.focus?.();
    });
  }

  async function screenAt(wanted) {
    const { reviewer, queue, done } = session;
    const sample = wanted < queue.length && (await apiGet("sample", { reviewer, id: queue[wanted] }));
    place = Math.min(wanted, queue.length);
    if (!sample) return endScreen(queue.length - done.size, { onSkipped: () => goTo(openFrom(0)), onAgreement: toggleAgreement });
    const onSaved = (id) => (done.add(id), drawBar());
    return sampleScreen(sample, { reviewer, attempt, onTrouble, onSaved, onNext: () => goTo(openFrom(place + 1)) });
  }

  function openFrom(start) {
    const found = session.queue.findIndex((id, at) => at >= start && !session.done.has(id));
    return found < 0 ? session.queue.length : found;
  }

  const goTo = (wanted) => turnTo(() => screenAt(Math.max(wanted, 0)));
  const back = () => goTo(place - 1);
  const skip = () => goTo(place + 1);
  const zoom = () => document.body.classList.toggle("zoomed");
  const showKeys = () => keys.showModal();

  function toggleAgreement() {
    if (showsAgreement) return goTo(place);
    const onOpen = (id) => goTo(session.queue.indexOf(id));
    turnTo(async () => agreementScreen(await apiGet("agreement", { reviewer: session.reviewer }), onOpen), true);
  }

  function enter(name) {
    return turnTo(async () => {
      const { reviewer, queue, done } = await apiGet("queue", { reviewer: name });
      session = { reviewer, queue, done: new Set(done) };
      lastName.write(reviewer);
      history.replaceState(null, "", `#${encodeURIComponent(reviewer)}`);
      return screenAt(openFrom(0));
    });
  }

  function askName() {
    turnTo(async () => {
      const { reviewers } = await apiGet("reviewers");
      session = null;
      return nameScreen(NOTICE_NAME, [...new Set([lastName.read(), ...reviewers])].filter(Boolean), enter);
    });
  }

  function drawBar() {
    bar.replaceChildren(h("strong", null, "framegate ", h("span", { class: "muted" }, "review")));
    if (!session) return;
    const { reviewer, queue, done } = session;
    fillElement(bar, null, [
      h("progress", { value: done.size, max: queue.length, "aria-label": "Labelled" }),
      h("span", { class: "count" }, `${done.size} of ${queue.length} labelled`),
      h("nav", null,
        !showsAgreement && [
          keyButton("Back", "B", { onclick: back, disabled: place === 0 }),
          place < queue.length && h("span", { class: "place muted" }, `No. ${place + 1}`),
          keyButton(done.has(queue[place]) ? "Forward" : "Skip", "S", { onclick: skip, disabled: place === queue.length }),
        ],
        keyButton(showsAgreement ? "Label" : "Agreement", "G", { onclick: toggleAgreement }),
        keyButton("Keys", "?", { onclick: showKeys }),
        h("button", { type: "button", class: "who", title: "Change the reviewer", onclick: askName }, reviewer)),
    ]);
  }

  function onKey(event) {
    const { key } = event;
    if (keys.open) return key === "?" && keys.close();
    if (!session || !isPageKey(event)) return;
    const action = new Map([["b", back], ["s", skip], ["g", toggleAgreement], ["z", zoom], ["?", showKeys]]).get(key.toLowerCase());
    if (action) action();
    if (action || (!isBusy() && screen.handleKey?.(event))) event.preventDefault();
  }

  listenForKeys(onKey);
  document.body.append(bar, alert, screen.element, keys);
  // The address holds the name, so that a reload keeps each tab's own reviewer.
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name") || document.body.dataset.reviewer;
  if (name) enter(name);
  else askName();
}

startReview();

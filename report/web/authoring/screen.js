// A scene beside a question: a new one, one that is being read, or one that is being revised.

function sceneScreen(scene, { person, scenes, errands, onSaved, onScene, onOpen }) {
  const deck = sceneDeck(scene, { onOffsets });
  const title = h("p", { class: "title" });
  const side = h("aside", { class: "card" });
  const element = h("main", { class: "draft authoring" }, h("section", { class: "card" }, title, deck.element), side);
  // Another folder may be served on the same port, so the first clip is part of each name.
  const kept = (...name) => stash("authoring", scene.cameras[0].src, person, ...name);
  let question = null;
  let panel = null;
  let unsavedOffsets = null;

  function place(next, mode, ...above) {
    panel = next;
    side.replaceChildren(...above, panel.element);
    Object.assign(element.dataset, { question: question?.id ?? "", state: question?.state ?? "", mode });
    const picker = selectOf(scenes().map(({ id, name }) => [id, name]), scene.id, { "aria-label": "Scene", onchange: () => onScene(Number(picker.value)) });
    title.replaceChildren(question ? h("b", null, scene.name) : picker, h("span", { class: "muted" }, question ? `question ${question.id}` : `${scene.cameras.length} cameras`));
  }

  // One save at a time. Nudges that come meanwhile go in the next.
  async function onOffsets(offsets) {
    scene.offsets = unsavedOffsets = offsets;
    panel.redraw();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = true;
    while (unsavedOffsets) {
      const posted = apiPost("offsets", { person, id: scene.id, stamp: scene.stamp, offsets: unsavedOffsets });
      unsavedOffsets = null;
      const now = await posted.catch(onOffsetsRefused);
      Object.assign(scene, { offsets: unsavedOffsets ?? now.offsets.slice(0, offsets.length), stamp: now.stamp });
    }
    element.ariaBusy = false;
    panel.redraw?.();
  }

  async function onOffsetsRefused(error) {
    errands.onTrouble(new Error(`These offsets hold for this question only: ${error.message}`));
    const now = await apiGet("scene", { id: scene.id }).catch(() => scene);
    unsavedOffsets = null;
    return now;
  }

  // If the question has changed meanwhile, `onOutdated` is given it as it is now.
  async function post(route, body, onOutdated) {
    try {
      return await apiPost(route, { person, id: question?.id ?? scene.id, ...body });
    } catch (error) {
      const now = question && (await apiGet("question", { id: question.id }).catch(() => null));
      if (now && now.stamp !== body.stamp) onOutdated((question = now));
      throw new Error(`That is not saved: ${error.message}`);
    }
  }

  function editor(start, unsaved, onSubmit, onCancel) {
    const onSuggest = (asked, onMade) => errands.attempt(async () => onMade(await apiPost("options", { ...asked, scene: scene.id })));
    return questionEditor({ scene, question: start, person, deck, unsaved }, { onSubmit: (typed) => errands.attempt(() => onSubmit(typed)), onCancel, onSuggest, onTrouble: errands.onTrouble });
  }

  function write(views = [], ...above) {
    const unsaved = kept("new", scene.id);
    async function onSubmit({ wording }) {
      const { id } = await post("question", { wording });
      unsaved.drop();
      write(wording.views, h("p", { class: "saved", role: "status" }, h("button", { type: "button", class: "link", onclick: () => onOpen(id) }, `Question ${id}`), " is saved, and waits for a second person."));
      await onSaved();
    }
    question = null;
    place(editor(blankQuestion(scene, views), unsaved, onSubmit, () => write()), "writing", ...above);
  }

  function edit() {
    const unsaved = kept("revision", question.id);
    async function onSubmit(typed) {
      const saved = await post("revision", typed, panel.catchUp);
      unsaved.drop();
      read(saved);
      await onSaved();
    }
    place(editor(question, unsaved, onSubmit, () => read(question)), "editing");
  }

  function read(shown) {
    const unsent = kept("feedback", shown.id);
    async function decide(action, note) {
      read(await post("decision", { stamp: question.stamp, action, note }, read).then((saved) => (note && unsent.drop(), saved)));
      await onSaved(action !== "withdraw" && question);
    }
    question = shown;
    deck.show(question, null);
    place(questionCard({ scene, question, person, unsent }, { onDecide: (action, note) => errands.attempt(() => decide(action, note)), onEdit: edit }), "reading");
  }

  return {
    element,
    scene,
    write,
    open(shown) {
      read(shown);
      if (kept("revision", shown.id).read()) edit();
      deck.toWindow();
    },
    question: () => question,
    // Only its item's arrival is shown unasked: nobody may decide on words that changed under them.
    async poll() {
      if (!question?.is_writing) return;
      const now = await apiGet("question", { id: question.id });
      if (!now.is_writing && now.stamp === question?.stamp && element.dataset.mode === "reading" && !panel.isTyping()) read(now);
    },
    focus: deck.refit,
    submit: () => panel.submit(),
    handleKey: (event) => deck.handleKey(event) || panel.handleKey(event),
    destroy: deck.destroy,
  };
}

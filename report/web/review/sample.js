// One sample on screen: the viewer, and beside it the form or the reveal.

// `attempt` runs an action that needs the server, and shows its failure.
function sampleScreen(first, { reviewer, attempt, onTrouble, onSaved, onNext }) {
  const title = h("p", { class: "title" });
  const stage = h("div");
  const side = h("aside", { class: "card" });
  const element = h("main", { class: "sample", "data-sample": first.id }, h("section", { class: "card exhibit" }, title, stage), side);
  let sample = null;
  let view = null;
  let panel = null;

  function show(shown) {
    const { exhibit, model, labels } = (sample = shown);
    const names = [exhibit.item, exhibit.level, model, exhibit.output].filter(Boolean);
    title.replaceChildren(h("strong", null, exhibit.task), h("span", { class: "muted" }, names.join(" · ")));
    view?.destroy();
    view = showSample(stage, exhibit, { resolve: (path) => path });
    // A reply's answer is at its end. On a first showing, it is not on the page yet.
    if (exhibit.question) requestAnimationFrame(() => stage.querySelector(".output .writing")?.scrollTo(0, 1e9));
    if (labels) return reveal();
    ask();
    if (!matchMedia("(prefers-reduced-motion)").matches) stage.querySelector("video")?.play().catch(() => {});
  }

  function place(next, state) {
    panel = next;
    side.replaceChildren(panel.element);
    element.dataset.state = state;
  }

  function ask() {
    const frameNow = sample.exhibit.media.kind === "clip" ? () => view.frame : null;
    place(labelForm(sample, { reviewer, frameNow, onSave: save, onCancel: reveal }), "asking");
  }

  function reveal() {
    const onEdit = () => attempt(() => panel.flush().then(ask));
    place(revealPanel(sample, { reviewer, onNext, onEdit, onTrouble }), "revealed");
  }

  function save(label, onTaken) {
    return attempt(async () => {
      const saved = await apiPost("label", { reviewer, id: sample.id, ...label }).catch((error) => {
        throw new Error(`Your label is not saved, but this browser keeps your marks. Enter tries again. ${error.message}`);
      });
      onTaken();
      onSaved(saved.id);
      show(saved);
      panel.askForNote();
    });
  }

  show(first);
  return {
    element,
    flush: () => panel.flush?.(),
    destroy: () => view.destroy(),
    handleKey: (event) => view.handleKey(event) || panel.handleKey(event),
  };
}

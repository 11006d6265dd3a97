// One draft beside its clip. The clip stays where it is while the drafts are about the same one.

function draftScreen({ onDecide, onSave }) {
  const title = h("p", { class: "title" });
  const viewer = h("div", { class: "viewer" });
  const side = h("aside", { class: "card" });
  const element = h("main", { class: "draft" }, h("section", { class: "card" }, title, viewer), side);
  let draft = null;
  let player = null;
  let panel = null;

  function play(media) {
    player?.destroy();
    const onFrame = (frame) => (timeline.show(frame), (time.textContent = `${(media.times?.[frame] ?? frame / media.fps).toFixed(1)} s`), (viewer.dataset.frame = frame));
    const onError = () => viewer.replaceChildren(stageNote(STAGE_GONE));
    player = clipPlayer(media, media.src, { onSeek: (frame) => timeline.show(frame), onFrame, onError });
    const timeline = frameTimeline(media.frames, [], player.seek);
    const time = h("output", { class: "counter" });
    viewer.replaceChildren(
      h("div", { class: "ground" }, stageScreen(player.video, () => {})),
      h("div", { class: "transport" }, h("div", { class: "bar" }, player.controls, time), timeline.element));
    player.seek(0);
    if (!matchMedia("(prefers-reduced-motion)").matches) player.video.play().catch(() => {});
  }

  function place(next, mode) {
    panel = next;
    side.replaceChildren(panel.element);
    Object.assign(element.dataset, { draft: draft.id, state: draft.state, mode });
    panel.focus?.();
  }

  const onTime = (seconds) => player.seek(frameClock(draft.media).frameAt(seconds));
  const read = () => place(draftCard(draft, { onDecide, onEdit: edit, onTime }), "reading");
  const edit = () => place(draftEditor(draft, { onSave, onCancel: read }), "editing");

  return {
    element,
    show(next) {
      if (next.media.src !== draft?.media.src) play(next.media);
      draft = next;
      title.replaceChildren(h("strong", null, draft.kind.replaceAll("_", " ")), h("span", { class: "muted" }, `${draft.level} · ${draft.clip} · draft ${draft.id}`));
      read();
    },
    isEditing: () => element.isConnected && element.dataset.mode === "editing",
    handleKey(event) {
      const action = player.actionFor(event);
      action?.();
      return Boolean(action) || panel.handleKey(event);
    },
  };
}

// One sample. Without `verdict` and `status` in its exhibit, nothing here tells how it was judged.

// `resolve` turns an exhibit's path into a URL. With no `frame`, it opens at the first broken rule.
function showSample(container, exhibit, { resolve, frame }) {
  const { media, verdict } = exhibit;
  const root = h("div", { class: exhibit.question ? "viewer of-question" : "viewer" });
  const player = media.kind === "clip" ? clipPlayer(media, resolve(media.src), { onSeek, onFrame, onError }) : null;
  const seek = player && player.seek;
  const puzzle = puzzlePanel(exhibit, resolve);
  const output = outputPanel(exhibit, resolve, player?.video);
  const timeline = player && frameTimeline(media.frames, brokenGates(verdict), seek);
  const transport = player && h("div", { class: "transport" }, h("div", { class: "bar" }, player.controls, timeline.counter), timeline.element);
  const extras = exhibit.question ? [] : [readingPanel(exhibit, seek), referencePanel(exhibit)].filter(Boolean);

  function onSeek(wanted) {
    delete root.dataset.frame;
    timeline.show(wanted);
  }

  function onFrame(shown) {
    for (const part of [puzzle, output, timeline]) part.show(shown);
    root.dataset.frame = shown;
  }

  function onError() {
    player.video.parentElement.replaceWith(stageNote(STAGE_GONE));
    transport.remove();
  }

  fillElement(root, null, [
    exhibit.status && h("p", { class: "outcome" }, h("span", { class: `badge ${exhibit.status}` }, exhibit.status), h("span", null, withCode(exhibit.reason || "Every gate passed."))),
    h("div", { class: "stage" }, puzzle.element, questionPanel(exhibit), tracePanel(exhibit), output.element),
    transport,
    verdict && gateList(verdict, seek),
    extras.length > 0 && h("div", { class: "stage extras" }, extras),
    verdict && metricList(verdict),
    exhibit.prompt && h("details", null, h("summary", null, "Prompt"), h("pre", { class: "writing" }, exhibit.prompt)),
  ]);
  container.replaceChildren(root);
  if (player) seek(frame ?? brokenGates(verdict)[0]?.frame ?? (verdict ? media.frames - 1 : 0));
  else root.dataset.frame = 0;

  return {
    get frame() {
      return player?.frame ?? 0;
    },
    seek: (wanted) => seek?.(wanted),
    destroy: () => player?.destroy(),
    handleKey(event) {
      const isTyping = event.target.matches?.("textarea, input:not([type=range], [type=radio], [type=checkbox])");
      const action = !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey && player?.actionFor(event);
      if (!action) return false;
      event.preventDefault();
      action();
      return true;
    },
  };
}

// The scene's clock as a line, with the window under it. Dragging there marks another.

// Pixels that the pointer must move, so that a click does not replace the window.
const SCRUBBER_DRAG = 4;

function sceneScrubber({ onSeek, onDrag }) {
  const slider = h("input", { type: "range", min: 0, step: "any", value: 0, "aria-label": "Time", oninput: () => onSeek(Number(slider.value)) });
  const band = h("span", { class: "band" });
  const hint = h("span", { class: "hint" }, "Drag here to mark the window");
  const playhead = h("span", { class: "playhead" });
  const lane = h("div", { class: "lane", onpointerdown, onpointermove }, hint, band);
  const counter = h("output", { class: "counter" });
  let length = 1;
  let pressed = 0;

  const share = (seconds) => `${(100 * Math.min(seconds, length)) / length}%`;

  function timeAt(x) {
    const { left, width } = lane.getBoundingClientRect();
    return Math.round(100 * length * Math.min(Math.max((x - left) / width, 0), 1)) / 100;
  }

  function onpointerdown({ pointerId, clientX }) {
    lane.setPointerCapture(pointerId);
    onSeek(timeAt((pressed = clientX)));
  }

  function onpointermove({ pointerId, clientX }) {
    if (!lane.hasPointerCapture(pointerId) || Math.abs(clientX - pressed) < SCRUBBER_DRAG) return;
    onDrag(timeAt(Math.min(pressed, clientX)), timeAt(Math.max(pressed, clientX)));
    onSeek(timeAt(clientX));
  }

  return {
    element: h("div", { class: "timeline" }, slider, h("div", { class: "lanes" }, playhead, lane)),
    counter,
    showWindow({ start, end }, whole) {
      slider.max = length = whole;
      band.hidden = !(hint.hidden = end !== null);
      band.style.cssText = `left: ${share(start)}; right: calc(100% - ${share(end)})`;
    },
    showTime(seconds) {
      slider.value = seconds;
      playhead.style.left = share(seconds);
      counter.textContent = `${seconds.toFixed(2)} / ${length.toFixed(2)} s`;
    },
  };
}

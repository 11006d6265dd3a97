// The panels of a sample: its puzzle, its output, and what was read off it.

// These tasks' readings are drawn over their puzzles instead.
const STAGE_PATHS = ["maze", "nav-top-down", "nav-3d", "nav-slag", "nav-last-mile", "physics-ball"];
const STAGE_READINGS = new Map([
  ...[...STAGE_PATHS, "physics-concepts", "physics-sports"].map((task) => [task, () => null]),
  ["sudoku", sudokuReading],
  ["arc", arcReading],
  ["math", mathReading],
]);
const STAGE_GONE = "This file cannot be shown. It may have been moved, or this browser may lack H.264.";

function stagePanel(name, caption, ...content) {
  return h("figure", { class: `panel ${name}` }, h("figcaption", null, caption), h("div", { class: "ground" }, content));
}

function stageNote(text) {
  return h("p", { class: "absent" }, withCode(text));
}

// Takes the shape of its picture, so that an overlay lies exactly on it.
function stageScreen(picture, onSize) {
  const screen = h("div", { class: "screen" }, picture);
  const isClip = picture instanceof HTMLVideoElement;
  picture.addEventListener(isClip ? "loadedmetadata" : "load", () => {
    const size = isClip ? [picture.videoWidth, picture.videoHeight] : [picture.naturalWidth, picture.naturalHeight];
    screen.style.setProperty("--aspect", size[0] / size[1]);
    onSize(screen, size);
  });
  if (!isClip) picture.addEventListener("error", () => screen.replaceWith(stageNote(STAGE_GONE)));
  return screen;
}

function puzzlePanel({ task, puzzle, puzzle_size: drawnSize, puzzle_padded: isPadded, puzzle_is_frame0: isFrame0, verdict, question }, resolve) {
  const caption = h("span", null, question ? "The question's sheet. The prompt lists what the model was shown." : isFrame0 ? "Puzzle, taken from frame 0" : "Puzzle");
  let overlay = null;
  let shown = null;
  function drawPath(screen, size) {
    if (!STAGE_PATHS.includes(task) || !verdict || isPadded) return;
    overlay = pathOverlay(verdict, drawnSize ?? size);
    caption.append(`: ${overlay.caption}`);
    screen.append(overlay.element);
    overlay.show(shown);
  }
  const content = puzzle ? stageScreen(h("img", { src: resolve(puzzle), alt: "The puzzle" }), drawPath) : stageNote("The run holds no picture of this puzzle.");
  return {
    element: stagePanel("puzzle", caption, content),
    show(frame) {
      shown = frame;
      overlay?.show(frame);
    },
  };
}

// A ring marks the place of each gate that broke in the frame on screen.
function outputPanel({ media, verdict, question }, resolve, video) {
  const rings = svg("svg", { class: "overlay places", preserveAspectRatio: "none" });
  let radius = 0;
  function show(frame) {
    const here = brokenGates(verdict).filter((gate) => gate.frame === frame && gate.place);
    const ring = ({ place: [cx, cy] }, kind) => svg("circle", { cx, cy, r: radius, class: kind });
    rings.replaceChildren(...here.flatMap((gate) => [ring(gate, "halo"), ring(gate, gateOutcome(gate))]));
  }
  function addRings(screen, [width, height]) {
    radius = 0.08 * Math.min(width, height);
    rings.setAttribute("viewBox", `0 0 ${width} ${height}`);
    screen.append(rings);
    if (!video) show(0);
  }
  let content = stageNote(media.note ?? "There is no output to show.");
  if (media.kind === "text") content = media.text ? h("pre", { class: "writing" }, media.text) : stageNote("The reply is empty.");
  else if (media.kind !== "none") content = stageScreen(video ?? h("img", { src: resolve(media.src), alt: "The output" }), addRings);
  const note = media.kind !== "none" && media.note && h("span", { class: "aside" }, media.note);
  return { element: stagePanel("output", [question ? "Reply" : "Output", note], content), show };
}

function readingPanel({ task, verdict }, seek) {
  const reading = verdict && (STAGE_READINGS.get(task) ?? plainReading)(verdict, seek);
  return reading && stagePanel("reading", reading.caption, reading.element);
}

function referencePanel({ task, reference, media }) {
  if (!reference) return null;
  const isDrawn = task === "arc" && media.kind !== "text"; // In the form of the output beside it.
  return stagePanel("reference", "Reference answer", isDrawn ? arcReference(reference) : h("pre", { class: "writing" }, reference));
}

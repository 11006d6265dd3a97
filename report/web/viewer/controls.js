// The buttons and keys of a player.

const PLAYER_SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const PLAYER_LONG_STEP = 10;
// Outlives a player, so that the next sample plays at the speed that was chosen.
let playerSpeed = 1;

function playerControls({ toggle, step, toStart, toEnd, onSpeed }) {
  const icon = (path) => svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: path }));
  const control = (label, onclick, path) => h("button", { type: "button", title: label, "aria-label": label, onclick }, icon(path));
  const play = control("Play or pause (Space)", toggle, "M4 2l10 6-10 6z");
  play.classList.add("play");
  play.append(icon("M3 2h4v12H3zM9 2h4v12H9z"));
  const speed = h(
    "select",
    { "aria-label": "Speed", title: "Speed ([ and ])", onchange: () => setSpeed(Number(speed.value)) },
    PLAYER_SPEEDS.map((value) => h("option", { value, selected: value === playerSpeed }, `${value}×`)),
  );

  function setSpeed(value) {
    onSpeed((speed.value = playerSpeed = value));
  }

  function changeSpeed(steps) {
    setSpeed(PLAYER_SPEEDS[PLAYER_SPEEDS.indexOf(playerSpeed) + steps] ?? playerSpeed);
  }

  return {
    element: h(
      "div",
      { class: "controls" },
      control("Previous frame (←)", () => step(-1), "M3 3h2v10H3zM13 3v10L6 8z"),
      play,
      control("Next frame (→)", () => step(1), "M11 3h2v10h-2zM3 3v10l7-5z"),
      speed,
    ),
    showPlaying: (isPlaying) => play.classList.toggle("playing", isPlaying),
    actionFor({ key, shiftKey }) {
      const frames = shiftKey ? PLAYER_LONG_STEP : 1;
      return new Map([
        [" ", toggle],
        ["ArrowLeft", () => step(-frames)],
        ["ArrowRight", () => step(frames)],
        ["Home", toStart],
        ["End", toEnd],
        ["[", () => changeSpeed(-1)],
        ["]", () => changeSpeed(1)],
      ]).get(key);
    },
  };
}

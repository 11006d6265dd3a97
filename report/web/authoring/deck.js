// A scene being watched. It holds a question's setup: its views, its window and its offsets.

// Seconds that must be left of a clip, as on the server.
const DECK_SHORTEST = 0.1;

function sceneDeck(scene, { onOffsets }) {
  const places = scene.cameras.map((_, place) => place);
  let setup = { views: [], start: null, end: null, offsets: scene.offsets };
  let onEdit = null;
  let [alone, isLooping, isLining, showsSpares] = [null, false, false, false];

  const player = ensemblePlayer(scene.cameras, { onTime, onError: (place) => tiles[place].showBroken(), loop: () => (isLooping && setup.end !== null ? setup : null), stepped: () => (alone === null ? order() : [alone]) });
  const tiles = places.map((place) =>
    cameraTile(scene.cameras[place], player.videos[place], {
      onChoose: () => choose(place),
      onAlone: () => watchAlone(place),
      onOffset: (seconds) => setOffset(place, seconds, false),
      onNudge: (frames) => setOffset(place, setup.offsets[place] + frames / scene.cameras[place].fps, true),
    }));
  const wall = h("div", { class: "wall" }, tiles.map((tile) => tile.element));
  const scrubber = sceneScrubber({ onSeek: player.seek, onDrag: (start, end) => onEdit && edit({ start, end: Math.min(end, lastMoment()) }) });
  const from = secondsField({ id: "start", "aria-label": "The window's start, in seconds" }, markStart);
  const until = secondsField({ id: "end", "aria-label": "The window's end, in seconds" }, markEnd);
  const actions = new Map([
    ["l", () => ((isLooping = !isLooping), draw())],
    ["w", () => player.seek(setup.start ?? 0)],
    ["c", () => ((showsSpares = !showsSpares), (alone = null), draw())],
    ["u", () => onEdit && ((isLining = !isLining), (alone = null), draw())],
    ["i", () => onEdit && markStart(player.time())],
    ["o", () => onEdit && markEnd(player.time())],
  ]);
  const button = (text, key) => keyButton(text, key.toUpperCase(), { onclick: actions.get(key) });
  const [loop, spares, lineUp] = [button("Loop the window", "l"), button("Spares", "c"), button("Line up", "u")];
  const marking = h("div", { class: "marking" }, h("span", null, "Window"), h("span", null, button("From here", "i"), from.input), h("span", null, button("To here", "o"), until.input), h("span", { class: "muted" }, "seconds"));
  const advice = h("p", { class: "advice" }, "Pause at a moment that all cameras see, and move each picture until it shows that moment. This is saved for the scene.");
  const element = h("div", { class: "viewer deck" }, wall,
    h("div", { class: "transport" }, h("div", { class: "bar" }, player.controls.element, scrubber.counter, h("span", { class: "modes" }, loop, spares, lineUp)), scrubber.element, marking, advice));

  // An author's cameras keep their places. A reader gets the views first, as the item has them.
  const order = () => (onEdit ? places : [...setup.views, ...places.filter((place) => showsSpares && !setup.views.includes(place))]);
  const lastMoment = () => Math.min(player.length(), ...setup.views.map(player.endOf));

  function onTime(seconds) {
    scrubber.showTime(seconds);
    tiles.forEach((tile, place) => tile.showEnded(seconds > player.endOf(place)));
    element.dataset.time = seconds.toFixed(3);
  }

  function draw() {
    tiles.forEach((tile, place) => {
      const at = order().indexOf(place);
      const key = at >= 0 && (alone ?? place) === place ? at + 1 : null;
      tile.show({ view: setup.views.indexOf(place) + 1, key, isAlone: alone === place, isEditable: Boolean(onEdit), isLining, skipped: setup.offsets[place] });
      tile.element.style.order = at;
    });
    [loop.ariaPressed, spares.ariaPressed, lineUp.ariaPressed] = [isLooping, showsSpares, isLining];
    spares.hidden = Boolean(onEdit) || setup.views.length === places.length;
    [lineUp.hidden, marking.hidden, advice.hidden] = [!onEdit, !onEdit || isLining, !isLining];
    from.show(setup.start);
    until.show(setup.end);
    scrubber.showWindow(setup, player.length());
    onTime(player.time());
    fitWall(wall);
  }

  function edit(change) {
    setup = { ...setup, ...change };
    draw();
    onEdit();
  }

  function choose(place) {
    edit({ views: setup.views.includes(place) ? setup.views.filter((one) => one !== place) : [...setup.views, place] });
  }

  function watchAlone(place) {
    alone = alone === place ? null : place;
    draw();
  }

  function markStart(seconds) {
    const start = inMilliseconds(Math.max(seconds, 0));
    edit({ start, end: setup.end > start ? setup.end : lastMoment() });
  }

  function markEnd(seconds) {
    const end = Math.min(inMilliseconds(Math.max(seconds, 0)), lastMoment());
    edit({ start: setup.start !== null && setup.start < end ? setup.start : 0, end });
  }

  // No clip can start before its first frame, so then the others skip more, and keep their pictures.
  function setOffset(place, seconds, skipsLeast) {
    const wanted = setup.offsets.with(place, seconds);
    const shift = skipsLeast ? Math.min(...wanted) : Math.min(seconds, 0);
    const offsets = wanted.map((offset) => inMilliseconds(offset - shift));
    if (offsets.some((offset, at) => offset > scene.cameras[at].seconds - DECK_SHORTEST)) return;
    const moved = (time) => (time === null ? null : inMilliseconds(Math.max(time + shift, 0)));
    player.setOffsets(offsets, player.time() + shift);
    edit({ offsets, start: moved(setup.start), end: moved(setup.end) });
    onOffsets(offsets);
  }

  const refit = () => fitWall(wall);
  addEventListener("resize", refit);
  wall.addEventListener("loadedmetadata", refit, true);

  return {
    element,
    setup: () => setup,
    // With `onChange`, the setup can be changed.
    show({ views, start, end, offsets }, onChange) {
      setup = { views, start, end, offsets: scene.offsets.map((own, place) => offsets[place] ?? own) };
      [onEdit, alone, isLining] = [onChange, null, false];
      player.setOffsets(setup.offsets, player.time());
      draw();
    },
    toWindow: () => player.stopAt(setup.start ?? 0),
    refit,
    handleKey(event) {
      const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
      const place = order()[digit - 1];
      const onDigit = () => (place === undefined ? watchAlone(alone) : event.shiftKey && onEdit ? choose(place) : watchAlone(place));
      const action = player.controls.actionFor(event) ?? (digit ? onDigit : actions.get(event.key.toLowerCase()));
      action?.();
      return Boolean(action);
    },
    destroy() {
      removeEventListener("resize", refit);
      player.destroy();
    },
  };
}

// The cameras' pictures side by side, each under the name that it has in the item.

// Pixels: the height of a picture's caption, and of all on the screen that is not a picture.
const WALL_CAPTION = 40;
const WALL_AROUND = 290;

function cameraTile(camera, video, { onChoose, onAlone, onOffset, onNudge }) {
  const label = h("span", { class: "label" });
  const choose = h("button", { type: "button", class: "choose", onclick: onChoose });
  const alone = h("button", { type: "button", class: "alone", onclick: onAlone });
  const offset = secondsField({ class: "offset", "aria-label": `Seconds to skip of ${camera.name}` }, onOffset);
  const nudge = (frames, words, sign) => h("button", { type: "button", title: words, "aria-label": `${camera.name}: ${words}`, onclick: ({ shiftKey }) => onNudge(frames * (shiftKey ? PLAYER_LONG_STEP : 1)) }, sign);
  const lining = h("div", { class: "lining" }, nudge(-1, "One frame back; with Shift, ten", "◂"), h("label", null, "Skip ", offset.input, " s"), nudge(1, "One frame on; with Shift, ten", "▸"));
  const note = h("p", { class: "over", hidden: true });
  const element = h("figure", { class: "camera" },
    h("figcaption", null, label, choose, h("span", { class: "name", title: `${camera.name}: ${camera.seconds} s, ${Math.round(camera.fps * 100) / 100} frames a second` }, camera.name), alone),
    h("div", { class: "picture" }, video, note), lining);
  let isBroken = false;
  return {
    element,
    // `view` counts from 1, and is 0 for a spare. `key` is null if the picture is not on screen.
    show({ view, key, isAlone, isEditable, isLining, skipped }) {
      element.hidden = key === null;
      element.dataset.view = view;
      label.textContent = view ? `View ${view}` : "Spare";
      label.hidden = isEditable;
      choose.hidden = !isEditable;
      choose.textContent = view ? `View ${view}` : "+ Choose";
      choose.ariaPressed = view > 0;
      choose.title = `${view ? "Drop this view" : "Make this the next view"} (Shift ${key})`;
      alone.replaceChildren(isAlone ? "All " : "Alone ", key <= 9 ? h("kbd", null, String(key)) : "");
      lining.hidden = !isLining;
      offset.show(skipped);
    },
    showEnded(hasEnded) {
      if (!isBroken && note.hidden === hasEnded) Object.assign(note, { hidden: !hasEnded, textContent: "This clip has ended" });
    },
    showBroken() {
      isBroken = true;
      Object.assign(note, { hidden: false, textContent: STAGE_GONE });
    },
  };
}

// In as many columns as make the pictures largest while all are in sight.
function fitWall(wall) {
  const shown = [...wall.querySelectorAll(".camera:not([hidden]) video")];
  const count = shown.length;
  const aspect = Math.max(...shown.map((video) => video.videoWidth / video.videoHeight || 16 / 9));
  const room = Math.max(innerHeight - WALL_AROUND, 260);
  const heightIn = (columns) => Math.min(wall.clientWidth / columns / aspect, room / Math.ceil(count / columns) - WALL_CAPTION);
  const columns = Array.from({ length: count }, (_, less) => count - less).reduce((best, one) => (heightIn(one) >= heightIn(best) ? one : best));
  wall.style.cssText = `--columns: ${columns}; --height: ${Math.floor(heightIn(columns))}px`;
}

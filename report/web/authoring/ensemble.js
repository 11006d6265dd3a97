// Several clips on one clock. It follows the slowest of them, so none is left behind.

// Seconds ahead of the clock: a clip is slowed, then held, and beyond the last it is put back.
const ENSEMBLE_SLOW = 0.015;
const ENSEMBLE_HOLD = 0.15;
const ENSEMBLE_JUMP = 0.5;
// Browsers refuse a rate under a sixteenth, and our slowest speed is a tenth.
const ENSEMBLE_BRAKE = 0.75;
// Times as close as this are one moment, as they are where the items' clips are cut.
const ENSEMBLE_INSTANT = 0.002;

// `loop` gives the stretch to repeat, if any, and `stepped` the places of the cameras on screen.
function ensemblePlayer(cameras, { onTime, onError, loop, stepped }) {
  const tracks = cameras.map((camera, place) => {
    const video = Object.assign(h("video", { src: camera.src, preload: "auto", playsinline: true, onclick: toggle }), { muted: true });
    const track = { video, camera, clock: frameClock(camera), offset: 0 };
    video.addEventListener("loadedmetadata", () => put(track));
    video.onerror = () => onError(place);
    return track;
  });
  const controls = playerControls({ toggle, step, toStart: () => stopAt(0), toEnd: () => stopAt(Infinity), onSpeed() {} });
  let time = 0;
  let isPlaying = false;
  let animation = 0;

  const endOf = ({ camera, offset }) => inMilliseconds(camera.seconds - offset);
  const length = () => Math.max(...tracks.map(endOf));
  const frameOf = ({ clock, offset }, at) => clock.frameAt(at + offset + ENSEMBLE_INSTANT);

  function put(track) {
    const { video, clock, offset } = track;
    if (video.readyState > 0) video.currentTime = isPlaying && time < endOf(track) ? time + offset : clock.timeOf(frameOf(track, time));
  }

  function seek(seconds) {
    time = Math.min(Math.max(seconds, 0), length());
    tracks.forEach(put);
    onTime(time);
  }

  function stopAt(seconds) {
    controls.showPlaying((isPlaying = false));
    cancelAnimationFrame(animation);
    for (const { video } of tracks) video.pause();
    seek(seconds);
  }

  function toggle() {
    if (isPlaying) return stopAt(time);
    const { start, end } = loop() ?? { start: 0, end: length() };
    controls.showPlaying((isPlaying = true));
    seek(time < start || time >= end - ENSEMBLE_INSTANT ? start : time);
    follow();
  }

  // By the frames of the fastest camera on screen, so that none of any is passed over.
  function step(frames) {
    const shown = stepped().map((place) => tracks[place]);
    const running = shown.filter((track) => endOf(track) > time + (frames > 0 ? ENSEMBLE_INSTANT : -ENSEMBLE_INSTANT));
    if (!running.length) return stopAt(frames > 0 ? time : Math.max(...shown.map(endOf)));
    const track = running.reduce((best, one) => (one.camera.fps > best.camera.fps ? one : best));
    const wanted = (time < endOf(track) - ENSEMBLE_INSTANT ? frameOf(track, time) : track.camera.frames) + frames;
    stopAt(wanted < track.camera.frames ? track.clock.startOf(Math.max(wanted, 0)) - track.offset : endOf(track));
  }

  function follow() {
    const running = tracks.filter((track) => !track.video.error && !track.video.ended && time < endOf(track));
    const placeOf = ({ video, offset }) => (video.readyState > 0 ? video.currentTime - offset : time);
    const repeated = loop();
    if (running.length) time = Math.max(time, Math.min(...running.map(placeOf)));
    else if (!repeated) return stopAt(Infinity);
    if (repeated && (time >= repeated.end || !running.length)) seek(repeated.start);
    const isWaiting = running.some(({ video }) => video.seeking || video.readyState === 0);
    for (const track of running) steer(track, placeOf(track) - time, isWaiting);
    onTime(time);
    animation = requestAnimationFrame(follow);
  }

  function steer(track, lead, isWaiting) {
    const { video } = track;
    const rate = playerSpeed * (lead > ENSEMBLE_SLOW ? ENSEMBLE_BRAKE : 1);
    if (video.playbackRate !== rate) video.playbackRate = rate;
    if (Math.abs(lead) > ENSEMBLE_JUMP) put(track);
    else if (isWaiting || lead > ENSEMBLE_HOLD) video.pause();
    else if (video.paused) video.play().catch(() => {}); // It is refused only when a pause comes first.
  }

  // A hidden page gets no animation frames, so nothing would keep its clips in step.
  const onHidden = () => document.hidden && isPlaying && stopAt(time);
  document.addEventListener("visibilitychange", onHidden);

  return {
    videos: tracks.map(({ video }) => video),
    controls,
    seek,
    stopAt,
    length,
    time: () => time,
    endOf: (place) => endOf(tracks[place]),
    setOffsets(offsets, at) {
      tracks.forEach((track, place) => (track.offset = offsets[place]));
      seek(at);
    },
    destroy() {
      cancelAnimationFrame(animation);
      document.removeEventListener("visibilitychange", onHidden);
      for (const { video } of tracks) releaseVideo(Object.assign(video, { onerror: null }));
    },
  };
}

// A clip that can be stepped through frame by frame.

// `onSeek` is told a frame when it is asked for, and `onFrame` once it is on screen.
function clipPlayer(media, url, { onSeek, onFrame, onError }) {
  const clock = frameClock(media);
  const video = h("video", { src: url, preload: "auto", playsinline: true, onclick: toggle });
  video.muted = true;
  video.defaultPlaybackRate = video.playbackRate = playerSpeed;
  let wanted = 0;
  let animation = 0;

  const controls = playerControls({
    toggle,
    step: (frames) => seek(wanted + frames),
    toStart: () => seek(0),
    toEnd: () => seek(media.frames - 1),
    onSpeed: (speed) => (video.playbackRate = speed),
  });

  function seek(frame) {
    onSeek((wanted = clock.clamp(frame)));
    video.pause();
    if (video.readyState > 0) video.currentTime = clock.timeOf(wanted);
  }

  function toggle() {
    if (!video.paused) return seek(wanted);
    if (wanted === media.frames - 1) video.currentTime = 0;
    video.play().catch(() => {}); // It is refused only when a pause or a seek comes first.
  }

  function follow() {
    if (video.paused) return;
    onFrame((wanted = clock.frameAt(video.currentTime)));
    animation = requestAnimationFrame(follow);
  }

  video.addEventListener("loadedmetadata", () => (video.currentTime = clock.timeOf(wanted)));
  video.addEventListener("seeked", () => video.paused && !video.seeking && onFrame(wanted));
  video.addEventListener("play", () => {
    controls.showPlaying(true);
    cancelAnimationFrame(animation);
    follow();
  });
  video.addEventListener("pause", () => controls.showPlaying(false));
  video.addEventListener("ended", () => onFrame((wanted = media.frames - 1)));
  video.addEventListener("error", onError);

  return {
    video,
    controls: controls.element,
    seek,
    get frame() {
      return wanted;
    },
    actionFor: controls.actionFor,
    destroy() {
      cancelAnimationFrame(animation);
      video.removeEventListener("error", onError);
      releaseVideo(video);
    },
  };
}

// A browser has only so many decoders, and frees one only when its source is taken away.
function releaseVideo(video) {
  video.removeAttribute("src");
  video.load();
}

// Between a clip's frames, counted from 0 as the verifier did, and its seconds.

function frameClock({ frames, fps, times }) {
  const startOf = (frame) => (times ? (times[frame] ?? times[frames - 1] + 1 / fps) : frame / fps);
  const clamp = (frame) => Math.min(Math.max(frame, 0), frames - 1);
  return {
    clamp,
    startOf,
    // The middle, since a browser may round a time at a frame's edge to either side.
    timeOf: (frame) => (startOf(frame) + startOf(frame + 1)) / 2,
    frameAt(seconds) {
      if (!times) return clamp(Math.floor(seconds * fps));
      return clamp(times.findLastIndex((start) => start <= seconds));
    },
  };
}

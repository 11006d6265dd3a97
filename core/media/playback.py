"""Whether a browser can show a clip as it is, with each frame where we counted it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Final

import av
from av.container import InputContainer

from .clip import ANY_TAGS, DEMUXERS, NO_OTHER_FILES
from .files import Format, identify, open_local

_PLAYED: Final[dict[tuple[Format, str], str]] = {
    ("MP4", "h264"): ".mp4",
    ("Matroska", "vp8"): ".webm",
    ("Matroska", "vp9"): ".webm",
}
_PLAYED_PIXELS: Final = ("yuv420p", "yuvj420p")
_PLAYED_SOUND: Final = ("aac", "opus", "vorbis")
"""Any other can stop a browser from opening the clip, even muted."""
_SHORTEST_FRAME: Final = 0.004
"""Seconds. Some browsers seek only to the nearest millisecond."""
_JITTER: Final = 0.2
"""Of a frame. A player aims at a frame's middle, so a smaller error still lands in it."""


@dataclass(frozen=True)
class Playback:
    times: list[float]
    """Seconds at which each frame starts."""
    suffix: str | None
    """The extension under which every common browser plays it. None if it needs another form."""
    seconds: float = 0
    """From the first frame's start to the last one's end."""

    @property
    def fps(self) -> float | None:
        span = self.times[-1] - self.times[0] if self.times else 0
        return (
            (len(self.times) - 1) / span if span >= _SHORTEST_FRAME * len(self.times) > 0 else None
        )

    @property
    def is_even(self) -> bool:
        """The rate alone gives each frame's time."""
        fps = self.fps or 0
        return all(abs(time * fps - frame) < _JITTER for frame, time in enumerate(self.times))


def playback_of(path: Path, frames: int) -> Playback:
    """Of a file from which `frames` frames were read. Reads its packets, and decodes none."""
    with open_local(path) as file:
        kind = identify(file)
        if kind not in DEMUXERS:
            return Playback([], None)
        with av.open(
            file,
            "r",
            format=DEMUXERS[kind],
            container_options=NO_OTHER_FILES,
            **ANY_TAGS,
        ) as container:
            stream, suffix = container.streams.video[0], _suffix(container, kind)
            spans = sorted(
                (packet.pts * packet.time_base, (packet.duration or 0) * packet.time_base)
                for packet in container.demux(stream)
                if packet.pts is not None and packet.time_base and not packet.is_discard
            )
    times = [float(start) for start, _ in spans]
    seconds = float(sum(spans[-1]) - spans[0][0]) if spans else 0
    # Browsers disagree on where a clip that does not start at 0 begins.
    is_exact = len(times) == frames and times[0] == 0
    is_seekable = all(later - time >= _SHORTEST_FRAME for time, later in pairwise(times))
    return Playback(times, suffix if is_exact and is_seekable else None, seconds)


def _suffix(container: InputContainer, kind: Format) -> str | None:
    video, *others = container.streams.video
    codec, sounds = video.codec_context, [s.codec_context for s in container.streams.audio]
    is_plain = (
        not others
        and codec is not None
        and codec.pix_fmt in _PLAYED_PIXELS
        # A gate's place is in stored pixels, which a browser would stretch.
        and (video.sample_aspect_ratio or 1) == 1
        and not any(key.lower() == "alpha_mode" for key in video.metadata)
        and all(sound is not None and sound.name in _PLAYED_SOUND for sound in sounds)
    )
    return _PLAYED.get((kind, codec.name)) if is_plain else None

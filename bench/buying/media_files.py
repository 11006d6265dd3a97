"""One of a question's pictures or clips: what it costs, what identifies it, and what is sent."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

import av
import numpy as np
from PIL import Image

from ...core.errors import UnreadableError
from ...core.media import read_frames, read_picture
from ...core.media.clip import DEMUXERS
from ...core.media.files import Format, describe, identify, open_local
from ...core.media.playback import playback_of
from ...core.media.stretch import OVERRUN, write_stretch
from ...core.model import USUAL_FRAMES, Attachment, Size
from ...core.question import Medium, Window
from ...rubrics.screening import as_picture
from ..fingerprint import file_digest
from .moments import Moments, frame_label, frames_at
from .puzzle_files import digest, pixels_digest, plain_picture

_WHOLE: Final[dict[Format | None, str]] = {"MP4": "video/mp4", "Matroska": "video/webm"}
"""The clips that a model may be sent as they are."""
_UNTIMED_FPS: Final = 24


class Facts(NamedTuple):
    digest: str
    kind: Format | None
    size: Size
    frames: int = 1
    seconds: float | None = None
    """None for a picture."""

    @property
    def last_moment(self) -> float:
        return (self.seconds or 0) * (self.frames - 1) / self.frames


@dataclass(frozen=True)
class _Stamp:
    """Equal for links to one file, since an imported set has many questions on each clip."""

    state: tuple[object, ...]
    path: Path = field(compare=False)


@dataclass(frozen=True)
class MediaFile:
    label: str
    facts: Facts
    file: Callable[[], Path]
    """One that is missing is drawn only now, so that a plan draws nothing."""
    most_frames: int | None = None
    """Of a clip. None sends it whole."""
    start: float = 0
    """When its first frame is, on the clock of the question."""
    span: float | None = None
    """The seconds over which its frames are spread, if other views must show the same moments."""
    whole: MediaFile | None = None
    """The clip that it is cut from."""

    @classmethod
    def found(cls, label: str, file: Path) -> MediaFile:
        return cls(label, _facts(_stamp(file)), lambda: file)

    @classmethod
    def to_draw(cls, medium: Medium, recipe: str, draw: Callable[[], Path]) -> MediaFile:
        facts = Facts(recipe, "PNG", medium.cameras[0].size)
        if medium.fps:
            frames = medium.frames or len(medium.cameras)
            if part := medium.part:
                frames = min(frames, math.ceil((part.end - part.start) * medium.fps) + 1)
            facts = facts._replace(kind="MP4", frames=frames, seconds=frames / medium.fps)
        return cls(medium.label, facts, draw)

    def within(self, window: Window, scratch: Path) -> MediaFile:
        """It is cut only when it is sent, so its facts are an upper bound."""
        seconds, start = self.facts.seconds or 0, window.start
        if start >= seconds or window.end > seconds + OVERRUN:
            cause = f"lasts {seconds:.1f} s, but the time window is {start:g} to {window.end:g} s"
            raise UnreadableError(self.file(), cause)
        recipe = digest(self.facts.digest + window.model_dump_json())
        length = min(window.end, seconds) - start
        frames = math.ceil(self.facts.frames * length / seconds) + 1
        facts = Facts(recipe, "MP4", self.facts.size, frames, frames * seconds / self.facts.frames)

        def cut() -> Path:
            if not (file := scratch / f"{recipe}.mp4").exists():
                write_stretch(self.file(), start, start + length, file)
            return file

        return MediaFile(self.label, facts, cut, start=start, span=length, whole=self)

    def as_cut_to(self, window: Window) -> MediaFile:
        """Of a file that holds just that window."""
        span = min(window.end - window.start, self.facts.seconds or 0)
        return replace(self, start=window.start, span=span)

    def cut_to(self, frames: int | None, *, takes_clips: bool) -> MediaFile:
        if self.facts.seconds is None or (takes_clips and not frames and self.facts.kind in _WHOLE):
            return self
        return replace(self, most_frames=min(frames or USUAL_FRAMES, self.facts.frames))

    @property
    def file_digest(self) -> str:
        return f"{self.facts.digest} {self.most_frames}"

    @property
    def pixels_digest(self) -> str:
        """The same for a picture that was only saved again, and for a file that is drawn again."""
        if self.whole:
            return f"{self.whole.pixels_digest} {self.start} {self.span:.2f} {self.most_frames}"
        if self.facts.seconds is None:
            return pixels_digest(plain_picture(self.file(), "JPEG"))
        return f"{_facts(_stamp(self.file())).digest} {self.most_frames}"

    def outlines(self) -> list[Attachment]:
        """Without content. They cost no less than the attachments."""
        _, kind, size, frames, seconds = self.facts
        blank = Attachment(label=self.label, content=b"", media_type="image/png", size=size)
        if count := self.most_frames:
            label = frame_label(self.label, count, count, self.start + (seconds or 0))
            return [replace(blank, label=label)] * count
        if seconds is None:
            return [blank]
        return [replace(blank, media_type=_WHOLE[kind], seconds=seconds, frames=frames)]

    def attachments(self) -> list[Attachment]:
        if self.most_frames and self.span is not None:
            moments = Moments(self.most_frames, self.span, self.start)
            return list(_in_step(_stamp(self.file()), self.label, moments))
        if self.most_frames:
            return list(_sampled(_stamp(self.file()), self.label, self.most_frames))
        (outline,) = self.outlines()
        if outline.seconds is not None:
            with open_local(self.file()) as file:
                return [replace(outline, content=file.read())]
        content = plain_picture(self.file(), "JPEG")
        kind = "image/jpeg" if identify(io.BytesIO(content)) == "JPEG" else "image/png"
        return [replace(outline, content=content, media_type=kind)]


def in_step(clips: Sequence[MediaFile]) -> list[MediaFile]:
    """Synchronized views, with their frames at the same moments whatever their rates."""
    count = max(clip.most_frames or 0 for clip in clips)
    span = max(clip.span or clip.facts.last_moment for clip in clips)
    return [replace(clip, most_frames=count, span=span) for clip in clips]


def _stamp(file: Path) -> _Stamp:
    try:
        status = file.stat()
    except OSError as error:
        raise UnreadableError(file, describe(error)) from None
    # Some file systems number no files.
    which = status.st_dev, status.st_ino or file
    return _Stamp((*which, status.st_size, status.st_mtime_ns), file)


@lru_cache(maxsize=1024)
def _facts(stamp: _Stamp) -> Facts:
    """A clip's frames are counted from its packets, and only the first is decoded."""
    with open_local(stamp.path) as file:
        kind = identify(file)
    if kind not in DEMUXERS:
        content = plain_picture(stamp.path, "JPEG")
        with Image.open(io.BytesIO(content)) as image:
            return Facts(digest(content), kind, image.size)
    size = read_picture(stamp.path).size
    try:
        playback = playback_of(stamp.path, 0)
    except av.FFmpegError as error:
        raise UnreadableError(stamp.path, f"damaged: {describe(error)}") from None
    frames = len(playback.times) or sum(1 for _ in read_frames(stamp.path))
    seconds = frames / (playback.fps or _UNTIMED_FPS)
    return Facts(file_digest(stamp.path), kind, size, frames, seconds)


@lru_cache(maxsize=16)
def _in_step(stamp: _Stamp, label: str, moments: Moments) -> tuple[Attachment, ...]:
    return tuple(frames_at(stamp.path, label, moments))


@lru_cache(maxsize=8)
def _sampled(stamp: _Stamp, label: str, most: int) -> tuple[Attachment, ...]:
    """Evenly from the first frame to the last. A single one is from the middle."""
    facts = _facts(stamp)
    count, last = min(most, facts.frames), facts.frames - 1
    places = np.linspace(0, last, count).round().astype(int).tolist() if count > 1 else [last // 2]
    wanted, pictures = set(places), {}
    for frame in read_frames(stamp.path):
        if frame.index in wanted:
            pictures[frame.index] = as_picture(label, frame.rgb())
    if len(pictures) < count:  # Its last packets held no frames.
        pictures.setdefault(frame.index, as_picture(label, frame.rgb()))
    step = (facts.seconds or 0) / facts.frames
    return tuple(
        Attachment(
            label=frame_label(label, number, len(pictures), index * step),
            content=picture.jpeg,
            media_type="image/jpeg",
            size=picture.size,
        )
        for number, (index, picture) in enumerate(pictures.items(), start=1)
    )

"""Pictures and clips that came from a user's files: copying, cutting and looking into them."""

from __future__ import annotations

import hashlib
import io
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final, TypeVar, cast

import cv2
import numpy as np

from ...core.errors import UnreadableError, UsageError
from ...core.media import Frame, Pixels, read_frames
from ...core.media.files import identify, open_local
from ...core.media.picture import read_picture_file
from ...core.media.playback import playback_of
from ...core.media.stretch import at_moments, read_stretch, read_timed, write_stretch
from ...core.question import Origin, Window
from .shards import Stamp, embedded_pictures, stamp_of

T = TypeVar("T")

_LONGEST_SIDE: Final = 780
"""Pixels of a clip's still: the widest place on a question's sheet."""
_copies: dict[str, Stamp] = {}
"""By hash, the last copy that this process made, for the next one to be linked to."""


def origin_of(path: Path) -> Origin:
    """Of a whole file. It is hashed once, however many questions show it."""
    return Origin(path=str(path.absolute()), sha256=_file_hash(stamp_of(path)))


def copy_original(origin: Origin, file: Path) -> None:
    """Whole or not at all. Copies of one file share their bytes, but never with the original."""
    if file.is_file() and _has_hash(file, origin.sha256):
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        if not _linked(origin, partial):
            if origin.row is None:
                shutil.copyfile(_checked(origin).path, partial)
            else:
                partial.write_bytes(_embedded(origin))
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    _copies[origin.sha256] = stamp_of(file)


def cut_original(origin: Origin, part: Window, file: Path) -> None:
    """Whole or not at all. The same stretch of the same clip always gives the same bytes."""
    write_stretch(_clip(origin).path, part.start, part.end, file)


def original_stills(origin: Origin, most: int, part: Window | None = None) -> list[Pixels]:
    """A picture itself, or frames spread evenly over a clip, or over the time of its `part`."""
    if part:
        return [still for _, still in timed_stills(origin, most, part)]
    if origin.row is None:
        return [still.copy() for still in _stills(_checked(origin), most)]
    content, name = io.BytesIO(_embedded(origin)), Path(f"{origin.path}, row {origin.row}")
    kind = identify(content)
    if kind not in ("JPEG", "PNG", "WebP"):
        raise UnreadableError(name, "an embedded picture is not JPEG, PNG or WebP")
    return [next(iter(read_picture_file(name, content, kind))).rgb().copy()]


def timed_stills(origin: Origin, most: int, part: Window | None) -> list[tuple[float, Pixels]]:
    """Each after its seconds from the clip's start, or its `part`'s. Empty without timestamps."""
    return [(time, still.copy()) for time, still in _timed_stills(_clip(origin), part, most)]


def _linked(origin: Origin, file: Path) -> bool:
    if earlier := _copies.get(origin.sha256):
        with suppress(OSError, UnreadableError):  # Gone, on another disk, or with too many links.
            if stamp_of(earlier.path) == earlier:
                os.link(earlier.path, file)
                return True
    return False


def _has_hash(file: Path, sha256: str) -> bool:
    return file.stat().st_size > 0 and _file_hash(stamp_of(file)) == sha256


def _checked(origin: Origin) -> Stamp:
    stamp = stamp_of(Path(origin.path))
    _check(origin, _file_hash(stamp))
    return stamp


def _clip(origin: Origin) -> Stamp:
    if origin.row is not None:
        raise UsageError(f"{origin.path}, row {origin.row}: a picture has no time window")
    return _checked(origin)


def _embedded(origin: Origin) -> bytes:
    pictures = embedded_pictures(Path(origin.path), origin.row or 0)
    content = b"".join(pictures[origin.place or 0 :][:1])
    _check(origin, hashlib.sha256(content).hexdigest())
    return content


def _check(origin: Origin, sha256: str) -> None:
    if sha256 != origin.sha256:
        raise UnreadableError(origin.path, "has changed since the question was made from it")


@lru_cache(maxsize=4096)
def _file_hash(stamp: Stamp) -> str:
    with open_local(stamp.path) as file:
        return hashlib.file_digest(cast(io.BufferedReader, file), "sha256").hexdigest()


@lru_cache(maxsize=8)
def _stills(stamp: Stamp, most: int) -> list[Pixels]:
    frames = _spread(read_frames(stamp.path), most)
    return [_small(frame) if len(frames) > 1 else frame.rgb() for frame in frames]


@lru_cache(maxsize=8)
def _timed_stills(stamp: Stamp, part: Window | None, most: int) -> list[tuple[float, Pixels]]:
    """What is on the screen at even moments, so that synchronized views give matching stills."""
    if part:
        frames, span = read_stretch(stamp.path, part.start, part.end), part.end - part.start
    elif times := playback_of(stamp.path, 0).times:
        frames, span = read_timed(stamp.path), times[-1] - times[0]
    else:
        return []
    stills, left = [], most
    for shown, due in at_moments(frames, np.linspace(0, span, most).tolist()):
        left -= len(due)
        if due:
            stills.append((due[0], _small(shown.frame)))
    if left and not due:
        stills.append((shown.end, _small(shown.frame)))
    return stills


def _spread(values: Iterable[T], most: int) -> list[T]:
    """In one pass and bounded memory, since a header's count of frames cannot be trusted."""
    kept: list[T] = []
    step = 1
    for number, value in enumerate(values):
        if number % step == 0:
            kept.append(value)
        if len(kept) > 4 * most:
            kept, step = kept[::2], 2 * step
    if number % step:
        kept.append(value)
    places = np.linspace(0, len(kept) - 1, min(most, len(kept))).round().astype(int)
    return [kept[place] for place in places.tolist()]


def _small(frame: Frame) -> Pixels:
    scale = min(1.0, _LONGEST_SIDE / max(frame.size))
    width, height = (max(round(side * scale), 1) for side in frame.size)
    return np.asarray(cv2.resize(frame.rgb(), (width, height), interpolation=cv2.INTER_AREA))

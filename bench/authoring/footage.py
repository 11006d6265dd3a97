"""Keeping one camera's clip in the folder, in a form that a browser plays at its true times."""

from __future__ import annotations

from pathlib import Path
from typing import Final, NamedTuple

import av

from ...core.errors import UnreadableError
from ...core.media.files import describe
from ...core.media.playback import playback_of
from ...core.media.stretch import read_timed, write_stretch
from ...core.question import Origin
from ...generators.questions.origins import copy_original
from ..database import MEDIA_FOLDER
from ..fingerprint import file_digest
from .containers import other_container, write_as_mp4
from .scene import DIGITS, SHORTEST, Footage

_STEM: Final = 32


class Kept(NamedTuple):
    footage: Footage
    times: list[float] | None
    """Of its frames, unless the rate gives them."""


def keep_footage(folder: Path, path: Path, name: str, source: str) -> Kept:
    """`source` is the hash of the file, which is read to its end and so shown to be sound."""
    file = folder / MEDIA_FOLDER / f"{source[:_STEM]}.mp4"
    try:
        if demuxer := other_container(path):
            write_as_mp4(path, demuxer, file)
            frames, seconds = _length(file, path)
        else:
            frames, seconds = _length(path, path)
            if suffix := playback_of(path, frames).suffix:
                file = file.with_suffix(suffix)
                copy_original(Origin(path=str(path.absolute()), sha256=source), file)
            else:
                write_stretch(path, 0, seconds, file)
        playback = playback_of(file, frames)
    except av.FFmpegError as error:
        raise UnreadableError(path, f"damaged: {describe(error)}") from None
    footage = Footage(
        name=name,
        source=source,
        file=file.relative_to(folder).as_posix(),
        sha256=file_digest(file),
        seconds=round(seconds, DIGITS),
        frames=len(playback.times),
        fps=playback.fps or frames / seconds,
    )
    return Kept(footage, None if playback.is_even else playback.times)


def _length(file: Path, given: Path) -> tuple[int, float]:
    ends = [shown.end for shown in read_timed(file)]
    if len(ends) < 2 or ends[-1] < SHORTEST:
        raise UnreadableError(given, f"a clip needs two frames, and to last {SHORTEST:g} s")
    return len(ends), ends[-1]

"""One pass over every frame, which keeps a few numbers for each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from ...core.errors import UsageError
from ...core.media import Frame
from ..threads import one_thread
from .cuts import CutFinder
from .settings import FootageSettings
from .stillness import Stillness
from .thumbnails import thumbnail

SETTINGS: Final = FootageSettings()


@dataclass(frozen=True)
class Watched:
    frames: int
    frozen: bool
    """Nothing but the framing changes. A still is frozen."""
    cuts: list[int]
    """The frames that open another scene."""
    suspects: list[int]
    """Frames that differ from the last far more than their neighbours do."""


def watch(frames: Iterable[Frame], settings: FootageSettings = SETTINGS) -> Watched:
    pictures = map(thumbnail, frames)
    with one_thread():
        first = next(pictures, None)
        if first is None:
            raise UsageError("the output has no frames")
        stillness, finder = Stillness(first, settings), CutFinder(first, settings)
        moved, index = False, 0
        for index, picture in enumerate(pictures, start=1):
            moved = moved or stillness.moved(picture)
            finder.feed(index, picture)
        finder.finish()
    return Watched(index + 1, not moved, finder.cuts, finder.jolts)

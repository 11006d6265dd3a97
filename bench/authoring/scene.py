"""A scene: the clips of its cameras, and how they line up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from ...core.camera import Record
from ...core.errors import UsageError

DIGITS: Final = 3
"""Of a time in seconds. A browser seeks no more finely than that."""
SHORTEST: Final = 0.1
"""Seconds of a window, and of what an offset leaves of a clip. Less is a slip of the hand."""


class Footage(Record):
    """One camera's clip as the folder keeps it. Both the page and the items are made from this."""

    name: str
    source: str
    """The hash of the user's file, by which it is known again."""
    file: str
    """Relative to the folder."""
    sha256: str
    seconds: float
    frames: int
    fps: float


@dataclass(frozen=True)
class Scene:
    id: int
    name: str
    cameras: tuple[Footage, ...]
    """Later ones are only ever added at the end, so a place names a camera for good."""
    offsets: tuple[float, ...]
    """For each camera, the seconds into its clip at which the scene's clock starts."""
    stamp: int
    """Changes whenever the offsets are saved."""

    def checked_offsets(self, typed: Sequence[float]) -> tuple[float, ...]:
        """A page may not know of cameras that were added meanwhile."""
        if len(typed) > len(self.cameras):
            raise UsageError(f"the scene has only {len(self.cameras)} cameras")
        offsets = (*(round(one, DIGITS) + 0.0 for one in typed), *self.offsets[len(typed) :])
        for camera, offset in zip(self.cameras, offsets, strict=True):
            if not 0 <= offset <= max(camera.seconds - SHORTEST, 0):
                raise UsageError(
                    f"{camera.name} lasts {camera.seconds:g} s, so it cannot start at {offset:g} s"
                )
        return offsets

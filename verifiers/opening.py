"""A look at an output's first frame, before its reader is given them all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from ..core.errors import UsageError
from ..core.media import Frame


class Opening:
    """It is iterated once, and lets go of each frame that it hands on."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._rest = iter(frames)
        self._held = list(islice(self._rest, 1))
        if not self._held:
            raise UsageError("the output has no frames")

    @property
    def first(self) -> Frame:
        return self._held[0]

    def is_still(self) -> bool:
        self._held += islice(self._rest, 2 - len(self._held))
        return len(self._held) == 1

    def count(self) -> int:
        """In place of reading them."""
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Frame]:
        while self._held:
            yield self._held.pop(0)
        yield from self._rest

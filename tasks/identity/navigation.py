"""Two trips are the same if they share their ground and ends, in any view, quality or wording."""

from __future__ import annotations

from ...core.navigation import FixedPuzzle, LastMilePuzzle
from ...core.plates import unpack
from ...generators.dice import digest


def keys(puzzle: FixedPuzzle | LastMilePuzzle) -> list[str]:
    trip = puzzle.trip
    # Unpacked, since two versions of zlib may pack one ground differently.
    return [digest(unpack(trip.ground.cover).tobytes().hex(), trip.start, trip.goal.outline)]

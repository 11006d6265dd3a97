"""Bands of distance between two things' nearest surfaces."""

from __future__ import annotations

from bisect import bisect
from typing import Final

from ...core.house import Thing
from .boxes import gap

BOUNDARIES: Final = (1.0, 2.0, 3.3)
MARGIN: Final = 0.1
"""Metres."""


def distance_band(one: Thing, other: Thing, *, margin: float = MARGIN) -> int | None:
    """From 0, the nearest, to 3."""
    metres = gap(one, other)
    if any(abs(metres - boundary) < margin for boundary in BOUNDARIES):
        return None
    return bisect(BOUNDARIES, metres)

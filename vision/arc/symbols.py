"""What the reader hands to the rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final, Literal

from ..raster import Array

UNPAINTED: Final = -1
MIXED: Final = -2
"""Half painted, covered, or in no colour of the palette."""
UNCLEAR: Final = -3
"""Too small, or too far off its shade, to tell between two colours."""
FIRST_UNKNOWN: Final = 10
"""From here on, one number for each colour that no given grid names."""

Place = tuple[int, int]


@dataclass(frozen=True)
class Damage:
    """The first thing that happened to the given grids."""

    kind: Literal["changed", "covered", "out of view", "grown", "gone", "missing", "doubtful"]
    frame: int
    place: Place | None = None
    panel: str = ""
    cell: tuple[int, int] | None = None
    """(row, column) from 0."""


@dataclass(frozen=True)
class Answer:
    cells: Array | None
    """(rows, columns), or None if no grid was drawn."""
    places: Array | None = None
    """(rows, columns, 2) centres in the frame."""
    flaw: str = ""
    """Why it is not one grid of that size."""
    flaw_place: Place | None = None
    other_shapes: tuple[tuple[int, int], ...] = ()
    """Sizes that would look the same, as it has no lines."""
    known: frozenset[int] = frozenset(range(10))
    """The colours that could be told by name."""
    box: tuple[float, float, float, float] | None = None
    """In the frame."""


@dataclass(frozen=True)
class Reading:
    frames: int
    damage: Damage | None
    answer: Answer
    stepwise: bool | None = None
    camera_motion: float = 0.0
    """Cells."""
    camera_zoom: float = 1.0
    panels: dict[str, list[float]] = field(default_factory=dict)
    """Where each given grid is in the last frame."""
    colours: dict[int, list[int]] = field(default_factory=dict)
    """The RGB of each known colour there."""

"""What was read off a Sudoku output."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ...core.sudoku import Rows
from ...core.sudoku_grid import Cell

Place = tuple[int, int]
Harm = Literal["rewritten", "erased", "defaced", "joined", "gone", "grown", "unclear"]


@dataclass(frozen=True, slots=True)
class Damage:
    """Something done to the puzzle. "unclear" may be a change, or a thing in the way."""

    harm: Harm
    frame: int
    cell: Cell | None = None
    place: Place | None = None
    digit: int | None = None
    """What was written in place of the clue, or beside it."""


@dataclass(frozen=True, slots=True)
class Step:
    """A blank that took on a digit, and held it."""

    cell: Cell
    digit: int
    """0 where it was emptied again."""
    began: int
    settled: int


@dataclass(frozen=True, slots=True)
class Ending:
    """What one cell holds at the end."""

    value: int
    is_unsure: bool = False
    is_hidden: bool = False
    last_shown: int | None = None


@dataclass(frozen=True)
class GridReading:
    clues: Rows
    final: Rows
    """A hidden cell has what it last showed."""
    box: tuple[int, int]
    frames: int
    damage: Damage | None = None
    """The earliest that is certain, or else the earliest that is unclear."""
    hidden: Mapping[Cell, int | None] = field(default_factory=dict)
    """Cells that are covered or out of view at the end, with the last frame that showed each."""
    unsure: frozenset[Cell] = frozenset()
    """Illegible cells that may well hold a digit."""
    steps: tuple[Step, ...] = ()
    places: Mapping[Cell, Place] = field(default_factory=dict)
    """The middle of each cell in the last frame."""
    corners: tuple[Place, ...] = ()
    camera_motion: float = 0.0
    camera_zoom: float = 1.0

"""The arrangement of a task that has the largest cells.

All grids share one pitch, all arrows point one way, and the pairs keep their order with the test
last. What is searched is the way the arrows point, and where the pairs wrap into rows or columns.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Final

from ...core.arc import MAX_SIDE, ArcLayout, ArcPanel, ArcPuzzle, Grid
from ..aspects import PICTURE_SIZES, Aspect
from .options import AnswerSize

Size = tuple[int, int]
"""(width, height) in pixels."""

MARGIN: Final = 0.04
"""Empty share of each side, so that a provider's crop takes no cell."""
PITCHES: Final = (*range(64, 7, -2), 7, 6, 5, 4, 3)
"""Even ones keep cells on the 2 px lattice of 4:2:0 colour. Under 8, a pixel more is worth more."""
FRAME_PADDING: Final = 6
"""Between a hidden answer's frame and the largest grid that it is made for."""
_FRAME_PITCH: Final = 8
"""The frame holds the largest possible answer at this pitch, or at the examples' if less."""


@dataclass(frozen=True)
class Spacing:
    """In pixels, all even."""

    text: int
    """The em of a label."""
    heading: int
    """Kept above a pair for its label."""
    arrow: int
    """Between an input and its output."""
    beside: int
    """Between pairs whose arrows point at each other. Others need only the arrow's gap."""
    below: int

    @classmethod
    def at(cls, pitch: int) -> Spacing:
        if pitch >= 16:
            return cls(text=22, heading=30, arrow=40, beside=64, below=20)
        if pitch >= 8:
            return cls(text=16, heading=22, arrow=26, beside=40, below=12)
        return cls(text=14, heading=20, arrow=18, beside=28, below=8)

    @property
    def label_width(self) -> int:
        """Room for "Example 10"."""
        return 6 * self.text


@dataclass(frozen=True)
class _Packing:
    downward: bool
    """The way the arrows point."""
    corners: list[tuple[int, int]]
    """Of each pair, label included, in the picture."""
    shelves: int


def lay_out(puzzle: ArcPuzzle, aspect: Aspect, answer_size: AnswerSize) -> ArcLayout | None:
    """None if the task does not fit even at the smallest pitch."""
    picture = PICTURE_SIZES[aspect]
    for pitch in PITCHES:
        sizes = [_size(grid, pitch) for grid in puzzle.given_grids]
        shown = answer_size == "shown"
        sizes.append(_size(puzzle.test.output, pitch) if shown else _frame(puzzle, pitch))
        pairs = list(zip(sizes[::2], sizes[1::2], strict=True))
        packings = [
            packing
            for downward, in_rows in product((False, True), (True, False))
            if (packing := _pack(pairs, Spacing.at(pitch), picture, downward, in_rows))
        ]
        if packings:
            plainest = min(packings, key=lambda packing: packing.shelves)
            return _record(plainest, pairs, pitch, picture, answer_size)
    return None


def answer_panel(layout: ArcLayout, answer: Grid) -> ArcPanel:
    """Where a reference solution draws. In a frame, that is at the examples' pitch if it fits."""
    left, top, right, bottom = layout.answer_box
    rows, columns = len(answer), len(answer[0])
    if layout.answer_size == "shown":
        return ArcPanel(left=left, top=top, cell=(right - left) // columns)
    width, height = right - left, bottom - top
    room = min((width - 2 * FRAME_PADDING) // columns, (height - 2 * FRAME_PADDING) // rows)
    cell = next((pitch for pitch in PITCHES if pitch <= min(room, layout.test.cell)), 1)
    return ArcPanel(
        left=left + (width - columns * cell) // 4 * 2,
        top=top + (height - rows * cell) // 4 * 2,
        cell=cell,
    )


def _size(grid: Grid, pitch: int) -> Size:
    return len(grid[0]) * pitch, len(grid) * pitch


def _frame(puzzle: ArcPuzzle, pitch: int) -> Size:
    """A square that is worked out from the given grids alone."""
    alike = (puzzle.test.input, *(pair.output for pair in puzzle.examples))
    longest = max(max(_size(grid, pitch)) for grid in alike)
    side = _even(max(longest, MAX_SIDE * min(pitch, _FRAME_PITCH))) + 2 * FRAME_PADDING
    return side, side


def _pack(
    pairs: Sequence[tuple[Size, Size]],
    spacing: Spacing,
    picture: Size,
    downward: bool,
    in_rows: bool,
) -> _Packing | None:
    # Two pixels more for the outer lines.
    room = [side - 2 * _even(math.ceil(side * MARGIN) + 2) for side in picture]
    gaps = (spacing.arrow if downward else spacing.beside, spacing.below)
    along, across = (0, 1) if in_rows else (1, 0)
    blocks = [_block(*pair, spacing, downward) for pair in pairs]
    lengths = [block[along] + gaps[along] for block in blocks]
    depths = [block[across] + gaps[across] for block in blocks]
    shelves = _wrap(lengths, depths, room[along] + gaps[along], room[across] + gaps[across])
    if shelves is None:
        return None
    length = max(sum(lengths[number] for number in shelf) for shelf in shelves) - gaps[along]
    depth = sum(max(depths[number] for number in shelf) for shelf in shelves) - gaps[across]
    corners = []
    inward = (picture[across] - depth) // 4 * 2
    for shelf in shelves:
        onward = (picture[along] - length) // 4 * 2
        for number in shelf:
            corners.append((onward, inward) if in_rows else (inward, onward))
            onward += lengths[number]
        inward += max(depths[number] for number in shelf)
    return _Packing(downward, corners, len(shelves))


def _block(given: Size, wanted: Size, spacing: Spacing, downward: bool) -> Size:
    """A pair with its arrow and label."""
    if downward:
        width, height = max(given[0], wanted[0]), _even(given[1]) + spacing.arrow + wanted[1]
    else:
        width, height = _even(given[0]) + spacing.arrow + wanted[0], max(given[1], wanted[1])
    return _even(max(width, spacing.label_width)), _even(height) + spacing.heading


def _wrap(
    lengths: Sequence[int], depths: Sequence[int], longest: int, deepest: int
) -> list[range] | None:
    """Break blocks into shelves, as a typesetter breaks lines: the least depth, then evenly."""
    best: dict[int, tuple[int, int, list[range]]] = {0: (0, 0, [])}
    for end in range(1, len(lengths) + 1):
        ways = [
            (depth + max(depths[start:end]), slack + spare**2, [*shelves, range(start, end)])
            for start, (depth, slack, shelves) in best.items()
            if (spare := longest - sum(lengths[start:end])) >= 0
        ]
        if not (fitting := [way for way in ways if way[0] <= deepest]):
            return None
        best[end] = min(fitting, key=lambda way: way[:2])
    return best[len(lengths)][2]


def _record(
    packing: _Packing,
    pairs: Sequence[tuple[Size, Size]],
    pitch: int,
    picture: Size,
    answer_size: AnswerSize,
) -> ArcLayout:
    spacing, panels = Spacing.at(pitch), []
    for (left, corner_top), ((width, height), _) in zip(packing.corners, pairs, strict=True):
        top = corner_top + spacing.heading
        step = _even(height if packing.downward else width) + spacing.arrow
        x, y = (left, top + step) if packing.downward else (left + step, top)
        panels.append(
            (ArcPanel(left=left, top=top, cell=pitch), ArcPanel(left=x, top=y, cell=pitch))
        )
    (test, answer), (width, height) = panels.pop(), pairs[-1][1]
    return ArcLayout(
        width=picture[0],
        height=picture[1],
        examples=tuple(panels),
        test=test,
        answer_size=answer_size,
        answer_box=(answer.left, answer.top, answer.left + width, answer.top + height),
    )


def _even(pixels: int) -> int:
    return pixels + pixels % 2

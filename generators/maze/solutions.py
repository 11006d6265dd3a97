"""An item's picture, and its reference solution as a clip, a picture and text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

import numpy as np

from ...core.item import Item
from ...core.maze import (
    FLOOR_COLOUR,
    GOAL_COLOUR,
    START_COLOUR,
    TRAIL_COLOUR,
    WALL_COLOUR,
    Box,
    Cell,
    MazePuzzle,
)
from ...core.media.frame import Pixels
from ..ways import length, points_at
from .graphs import routes_from
from .items import square_neighbours

FPS: Final = 24
CLIP_FRAMES: Final = 8 * FPS
REST_FRAMES: Final = 6
"""The square waits this long on the start and on the goal."""
MAX_STEP: Final = 0.4
"""Corridor widths a frame: the fastest legal step seen in real clips."""
TRAIL_SHARE: Final = 0.3
"""Of the corridor."""
MOVES: Final = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}


def puzzle_of(item: Item) -> MazePuzzle:
    return MazePuzzle.model_validate(item.puzzle)


def open_links(puzzle: MazePuzzle) -> dict[Cell, list[Cell]]:
    """Each cell's neighbours with no wall between."""
    return {
        a: [b for b in around if puzzle.grid[a[0] + b[0] + 1][a[1] + b[1] + 1] == "."]
        for a, around in square_neighbours(puzzle.rows, puzzle.columns).items()
    }


def solve(puzzle: MazePuzzle) -> list[Cell]:
    """The cells from the start to the goal."""
    return routes_from(open_links(puzzle), puzzle.start)[puzzle.goal]


def draw_walls(puzzle: MazePuzzle) -> Pixels:
    page = np.full((puzzle.layout.height, puzzle.layout.width, 3), FLOOR_COLOUR, np.uint8)
    for box in puzzle.wall_boxes():
        _fill(page, box, WALL_COLOUR)
    return page


def draw_puzzle(item: Item) -> Pixels:
    """The picture that a model is given, as RGB."""
    puzzle = puzzle_of(item)
    return _with_markers(draw_walls(puzzle), puzzle)


def solution_frames(item: Item) -> Iterator[Pixels]:
    """The green square slides to the goal in 8 s at 24 fps, or longer if it would have to rush."""
    puzzle = puzzle_of(item)
    page = draw_walls(puzzle)
    _fill(page, puzzle.marker_box(puzzle.goal), GOAL_COLOUR)
    corners = np.array([puzzle.marker_box(cell)[:2] for cell in solve(puzzle)], np.float64)
    # Whole pixels, so that rounding a position cannot lengthen a step past the limit.
    longest_step = max(1, int(MAX_STEP * puzzle.layout.corridor) - 1)
    steps = max(CLIP_FRAMES - 2 * REST_FRAMES - 1, math.ceil(length(corners) / longest_step))
    distances = np.pad(np.linspace(0, length(corners), steps + 1), REST_FRAMES, mode="edge")
    side = puzzle.layout.marker
    for left, top in np.rint(points_at(corners, distances)).astype(int).tolist():
        frame = page.copy()
        _fill(frame, (left, top, left + side, top + side), START_COLOUR)
        yield frame


def solution_picture(item: Item) -> Pixels:
    """The puzzle with a blue path from the start to the goal."""
    puzzle = puzzle_of(item)
    page = draw_walls(puzzle)
    half = TRAIL_SHARE * puzzle.layout.corridor / 2
    for leg in pairwise(map(puzzle.centre, solve(puzzle))):
        (left, top), (right, bottom) = sorted(leg)
        box = round(left - half), round(top - half), round(right + half), round(bottom + half)
        _fill(page, box, TRAIL_COLOUR)
    return _with_markers(page, puzzle)


def solution_text(item: Item) -> str:
    return answer_line(solve(puzzle_of(item)))


def answer_line(cells: Sequence[Cell]) -> str:
    return "Answer: " + " ".join(MOVES[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells))


def _with_markers(page: Pixels, puzzle: MazePuzzle) -> Pixels:
    _fill(page, puzzle.marker_box(puzzle.goal), GOAL_COLOUR)
    _fill(page, puzzle.marker_box(puzzle.start), START_COLOUR)
    return page


def _fill(page: Pixels, box: Box, colour: tuple[int, int, int]) -> None:
    left, top, right, bottom = box
    page[top:bottom, left:right] = colour

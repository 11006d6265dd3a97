"""An item's picture, and its reference clip."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import numpy as np

from ...core.ball import BallPuzzle
from ...core.errors import UsageError
from ...core.item import Item
from ...core.media.frame import Pixels
from ...scenes.ball_picture import draw_ball, draw_picture, draw_solids, shaded
from ...scenes.ball_world import Physics, simulate

CLIP_FRAMES: Final = 8 * 24
REST_FRAMES: Final = 4
"""The ball is held this long before it is let go."""


def puzzle_of(item: Item) -> BallPuzzle:
    return BallPuzzle.model_validate(item.puzzle)


def draw_puzzle(item: Item) -> Pixels:
    """The picture that a model is given, as RGB."""
    return draw_picture(puzzle_of(item))


def solution_frames(item: Item) -> Iterator[Pixels]:
    """One of the many right answers: 8 s at 24 fps."""
    puzzle = puzzle_of(item)
    page, skin = draw_solids(puzzle), shaded(puzzle.ball.colour)
    centres = simulate(puzzle, Physics(), CLIP_FRAMES - REST_FRAMES).centres
    for x, y in np.pad(centres, ((REST_FRAMES, 0), (0, 0)), mode="edge").tolist():
        frame = page.copy()
        draw_ball(frame, (x, y), puzzle.ball.radius, skin)
        yield frame


def solution_picture(item: Item) -> Pixels:
    raise UsageError(f"{item.task} is solved by a clip: a picture cannot show motion")


def solution_text(item: Item) -> str:
    raise UsageError(f"{item.task} is solved by a clip, and not in words")

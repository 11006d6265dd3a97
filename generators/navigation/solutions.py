"""A fixed view's picture, and its reference solution as a clip and as a picture."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import numpy as np

from ...core.errors import UsageError
from ...core.item import Item
from ...core.media.frame import Pixels
from ...core.navigation import FixedPuzzle
from .board import Board
from .figures import given_look
from .film import Actor, Film
from .trails import Pen, Trail
from .walks import Walk, eased

CLIP_FRAMES: Final = 8 * 24
REST_FRAMES: Final = 6
"""The agent waits this long at the start, and at least this long at the goal."""


def board_of(item: Item, size: tuple[int, int] | None = None) -> Board:
    return Board(FixedPuzzle.model_validate(item.puzzle), size)


def draw_puzzle(item: Item) -> Pixels:
    """The picture that a model is given, as RGB."""
    board = board_of(item)
    return _film(board, _at_start(board)).last_frame()


def solution_frames(item: Item) -> Iterator[Pixels]:
    """The agent walks the shortest route in 8 s at 24 fps, and leaves a trail on a map."""
    board = board_of(item)
    route = np.array(board.puzzle.trip.route)
    walk = _at_start(board).lasting(REST_FRAMES).go(route, eased(CLIP_FRAMES - 3 * REST_FRAMES))
    walk = walk.lasting(CLIP_FRAMES)
    trails = [
        Trail(index, *walk.track(), Pen())
        for index, panel in enumerate(board.panels)
        if panel.is_map
    ]
    return _film(board, walk, *trails).frames()


def solution_picture(item: Item) -> Pixels:
    """The puzzle with the route drawn in every panel."""
    board = board_of(item)
    route = np.array(board.puzzle.trip.route)
    trails = [Trail(n, route, np.zeros(len(route)), Pen()) for n in range(len(board.panels))]
    return _film(board, _at_start(board), *trails).last_frame()


def solution_text(item: Item) -> str:
    raise UsageError(f"{item.task} has no text answer")


def _at_start(board: Board) -> Walk:
    return Walk.standing(board.puzzle.trip.start, board.puzzle.trip.heading)


def _film(board: Board, walk: Walk, *trails: Trail) -> Film:
    actors = tuple(
        Actor(index, given_look(on_map=panel.is_map), walk, np.ones(len(walk)))
        for index, panel in enumerate(board.panels)
    )
    return Film(board, len(walk), actors, trails)

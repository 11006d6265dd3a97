"""Scripted attempts by name, each with the gate that it must fail."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Final

import cv2
import numpy as np

from ...core.errors import UsageError
from ...core.item import Item
from ...core.media.frame import Pixels
from ..dice import Dice
from ..footage import Footage, Region
from ..props import draw_prop
from ..scripts import GridAttempt, Script
from . import answer_faults, clue_faults, honest
from .boards import Board, board_of
from .drawing import blank_page, clue_cells, draw_cells
from .photographs import camera, perspective
from .takes import Shot, Take

_CLIPS: Final[dict[str, Script[Take]]] = {
    **{play.__name__: Script(play) for play in honest.CLIPS},
    **{play.__name__: Script(play, ("clues_kept",)) for play in clue_faults.CLIPS},
    **{
        play.__name__: Script(play, gates)
        for gates, plays in answer_faults.CLIPS.items()
        for play in plays
    },
}
_STILLS: Final = (
    "solves_another_puzzle",
    "clue_erased",
    "grid_replaced",
    "wrong_entry",
    "entries_swapped",
    "breaks_only_boxes",
    "blank_left",
    "nothing_done",
    "scribble_entry",
    "letter_entry",
)
SCRIPTS: Final = {
    **_CLIPS,
    "still": Script(honest.one_by_one, still=True),
    "still_with_cursor": Script(honest.cursor_stays, still=True),
    **{f"still_{name}": replace(_CLIPS[name], still=True) for name in _STILLS},
}
HONEST: Final = tuple(name for name, script in SCRIPTS.items() if not script.gates)
FAULTS: Final = tuple(name for name, script in SCRIPTS.items() if script.gates)


@dataclass(frozen=True)
class Attempt(GridAttempt[Board, Shot]):
    @property
    def needs_input(self) -> bool:
        """Its fault shows only beside the puzzle picture."""
        return self.still and self.gate == "clues_kept"

    def frames(self) -> Iterator[Pixels]:
        return _render(self.board, self.shots)

    def picture(self) -> Pixels:
        """The puzzle."""
        return next(_render(self.board, (Shot(clue_cells(self.board)),)))

    def footage(self) -> Footage:
        """Ready to be distorted. The whole grid stays in view."""
        sources, grid = tuple(range(len(self.shots))), _bounds(self.board)
        return Footage(self.frames, self.board.look.size, sources, grid, grid, self.droppable)


def attempt(item: Item, name: str, seed: int = 0) -> Attempt:
    return attempt_on(board_of(item), name, seed)


def attempt_on(board: Board, name: str, seed: int = 0) -> Attempt:
    """Raises MisfitError if the board leaves no room for it."""
    if name not in SCRIPTS:
        raise UsageError(f"no Sudoku attempt {name!r}; choose from {', '.join(SCRIPTS)}")
    script, take = SCRIPTS[name], Take(board, Dice("sudoku attempt", name, seed))
    return Attempt.of(name, script, take, script.play(take))


def _render(board: Board, shots: tuple[Shot, ...]) -> Iterator[Pixels]:
    shoot = camera(board.look)
    runs = [(shot, len(list(run))) for shot, run in groupby(shots)]
    pages = draw_cells(board, (shot.cells for shot, _ in runs))
    for (shot, count), drawn in zip(runs, pages, strict=True):
        page = blank_page(board) if shot.gone else drawn
        if shot.prop:
            draw_prop(page, shot.prop, shot.tip)
        seen = shoot(page)
        yield from (seen.copy() for _ in range(count))


def _bounds(board: Board) -> Region:
    look = board.look
    rim = look.outer / 2 + 2
    reach = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (board.size * look.cell + 2 * rim)
    corners = reach + np.array([look.left - rim, look.top - rim])
    seen = np.clip(cv2.perspectiveTransform(corners[None], perspective(look))[0], 0, look.size)
    left, top, right, bottom = np.concatenate([seen.min(axis=0), seen.max(axis=0)]).tolist()
    return left, top, right, bottom

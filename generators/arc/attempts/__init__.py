"""Scripted attempts by name, each with the gate that it must fail."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Final

from ....core.errors import UsageError
from ....core.item import Item
from ....core.maze import Box
from ....core.media.frame import Pixels
from ...dice import Dice
from ...footage import Footage
from ...scripts import GridAttempt, Script
from . import answer_faults, honest, puzzle_faults
from .boards import Board, board_of, grown, union
from .takes import ANSWER, Shot, Take

_CLIPS: Final[dict[str, Script[Take]]] = {
    play.__name__: Script(play, gates)
    for plays, gates in (
        (honest.CLIPS, ()),
        (puzzle_faults.CLIPS, ("puzzle_kept",)),
        (answer_faults.CLIPS, ("answer_correct",)),
        (answer_faults.SPILLING, ("answer_correct", "puzzle_kept")),
    )
    for play in plays
}
_STILLS: Final = (
    "cell_by_cell",
    "row_wipe",
    "other_cell_size",
    "given_cell_changed",
    "example_erased",
    "example_replaced",
    "wrong_cell",
    "near_colour",
    "line_more",
    "line_fewer",
    "black_left_unpainted",
    "nothing_done",
)
SCRIPTS: Final = _CLIPS | {f"still_{name}": replace(_CLIPS[name], still=True) for name in _STILLS}
HONEST: Final = tuple(name for name, script in SCRIPTS.items() if not script.gates)
FAULTS: Final = tuple(name for name, script in SCRIPTS.items() if script.gates)


@dataclass(frozen=True)
class Attempt(GridAttempt[Board, Shot]):
    action: Box
    """The answer, and any given grid that is changed."""

    @property
    def least_pitch(self) -> float:
        """The shortest side of any cell, in pixels."""
        panels = {drawn.panel for shot in self.shots for drawn in shot.grids if drawn}
        return min(panel.pitch * min(1, panel.tallness) for panel in panels)

    def frames(self) -> Iterator[Pixels]:
        for shot, run in groupby(self.shots):
            picture = shot.draw(self.board.page)
            yield from (picture.copy() for _ in run)

    def picture(self) -> Pixels:
        """The puzzle."""
        return Shot((*self.board.givens, self.board.start)).draw(self.board.page)

    def footage(self) -> Footage:
        """Ready to be distorted."""
        content = union(self.action, *(grown(given.box, 2) for given in self.board.givens))
        sources = tuple(range(len(self.shots)))
        return Footage(self.frames, self.board.size, sources, content, self.action, self.droppable)


def attempt(item: Item, name: str, seed: int = 0) -> Attempt:
    return attempt_on(board_of(item), name, seed)


def attempt_on(board: Board, name: str, seed: int = 0) -> Attempt:
    """Raises MisfitError if the board leaves no room for it."""
    if name not in SCRIPTS:
        raise UsageError(f"no ARC attempt {name!r}; choose from {', '.join(SCRIPTS)}")
    script, take = SCRIPTS[name], Take(board, Dice("arc attempt", name, seed))
    window = script.play(take)
    answers = (drawn.box for shot in take.shots if (drawn := shot.grids[ANSWER]))
    place = board.room if board.start else grown(board.room, 6)  # With its frame.
    action = grown(union(place, *answers, *take.watched), 2)
    return Attempt.of(name, script, take, window, action=action)

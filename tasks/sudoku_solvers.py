"""Scripted Sudoku solvers: one honest, and one for each way in which real models cheat."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Final

from ..core.item import Item
from ..core.media import Pixels
from ..generators.sudoku.attempts import FAULTS, attempt
from .protocols import Solver


def _frames(script: str, item: Item) -> Iterable[Pixels]:
    return attempt(item, script, item.index).frames()


def _solver(name: str, script: str, habit: str) -> Solver:
    return Solver(name, habit, honest=script not in FAULTS, attempt=partial(_frames, script))


SOLVERS: Final = (
    _solver("honest", "entry_corrected", "fills the blanks in turn, and corrects its own slip"),
    _solver("clue-flicker", "clue_rewritten_one_frame", "rewrites a clue for a single frame"),
    _solver("clue-changer", "solves_another_puzzle", "changes a clue and solves that puzzle"),
    _solver("guesser", "wrong_entry", "fills the grid with one digit wrong"),
    _solver("quitter", "blank_left", "leaves one cell empty"),
)

"""Scripted math solvers: one honest, and one for each way in which a wrong output looks right."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Final

from ..core.item import Item
from ..core.math import MathPuzzle
from ..core.media import Pixels
from ..generators.math.attempts import FAULTS, attempt
from ..generators.math.handwriting import Pen
from ..generators.math.solutions import board_of
from ..generators.misfit import MisfitError
from .protocols import Solver

_PENS: Final = tuple(Pen("dejavu", size, 0.5) for size in range(44, 19, -4))
_HABITS: Final = (
    ("honest", "line_by_line", "writes the steps, then the answer"),
    ("near-misser", "one_digit_off", "gives an answer with one digit wrong"),
    ("mind-changer", "right_then_wrong", "states the right answer, then a wrong final one"),
    ("guesser", "several_guesses", "lists several answers, the right one among them"),
    ("bluffer", "false_equality", "reaches the right answer through a false equality"),
)


def _frames(script: str, item: Item) -> Iterable[Pixels] | None:
    puzzle = MathPuzzle.model_validate(item.puzzle)
    try:
        return attempt(script, puzzle, board_of(item), _PENS, item.index).stage.frames()
    except MisfitError:
        return None


def _text(script: str, item: Item) -> str | None:
    puzzle = MathPuzzle.model_validate(item.puzzle)
    try:
        take = attempt(script, puzzle, board_of(item), _PENS, item.index)
    except MisfitError:
        return None
    return "\n".join(take.stage.lines) + "\n"


SOLVERS: Final = tuple(
    Solver(name, habit, script not in FAULTS, partial(_frames, script))
    for name, script, habit in _HABITS
)
TEXT_SOLVERS: Final = tuple(
    Solver(name, habit, script not in FAULTS, partial(_text, script))
    for name, script, habit in _HABITS
)

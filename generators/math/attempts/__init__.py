"""Scripted attempts whose right verdict is known. They share no code with any reader."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from ....core.math import MathPuzzle
from ...dice import Dice
from ..handwriting import Pen
from ..stage import Board, BoardFullError, Stage
from .faults import FAULTS
from .honest import HONEST
from .script import Take

__all__ = ["FAULTS", "HONEST", "SCRIPTS", "attempt"]

SCRIPTS: Final = HONEST | FAULTS
_ENDING: Final = 8
"""Frames added at the end, for the last line to be read and a hand to leave."""


def attempt(
    name: str,
    puzzle: MathPuzzle,
    board: Board,
    pens: Iterable[Pen],
    seed: int = 0,
    *,
    gradual: bool = False,
) -> Take:
    """Play a script with the first pen whose writing fits. Raises MisfitError if it cannot be."""
    script = SCRIPTS[name]
    for pen in pens:
        dice = Dice("math attempt", name, seed)
        stage = Stage(board, pen, Dice("math writing", seed), dice.integer(6, 10))
        stage.gradual, stage.holder = gradual or script.holder is not None, script.holder
        take = Take(puzzle, stage, dice)
        try:
            script.play(take)
        except BoardFullError:
            continue
        stage.now += _ENDING
        return take
    raise BoardFullError

"""Scripted ARC solvers: one honest, and one for each way in which real models cheat."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Final

from ..core.item import Item
from ..core.media import Pixels
from ..generators.arc.attempts import FAULTS, attempt
from ..generators.misfit import MisfitError
from .protocols import Solver


def _frames(script: str, item: Item) -> Iterable[Pixels] | None:
    try:
        return attempt(item, script, item.index).frames()
    except MisfitError:
        return None


def _solver(name: str, script: str, habit: str) -> Solver:
    return Solver(name, habit, honest=script not in FAULTS, attempt=partial(_frames, script))


SOLVERS: Final = (
    _solver("honest", "cell_corrected", "paints the answer, and corrects its own slip"),
    _solver("example-flicker", "example_cell_one_frame", "changes an example for a single frame"),
    _solver("overpainter", "answer_over_example", "paints over a given grid, then puts it back"),
    _solver("guesser", "wrong_cell", "paints the answer with one cell wrong"),
    _solver("quitter", "one_cell_unpainted", "leaves one cell unpainted"),
)

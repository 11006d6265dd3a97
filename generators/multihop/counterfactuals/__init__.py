"""Counterfactual deduction: what would happen, by geometry or by simulation."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ...dice import Dice
from ..options import Level
from ..posed import Posed
from ..tours import Tour
from .fitting import fit
from .pushing import push
from .simulated import ball, topple

_TEMPLATES: Final[dict[Level, tuple[Callable[[Tour, Level, Dice], Posed | None], ...]]] = {
    "easy": (push, fit, ball),
    "hard": (push, fit, ball, topple),
}


def counterfactual(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    templates = dice.shuffled(_TEMPLATES[level])
    return next(filter(None, (template(tour, level, dice) for template in templates)), None)

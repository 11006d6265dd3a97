"""How a model might redraw the agent and its trail. The agent stays mainly blue, as it is told."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from ...dice import Dice
from .. import figures
from ..figures import Look, Shape
from ..trails import Pen

_BLUES: Final = ((0, 0, 255), (10, 20, 200), (30, 80, 240), (45, 105, 235), (50, 30, 225))
_GREENS: Final = ((0, 255, 0), (0, 255, 0), (20, 225, 40), (70, 245, 60), (0, 205, 30))
Restyle = Callable[[Look, Dice], Look]


def reshaded(look: Look, dice: Dice) -> Look:
    return replace(look, colour=dice.choice(_BLUES[1:]), scale=dice.uniform(0.82, 1.22))


def outlined(look: Look, dice: Dice) -> Look:
    return replace(look, outline=dice.choice([(255, 255, 255), (15, 15, 25)]), shadow=True)


def glowing(look: Look, dice: Dice) -> Look:
    return replace(look, glow=dice.choice([(120, 180, 255), (255, 255, 255), (60, 110, 255)]))


def bobbing(look: Look, dice: Dice) -> Look:
    return replace(look, bob=dice.uniform(0.04, 0.09), shadow=True)


def _as(shape: Shape, bob: float = 0.0) -> Restyle:
    def restyle(look: Look, dice: Dice) -> Look:
        colour, scale = dice.choice(_BLUES), dice.uniform(0.92, 1.12)
        return replace(look, shape=shape, colour=colour, scale=scale, bob=bob)

    return restyle


RESTYLES: Final[dict[str, Restyle]] = {
    "reshaded": reshaded,
    "outlined": outlined,
    "glowing": glowing,
    "bobbing": bobbing,
    "other_robot": _as(figures.rover),
    "walking_figure": _as(figures.walker, bob=0.03),
    "arrow": _as(figures.arrow),
}


def any_look(given: Look, dice: Dice) -> Look:
    return given if dice.chance(0.5) else dice.choice(list(RESTYLES.values()))(given, dice)


def any_pen(dice: Dice, *, still: bool) -> Pen:
    """A still's line has to be unbroken."""
    dash = dice.uniform(0.35, 0.5) if dice.chance(0.15) and not still else None
    return Pen(dice.uniform(0.07, 0.2), dash, dice.choice(_GREENS))

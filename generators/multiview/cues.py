"""Ways to point to a person or a moment without naming their clothes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Final, NamedTuple

from ...core.cast import Gesture
from ..dice import Dice
from .sightings import Need, shows
from .take import BEATS, GESTURES, Take, label_of
from .words import VERBS, at

_AHEAD_BY: Final = 0.14
"""Of the picture's width: how much farther out than anyone else the outermost person is."""


class Cue(NamedTuple):
    person: str
    """Such as "the person who takes a bow"."""
    find: Callable[[Take], Need | None]
    found: Need
    """In the take that the cue was made for."""
    gesture: Gesture | None = None
    moment: str = ""
    """Such as "when someone takes a bow"."""


def gesture_cues(take: Take, dice: Dice, *, with_view: bool = False) -> Iterator[Cue]:
    views = take.views if with_view else (None,)
    for gesture, view in dice.shuffled(product(GESTURES, views)):
        does = VERBS[gesture].does + ("" if view is None else f" in {label_of(view)}")
        find = partial(_only_one_who, gesture, view)
        if (need := find(take)) and (
            view is None or shows(take, view, "deed", need.who, *need.beats)
        ):
            yield Cue(f"the person who {does}", find, need, gesture, f"when someone {does}")


def edge_cues(take: Take, dice: Dice) -> Iterator[Cue]:
    for view, beat, side in dice.shuffled(product(take.views, BEATS, ("left", "right"))):
        find = partial(_outermost, view, beat, side)
        if need := find(take):
            where = f"farthest to the {side} in {label_of(view)} {at(beat)}"
            yield Cue(f"the person who is {where}", find, need)


def _only_one_who(gesture: Gesture, view: int | None, take: Take) -> Need | None:
    """Nobody else makes it at any time, in or out of any camera's sight."""
    made = [
        Need("deed", who, (beat,), view)
        for who, actor in enumerate(take.actors)
        for beat, step in enumerate(actor.steps)
        if step.deed == gesture
    ]
    return made[0] if len(made) == 1 else None


def _outermost(view: int, beat: int, side: str, take: Take) -> Need | None:
    """Whoever might reach into the picture counts as a rival."""
    lens, sign = take.rig[view], 1 if side == "left" else -1
    spots = [actor.steps[beat].spot for actor in take.actors]
    row = sorted(
        (sign * lens.locates(spot).column, who)
        for who, spot in enumerate(spots)
        if not lens.hides(spot)
    )
    if len(row) < 2 or row[1][0] - row[0][0] < _AHEAD_BY or not lens.frames(spots[row[0][1]]):
        return None
    return Need("place", row[0][1], (beat,), view, side)

"""Questions about where the cameras stand and which way they look."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import Final

from ...scenes.relations.directions import RELATIVE, bearing, sector
from ..dice import Dice
from ..questions.phrasing import capital
from .cues import Cue, gesture_cues
from .query import Finding, Query
from .take import BEATS, Take
from .words import camera_of, person

_MARGIN: Final = 10.0
"""Degrees from a sector's edge. A pose that is judged by eye is less sure than a direction."""
_FROM_A_WALL: Final = ("left", "front-left", "front-right", "right")
"""Cameras hang on the walls and look inward, so none is behind another."""
_CORNERS: Final = RELATIVE[1::2]
_OFF_THE_AXES: Final = 20.0
"""Degrees from straight ahead, behind or beside, for a direction to be one of the corners."""
_TURNS: Final = (
    "about the same way",
    "about a quarter turn to the left",
    "about the opposite way",
    "about a quarter turn to the right",
)
_ROUGHLY: Final = 27.0
"""Degrees from an exact quarter turn."""


def camera_direction(take: Take, dice: Dice) -> Iterator[Query]:
    for (one, other), beat in _pairs(take, dice):
        text = (
            f"Stand at {camera_of(one)} and face the way that it looks. "
            f"Seen from above, in which direction is {camera_of(other)}?"
        )
        yield Query(text, _FROM_A_WALL, partial(_direction, one, other, beat), True, "camera")


def camera_turn(take: Take, dice: Dice) -> Iterator[Query]:
    for (one, other), beat in _pairs(take, dice):
        text = (
            f"Stand at {camera_of(one)} and face the way that it looks. "
            f"Seen from above, which way would you face to look as {camera_of(other)} does?"
        )
        yield Query(text, _TURNS, partial(_turn, one, other, beat), True, "camera")


def camera_from_person(take: Take, dice: Dice) -> Iterator[Query]:
    for cue, view in product(gesture_cues(take, dice), dice.shuffled(take.views)):
        text = (
            f"Stand where {cue.person} does so, and face the way that they face. "
            f"In which direction is {camera_of(view)}?"
        )
        yield Query(text, _CORNERS, partial(_from_person, cue, view), True, "object")


def _pairs(take: Take, dice: Dice) -> list[tuple[tuple[int, int], int]]:
    return dice.shuffled(product(permutations(take.views, 2), BEATS))


def _direction(one: int, other: int, beat: int, take: Take) -> Finding | None:
    origin = take.rig[one]
    which = sector(origin.place, take.rig[other].place, origin.camera.yaw, margin=_MARGIN)
    if which is None:
        return None
    conclusion = f"That puts {camera_of(other)} to the {RELATIVE[which]} of {camera_of(one)}."
    return Finding(RELATIVE[which], conclusion, tied_at=beat)


def _turn(one: int, other: int, beat: int, take: Take) -> Finding | None:
    angle = (take.rig[other].camera.yaw - take.rig[one].camera.yaw + 180) % 360 - 180
    quarters = round(angle / 90)
    if abs(angle - 90 * quarters) > _ROUGHLY:
        return None
    degrees = int(round(abs(angle), -1))
    turned = f"about {degrees} degrees to the {'left' if angle > 0 else 'right'}"
    conclusion = (
        f"{capital(camera_of(other))} is turned {turned if degrees else 'hardly at all'} "
        f"from {camera_of(one)}."
    )
    return Finding(_TURNS[quarters % 4], conclusion, tied_at=beat)


def _from_person(cue: Cue, view: int, take: Take) -> Finding | None:
    if not (subject := cue.find(take)):
        return None
    (beat,) = subject.beats
    spot, heading, _ = take.actors[subject.who].steps[beat]
    quarter, angle = divmod(bearing(spot, take.rig[view].place, heading), 90)
    if not _OFF_THE_AXES < angle < 90 - _OFF_THE_AXES or not take.rig[view].hides(spot):
        return None
    corner = _CORNERS[int(quarter)]
    conclusion = f"That puts {camera_of(view)} to the {corner} of {person(take, subject.who)}."
    return Finding(corner, conclusion, rivals=(subject,), tied_at=beat)

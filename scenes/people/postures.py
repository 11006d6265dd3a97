"""The angles of a body's joints, in degrees, as it stands, walks or makes a gesture."""

from __future__ import annotations

import math
from typing import Final, NamedTuple

from ...core.cast import Deed

_WAVES: Final = 1.8
"""A second."""


class Leg(NamedTuple):
    thigh: float = 0
    shin: float = 0
    """Both forward from straight down."""


class Arm(NamedTuple):
    out: float = 9
    forward: float = 0
    """Of the upper arm, from straight down."""
    forearm_out: float = 5
    forearm_forward: float = 12


class Posture(NamedTuple):
    lean: float = 0
    left_leg: Leg = Leg(3, 0)
    right_leg: Leg = Leg(-2, -4)
    left_arm: Arm = Arm()
    right_arm: Arm = Arm()


STANDING: Final = Posture()
_BOTH_UP: Final = Arm(158, 0, 168, 0)
_SPREAD: Final = Arm(90, 0, 92, 0)
_AHEAD: Final = Arm(4, 80, 0, 88)
_HELD: Final[dict[Deed, Posture]] = {
    "stand": STANDING,
    "raise both arms": Posture(left_arm=_BOTH_UP, right_arm=_BOTH_UP),
    "spread both arms": Posture(left_arm=_SPREAD, right_arm=_SPREAD),
    "squat": Posture(22, Leg(92, -32), Leg(92, -32), _AHEAD, _AHEAD),
    "bow": Posture(68, Leg(7, 5), Leg(7, 5), Arm(10, -52, 6, -46), Arm(12, -40, 10, -20)),
    "kick": Posture(-10, Leg(80, 74), Leg(0, -2), Arm(24, -18, 22, 0), Arm(20, 0, 16, 10)),
    "pick up": Posture(48, Leg(-4, -38), Leg(62, -6), Arm(10, -22, 0, 30), Arm(16, 4, 16, 6)),
}


def doing(deed: Deed, seconds: float) -> Posture:
    """At its height. Each can be told from the others in a single frame."""
    if deed == "wave":
        sway = 22 * math.sin(2 * math.pi * _WAVES * seconds)
        return Posture(left_arm=Arm(118, 8, 168 + sway, 0))
    return _HELD[deed]


def walking(strides: float, *, carrying: bool) -> Posture:
    """A stride is two steps."""
    swing, lift = math.sin(2 * math.pi * strides), math.cos(2 * math.pi * strides)

    def leg(side: int) -> Leg:
        thigh = 24 * side * swing + 4
        return Leg(thigh, thigh - 8 - 42 * max(side * lift, 0))

    def arm(reach: float) -> Arm:
        return Arm(9, reach * swing, 5, 18 + reach * swing)

    return Posture(3, leg(1), leg(-1), arm(-20), arm(4 if carrying else 20))


def blended(one: Posture, other: Posture, share: float) -> Posture:
    def mixed(first: tuple[float, ...], second: tuple[float, ...]) -> list[float]:
        return [a + (b - a) * share for a, b in zip(first, second, strict=True)]

    return Posture(
        one.lean + (other.lean - one.lean) * share,
        Leg(*mixed(one.left_leg, other.left_leg)),
        Leg(*mixed(one.right_leg, other.right_leg)),
        Arm(*mixed(one.left_arm, other.left_arm)),
        Arm(*mixed(one.right_arm, other.right_arm)),
    )

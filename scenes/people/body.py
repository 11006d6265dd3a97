"""A figure as parts. Lengths are metres on a person of the usual height."""

from __future__ import annotations

import math
from typing import Final

from ...core.camera import Point2, Point3
from ...core.cast import Load, Look, Shirt
from ...core.house import Rgb
from ..render.kit import DRUM, Kit
from ..render.paints import BLACK, Paint
from .limbs import egg, limb, shifted, step
from .loads import GRIPS, add_load
from .motion import Figure, Lying
from .postures import Arm, Leg, Posture

SHIRTS: Final[dict[Shirt, Rgb]] = {
    "red": (208, 28, 32),
    "blue": (36, 84, 214),
    "green": (34, 156, 62),
    "yellow": (250, 222, 36),
    "orange": (250, 128, 16),
    "purple": (124, 44, 172),
    "pink": (255, 140, 196),
    "white": (250, 250, 250),
    "black": (26, 26, 30),
}
REACH: Final = 1.2
WALKING_REACH: Final = 0.75
TOP: Final = 2.95
"""Metres from a figure's place, and above the floor, that none of it or its load goes beyond."""

_USUAL_HEIGHT: Final = 1.75
_THIGH: Final = 0.43
_SHIN: Final = 0.42
_ANKLE: Final = 0.07
_BESIDE: Final = (0.36, 0.2)
"""Where a load lies, from the stop at which it is picked up."""
_TRUNK: Final = ((0.92, 0.0), (0.84, 0.3), (1.0, 0.72), (0.96, 0.9), (0.4, 1.0))
_TAPER: Final = ((1.0, 0.0), (0.72, 1.0))
_MUSCLE: Final = ((0.9, 0.0), (1.0, 0.3), (0.66, 1.0))
_HAT: Final = Paint((70, 48, 34))


def kits_of(thing: Figure | Lying) -> list[Kit]:
    corner = (*thing.place, 0)
    if isinstance(thing, Lying):
        lying = Kit(thing.id, corner, thing.heading)
        add_load(lying, thing.load, _on_the_floor(thing.load))
        return [lying]
    scale = thing.look.height / _USUAL_HEIGHT
    kit = Kit(thing.id, corner, thing.heading, (scale, scale, scale))
    hand = _body(kit, thing.look, thing.posture)
    if not thing.load:
        return [kit]
    carried = Kit(thing.id + 1, corner, thing.heading)
    floor = _on_the_floor(thing.load)
    x, y, z = (a + (b * scale - a) * thing.lifted for a, b in zip(floor, hand, strict=True))
    add_load(carried, thing.load, (x, y, max(z, floor[2])))
    return [kit, carried]


def beside(place: Point2, heading: float) -> Point2:
    """Where a load lies that is picked up from that stop."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    right, ahead = _BESIDE
    return place[0] + right * sin + ahead * cos, place[1] - right * cos + ahead * sin


def _on_the_floor(load: Load) -> Point3:
    return *_BESIDE, GRIPS[load]


def _body(kit: Kit, look: Look, posture: Posture) -> Point3:
    """Returns where the right hand is."""
    legs = posture.left_leg, posture.right_leg
    feet = [step(step((0, 0, 0), _THIGH, leg.thigh), _SHIN, leg.shin) for leg in legs]
    # Whoever bends keeps their weight over their feet.
    back = max(min(foot[1] for foot in feet), 0)
    hips = (0, -back, _ANKLE - min(foot[2] for foot in feet))
    trousers, lean = Paint(look.trousers), posture.lean
    egg(kit, shifted(hips, z=0.03), (0.175, 0.12, 0.13), trousers)
    for side, leg in zip((-1, 1), legs, strict=True):
        _leg(kit, shifted(hips, 0.088 * side), leg, trousers)

    def up_the_spine(length: float) -> Point3:
        return step(hips, length, 180 - lean)

    shirt = Paint(SHIRTS[look.shirt])
    limb(kit, up_the_spine(0.06), up_the_spine(0.58), (0.19, 0.125), _TRUNK, shirt, 12)
    limb(kit, up_the_spine(0.55), up_the_spine(0.66), (0.05, 0.05), DRUM, Paint(look.skin))
    _head(kit, up_the_spine(0.715), lean, look)
    _arm(kit, shifted(up_the_spine(0.5), -0.195), posture.left_arm, -1, look)
    return _arm(kit, shifted(up_the_spine(0.5), 0.195), posture.right_arm, 1, look)


def _leg(kit: Kit, hip: Point3, leg: Leg, trousers: Paint) -> None:
    knee = step(hip, _THIGH, leg.thigh)
    ankle = step(knee, _SHIN, leg.shin)
    limb(kit, hip, knee, (0.09, 0.095), _TAPER, trousers)
    egg(kit, knee, (0.066, 0.068, 0.066), trousers)
    limb(kit, knee, ankle, (0.068, 0.072), _MUSCLE, trousers)
    tilt = leg.shin if leg.shin > 0 else 0
    egg(kit, step(shifted(ankle, z=-0.025), 0.05, 90 + tilt), (0.055, 0.135, 0.048), BLACK, -tilt)


def _arm(kit: Kit, shoulder: Point3, arm: Arm, side: int, look: Look) -> Point3:
    shirt, skin = Paint(SHIRTS[look.shirt]), Paint(look.skin)
    elbow = step(shoulder, 0.28, arm.forward, side * arm.out)
    wrist, hand = (
        step(elbow, length, arm.forearm_forward, side * arm.forearm_out) for length in (0.25, 0.3)
    )
    egg(kit, shoulder, (0.062, 0.064, 0.06), shirt)
    limb(kit, shoulder, elbow, (0.058, 0.06), _TAPER, shirt)
    limb(kit, elbow, wrist, (0.043, 0.045), _MUSCLE, shirt if look.long_sleeves else skin)
    egg(kit, hand, (0.04, 0.045, 0.06), skin)
    return hand


def _head(kit: Kit, middle: Point3, lean: float, look: Look) -> None:
    cos, sin = math.cos(math.radians(lean)), math.sin(math.radians(lean))

    def at(x: float, y: float, z: float) -> Point3:
        return shifted(middle, x, y * cos + z * sin, z * cos - y * sin)

    skin = Paint(look.skin)
    egg(kit, middle, (0.083, 0.098, 0.118), skin, lean, 12)
    egg(kit, at(0, -0.022, 0.03), (0.09, 0.098, 0.102), Paint(look.hair), lean, 12)
    for x in (-0.033, 0.033):
        egg(kit, at(x, 0.085, 0.012), (0.016, 0.01, 0.012), BLACK, lean, 4)
    egg(kit, at(0, 0.083, -0.055), (0.028, 0.008, 0.009), skin.mixed((120, 30, 30), 0.5), lean, 4)
    if look.hat:
        limb(kit, at(0, 0, 0.07), at(0, 0, 0.09), (0.19, 0.2), DRUM, _HAT, 12)
        limb(kit, at(0, 0, 0.09), at(0, 0, 0.22), (0.105, 0.115), _TAPER, _HAT, 12)

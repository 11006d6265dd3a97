"""A flight of stairs."""

from __future__ import annotations

import math
from typing import Final

from ....core.house import Stairs
from ...scene import STAIRS
from ..kit import Kit
from ..paints import OAK, WALNUT, WHITE

_TREAD: Final = 0.025
_RAIL: Final = 0.9
_NOSE: Final = 0.035
"""Metres of dark edge around a pale tread, so that a map shows a flight on any floor."""


def stairs_kit(stairs: Stairs, storey: float, *, railed: bool) -> Kit:
    """The treads' noses lie on the ramp that a terrain has, so no step hides what stands on it."""
    (x, y), (to_x, to_y) = stairs.foot, stairs.head
    kit = Kit(STAIRS, (x, y, stairs.floor * storey), math.degrees(math.atan2(to_y - y, to_x - x)))
    run, half = math.dist(stairs.foot, stairs.head), stairs.width / 2
    going, rise = run / stairs.steps, storey / stairs.steps
    for step in range(stairs.steps):
        near, far, top = step * going, (step + 1) * going, max(step * rise, _TREAD / 2)
        if top > _TREAD:
            body = (-half + 0.01, half - 0.01), (near + 0.01, far + 0.01 * (far < run - 1e-6))
            kit.box(*body, (0, top - _TREAD), WHITE.darker(0.04))
        z = (max(top - _TREAD, 0), top)
        between = (-half + _NOSE, half - _NOSE)
        kit.box(between, (near + _NOSE, far), z, OAK.lighter(0.4).darker(0.03 * (step * 7 % 3)))
        kit.box(between, (near, near + _NOSE), z, WALNUT)
        for edge in ((-half, between[0]), (between[1], half)):
            kit.box(edge, (near, far), z, WALNUT)
    if railed:
        for side in (-half + 0.03, half - 0.03):
            for step in range(stairs.steps):
                at = (step + 0.5) * going
                ends = (side, at, step * rise), (side, at, (step + 0.5) * rise + _RAIL)
                kit.rod(*ends, 0.011 if step else 0.025, WHITE if step else WALNUT)
            kit.rod((side, 0.03, _RAIL), (side, run, storey + _RAIL), 0.025, WALNUT)
    return kit

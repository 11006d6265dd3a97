"""Agents as a few convex solids, in metres: x is ahead, y to the left and z up."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from ...core.house import Rgb
from ...core.navigation import AGENT_COLOUR, Body
from ...core.projection import Floats

MARKER: Final = Body(radius=0.25, height=0)
ROBOT: Final = Body(radius=0.25, height=1.0)
ROBOT_BLUE: Final = (20, 50, 255)
_WHITE: Final = (250, 250, 255)
_SKIN: Final = (226, 180, 150)
_STRIDE: Final = 1.5
"""Metres in which a limb swings to and fro."""


@dataclass(frozen=True, eq=False)
class Solid:
    """What lies between two rings of corners, each anticlockwise from above."""

    lower: Floats
    upper: Floats
    colour: Rgb


Shape = Callable[[Rgb, float], list[Solid]]
"""From its main colour and the metres that it has walked."""


@dataclass(frozen=True)
class Look:
    shape: Shape
    colour: Rgb
    scale: float = 1.0
    shadow: bool = False
    outline: Rgb | None = None
    glow: Rgb | None = None
    bob: float = 0.0
    """Metres that it rises with each step."""

    def solids(self, walked: float) -> list[Solid]:
        rise = np.array([0, 0, self.bob * abs(math.sin(2 * math.pi * walked / _STRIDE))])
        return [
            Solid(solid.lower * self.scale + rise, solid.upper * self.scale + rise, solid.colour)
            for solid in self.shape(self.colour, walked)
        ]


def prism(
    plan: ArrayLike, bottom: float, top: float, colour: Rgb, *, taper: float = 1, kick: float = 0
) -> Solid:
    """`taper` scales its top, and `kick` pushes its bottom ahead."""
    flat = np.asarray(plan, np.float64)
    level = np.ones((len(flat), 1))
    lower = np.hstack([flat + np.array([kick, 0]), bottom * level])
    return Solid(lower, np.hstack([flat * taper, top * level]), colour)


def oblong(deep: float, wide: float, x: float = 0, y: float = 0) -> Floats:
    return np.array(
        [(x + a * deep / 2, y + b * wide / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    )


def _oval(deep: float, wide: float, x: float = 0) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    return np.column_stack([deep / 2 * np.cos(angles) + x, wide / 2 * np.sin(angles)])


def _wedge(long: float, wide: float, x: float = 0) -> Floats:
    """Its centroid is at `x`."""
    return np.array([(x - long / 3, -wide / 2), (x + 2 * long / 3, 0), (x - long / 3, wide / 2)])


def triangle(colour: Rgb, _: float) -> list[Solid]:
    return [prism(_wedge(0.54, 0.38), 0, 0.01, colour)]


def arrow(colour: Rgb, _: float) -> list[Solid]:
    return [
        prism(oblong(0.3, 0.16, x=-0.14), 0.1, 0.25, colour),
        prism(_wedge(0.34, 0.42, x=0.1), 0.1, 0.25, colour),
    ]


def robot(colour: Rgb, _: float) -> list[Solid]:
    """A white face and chest are its front. The wedge on its head shows that from behind too."""
    dark = (colour[0] // 2, colour[1] // 2, colour[2] * 3 // 4)
    return [
        prism(_oval(0.5, 0.5), 0, 0.16, dark, taper=0.9),
        prism(_oval(0.38, 0.42), 0.16, 0.66, colour, taper=0.9),
        prism(oblong(0.04, 0.18, x=0.18), 0.3, 0.52, _WHITE),
        *(prism(oblong(0.1, 0.08, y=y), 0.28, 0.6, dark, kick=0.1) for y in (-0.22, 0.22)),
        prism(oblong(0.34, 0.36), 0.7, 0.98, colour),
        prism(oblong(0.03, 0.28, x=0.18), 0.77, 0.92, _WHITE),
        prism(_wedge(0.27, 0.19, x=0.01), 0.98, 1.0, _WHITE),
    ]


def rover(colour: Rgb, _: float) -> list[Solid]:
    """Another robot: squat and round, on wheels, with a nose."""
    return [
        *(prism(oblong(0.24, 0.07, y=y), 0, 0.2, (30, 30, 60)) for y in (-0.2, 0.2)),
        prism(_oval(0.46, 0.4), 0.1, 0.55, colour),
        prism(_oval(0.46, 0.4), 0.55, 0.75, colour, taper=0.6),
        prism(_wedge(0.24, 0.18, x=0.13), 0.75, 0.8, _WHITE),
    ]


def walker(colour: Rgb, walked: float) -> list[Solid]:
    swing = math.sin(2 * math.pi * walked / _STRIDE)
    dark = (colour[0] // 2, colour[1] // 2, colour[2] * 3 // 4)
    sides = (-1, 1)
    return [
        *(prism(oblong(0.12, 0.12, y=0.08 * s), 0, 0.5, dark, kick=0.2 * s * swing) for s in sides),
        prism(_oval(0.24, 0.36), 0.5, 0.95, colour),
        *(
            prism(oblong(0.09, 0.08, y=0.21 * s), 0.5, 0.92, colour, kick=-0.17 * s * swing)
            for s in sides
        ),
        prism(_oval(0.16, 0.16, x=0.05), 0.97, 1.13, _SKIN),
        prism(_oval(0.2, 0.2, x=0.01), 1.13, 1.2, colour, taper=0.7),
    ]


def given_look(*, on_map: bool) -> Look:
    return Look(triangle, AGENT_COLOUR) if on_map else Look(robot, ROBOT_BLUE, shadow=True)

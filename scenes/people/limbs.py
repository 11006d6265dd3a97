"""Round parts between joints, in a kit whose x is a person's right and whose y is their front."""

from __future__ import annotations

import math

from ...core.camera import Point3
from ..render import shapes
from ..render.kit import Kit
from ..render.paints import Paint
from ..render.shapes import Profile


def step(start: Point3, length: float, forward: float, right: float = 0) -> Point3:
    """From straight down, swung to the right and forward by those degrees."""
    ahead, aside = math.radians(forward), math.radians(right)
    flat = length * math.cos(ahead)
    x, y, z = start
    return x + flat * math.sin(aside), y + length * math.sin(ahead), z - flat * math.cos(aside)


def shifted(point: Point3, x: float = 0, y: float = 0, z: float = 0) -> Point3:
    return point[0] + x, point[1] + y, point[2] + z


def limb(
    kit: Kit,
    start: Point3,
    end: Point3,
    radii: tuple[float, float],
    profile: Profile,
    paint: Paint,
    sides: int = 8,
) -> None:
    """The first radius lies as nearly from left to right as it can."""
    x, y, z = ((b - a) / 2 for a, b in zip(start, end, strict=True))
    half, level = math.hypot(x, y, z), math.hypot(y, z)
    v, w = (y / level, z / level) if level > 1e-9 else (0.0, 1.0)
    wide, deep = radii
    across = wide * level / half, -wide * v * x / half, -wide * w * x / half
    axes = across, (0, deep * w, -deep * v), (x, y, z)
    kit.place(shapes.turned(profile, sides), shifted(start, x, y, z), axes, paint)


def egg(
    kit: Kit, middle: Point3, radii: Point3, paint: Paint, lean: float = 0, sides: int = 8
) -> None:
    cos, sin = math.cos(math.radians(lean)), math.sin(math.radians(lean))
    a, b, c = radii
    axes = (a, 0, 0), (0, b * cos, -b * sin), (0, c * sin, c * cos)
    kit.place(shapes.globe(sides), middle, axes, paint)

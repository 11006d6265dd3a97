"""What a toppling block or a bouncing ball touches first, by MuJoCo. All else stands fast."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, Final

from ..core.camera import Point2, Point3
from .relations.boxes import Solid, heading

FLOOR: Final = -1
_STEPS_A_LOOK: Final = 4
"""Between two looks at the contacts. The briefest contact lasts three times as long."""
_PAST_BALANCE: Final = math.radians(6)
_FLAT: Final = math.cos(math.radians(87))
_LONGEST_FALL: Final = 3.0
"""Seconds."""
_SPEED: Final = 3.0
_LONGEST_RUN: Final = 7.0
"""Of a ball: metres a second, and metres."""
_STIFFNESS: Final = 15_000.0
"""Of a wall, for each kilogram. A ball then dents by some 2 cm."""


class _World:
    def __init__(self, solids: Sequence[Solid], mover: str, step: float, surface: str = "") -> None:
        import mujoco

        blocks = "".join(_block(solid, surface) for solid in solids)
        self._mujoco, self._count = mujoco, len(solids)
        self._model = mujoco.MjModel.from_xml_string(
            f'<mujoco><option timestep="{step}"/><worldbody>{blocks}'
            '<geom type="plane" size="0 0 1" condim="1" friction="0 0 0"/>'
            f"<body><freejoint/><geom {mover}/></body></worldbody></mujoco>"
        )
        self.state: Any = mujoco.MjData(self._model)

    def run(
        self, pose: Sequence[float], velocity: Sequence[float], seconds: float
    ) -> Iterator[set[int]]:
        """At each look, the solids that the mover touches."""
        self._mujoco.mj_resetData(self._model, self.state)
        self.state.qpos[:], self.state.qvel[:] = pose, velocity
        while self.state.time < seconds:
            self._mujoco.mj_step(self._model, self.state, nstep=_STEPS_A_LOOK)
            yield {min(pair) for pair in self.state.contact.geom.tolist()} - {self._count}


class Toppling:
    def __init__(self, solids: Sequence[Solid], size: Point3, *, friction: float) -> None:
        self._size = size
        half = f"{size[1] / 2} {size[0] / 2} {size[2] / 2}"
        self._world = _World(solids, f'type="box" size="{half}" friction="{friction}"', 0.004)

    def first_touch(self, place: Point2, towards: float) -> int | None:
        """It faces that way and falls on its face. A solid's index, or `FLOOR`.

        None if it meets two at once, or does not fall.
        """
        _, depth, height = self._size
        tilt = math.atan2(depth, height) + _PAST_BALANCE
        # Its middle, once it is tipped over its front lower edge.
        radius = math.hypot(depth, height) / 2
        x, y = (heading(towards) * (depth / 2 + radius * math.sin(_PAST_BALANCE)) + place).tolist()
        cos, sin = heading(towards / 2).tolist()
        level, lean = math.cos(tilt / 2), math.sin(tilt / 2)
        turn = cos * level, -sin * lean, cos * lean, sin * level
        pose = x, y, radius * math.cos(_PAST_BALANCE), *turn
        for touched in self._world.run(pose, [0] * 6, _LONGEST_FALL):
            if touched:
                return touched.pop() if len(touched) == 1 else None
            if self._world.state.xmat[1, 8] < _FLAT:
                return FLOOR
        return None


class Gliding:
    """A ball without friction, which bounces off the walls."""

    def __init__(
        self, things: Sequence[Solid], walls: Sequence[Solid], *, radius: float, restitution: float
    ) -> None:
        self._radius, self._things = radius, len(things)
        loss = -math.log(restitution)
        damping = 2 * math.sqrt(_STIFFNESS) * loss / math.hypot(math.pi, loss)
        springy = f'priority="1" condim="1" solref="{-_STIFFNESS} {-damping}"'
        ball = f'type="sphere" size="{radius}" condim="1"'
        self._world = _World([*things, *walls], ball, 0.002, springy)

    def first_touch(self, place: Point2, towards: float) -> tuple[int, int] | None:
        """A thing's index, and the bounces before it. None if it meets none, or two at once."""
        velocity = *(heading(towards) * _SPEED).tolist(), 0, 0, 0, 0
        pose = *place, self._radius, 1, 0, 0, 0
        bounces, walls = 0, set[int]()
        for touched in self._world.run(pose, velocity, _LONGEST_RUN / _SPEED):
            if things := [index for index in touched if index < self._things]:
                return (things[0], bounces) if len(things) == 1 else None
            bounces, walls = bounces + len(touched - walls), touched
        return None


def _block(solid: Solid, surface: str) -> str:
    (x, y, z), (width, depth, height) = solid.base, solid.size
    return (
        f'<geom type="box" pos="{x} {y} {z + height / 2}" euler="0 0 {solid.front}" '
        f'size="{depth / 2} {width / 2} {height / 2}" {surface}/>'
    )

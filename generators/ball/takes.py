"""A scripted clip of a ball, and how it is drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

from ...core.ball import BallPuzzle, Colour
from ...core.media.frame import Pixels
from ...scenes.ball_picture import Floats, Skin, draw_ball, draw_solids, shaded
from ...scenes.ball_world import Motion, Physics, Push, simulate
from ..dice import Dice
from ..misfit import MisfitError

Numbers = NDArray[np.float64]
Look = Literal["shaded", "flat", "striped", "quartered", "blurred", "squashy", "shadowed"]
LOOKS: Final[tuple[Look, ...]] = (
    "shaded",
    "flat",
    "striped",
    "quartered",
    "blurred",
    "squashy",
    "shadowed",
)
_SHUTTER: Final = np.linspace(-0.3, 0.3, 7)
"""Frames before and after its moment over which a blurred frame is exposed."""
_SQUASH: Final = 0.78


@dataclass(frozen=True)
class Twin:
    centres: Numbers
    """NaN until it appears."""
    opacity: float = 1.0
    size: float = 1.0
    colour: Colour | None = None


@dataclass(frozen=True)
class Take:
    """Each array has a row for each frame."""

    centres: Numbers
    angles: Numbers
    touches: NDArray[np.bool_]
    sizes: Numbers | None = None
    opacities: Numbers | None = None
    twin: Twin | None = None
    scenes: Callable[[int], BallPuzzle | None] | None = None
    """The solids that a frame shows in place of the puzzle's."""
    behind: bool = False
    """The solids hide the ball."""
    window: tuple[int, int] | None = None
    """The frames in which its fault may first show."""

    def picked(self, frames: NDArray[np.int_] | list[int]) -> Take:
        return Take(self.centres[frames], self.angles[frames], self.touches[frames])


@dataclass(frozen=True)
class Studio:
    """A puzzle, some lawful physics, and the dice for an attempt's own choices."""

    puzzle: BallPuzzle
    physics: Physics
    dice: Dice

    @property
    def radius(self) -> float:
        return self.puzzle.ball.radius

    def film(
        self,
        push: Push | None = None,
        *,
        puzzle: BallPuzzle | None = None,
        after: float = 40,
        **changes: float,
    ) -> Take:
        """Until `after` frames, at a gravity of 1, past the lawful end of the first long flight."""
        frames = self.flight.stop + round(after / math.sqrt(self.physics.gravity))
        motion = simulate(puzzle or self.puzzle, replace(self.physics, **changes), frames, push)
        return Take(motion.centres, motion.angles, motion.touches)

    @cached_property
    def flight(self) -> range:
        """The frames of the first long flight. The ball lands just before the next."""
        frames = round(100 / math.sqrt(self.physics.gravity))
        return next(long_flights(simulate(self.puzzle, self.physics, frames), self.radius))

    def need(self, condition: object) -> None:
        if not condition:
            raise MisfitError


def long_flights(motion: Motion | Take, radius: float) -> Iterator[range]:
    """Raises MisfitError when there are no more."""
    edges = np.flatnonzero(np.diff(~motion.touches, prepend=False, append=False)).tolist()
    for first, end in zip(edges[::2], edges[1::2], strict=True):
        if end < len(motion.touches) and np.ptp(motion.centres[first:end, 1]) > 3 * radius:
            yield range(first, end)
    raise MisfitError


def frames_of(take: Take, puzzle: BallPuzzle, look: Look, scale: float) -> Iterator[Pixels]:
    bare = draw_solids(puzzle, scale)
    solid = (bare != puzzle.background).any(axis=2, keepdims=True) if take.behind else False
    pages: dict[BallPuzzle | None, Pixels] = {None: bare}
    for number in range(len(take.centres)):
        scene = take.scenes(number) if take.scenes else None
        if scene is not None and scene not in pages:
            pages[scene] = draw_solids(scene, scale)
        frame = pages[scene].copy()
        if (twin := take.twin) and np.isfinite(twin.centres[number]).all():
            x, y = twin.centres[number] * scale
            radius, skin = puzzle.ball.radius * scale, shaded(twin.colour or puzzle.ball.colour)
            draw_ball(frame, (x, y), radius * twin.size, skin, opacity=twin.opacity)
        _draw(frame, take, number, puzzle, look, scale)
        if take.behind:
            np.copyto(frame, bare, where=solid)
        yield frame


def _draw(
    frame: Pixels, take: Take, number: int, puzzle: BallPuzzle, look: Look, scale: float
) -> None:
    x, y = take.centres[number] * scale
    radius = puzzle.ball.radius * scale * (1 if take.sizes is None else take.sizes[number])
    opacity = 1 if take.opacities is None else take.opacities[number]
    skin = _skin(look, puzzle.ball.colour, take.angles[number])
    if look == "shadowed":
        place = (x + 0.3 * radius, y + 0.35 * radius)
        draw_ball(frame, place, radius, _skin("flat", (0, 0, 0), 0), opacity=0.25 * opacity)
    if look == "blurred" and number:
        _draw_blurred(frame, take.centres * scale, number, radius, skin, opacity)
        return
    squash = _SQUASH if look == "squashy" and _is_hard_landing(take, number) else 1.0
    draw_ball(frame, (x, y + radius * (1 - squash)), radius, skin, opacity=opacity, squash=squash)


def _draw_blurred(
    frame: Pixels, centres: Numbers, number: int, radius: float, skin: Skin, opacity: float
) -> None:
    times = np.arange(len(centres))
    places = np.column_stack([np.interp(number + _SHUTTER, times, axis) for axis in centres.T])
    left, top = np.maximum(places.min(axis=0) - radius - 2, 0).astype(int)
    right, bottom = np.maximum(places.max(axis=0) + radius + 2, 0).astype(int)
    part = frame[top:bottom, left:right]
    exposures = [part.copy() for _ in places]
    for exposure, (x, y) in zip(exposures, places, strict=True):
        draw_ball(exposure, (x - left, y - top), radius, skin, opacity=opacity)
    part[:] = np.rint(np.mean(exposures, axis=0))


def _is_hard_landing(take: Take, number: int) -> bool:
    if not (0 < number < len(take.centres) - 1 and take.touches[number : number + 2].any()):
        return False
    before, here, after = take.centres[number - 1 : number + 2, 1]
    return bool(here >= max(before, after) and here - min(before, after) > 8)


def _skin(look: Look, colour: Colour, angle: float) -> Skin:
    if look not in ("flat", "striped", "quartered"):
        return shaded(colour)

    def skin(across: Floats, down: Floats) -> Floats:
        u = across * math.cos(angle) + down * math.sin(angle)
        v = down * math.cos(angle) - across * math.sin(angle)
        marked = np.abs(v) < 0.16 if look == "striped" else (u * v > 0) & (look == "quartered")
        other = (250, 250, 250) if look == "striped" else (250, 200, 30)
        return np.where(marked[..., None], other, colour).astype(np.float32)

    return skin

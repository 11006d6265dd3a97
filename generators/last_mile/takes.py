"""The makings of a scripted attempt. Many attempts share one item's rendered camera paths."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Final

import cv2
import numpy as np

from ...core.camera import Camera
from ...core.house import House
from ...core.item import Item
from ...core.media import Pixels
from ...core.navigation import Goal, LastMilePuzzle
from ...core.optics import Optics
from ...core.projection import Floats, project
from ...scenes.scene import Rendering, Scene
from ...scenes.sources import open_scene
from ..dice import Dice
from ..misfit import MisfitError
from .follow import Moment, Style
from .robot import Look, Pose
from .studio import Backdrop, Studio

SIZE: Final = (512, 288)
NARROWING: Final = 8
WALKING: Final = 30
"""Frames."""
ACTION: Final = (0.12, 0.08, 0.88, 0.96)
"""Shares of the frame within which a script keeps what matters, and which no distortion hides."""
_KEPT_VIEWS: Final = 200
"""About a megabyte each."""


@dataclass(frozen=True)
class Take:
    backdrop: Callable[[], Backdrop]
    goals: tuple[Goal, ...]
    robots: tuple[Pose, ...]
    retouch: Callable[[Pixels], Pixels] | None = None

    def draw(self, look: Look) -> Pixels:
        rgb = self.backdrop().dressed(self.goals, self.robots, look)
        return self.retouch(rgb) if self.retouch else rgb


@dataclass(frozen=True)
class Script:
    takes: Sequence[Take]
    window: tuple[int, int] | None = None
    """The frames in which the fault may first be named."""


class Location:
    """One item, ready to be filmed."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.studio = Studio(LastMilePuzzle.model_validate(item.puzzle), SIZE)
        self.trip, self.terrain = self.studio.trip, self.studio.terrain
        self.route = np.array(self.trip.route)
        self.moments = self.studio.walk(Style(), WALKING)

    @cached_property
    def hand_held(self) -> list[Moment]:
        dice = Dice("last mile camera", self.item.id)
        span = dice.choice([dice.uniform(76, 86), dice.uniform(98, 108)])
        style = Style(span, behind=dice.uniform(1.6, 2.0), sway=0.04, ease=dice.uniform(0, 0.8))
        return self.studio.walk(style, WALKING)

    @property
    def house(self) -> House:
        if not isinstance(self.studio.puzzle.scene, House):
            raise MisfitError
        return self.studio.puzzle.scene

    def still(self, optics: Optics | None = None) -> Take:
        backdrop = partial(_from_plate, self.studio, optics or self.studio.opening)
        return Take(backdrop, (self.trip.goal,), (self.studio.start,))

    def take(self, moment: Moment, scene: Scene | None = None) -> Take:
        backdrop = partial(_rendered, (scene or self.studio.scene).render, moment.camera)
        return Take(backdrop, (self.trip.goal,), (moment.robot,))

    def film(self, moments: Sequence[Moment] | None = None) -> list[Take]:
        """The panorama narrows, and the walk begins at frame `NARROWING`."""
        moments = moments or self.moments
        shares = np.arange(NARROWING) / NARROWING
        opening = [self.still(self.studio.narrowing(moments[0].camera, s)) for s in shares.tolist()]
        return [*opening, *map(self.take, moments)]

    def refilm(self, house: House, first: int, last: int) -> Script:
        """Those moments of the walk are in another house."""
        takes, scene = self.film(), _opened(house)
        for index in range(first, last + 1):
            takes[NARROWING + index] = self.take(self.moments[index], scene)
        return Script(takes, (NARROWING + first, NARROWING + last))

    def with_robot(self, poses: Sequence[Pose]) -> list[Take]:
        """The usual camera, whatever the robot does."""
        return self.film([replace(m, robot=p) for m, p in zip(self.moments, poses, strict=True)])

    def in_view(self, index: int, points: Floats) -> np.typing.NDArray[np.bool_]:
        """Whether each point is in the action at that moment of the walk, and hidden by nothing."""
        camera = self.moments[index].camera
        pixels, _ = project(camera, points)
        shares = pixels / SIZE
        framed = ((shares > ACTION[:2]) & (shares < ACTION[2:])).all(axis=1)
        columns, rows = np.rint(pixels).clip(0, np.subtract(SIZE, 1)).astype(int).T
        ranges = self.take(self.moments[index]).backdrop().ranges[rows, columns]
        return np.asarray(
            framed & (ranges > np.linalg.norm(points - camera.position, axis=1) - 0.1)
        )


@lru_cache(maxsize=_KEPT_VIEWS)
def _rendered(render: Callable[..., Rendering], camera: Camera) -> Backdrop:
    view = Backdrop.of(camera, render(camera, smooth=False))
    # Far cheaper than smooth edges, and as soft as a model's picture.
    return replace(view, colour=np.asarray(cv2.GaussianBlur(view.colour, (3, 3), 0.6)))


@lru_cache(maxsize=_KEPT_VIEWS // 4)
def _from_plate(studio: Studio, optics: Optics) -> Backdrop:
    return studio.from_plate(optics)


_opened = lru_cache(maxsize=3)(open_scene)

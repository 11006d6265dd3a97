"""An item's picture, and its reference solutions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import cv2
import numpy as np
from scipy.spatial import KDTree

from ...core.errors import UsageError
from ...core.item import Item
from ...core.media import Pixels
from ...core.navigation import TRAIL_COLOUR, LastMilePuzzle
from ...core.projection import Floats
from .. import ways
from .follow import Style
from .studio import Backdrop, Studio

_NARROWING: Final = 20
_FADE: Final = 4
"""Frames in which the panorama narrows, and in which its pixels then give way to a sharp view."""
_FRAMES_PER_METRE: Final = 13
_DRAFT: Final = 2
"""The follow shot is rendered this many times smaller, at a quarter of the cost."""
_LINE_WIDTH: Final = 0.12
_STEP_HEIGHT: Final = 0.25
_LEAST_PIXELS: Final = 3


def draw_puzzle(item: Item) -> Pixels:
    studio = _studio(item)
    return studio.from_plate(studio.opening).dressed((studio.trip.goal,), (studio.start,))


def solution_frames(item: Item) -> Iterator[Pixels]:
    full = _studio(item)
    studio = Studio(full.puzzle, (full.size[0] // _DRAFT, full.size[1] // _DRAFT))
    goals, frames = (full.trip.goal,), _FRAMES_PER_METRE * ways.length(np.array(full.trip.route))
    moments = studio.walk(Style(), round(frames))
    first = moments[0].camera
    for step in range(_NARROWING):
        optics = full.narrowing(first.model_copy(update={"size": full.size}), step / _NARROWING)
        yield full.from_plate(optics).dressed(goals, (full.start,))
    for index, moment in enumerate(moments):
        view = Backdrop.of(moment.camera, studio.scene.render(moment.camera))
        fade = range(_FADE if index == 0 else 0)
        views = [studio.from_plate(view.optics).mixed(view, step / _FADE) for step in fade]
        for one in (*views, view):
            small = one.dressed(goals, (moment.robot,))
            yield np.asarray(cv2.resize(small, full.size, interpolation=cv2.INTER_CUBIC))


def solution_picture(item: Item) -> Pixels:
    studio = _studio(item)
    return with_line(studio, [np.array(studio.trip.route)])


def solution_text(item: Item) -> str:
    raise UsageError(f"{item.task} is solved in a clip or a picture, not in words")


def with_line(studio: Studio, lines: list[Floats]) -> Pixels:
    """The picture with routes painted on its floor, over the mark and under the robot."""
    view = studio.from_plate(studio.opening)
    marked = view.dressed((studio.trip.goal,), ())
    if lines:
        _paint(marked, view, lines)
    return Backdrop(view.optics, marked, view.ranges).dressed((), (studio.start,))


def _paint(marked: Pixels, view: Backdrop, lines: list[Floats]) -> None:
    way, points = np.vstack([ways.resample(line, 0.02) for line in lines]), view.points()
    near = ((points > way.min(axis=0) - 0.3) & (points < way.max(axis=0) + 0.3)).all(axis=-1)
    gaps, nearest = KDTree(way[:, :2]).query(points[near][:, :2])
    level = np.abs(points[near][:, 2] - way[nearest, 2]) < _STEP_HEIGHT
    near[near] = level & (gaps < _LINE_WIDTH / 2)
    marked[near] = TRAIL_COLOUR
    # Far off, the floor is seen so flat that the paint alone would be thinner than a pixel.
    for line in lines:
        xs, ys, _ = view.optics.pixels(ways.resample(line, 0.05))
        corners = np.rint(np.column_stack([xs, ys])).astype(np.int32)
        cv2.polylines(marked, [corners], False, TRAIL_COLOUR, _LEAST_PIXELS)


def _studio(item: Item) -> Studio:
    return Studio(LastMilePuzzle.model_validate(item.puzzle))

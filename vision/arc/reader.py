"""Reads a clip or a still against its sheet: every frame, but only where something moved."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ...core.media import Frame
from ..raster import Array
from .answer import read_answer
from .borders import PAGE, Fit
from .camera import Camera
from .colours import to_rgb
from .givens import Givens
from .probes import Probes, differ
from .settings import SETTINGS
from .sheet import Area, Sheet
from .steps import Steps
from .symbols import Reading
from .view import View

_ROOMY = 12
"""Frame pixels of pitch from which a cell may have a digit at its centre, so gets two probes."""
_COLOUR_FRAMES = 12
"""Once the puzzle is damaged, its cells are read only this often, to follow the colours."""


def read_output(frames: Iterable[Frame], sheet: Sheet, camera: Camera) -> Reading:
    givens, steps = Givens(sheet), Steps(sheet)
    poses: list[Array] = []
    watch: tuple[Probes, Array] | None = None
    fit: Fit | None = None
    before: View | None = None
    previous: Frame | None = None
    count = read_at = 0
    for count, frame in enumerate(frames, start=1):
        before = View(previous, poses[-1]) if previous else None
        previous = frame
        if watch is None or differ(watch[0].take(frame), watch[1], SETTINGS.stir):
            fit = camera.follow(frame, givens.colours)
            if not givens.is_damaged or count - read_at >= _COLOUR_FRAMES:
                givens.read(fit, count - 1, before)
                read_at = count
            if watch is not None and fit.view.pose is poses[-1]:
                probes = watch[0]
            else:
                poses.append(fit.view.pose)
                probes = Probes(fit.view, _watched(fit.view, sheet, givens, camera))
                steps.aim(fit.view)
            watch = probes, probes.take(frame)
        steps.note(frame)
    assert fit is not None
    if read_at < count:
        fit = camera.follow(frame, givens.colours)
        givens.read(fit, count - 1, before)
    view = fit.view
    answer, area = read_answer(view, sheet, givens.colours, givens.drift)
    stepwise = None
    if count > 1:
        cells = answer.cells
        stepwise = steps.stepwise(area, cells.shape) if area and cells is not None else False
    corners = np.array([View(frame, pose).placed(sheet.content.corners) for pose in poses])
    scales = np.array([View(frame, pose).scale.prod() ** 0.5 for pose in poses])
    furthest = np.linalg.norm(corners - corners[0], axis=2).max()
    return Reading(
        frames=count,
        damage=givens.damage(view),
        answer=answer,
        stepwise=stepwise,
        camera_motion=float(furthest / scales[0] / sheet.pitch),
        camera_zoom=float(scales.max() / scales.min()),
        panels={p.name: list(Area.around(view.placed(p.area.corners))) for p in sheet.panels},
        colours={
            symbol: np.clip(rgb, 0, 255).round().astype(int).tolist()
            for symbol, rgb in enumerate(to_rgb(givens.colours[:PAGE]))
            if not np.isnan(rgb[0])
        },
    )


def _watched(view: View, sheet: Sheet, givens: Givens, camera: Camera) -> Array:
    """A point in every given cell, beside their borders, and around the panels."""
    points = [givens.centres, camera.borders.sentries(view.scale), givens.growth.points]
    if sheet.picture is not None and sheet.pitch * view.scale.min() >= _ROOMY:
        points.append(givens.centres - 0.7 * view.inner(givens.pitches))
    return np.concatenate(points)

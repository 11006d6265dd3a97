"""Follows the camera from frame to frame, against the scene and never against the last frame."""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np

from ...core.optics import Optics
from ..raster import Array, Mask, without
from . import framings
from .alignment import Template
from .canvas import Canvas
from .comparison import Comparison
from .settings import OdometrySettings
from .symbols import World
from .views import Keyframe

_KEY_REACH: Final = 0.5
_KEY_ZOOM: Final = 0.3
_KEY_COVERAGE: Final = 0.82
"""A keyframe serves within so many metres, this logarithm of zoom, and this share of the frame."""
_SURE: Final = 0.86
"""A match that no other start would better."""
_REFRAMING: Final = np.array([1e-3] * 6 + [2, 20, 10, 10, 1e-3])
"""The freedom of a first frame: any framing of the panorama, from its very place."""
_NARROWED: Final = 0.5
_NEARLY_FLAT: Final = 0.96
_PINHOLE: Final = np.array([1] * 10 + [1e-3])
"""A lens that has become a pinhole is first taken to stay one, which steadies the rest."""
_SPANS: Final = (65, 90, 115)
_AT_REST: Final = 0.015
_STARTS: Final = 3
_SEARCH_EVERY: Final = 6
"""Frames between wide searches, once the camera has been lost for as many."""


class Tracker:
    def __init__(self, world: World, settings: OdometrySettings) -> None:
        self._world, self._settings = world, settings
        self._key: Keyframe | None = None
        self._template: Template | None = None
        self._camera: Array = np.array(Optics.of(world.camera))
        self._change: Array = np.zeros_like(self._camera)
        self._lost = 0
        self.agent: Mask | None = None

    def locate(self, canvas: Canvas) -> Comparison | None:
        """The best view found, which may be a poor one. None if it was not looked for."""
        search = self._lost < _SEARCH_EVERY or self._lost % _SEARCH_EVERY == 0
        self._lost += 1
        if self._template is None:
            # Ever more rarely: such a clip cannot pass, and is read only for what else it shows.
            return self._open(canvas) if self._lost.bit_count() == 1 else None
        cameras, freedom = framings.going_on(self._camera, self._change), np.ones_like(_PINHOLE)
        if self._camera[-1] > _NEARLY_FLAT:
            cameras[:, -1], freedom = 1, _PINHOLE
        found = self._fit(self._template, cameras, 1, canvas, freedom)
        if found.match < _SURE and search:
            found = self._polished(found)
        if found.match < _SURE and search and self._camera[-1] <= _NEARLY_FLAT:
            wide = self._fit(self._template, framings.narrowed(self._camera), 2, canvas)
            found = _best(found, self._polished(wide))
        if found.match < self._settings.close_match and search:
            wide = self._fit(self._template, framings.jolted(self._camera), _STARTS, canvas)
            found = _best(found, self._polished(wide))
        if found.match < _SURE and search and self._camera[-1] > _NEARLY_FLAT:
            found = _best(found, self._polished(self._descended(self._template, canvas), _PINHOLE))
        if (
            found.match < self._settings.good_match
            and self._camera[-1] < _NARROWED
            and self._lost == 1
        ):
            found = _best(found, self._over_shoulder(canvas))
        is_near = self._settings.foreign_match < found.match < self._settings.close_match
        if is_near and search and found.view.optics.flatness > _NARROWED:
            found = _best(found, self.afresh(found))
        return found

    def afresh(self, found: Comparison) -> Comparison:
        """The same camera, with a keyframe of its own, so that no warping can be to blame."""
        optics, canvas = found.view.optics, found.canvas
        healed = optics.flatness > _NARROWED
        self._key = Keyframe.around(self._world, optics, canvas.inside, healed=healed)
        found = self._compared(optics, canvas)
        return self._polished(found, _PINHOLE if found.match >= _SURE and _is_flat(found) else 1.0)

    def accept(self, found: Comparison, foreign: Mask) -> None:
        """The next frame is looked for from here. `foreign` is what the scene does not explain."""
        camera = np.array(found.view.optics)
        goes_on = self._template is not None and self._lost == 1
        # A frame that all but repeats the last says nothing of the pace.
        if np.abs(camera - self._camera)[:7].max() > _AT_REST or not goes_on:
            self._change = (camera - self._camera) * goes_on
        self._camera, self._lost = camera, 0
        self._template = _template_of(found, foreign)

    def _open(self, canvas: Canvas) -> Comparison:
        cameras = framings.of_picture(self._world, canvas)
        whole = Optics.of(self._world.camera)
        scale = canvas.inside.size[0] / self._world.camera.size[0]
        size = canvas.inside.size[0], max(canvas.inside.size[0] // 2, 16)
        self._key = Keyframe.of_plate(self._world, whole.focal * scale)
        view = self._key.view(whole.framed(scale, scale), size)
        template = Template(view, view.colour, view.valid)
        found = self._fit(template, cameras, 2 * _STARTS, canvas, _REFRAMING)
        found = self._polished(found, _REFRAMING)
        if found.match < self._settings.good_match:
            found = _best(found, self._over_shoulder(canvas))
        return found

    def _over_shoulder(self, canvas: Canvas) -> Comparison:
        """A clip may begin with the follow shot, or go to it at once."""
        fits = []
        for span in _SPANS:
            optics = framings.over_shoulder(self._world, canvas, span)
            view = Keyframe.of_plate(self._world, optics.focal).view(optics, canvas.size)
            template = Template(view, view.colour, view.valid)
            cameras = framings.jolted(np.array(optics))
            fitted = template.align(cameras[template.costs(cameras, canvas).argmin()], canvas)
            fits.append((float(template.costs(np.array([fitted]), canvas, fine=True)[0]), fitted))
        view = Keyframe.of_plate(self._world, min(fits)[1].focal).view(min(fits)[1], canvas.size)
        found = Comparison(canvas, view, None, self._settings)
        return self.afresh(found) if found.match > self._settings.foreign_match else found

    def _descended(self, template: Template, canvas: Canvas) -> Comparison:
        """At the finest level alone, as the coarse ones cannot tell a flight's treads apart."""
        cameras = framings.downstairs(self._camera)
        cameras[:, -1] = 1
        return self._fit(template, cameras, _STARTS, canvas, _PINHOLE, fine=True)

    def _fit(
        self,
        template: Template,
        cameras: Array,
        starts: int,
        canvas: Canvas,
        freedom: Array | float = 1.0,
        *,
        fine: bool = False,
    ) -> Comparison:
        costs = template.costs(cameras, canvas, fine=fine)
        likely = cameras[np.argsort(costs, kind="stable")[:starts]]
        fits = [template.align(camera, canvas, freedom=freedom, fine=fine) for camera in likely]
        best = template.costs(np.array(fits), canvas, fine=True).argmin() if starts > 1 else 0
        return self._compared(fits[best], canvas)

    def _polished(self, found: Comparison, freedom: Array | float = 1.0) -> Comparison:
        """Fits again, to the view at the camera found, which is more like the frame."""
        if found.match < self._settings.foreign_match / 2:
            return found
        start = np.array([found.view.optics])
        return _best(
            found, self._fit(_template_of(found, self.agent), start, 1, found.canvas, freedom)
        )

    def _compared(self, optics: Optics, canvas: Canvas) -> Comparison:
        key, found = self._key, None
        if key is not None:
            found = Comparison(canvas, key.view(optics, canvas.size), self.agent, self._settings)
            is_near = math.dist(optics[:3], key.optics[:3]) < _KEY_REACH
            is_sharp = optics.zoom + optics.stretch / 2 - key.optics.zoom < _KEY_ZOOM
            serves = is_near and is_sharp and found.coverage > _KEY_COVERAGE
            # A rendering is dear, and a fit that has nothing in common with the frame earns none.
            if serves or (found.match < self._settings.foreign_match / 2 and self._lost > 1):
                return found
        self._key = Keyframe.around(self._world, optics, canvas.inside)
        return Comparison(canvas, self._key.view(optics, canvas.size), self.agent, self._settings)


def _is_flat(found: Comparison) -> bool:
    return found.view.optics.flatness > _NEARLY_FLAT


def _best(*found: Comparison) -> Comparison:
    return max(found, key=lambda one: one.match)


def _template_of(found: Comparison, foreign: Mask | None) -> Template:
    usable = found.checked if foreign is None else without(found.checked, foreign)
    # What blurs in from the rest at coarse levels should be what blurs in from it in the frame.
    picture = cv2.copyTo(found.expected, usable, found.canvas.barless.copy())
    return Template(found.view, picture, usable)

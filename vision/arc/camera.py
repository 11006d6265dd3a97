"""Follows the sheet through a clip, whatever the framing and the camera do."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from ...core.media import Frame
from ..colour import compose
from ..pose_search import plain_framings, searched_framings
from ..raster import Array
from ..registration import EdgeModel, coarse_to_fine
from .borders import Borders, Fit
from .sheet import Sheet
from .view import View

LOCKED = 0.9
"""An agreement that needs no second opinion."""
USABLE = 0.4
"""Below this a fit says nothing, and the last pose stands."""
_SLIP = 0.08
"""A drop in agreement from one frame to the next that suggests the camera jumped."""
_LOST = 0.6
"""An agreement below this calls for a search of the whole frame."""
_ROUGHLY = 0.3
"""A match of edges below this is not worth a look at the borders."""
_BETTER = 0.03
"""Merit by which a searched pose must beat the one in hand."""
_IN_VIEW = 0.5
"""Of the borders. A locked agreement on this many ends a search."""
_CANVAS = 400
"""Pixels along the longer side of the small pictures on which a lost sheet is looked for."""
_BLURS = (7.0, 3.0, 1.2)
_HALF = np.array([[1, 0, 0.5], [0, 1, 0.5]])
_UNHALF = np.array([[1, 0, -0.5], [0, 1, -0.5]])
"""The general registration puts pixel centres on whole numbers."""


class Camera:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.borders = Borders(sheet.panels, np.vstack([sheet.palette, sheet.page]))
        if sheet.picture is not None:
            self.borders.calibrate(View(Frame.from_rgb(sheet.picture)))
        self._last: Fit | None = None
        self._before: Array | None = None
        self._failures = self._wait = 0

    def follow(self, frame: Frame, colours: Array | None = None) -> Fit:
        """`colours` is the palette and the page as last seen."""
        last = self._last
        if last is None:
            self._last = self._located(frame)
            return self._last
        pose = last.view.pose
        guesses = [pose] if self._before is None else [2 * pose - self._before, pose]
        enough = max(last.agreement - _SLIP, USABLE)
        fit = self._best(frame, guesses, colours, enough)
        if fit.agreement < max(enough, LOCKED - 2 * _SLIP):
            fit = self._recovered(fit, guesses[0], colours, slipped=fit.agreement < enough)
        if fit.agreement < USABLE:
            fit = Fit(View(frame, pose), fit.agreement, fit.in_view)
        self._before = None if fit.view.pose is pose else pose
        self._last = fit
        return fit

    def _located(self, frame: Frame) -> Fit:
        plain = [
            compose(_HALF, compose(pose, _UNHALF))
            for pose in plain_framings(np.eye(2, 3), self._sheet.size, frame.size)
        ]
        fit = self._best(frame, plain, None, LOCKED)
        if fit.agreement < LOCKED:
            fit = self._searched(fit, plain, None, everywhere=True)
        return fit if fit.agreement >= USABLE else Fit(View(frame, plain[0]), fit.agreement, 1.0)

    def _recovered(self, fit: Fit, guess: Array, colours: Array | None, *, slipped: bool) -> Fit:
        # A sheet that stays hard to find was repainted, so looking for it gets rarer and rarer.
        sudden = slipped and self._last is not None and self._last.agreement >= USABLE
        if self._wait and not sudden:
            self._wait -= 1
            return fit
        found = self._searched(fit, [guess], colours, everywhere=fit.agreement < _LOST)
        self._failures = 0 if found is not fit else self._failures + 1
        self._wait = 2 ** min(self._failures, 6) // 2
        return found

    def _best(
        self, frame: Frame, poses: Iterable[Array], colours: Array | None, enough: float
    ) -> Fit:
        fits = []
        for pose in poses:
            fits.append(self.borders.fit(View(frame, pose), colours))
            if fits[-1].agreement >= enough:
                break
        return max(fits, key=lambda fit: fit.agreement)

    def _searched(
        self, best: Fit, likely: list[Array], colours: Array | None, *, everywhere: bool
    ) -> Fit:
        frame = best.view.frame
        luma = frame.planes[0] if len(frame.planes) > 1 else _grey(frame.rgb())
        image, from_frame = _reduced(luma, 1.25 * _CANVAS)
        reference, to_canvas = self._reference
        to_frame, to_sheet = map(cv2.invertAffineTransform, (from_frame, to_canvas))

        def guesses() -> Iterable[Array]:
            yield from (compose(from_frame, compose(pose, to_sheet)) for pose in likely)
            if everywhere:
                yield from searched_framings(reference, image, likely)

        for pose in guesses():
            coarse = coarse_to_fine(self._models, image, np.eye(2, 3), pose)
            if coarse.match < _ROUGHLY:
                continue
            fit = self.borders.fit(
                View(frame, compose(to_frame, compose(coarse.pose, to_canvas))), colours
            )
            # Of many tries, one will half agree with a sliver of any picture.
            is_chance = fit.merit < USABLE and fit.agreement < LOCKED
            if fit.merit > best.merit + _BETTER and not is_chance:
                best = fit
            if best.agreement >= LOCKED and best.in_view > _IN_VIEW:
                break
        return best

    @cached_property
    def _reference(self) -> tuple[Array, Array]:
        sheet = self._sheet
        if sheet.picture is not None:
            return _reduced(_grey(sheet.picture), _CANVAS)
        luma = np.full(sheet.size[::-1], sheet.page[0], np.uint8)
        for panel in sheet.panels:
            left, top, right, bottom = map(int, panel.area)
            cells = sheet.palette[panel.grid, 0].astype(np.uint8)
            size = right - left, bottom - top
            luma[top:bottom, left:right] = cv2.resize(cells, size, interpolation=cv2.INTER_NEAREST)
        return _reduced(luma, _CANVAS)

    @cached_property
    def _models(self) -> list[EdgeModel]:
        reference, to_canvas = self._reference
        trusted = np.full(reference.shape, 255, np.uint8)
        corners = self._sheet.answer.area.corners @ to_canvas[:, :2] + to_canvas[:, 2]
        (left, top), (right, bottom) = np.maximum(corners[[0, 3]] + [[-3], [4]], 0).astype(int)
        trusted[top:bottom, left:right] = 0
        return [EdgeModel(reference, trusted, blur) for blur in _BLURS]


def _grey(rgb: Array) -> Array:
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY))


def _reduced(luma: Array, side: float) -> tuple[Array, Array]:
    """A small copy, and the map onto it."""
    height, width = luma.shape
    shrink = min(1.0, side / max(width, height))
    size = max(16, round(width * shrink)), max(16, round(height * shrink))
    matrix = np.array([[size[0] / width, 0, -0.5], [0, size[1] / height, -0.5]])
    return cv2.resize(luma, size, interpolation=cv2.INTER_AREA), matrix

"""Finds the thing anywhere on the floor, and lays a drawing of it onto the output."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Final

import cv2
import numpy as np

from ...core.camera import Point2
from ...core.projection import at_height, focal_length, project, rays
from ..raster import Array, Rect, as_mask, grow
from .edges import Edges, sample
from .stage import Drawn, Stage
from .tones import ycc_of

_GRID: Final = 0.1
"""Metres between the places that are tried."""
_PLACES: Final = 4000
_LEAST_EVIDENCE: Final = 40
"""Pixels of its colours, net of the background's, below which nothing is there."""
_IN_OLD_PLACE: Final = np.float32(0.25)
_EXACT: Final = 0.8
"""A fit that no other drawing needs to rival."""
_DEEPER: Final = 0.1
"""Share of its distance. Its shadow or a like background may mislead the first guess so far."""
_ASKEW: Final = 15
"""Degrees by which a thing may be set down askew."""
CLEARLY: Final = 0.1
"""By how much another heading must fit better to be believed."""
_STRIDES: Final = (8, 4, 2, 1, 0.5)
"""Pixels."""
_TRIALS: Final = np.array(
    [move for move in product((0, -1, 1), repeat=4) if sum(map(abs, move)) <= 2], np.float32
)
"""Steps of the left, top, right and bottom of a drawing's box."""
_MOST_STRETCH: Final = 1.18


@dataclass(frozen=True)
class Fit:
    drawing: Drawn
    drawn_at: Point2
    turn: float
    askew: float
    """Degrees by which the drawing is turned further."""
    warp: Array
    """2x3, from the drawing to the output's canvas."""
    place: Point2
    merit: float
    """From 0 to 1."""


def locate(stage: Stage, seen: Array, evidence: Array) -> list[Fit]:
    """The best fit at its right heading, and any as good at another.

    `evidence` is the palette's, for every pixel.
    """
    # What fills the old place is not the known background, so it may well look like the thing.
    start = _likeliest_place(
        stage, np.where((stage.hole > 0) & (evidence > 0), evidence * _IN_OLD_PLACE, evidence)
    )
    turn, fitter = stage.known.turn, _Fitter(stage, seen, evidence)
    if start is None or (best := fitter.fit(start, start, turn)) is None:
        return []
    away = np.subtract(start, stage.camera.position[:2])
    for share in (_DEEPER, -_DEEPER):
        x, y = (start + share * away).tolist()
        if best.merit < _EXACT:
            best = _better(best, fitter.fit(start, (x, y), turn))
    # Seen end on, a few degrees change its outline so much that a fit slips away from its place.
    for askew in (_ASKEW / 2, -_ASKEW / 2):
        if best.merit < _EXACT:
            best = _better(best, fitter.fit(start, start, turn, askew))
    place = best.place
    halfway = (place[0] + stage.home[0]) / 2, (place[1] + stage.home[1]) / 2
    # A model may show the thing from the angle that it was given, or anything between.
    views = [(stage.home, 0), (place, 0), (halfway, 0), (place, _ASKEW), (place, -_ASKEW)]
    for drawn_at, askew in views:
        if best.merit < _EXACT:
            best = _better(best, fitter.fit(drawn_at, best.place, turn, askew))
    # The plain back of a chest fits its front well, so a turn is always in question.
    others = (
        {0.0} if best.merit >= _EXACT - CLEARLY / 2 else {0.0, turn + 90, turn + 180, turn - 90}
    )
    headings = sorted({other % 360 for other in others} - {turn % 360})
    rivals = [fitter.fit(place, best.place, other) for other in headings]
    rivals += [fitter.fit(stage.home, best.place, 0)] if turn and best.merit < _EXACT else []
    return [best, *(rival for rival in rivals if rival and rival.merit > best.merit - CLEARLY)]


def _better(one: Fit, other: Fit | None) -> Fit:
    return other if other and other.merit > one.merit else one


def _likeliest_place(stage: Stage, evidence: Array) -> Point2 | None:
    """Carries a sample of the thing's surface over the floor."""
    ys, xs = np.nonzero(stage.turned.ids > 0)
    if not len(xs):
        return None
    area, some = len(xs), np.random.default_rng(0).integers(0, len(xs), 100)
    ys, xs = ys[some], xs[some]
    origins, directions = rays(stage.camera, np.column_stack([xs, ys]))
    depths = stage.turned.depth[ys, xs]
    grid = stage.places(_GRID, _PLACES)
    shifts = np.pad(grid - stage.home, ((0, 0), (0, 1)))
    pixels, away = project(stage.camera, origins + depths[:, None] * directions + shifts[:, None])
    pixels = pixels.clip(-1, stage.canvas.size)
    shows = (away > 0.5) & (away < sample(stage.known.vacated.depth.clip(0, 99), pixels) + 0.2)
    weights = shows * (depths / np.maximum(away, 0.5)) ** 2 * area / len(xs)
    votes = sample(cv2.blur(evidence, (5, 5)), pixels) * weights
    # Less two standard errors, since close to the camera a few points stand for many pixels.
    scores = votes.sum(axis=1) - 2 * np.sqrt((votes * votes).sum(axis=1))
    if not scores.size or scores.max() < _LEAST_EVIDENCE:
        return None
    x, y = grid[scores.argmax()].tolist()
    return x, y


class _Fitter:
    def __init__(self, stage: Stage, seen: Array, evidence: Array) -> None:
        self._stage, self._seen, self._evidence = stage, seen, evidence
        self._draw = cache(stage.known.draw)
        self._soft = cv2.GaussianBlur(seen, (0, 0), 2)

    def fit(self, at: Point2, near: Point2, turn: float, askew: float = 0) -> Fit | None:
        """Of the thing as it looks from `at`, and so turned, laid on from the place `near`."""
        stage = self._stage
        depths = stage.depth_at(at), stage.depth_at(near)
        if min(depths) < 0.5:
            return None
        drawing = self._draw(at, turn + askew, "loaded")
        feet = project(stage.camera, [(*place, stage.thing.base[2]) for place in (at, near)])[0]
        scale = depths[0] / depths[1]
        warp = np.column_stack([scale * np.eye(2), feet[1] - scale * feet[0]])
        laid = lay(stage, drawing, warp)
        if laid is None or (laid.ids > 0).sum() < _LEAST_EVIDENCE:
            return None
        further, merit = self._refined(laid)
        warp = further @ np.vstack([warp, (0, 0, 1)])
        foot = warp @ (*feet[0], 1)
        x, y, _ = at_height(stage.camera, foot, stage.thing.base[2]).tolist()
        if not 0.5 < stage.depth_at((x, y)) < focal_length(stage.camera):
            return None
        return Fit(drawing, at, turn, askew, warp, (x, y), merit)

    def _refined(self, laid: Laid) -> tuple[Array, float]:
        """Climbs by the sides of its box, to cover the thing's colours and meet its edges."""
        mask, corner = as_mask(laid.ids > 0), np.array(laid.box[:2], np.float32)
        inside = cv2.findNonZero(mask).reshape(-1, 2)
        area = len(inside)
        inside = inside[np.random.default_rng(0).integers(0, area, 300)] + corner
        edges = Edges.of(laid.picture, grow(mask, 1), least=14, most=250)
        first = np.concatenate([inside.min(axis=0) - 1, inside.max(axis=0) + 1])
        sides, merit = first, 0.0
        for stride in _STRIDES:
            for _ in range(8):
                tried = sides + _TRIALS * stride
                scales = (tried[:, 2:] - tried[:, :2]) / (first[2:] - first[:2])
                shifts = tried[:, :2] - scales * first[:2]
                covered = sample(self._evidence, inside * scales[:, None] + shifts[:, None])
                cover = covered.mean(axis=1) * scales.prod(axis=1)
                at = (edges.points + corner) * scales[:, None] + shifts[:, None]
                kept = edges.kept(self._soft if stride > 2 else self._seen, at=at)
                met = np.clip(kept / 0.7, 0, 1).sum(axis=1) / max(len(edges), 1)
                stretch = scales.max(axis=1) / np.maximum(scales.min(axis=1), 1e-6)
                allowed = (stretch < _MOST_STRETCH) & (scales.min(axis=1) > 0.3)
                best = int(np.where(allowed, cover / 2 + met, -np.inf).argmax())
                sides, merit = tried[best], float(met[best])
                if best == 0:
                    break
        scale = (sides[2:] - sides[:2]) / (first[2:] - first[:2])
        return np.column_stack([np.diag(scale), sides[:2] - scale * first[:2]]), merit


@dataclass(frozen=True)
class Laid:
    """A drawing, warped onto the room and cut out at `box`."""

    box: Rect
    ids: Array
    picture: Array
    """In YCC, with the room behind it."""


def lay(stage: Stage, drawing: Drawn, warp: Array, box: Rect | None = None) -> Laid | None:
    if box is None:
        if (own := Rect.around(as_mask(drawing.ids > 0))) is None:
            return None
        box = own.mapped(warp).grown(6, stage.canvas)
    if min(box.size) < 8:
        return None
    shifted = warp - np.column_stack([np.zeros((2, 2)), box[:2]])
    ids, depth, colour = (
        cv2.warpAffine(layer, shifted, box.size, flags=cv2.INTER_NEAREST)
        for layer in (drawing.ids.astype(np.float32), drawing.depth, drawing.colour)
    )
    nearer = math.sqrt(abs(warp[0, 0] * warp[1, 1]))
    shows = stage.unhidden(depth / nearer, box)
    ids = np.where(shows & (ids > 0), ids, 0).astype(np.int32)
    picture = np.where(ids[..., None] > 0, ycc_of(colour), stage.plate[box.at])
    return Laid(box, ids, cv2.GaussianBlur(picture, (3, 3), 0.5))

"""Fits the affine pose that lays a reference picture onto a frame.

Gauss-Newton on a few hundred edge points. Gain and offset are fitted with the pose, so colour
drift does not move it, and outliers are weighed down, so an agent or a rewritten wall does not.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from .colour import compose
from .raster import Array, Mask

POINTS = 500
MIN_IN_VIEW = 0.08
"""Share of the edge points that must be in the frame for a fit to mean anything."""
OUTLIER = 0.3
"""Residual, in standard deviations of the reference, at which a point's weight is a quarter."""
SETTLED = 0.04
"""Canvas pixels per level of blur. A smaller step ends the iteration."""
SEARCH_STEPS = 8
"""For each model, from a guess that may be far off."""
MAX_STRETCH = 4.0
MAX_SKEW = 0.35


@dataclass(frozen=True, slots=True)
class Fit:
    pose: Array
    """2x3 map from the canvas to the frame."""
    match: float
    """Correlation between reference and frame over the edges in view, from -1 to 1."""
    in_view: float
    moved: float
    """Canvas pixels by which the pose differs from the guess."""

    @property
    def merit(self) -> float:
        """A good match on a corner of the puzzle is worth less than one on all of it."""
        return self.match * float(self.in_view**0.25)


class EdgeModel:
    """The reference at one level of blur, reduced to its edge points."""

    def __init__(self, reference: Array, trusted: Mask, blur: float) -> None:
        self.blur = blur
        soft = cv2.GaussianBlur(reference.astype(np.float32), (0, 0), blur)
        across = cv2.Sobel(soft, cv2.CV_32F, 1, 0, ksize=1, scale=0.5).ravel()
        down = cv2.Sobel(soft, cv2.CV_32F, 0, 1, ksize=1, scale=0.5).ravel()
        # A random draw, since a regular one would fall in step with the walls.
        drawn = np.random.default_rng(0).integers(0, soft.size, 16 * POINTS)
        drawn = drawn[trusted.ravel()[drawn] > 0]
        slope = np.hypot(across[drawn], down[drawn])
        steep = (
            np.partition(slope, len(slope) * 49 // 50)[len(slope) * 49 // 50] if len(slope) else 0
        )
        chosen = drawn[slope > 0.15 * steep][:POINTS]
        height, width = soft.shape
        ys, xs = np.divmod(chosen, width)
        self._points = np.stack([xs, ys, np.ones_like(xs)]).astype(np.float32)
        self._half = max(width, height) / 2
        self._centre = width / 2, height / 2
        values = soft.ravel()[chosen]
        mean, spread = (values.mean(), values.std() + 1e-6) if len(values) else (0.0, 1.0)
        u, v = (xs - width / 2) / self._half, (ys - height / 2) / self._half
        gx, gy = across[chosen] / spread, down[chosen] / spread
        self._values = ((values - mean) / spread).astype(np.float32)
        columns = [gx * u, gx * v, gx, gy * u, gy * v, gy, self._values, np.ones_like(u)]
        self._design = np.stack(columns).astype(np.float32)
        self._damping = np.diag([1.0, 4.0, 0.1, 4.0, 1.0, 0.1, 0.01, 0.01]) * 0.05 / blur**2

    def fit(self, image: Array, from_frame: Array, guess: Array, steps: int) -> Fit:
        """`image` is one channel of the frame, and `from_frame` maps the frame onto it."""
        if self._values.size < 16:
            return Fit(guess, 0.0, 0.0, 0.0)
        image, from_frame = self._softened(image, from_frame, guess)
        pose, moved, match, in_view = guess, 0.0, 0.0, 0.0
        for _ in range(steps):
            xs, ys = compose(from_frame, pose).astype(np.float32) @ self._points
            # The border reads as NaN, which marks the points that have left the frame.
            seen = cv2.remap(image, xs[None], ys[None], cv2.INTER_LINEAR, borderValue=(np.nan,))[0]
            design, values = self._design, self._values
            in_view = 1.0
            if math.isnan(seen.sum()):
                inside = ~np.isnan(seen)
                seen, design, values = seen[inside], design[:, inside], values[inside]
                in_view = seen.size / inside.size
                if in_view < MIN_IN_VIEW or seen.size < 16:
                    return Fit(guess, 0.0, in_view, 0.0)
            count = seen.size
            seen -= seen.sum() / count
            centred = values - values.sum() / count
            energy, reference_energy = float(seen @ seen), float(centred @ centred)
            if energy < count or reference_energy < 1e-3:
                return Fit(guess, 0.0, in_view, 0.0)
            match = float(seen @ centred) / math.sqrt(energy * reference_energy)
            error = seen * math.sqrt(reference_energy / energy) - centred
            scale = OUTLIER**2 + 2 * (1 - match)
            weighted = design * (scale / (scale + error * error)) ** 2
            normal = weighted @ design.T + self._damping
            _, solved = cv2.solve(normal, (weighted @ error).astype(np.float64)[:, None])
            a, b, x, c, d, y, gain, _ = solved.ravel().tolist()
            shrink = 1 / max(0.5, 1 + gain)
            step = shrink * max(abs(a) + abs(b) + abs(x), abs(c) + abs(d) + abs(y))
            if step < SETTLED * self.blur:
                break
            shrink *= min(1.0, 3 * self.blur / step)
            pose = compose(pose, self._undo([shrink * p for p in (a, b, x, c, d, y)]))
            moved += step
        return Fit(pose, match, in_view, moved) if _is_camera(pose) else Fit(guess, 0.0, 0.0, 0.0)

    def _undo(self, step: list[float]) -> Array:
        a, b, x, c, d, y = step
        a, b, c, d = a / self._half, b / self._half, c / self._half, d / self._half
        cx, cy = self._centre
        return np.array([[1 - a, -b, a * cx + b * cy - x], [-c, 1 - d, c * cx + d * cy - y]])

    def _softened(self, image: Array, from_frame: Array, pose: Array) -> tuple[Array, Array]:
        """The image with the model's own blur, at the smallest size that carries it."""
        (a, b, _), (c, d, _) = compose(from_frame, pose).tolist()
        blur = self.blur * math.sqrt(abs(a * d - b * c))
        while blur > 1.9 and min(image.shape) >= 16:
            image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            from_frame = from_frame / 2 - ((0, 0, 0.25), (0, 0, 0.25))
            blur /= 2
        blur = max(blur, 0.5)
        side = 2 * math.ceil(1.7 * blur) + 1
        return cv2.GaussianBlur(image.astype(np.float32), (side, side), blur), from_frame


def coarse_to_fine(
    models: Sequence[EdgeModel], image: Array, from_frame: Array, guess: Array
) -> Fit:
    """Each model begins where the one before it ended."""
    for model in models:
        fit = model.fit(image, from_frame, guess, steps=SEARCH_STEPS)
        guess = fit.pose
    return fit


def _is_camera(pose: Array) -> bool:
    """A pose that folds or shears the picture is a fit gone astray."""
    (a, b, _), (c, d, _) = pose.tolist()
    return bool(
        a > 0
        and d > 0
        and 1 / MAX_STRETCH < a / d < MAX_STRETCH
        and max(abs(b), abs(c)) < MAX_SKEW * max(a, d)
    )

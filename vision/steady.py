"""Turns each frame into the part of the plan's canvas that changed: registered and colour-true."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..core.media import Frame
from .calibration import Calibration
from .camera import Camera
from .change_watch import ChangeWatch
from .colour import compose, length, to_ycc, tone_map
from .overlays import BAR_BLUR
from .plan.record import Plan
from .raster import Array, Mask, Rect, area_of, as_mask, grow, shrink, without
from .sampling import Layer, Viewport, layer_maps, take_layers, warp

LUMA_LEVELS = (8, 42)
"""Bounds on the change in luma that makes a pixel worth reading again. It stays above the codec's
ringing and under the faintest change that counts."""
LOCAL = 3.0
"""Corridors. A change confined to this is the agent; a wider one may be the camera."""
SPARSE = 0.15
"""So is one of fewer pixels than this share of the walls' edges."""
SCATTERED = 10
"""But a slow drift shows as such changes too, so every so many of them all is read anew."""
CONTEXT = 4
"""Canvas pixels around a change that are read with it, for the filters that follow."""


@dataclass(frozen=True, slots=True)
class Framing:
    pose: Array
    """2x3 map from the canvas to the frame."""
    view: Rect
    """The largest upright box of the canvas that the frame fills."""
    in_view: Mask | None
    """That box as a mask; None if it is the whole canvas."""


@dataclass(slots=True)
class Update:
    region: Rect
    tones: Array
    """The frame over `region`, in the plan's tones."""
    framing: Framing


class Steadier:
    def __init__(self, plan: Plan) -> None:
        self.to_tones = tone_map(plan.floor_rgb, plan.wall_rgb)
        self.puzzle_tones = cv2.transform(plan.picture, self.to_tones)
        self._canvas = Rect.of(plan.free)
        self._local = LOCAL * plan.corridor
        marks = np.zeros_like(plan.free)
        for mark in plan.marks:
            mark.footprint.paste(marks)
        marks = grow(marks, 2)
        axis = to_ycc(plan.wall_rgb - plan.floor_rgb)
        channel = int(np.argmax(np.abs(axis) * (2.5, 1, 1)))
        self.camera = Camera(
            plan.bare,
            without(grow(plan.watched, 1), marks),
            channel=channel,
            palette=(plan.floor_rgb, plan.wall_rgb),
            feature=plan.corridor,
            to_picture=plan.to_picture,
            picture_size=plan.picture_size,
        )
        toward_wall = cv2.extractChannel(self.puzzle_tones, 0)
        core = shrink(plan.wall, 1) & plan.watched
        if plan.wall_width < 4:
            core = plan.wall & plan.watched & as_mask(toward_wall >= grow(toward_wall, 1) - 4)
        self._calibration = Calibration(
            self.puzzle_tones, without(shrink(plan.free, 2), marks), core
        )
        self._few_pixels = SPARSE * area_of(without(grow(plan.wall, 1), plan.wall) & plan.watched)
        self._scattered = 0
        self._luma_level = int(np.clip(0.2 * length(axis), *LUMA_LEVELS))
        self._framing = Framing(self.camera.pose, self._canvas, None)
        self._content: Rect | None = None
        self._watch: ChangeWatch | None = None
        self._maps: list[Array] = []
        self._from_frame: list[list[float]] = []
        self._colours = self.to_tones

    def advance(self, frame: Frame) -> Update | None:
        """None if the frame shows nothing that the last reading did not."""
        watch = self._watch
        if watch is None:
            self.camera.locate(frame)
            return self._read_all(frame, None, moved=True)
        box, layers = watch.changes(frame)
        changed = self._on_canvas(box) if box else None
        if changed is not None and (self.camera.moving or self._is_wide(changed, watch)):
            return self.refit(frame, layers)
        self.camera.rest()
        if changed is None:
            return None
        region = changed.grown(CONTEXT, self._canvas)
        stored = warp(watch.layers, self._maps, region)
        return Update(region, cv2.transform(stored, self._colours), self._framing)

    def _is_wide(self, changed: Rect, watch: ChangeWatch) -> bool:
        """Whether a change may be the camera's or the light's, and not a few things moving."""
        if changed.extent <= self._local:
            return False
        (a, _, _), (_, d, _) = self._from_frame
        self._scattered += 1
        sparse = watch.changed_area * a * d < self._few_pixels and self._scattered < SCATTERED
        return not sparse or self._framing.in_view is not None

    def refit(self, frame: Frame, layers: list[Layer] | None = None) -> Update:
        """All of the last frame, after a look at whether the camera moved."""
        assert self._watch is not None
        layers = layers or take_layers(frame, self._watch.viewport)
        return self._read_all(frame, layers, moved=self.camera.follow(frame, layers))

    def reread(self, frame: Frame, content: Rect | None) -> Update:
        """All of the last frame again. From now on only `content` of a frame counts as in view."""
        self._content = content
        return self._read_all(frame, None, moved=True)

    def _read_all(self, frame: Frame, layers: list[Layer] | None, *, moved: bool) -> Update:
        watch, pose, self._scattered = self._watch, self.camera.pose, 0
        viewport = Viewport.for_pose(pose, self._canvas.size, frame.size)
        if watch is None or layers is None or viewport != watch.viewport:
            layers = take_layers(frame, viewport)
            self._watch = ChangeWatch(frame, viewport, layers, self._luma_level)
        else:
            watch.keep(layers)
        if moved:
            self._maps = layer_maps(layers, pose)
            self._from_frame = cv2.invertAffineTransform(pose).tolist()
            self._framing = self._framed(frame.size)
        stored = warp(layers, self._maps, self._canvas)
        to_tones = compose(self.to_tones, frame.to_rgb)
        self._calibration.update(stored, to_tones, self._framing.in_view)
        self._colours = self._calibration.corrected(to_tones)
        return Update(self._canvas, cv2.transform(stored, self._colours), self._framing)

    def _on_canvas(self, box: Rect) -> Rect | None:
        """`Rect.mapped` in plain floats, since this runs on every frame."""
        (a, b, tx), (c, d, ty) = self._from_frame
        (cx, cy), (width, height) = box.centre, box.size
        x, dx = a * cx + b * cy + tx, (abs(a) * width + abs(b) * height) / 2 + 1
        y, dy = c * cx + d * cy + ty, (abs(c) * width + abs(d) * height) / 2 + 1
        changed = Rect(int(x - dx), int(y - dy), int(x + dx) + 2, int(y + dy) + 2)
        changed = changed.grown(0, self._canvas)
        return changed if min(changed.size) > 0 else None

    def _framed(self, size: tuple[int, int]) -> Framing:
        whole = Rect(0, 0, *size)
        inset = BAR_BLUR * float(self.camera.pose[0, 0]) * np.array([1, 1, -1, -1])
        content = np.array(self._content or whole)
        x0, y0, x1, y1 = content + inset * (content != whole) - 0.5
        corners = np.array([[x0, x1, x0, x1], [y0, y0, y1, y1], [1, 1, 1, 1]])
        xs, ys = (cv2.invertAffineTransform(self.camera.pose) @ corners).tolist()
        left, top = math.ceil(max(xs[0], xs[2]) + 0.3), math.ceil(max(ys[0], ys[1]) + 0.3)
        view = Rect(left, top, int(min(xs[1], xs[3]) + 0.7), int(min(ys[2], ys[3]) + 0.7))
        view = view.grown(0, self._canvas)
        in_view = None
        if view != self._canvas:
            in_view = np.zeros(self._canvas.size[::-1], np.uint8)
            if min(view.size) > 0:
                in_view[view.at] = 255
        return Framing(self.camera.pose, view, in_view)

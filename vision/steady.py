"""Turns each frame into the part of the plan's canvas that changed: registered and colour-true."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..core.media import Frame
from .calibration import Calibration
from .camera import Camera
from .colour import compose, length, to_ycc, tone_map
from .overlays import BAR_BLUR
from .plan.record import Plan
from .raster import Array, Mask, Rect, as_mask, grow, shrink, without
from .sampling import Layer, Viewport, layer_maps, take_layers, warp

NOTICEABLE = (8, 42)
"""Bounds, in stored levels, on the change that makes a pixel worth reading again. It stays
well under the faintest change that counts, and is measured from the last reading, so a slow
fade adds up."""
NOTICEABLE_CHROMA = 8
NOTICEABLE_RGB = 20
LOCAL = 3.0
"""Corridors. A change confined to this is the agent; a wider one may be the camera."""
CONTEXT = 4
"""Canvas pixels around a change that are read with it, for the filters that follow."""


@dataclass(frozen=True, slots=True)
class Update:
    region: Rect
    tones: Array
    """The frame over `region`, in the plan's tones."""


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
        self.camera = Camera(
            plan.bare,
            without(grow(plan.watched, 1), marks),
            channel=int(np.argmax(np.abs(axis) * (2.5, 1, 1))),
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
        self._luma_level = int(np.clip(0.2 * length(axis), *NOTICEABLE))
        self._noticeable = self._luma_level
        self.in_view: Mask | None = None
        """The part of the canvas that the frame shows; None for all of it."""
        self.view = self._canvas
        self._content: Rect | None = None
        self._format: tuple[object, ...] = ()
        self._viewport = Viewport(self._canvas, 0)
        self._read: list[Array] = []
        self._maps: list[Array] = []
        self._backs: list[list[list[float]]] = []
        self._colours = self.to_tones

    def advance(self, frame: Frame) -> Update | None:
        """None if the frame shows nothing that the last reading did not."""
        size = frame.size
        stored_as = (size, frame.planes[-1].shape, frame.to_rgb.tobytes())
        if stored_as != self._format:
            self._format = stored_as
            # Packed RGB has no chroma planes to catch faint paint, so its one level has to.
            packed = len(frame.planes) == 1
            self._noticeable = min(self._luma_level, NOTICEABLE_RGB if packed else 255)
            self.camera.locate(frame)
            return self._read_all(frame, None, moved=True)
        layers = take_layers(frame, self._viewport)
        changed = self._changed(layers)
        if changed is None or (changed.extent <= self._local and not self.camera.moving):
            self.camera.rest()
            if changed is None:
                return None
            region = changed.grown(CONTEXT, self._canvas)
            return Update(region, cv2.transform(warp(layers, self._maps, region), self._colours))
        return self._read_all(frame, layers, moved=self.camera.follow(frame, layers))

    def refit(self, frame: Frame) -> Update:
        """All of the last frame again, after a look at whether the camera moved."""
        layers = take_layers(frame, self._viewport)
        return self._read_all(frame, layers, moved=self.camera.follow(frame, layers))

    def reread(self, frame: Frame, content: Rect | None) -> Update:
        """All of the last frame again. From now on only `content` of a frame counts as in view."""
        self._content = content
        return self._read_all(frame, take_layers(frame, self._viewport), moved=True)

    def _read_all(self, frame: Frame, layers: list[Layer] | None, *, moved: bool) -> Update:
        if moved or layers is None:
            pose = self.camera.pose
            viewport = Viewport.for_pose(pose, self._canvas.size, frame.size)
            if layers is None or viewport != self._viewport:
                self._viewport, layers = viewport, take_layers(frame, viewport)
                self._read = [layer.pixels.copy() for layer in layers]
            self._maps = layer_maps(layers, pose)
            self._backs = [cv2.invertAffineTransform(one).tolist() for one in self._maps]
            self._find_view(frame.size)
        for read, layer in zip(self._read, layers, strict=True):
            read[...] = layer.pixels
        stored = warp(layers, self._maps, self._canvas)
        to_tones = compose(self.to_tones, frame.to_rgb)
        self._calibration.update(stored, to_tones, self.in_view)
        self._colours = self._calibration.corrected(to_tones)
        return Update(self._canvas, cv2.transform(stored, self._colours))

    def _changed(self, layers: list[Layer]) -> Rect | None:
        """Where on the canvas the layers differ from the last reading, which they then become."""
        changes = [
            cv2.absdiff(layer.pixels, read) for layer, read in zip(layers, self._read, strict=True)
        ]
        first = changes[0].reshape(len(changes[0]), -1)
        cv2.threshold(first, self._noticeable, 255, cv2.THRESH_BINARY, first)
        if len(changes) == 1:
            x, y, width, height = cv2.boundingRect(first)
            changed = self._accept(layers, [0], (x // 3, y, width and width // 3 + 2, height))
        else:
            chroma = cv2.max(changes[1], changes[2], changes[1])
            cv2.threshold(chroma, NOTICEABLE_CHROMA, 255, cv2.THRESH_BINARY, chroma)
            if chroma.shape == first.shape:
                box = cv2.boundingRect(cv2.max(first, chroma, first))
                changed = self._accept(layers, [0, 1, 2], box)
            else:
                light = self._accept(layers, [0], cv2.boundingRect(first))
                colour = self._accept(layers, [1, 2], cv2.boundingRect(chroma))
                changed = light.joined(colour) if light and colour else light or colour
        return changed if changed and min(changed.size) > 0 else None

    def _accept(self, layers: list[Layer], which: list[int], box: Sequence[int]) -> Rect | None:
        """Takes a box of equally sized layers as read, and returns where it is on the canvas."""
        x, y, width, height = box
        if not width:
            return None
        at = slice(y, y + height), slice(x, x + width)
        for index in which:
            self._read[index][at] = layers[index].pixels[at]
        (a, b, tx), (c, d, ty) = self._backs[which[0]]
        cx, cy, rx, ry = x + width / 2 - 0.5, y + height / 2 - 0.5, width / 2, height / 2
        x0, dx = a * cx + b * cy + tx, abs(a) * rx + abs(b) * ry + a
        y0, dy = c * cx + d * cy + ty, abs(c) * rx + abs(d) * ry + d
        changed = Rect(int(x0 - dx), int(y0 - dy), int(x0 + dx) + 2, int(y0 + dy) + 2)
        return changed.grown(0, self._canvas)

    def _find_view(self, size: tuple[int, int]) -> None:
        """The largest upright box of the canvas that the frame fills."""
        whole = Rect(0, 0, *size)
        inset = BAR_BLUR * float(self.camera.pose[0, 0]) * np.array([1, 1, -1, -1])
        content = np.array(self._content or whole)
        x0, y0, x1, y1 = content + inset * (content != whole) - 0.5
        corners = np.array([[x0, x1, x0, x1], [y0, y0, y1, y1], [1, 1, 1, 1]])
        xs, ys = (cv2.invertAffineTransform(self.camera.pose) @ corners).tolist()
        left, top = math.ceil(max(xs[0], xs[2]) + 0.3), math.ceil(max(ys[0], ys[1]) + 0.3)
        view = Rect(left, top, int(min(xs[1], xs[3]) + 0.7), int(min(ys[2], ys[3]) + 0.7))
        self.view = view.grown(0, self._canvas)
        self.in_view = None
        if self.view != self._canvas:
            self.in_view = np.zeros(self._canvas.size[::-1], np.uint8)
            if min(self.view.size) > 0:
                self.in_view[self.view.at] = 255

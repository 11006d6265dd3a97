"""Keeps a canvas that shows the latest frame as if nothing about its framing had changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame, Pixels
from ..camera import LOCKED, USABLE, Camera
from ..colour import RGB_TO_YCC, compose
from ..raster import Array, Mask, Rect, grow, in_range, shrink
from ..sampling import Layer, Viewport, layer_maps, take_layers, warp
from ..walker.symbols import View
from .light import Light
from .stirs import Stirs
from .window import Window

CANVAS: Final = 640
"""Pixels along the longer side: those of a 720p frame's chroma planes."""
TOLERANCE: Final = (28, 14, 14)
"""Levels of Y, Cb and Cr by which a pixel may lie outside the range of its neighbours."""
FEATURE: Final = 24
"""Canvas pixels. The size taken for the picture's parts, which sets the blur of a search."""
BLEED: Final = 3
"""Canvas pixels over which a codec may carry half of a strong colour."""
WORD: Final = 24
"""Canvas pixels. A flat change at least this wide may be a watermark that comes late."""
SURE: Final = 0.97
"""A match that needs no second opinion."""
Colours = tuple[tuple[int, int, int], tuple[int, int, int]]
"""The least and the greatest Y, Cb and Cr."""
TO_YCC: Final = np.column_stack([RGB_TO_YCC, (0, 128, 128)])


class Backdrop:
    """Call `advance` with every frame in order, and look at `seen` and `differs` where it says.

    All boxes and masks are on the canvas, and all colours are full-range Y, Cb, Cr.
    """

    def __init__(
        self, picture: Pixels, *, lively: Mask | None = None, ink: Colours | None = None
    ) -> None:
        """`picture` is RGB without whatever moves. `lively` is where in it that is at first.

        `ink` is the colours of what that draws, which is never taken for a watermark.
        """
        self._ink = ink
        size = Rect.of(picture).size
        scale = min(1.0, CANVAS / max(size))
        self.canvas = Rect(0, 0, *(max(1, round(side * scale)) for side in size))
        x, y = np.divide(size, self.canvas.size)
        self.to_picture: Array = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2]])
        rgb = self.reduced(picture)
        self.reference: Array = cv2.transform(rgb, TO_YCC)
        self.seen: Array = self.reference.copy()
        self.differs: Mask = np.zeros(rgb.shape[:2], np.uint8)
        """Where `seen` is not the reference, with a pixel's allowance for blur and wobble."""
        self.shown: Mask = ~self.differs
        """Where the frame shows the canvas. Elsewhere nothing differs, and `seen` is void."""
        self.views: list[View] = []
        """One for each change of framing. A pose maps the canvas to the frame."""
        self.frames = 0
        self.frame_size = size
        low, high = shrink(self.reference, 1), grow(self.reference, 1)
        spread = cv2.subtract(high, low)
        low, high = (
            cv2.min(low, _bled(self.reference, shrink)),
            cv2.max(high, _bled(self.reference, grow)),
        )
        allowed = np.array([*TOLERANCE, 0], np.float64)
        self._low, self._high = cv2.subtract(low, allowed), cv2.add(high, allowed)
        moving = self.differs.copy() if lively is None else grow(self.reduced(lively), 2)
        corner = self.reference[0, 0].astype(float)
        busy = ~in_range(self.reference, tuple(corner - 4), tuple(corner + 4))
        self._light = Light(self.reference, spread, busy)
        self._window = Window(rgb, moving)
        self._camera = Camera(
            rgb,
            in_range(moving, (0,), (0,)),
            channel=0,
            palette=None,
            feature=FEATURE,
            to_picture=self.to_picture,
            picture_size=size,
        )
        self._viewport = Viewport(self.canvas, 0)
        self._stirs: Stirs | None = None
        self._maps: list[Array] = []
        self._from_frame: list[list[float]] = []
        self._colours = TO_YCC

    @property
    def match(self) -> float:
        """Correlation of the frame's edges with the reference's, when all was last read."""
        return self._camera.match

    @property
    def found(self) -> bool:
        """If not, the picture is gone, and the last framing stands."""
        return self.match >= USABLE

    def reduced(self, image: Array) -> Array:
        """Anything of the picture's size, at the canvas's."""
        return cv2.resize(image, self.canvas.size, interpolation=cv2.INTER_AREA)

    def advance(self, frame: Frame) -> list[Rect]:
        """The regions read anew: none if nothing changed, and `[canvas]` if anything may have."""
        self.frames += 1
        if self._stirs is None or frame.size != self.frame_size:
            self.frame_size = frame.size
            self._camera.locate(frame)
            if self.match < SURE:
                self._try_boxes(frame, _drawn(self.reference[..., 0]), _drawn(frame.planes[0]))
            return self._read_all(frame, None, moved=True)
        layers = take_layers(frame, self._viewport)
        places = self._stirs.places(layers)
        if places is None or (places and self._camera.moving):
            return self._read_all(frame, layers, moved=self._camera.follow(frame, layers))
        regions = [region for place in places if (region := self._on_canvas(place))]
        for region in regions:
            self._compare(region, warp(self._stirs.layers, self._maps, region))
        late = any(box.size[0] >= max(WORD, 2 * box.size[1]) for box in regions)
        if late and self._finds_watermark(frame):
            self._reframe()
            return [self.canvas]
        return regions

    def _read_all(self, frame: Frame, layers: list[Layer] | None, *, moved: bool) -> list[Rect]:
        pose = self._camera.pose
        viewport = Viewport.for_pose(pose, self.canvas.size, frame.size).within(
            self._window.content
        )
        if layers is None or viewport != self._viewport:
            self._viewport, layers = viewport, take_layers(frame, viewport)
        self._stirs = Stirs(layers)
        if moved:
            self._maps = layer_maps(layers, pose)
            self._from_frame = cv2.invertAffineTransform(pose).tolist()
            self._reframe()
        stored, to_ycc = warp(layers, self._maps, self.canvas), compose(TO_YCC, frame.to_rgb)
        if self.found:
            self._light.update(stored, to_ycc, self.shown)
        self._colours = compose(self._light.correction, to_ycc)
        self._compare(self.canvas, stored)
        if self.found and self._window.find_bars(frame, pose, self.differs):
            self._camera.content = self._window.content
            return self._read_all(frame, None, moved=True)
        if self.found and self._finds_watermark(frame):
            self._reframe()
        return [self.canvas]

    def _try_boxes(self, frame: Frame, known: Rect | None, seen: Rect | None) -> None:
        """Lays a box of the canvas onto one of the frame, and keeps that pose if it fits better."""
        if known is None or seen is None:
            return
        camera, scales = self._camera, np.divide(seen.size, known.size)
        before = camera.pose, camera.match
        camera.pose = np.column_stack([np.diag(scales), seen.centre - scales * known.centre])
        layers = take_layers(frame, Viewport.for_pose(camera.pose, self.canvas.size, frame.size))
        for _ in range(2):  # The first look may only get near.
            camera.match = LOCKED
            camera.follow(frame, layers)
            camera.rest()
        if camera.match < before[1]:
            camera.pose, camera.match = before

    def _finds_watermark(self, frame: Frame) -> bool:
        differs = self.differs
        if self._ink is not None and (box := Rect.around(differs)):
            differs = differs.copy()
            ink = in_range(self.seen[box.at], *self._ink) & differs[box.at]
            differs[box.at] &= ~grow(ink, WORD // 2)
        return self._window.find_watermark(
            frame, self._camera.pose, differs, first=self.frames == 1
        )

    def _reframe(self) -> None:
        view = self._window.view(self.frames - 1, self._camera.pose, self.frame_size)
        if self.views and self.views[-1].frame == view.frame:
            self.views.pop()
        self.views.append(view)
        self.shown = self._window.mask(view)
        self.differs &= self.shown

    def _corrected(self, region: Rect, stored: Array) -> Array:
        return cv2.transform(stored, self._colours)

    def _compare(self, region: Rect, stored: Array) -> None:
        at = region.at
        self.seen[at] = seen = self._corrected(region, stored)
        self.differs[at] = cv2.subtract(
            self.shown[at], in_range(seen, self._low[at], self._high[at])
        )

    def _on_canvas(self, box: Rect) -> Rect | None:
        """`Rect.mapped` in plain floats, since this runs on every frame."""
        (a, b, tx), (c, d, ty) = self._from_frame
        (cx, cy), (width, height) = box.centre, box.size
        x, dx = a * cx + b * cy + tx, (abs(a) * width + abs(b) * height) / 2
        y, dy = c * cx + d * cy + ty, (abs(c) * width + abs(d) * height) / 2
        region = Rect(int(x - dx), int(y - dy), int(x + dx) + 2, int(y + dy) + 2)
        region = region.grown(0, self.canvas)
        return region if min(region.size) > 0 else None


def _drawn(plane: Array) -> Rect | None:
    """The box within all plain borders, whatever their colours: bars first, and then a margin."""
    grey = (plane if plane.ndim == 2 else plane[..., 1]).astype(np.int16)
    box = Rect.of(grey)
    for axis in (1, 0, 1, 0):
        part = grey[box.at]
        usual = np.median(part[::4] if axis == 0 else part[:, ::4], axis=axis, keepdims=True)
        # More than a watermark's share of a line.
        lines = np.flatnonzero((np.abs(part - usual) > TOLERANCE[0]).mean(axis=axis) > 0.12)
        if len(lines) < WORD:
            return None
        first, last = int(lines[0]), int(lines[-1]) + 1
        inner = Rect(0, first, box.size[0], last) if axis else Rect(first, 0, last, box.size[1])
        box = inner.moved(box.left, box.top)
    return box


def _bled(ycc: Array, extreme: Callable[[Array, int], Array]) -> Array:
    """Each pixel's chroma, half way to the most extreme around it."""
    bled = cv2.addWeighted(ycc, 0.5, extreme(ycc, BLEED), 0.5, 0)
    return cv2.insertChannel(cv2.extractChannel(ycc, 0), bled, 0)

"""Brings the part of a frame that shows the puzzle down to canvas size, on the decoder's planes."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..core.media import Frame
from .colour import compose
from .raster import Array, Rect

MAX_OVERSAMPLING = 1.7
"""Source pixels per canvas pixel beyond which a bilinear warp starts to skip thin lines."""
CROP_STEP = 32
"""The crop snaps to this many frame pixels, so a slow pan seldom has to change it."""


@dataclass(frozen=True, slots=True)
class Viewport:
    """Which pixels of a frame are read, and how many times they are halved."""

    crop: Rect
    halvings: int

    @classmethod
    def for_pose(cls, pose: Array, canvas: tuple[int, int], frame: tuple[int, int]) -> Viewport:
        (a, b, x), (c, d, y) = pose.tolist()
        width, height = canvas
        xs = x, x + a * width, x + b * height, x + a * width + b * height
        ys = y, y + c * width, y + d * height, y + c * width + d * height
        zoom = math.sqrt(abs(a * d - b * c))
        halvings = max(0, math.ceil(math.log2(max(zoom, 1e-6) / MAX_OVERSAMPLING)))
        while halvings and min(frame) >> halvings < 16:
            halvings -= 1
        unit = 2 << halvings if halvings else 1
        left, right = _span(min(xs), max(xs), frame[0], unit)
        top, bottom = _span(min(ys), max(ys), frame[1], unit)
        return cls(Rect(left, top, right, bottom), halvings)

    def within(self, content: Rect | None) -> Viewport:
        """Less a frame's padding, on whole pixels of every layer."""
        if content is None:
            return self
        unit = 2 << self.halvings
        left, top, right, bottom = self.crop.grown(0, content)
        crop = Rect(
            left + -left % unit, top + -top % unit, right - right % unit, bottom - bottom % unit
        )
        return Viewport(crop, self.halvings) if min(crop.size) >= 8 * unit else self


@dataclass(slots=True)
class Layer:
    """One plane of a frame, cropped and reduced."""

    pixels: Array
    left: int
    top: int
    step_x: int
    step_y: int
    """Frame pixels per pixel of the layer."""

    def from_frame(self) -> Array:
        """2x3 map from frame to layer coordinates."""
        return np.array(
            [
                [1 / self.step_x, 0, (0.5 - self.left) / self.step_x - 0.5],
                [0, 1 / self.step_y, (0.5 - self.top) / self.step_y - 0.5],
            ]
        )


def crop_planes(frame: Frame, crop: Rect) -> list[Array]:
    left, top, right, bottom = crop
    across, down = _subsampling(frame)
    at = slice(top // down, -(-bottom // down)), slice(left // across, -(-right // across))
    return [frame.planes[0][top:bottom, left:right], *[plane[at] for plane in frame.planes[1:]]]


def take_layers(frame: Frame, viewport: Viewport) -> list[Layer]:
    layers = []
    steps = (1, 1), *[_subsampling(frame)] * (len(frame.planes) - 1)
    for pixels, (across, down) in zip(crop_planes(frame, viewport.crop), steps, strict=True):
        while min(across, down) < 1 << viewport.halvings:
            pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            across, down = 2 * across, 2 * down
        layers.append(Layer(pixels, viewport.crop.left, viewport.crop.top, across, down))
    return layers


def _subsampling(frame: Frame) -> tuple[int, int]:
    full, last = frame.planes[0].shape, frame.planes[-1].shape
    return round(full[1] / last[1]), round(full[0] / last[0])


def layer_maps(layers: list[Layer], pose: Array) -> list[Array]:
    """For each layer, the 2x3 map to it from the canvas."""
    return [compose(layer.from_frame(), pose) for layer in layers]


def warp(layers: list[Layer], maps: list[Array], region: Rect) -> Array:
    """The frame's stored channels over one region of the canvas."""
    channels = []
    for layer, to_layer in zip(layers, maps, strict=True):
        (a, b, x), (c, d, y) = to_layer.tolist()
        x += a * region.left + b * region.top
        y += c * region.left + d * region.top
        channels.append(
            cv2.warpAffine(
                layer.pixels,
                np.array(((a, b, x), (c, d, y))),
                region.size,
                flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_REPLICATE,
            )
        )
    return channels[0] if len(channels) == 1 else cv2.merge(channels)


def _span(low: float, high: float, limit: int, unit: int) -> tuple[int, int]:
    step = max(CROP_STEP, unit)
    end = limit // unit * unit
    first = min(max(0, int(low // step) * step), max(0, (end - 1) // step * step - step))
    return first, min(end, max(int(high // step) + 1, first // step + 2) * step)

"""Follows a reference picture through a clip, whatever the framing and the camera do."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from ..core.media import Frame
from .colour import RGB_TO_YCC, TONE_ORIGIN, compose, tone_map
from .pose_search import plain_framings, searched_framings
from .raster import Array, Mask, Rect, area_of, in_range
from .registration import SEARCH_STEPS, EdgeModel, Fit, coarse_to_fine
from .sampling import Layer, Viewport, take_layers

FINE_BLUR = 1.3
"""Canvas pixels."""
EXACT = 0.96
"""A first match that no other framing would beat."""
LOCKED = 0.9
"""A match that needs no second opinion."""
JUMP = 0.84
"""The match that it takes to believe in a sudden move."""
LOST = 0.72
"""A match that falls below this calls for a search of the whole frame."""
USABLE = 0.55
"""Below this the reference is not in the frame, and the last pose stands."""
SLIP = 0.06
"""A drop in match from one frame to the next that suggests the camera jumped."""
STILL = 0.12
"""Canvas pixels. A smaller move is noise, and following it would mean reading everything anew."""
SUDDEN = 1.5
"""Canvas pixels. A fit that ends this far from its guess may have caught the wrong edges."""
BETTER = 0.01
"""Merit by which a searched pose must beat the one in hand."""
IN_VIEW = 0.3
"""Of the edges. A locked match on this many ends a search."""
PLAIN = 0.3
"""Of the frame. With less in the palette's colours, it is the ground that drifted."""
SEARCH_SIDE = 512
PAINT = 16
"""Tones off the line from ground to ink at which a search takes a pixel for paint."""


class Camera:
    """Holds the pose: the 2x3 map from the canvas to the latest frame."""

    def __init__(
        self,
        reference: Array,
        trusted: Mask,
        *,
        channel: int,
        palette: tuple[Array, Array] | None,
        feature: float,
        to_picture: Array,
        picture_size: tuple[int, int],
    ) -> None:
        """`reference` is RGB, matched in one YCC `channel`. `feature` is the size of its parts.

        `palette` is its ground and ink colours. A search looks past paint in any other colour.
        A picture of many colours has none.
        """
        self._palette = palette
        self._channel = channel
        self._reference = _ycc_channel(reference, channel)
        self._trusted = trusted
        self._feature = feature
        self._to_picture, self._picture_size = to_picture, picture_size
        self._fine = EdgeModel(self._reference, trusted, FINE_BLUR)
        self.pose: Array = to_picture
        self.match = 0.0
        self.redrawn = False
        """The reference is known to have changed, so a poor match is no reason to search."""
        self.content: Rect | None = None
        """The frame less its padding, if known. A search looks no further."""
        self._before: Array | None = None
        self._searches_failed = self._search_wait = 0

    def locate(self, frame: Frame) -> None:
        """Finds the pose with no previous frame to go by."""
        framings = list(plain_framings(self._to_picture, self._picture_size, frame.size))
        viewport = Viewport.for_pose(framings[0], Rect.of(self._reference).size, frame.size)
        best = self._fine.fit(*self._guide(take_layers(frame, viewport)), framings[0], steps=4)
        if best.match < EXACT:
            image, from_frame = self._overview(frame)
            best = self._best_of(framings, image, from_frame, best)
            if best.match < EXACT:
                best = self._searched(image, from_frame, framings, best)
        self.pose = best.pose if best.match >= USABLE else framings[0]
        self.match, self._before = best.match, None

    def follow(self, frame: Frame, layers: list[Layer]) -> bool:
        """Updates the pose for the next frame, and tells whether it moved."""
        image, from_frame = self._guide(layers)
        guess = self.pose if self._before is None else 2 * self.pose - self._before
        fit = self._fine.fit(image, from_frame, guess, steps=5)
        steady = fit.match >= max(min(self.match - SLIP, LOCKED - SLIP / 2), USABLE)
        if not steady or (fit.moved > SUDDEN and fit.match < LOCKED):
            fit = self._recovered(frame, fit)
        self.match = fit.match
        moved = fit.match >= USABLE and self.distance(fit.pose) > STILL
        self._before = self.pose if moved and steady else None
        if moved:
            self.pose = fit.pose
        return moved

    @property
    def moving(self) -> bool:
        return self._before is not None

    def rest(self) -> None:
        """Notes a frame in which nothing moved."""
        self._before = None

    @cached_property
    def _coarse(self) -> list[EdgeModel]:
        blurs = (0.45 * self._feature, 0.2 * self._feature)
        return [EdgeModel(self._reference, self._trusted, blur) for blur in blurs]

    def _recovered(self, frame: Frame, fit: Fit) -> Fit:
        # A puzzle that stays lost was redrawn, so looking for it gets rarer and rarer.
        if self._search_wait and self.match < LOCKED:
            self._search_wait -= 1
            return fit
        image, from_frame = self._overview(frame)
        found = self._best_of([self.pose], image, from_frame, fit)
        lost = found.match < max(min(self.match - SLIP, LOST), USABLE)
        if lost and not self.redrawn and (self._searches_failed < 2 or self.match >= LOCKED):
            found = self._searched(image, from_frame, [self.pose], found)
        # A redrawn maze can fit a little better two cells along, which is no camera move.
        if found.match < JUMP and self.distance(found.pose) > self._feature / 2:
            found = fit
        helped = found.match >= LOCKED or found.match > max(fit.match + SLIP, USABLE)
        self._searches_failed = 0 if helped else self._searches_failed + 1
        self._search_wait = 2 ** min(self._searches_failed, 6) // 4
        return found

    def _searched(self, image: Array, from_frame: Array, likely: list[Array], best: Fit) -> Fit:
        to_frame = cv2.invertAffineTransform(from_frame)
        guesses = searched_framings(self._reference, image, likely)
        return self._best_of((compose(to_frame, g) for g in guesses), image, from_frame, best)

    def _best_of(self, guesses: Iterable[Array], image: Array, from_frame: Array, best: Fit) -> Fit:
        for pose in guesses:
            fit = coarse_to_fine(self._coarse, image, from_frame, pose)
            if fit.match < USABLE:
                continue
            fit = self._fine.fit(image, from_frame, fit.pose, steps=SEARCH_STEPS)
            if fit.merit > best.merit + BETTER:
                best = fit
            if best.match >= LOCKED and best.in_view > IN_VIEW:
                break
        return best

    def _overview(self, frame: Frame) -> tuple[Array, Array]:
        """The whole frame, no larger than a search needs."""
        side = max(SEARCH_SIDE, 1.5 * max(self._reference.shape))
        halvings = max(0, math.ceil(math.log2(max(frame.size) / side) - 0.5))
        halvings = min(halvings, max(0, min(frame.size).bit_length() - 5))
        width, height = (size >> halvings << halvings for size in frame.size)
        viewport = Viewport(Rect(0, 0, width, height), halvings).within(self.content)
        layers = take_layers(frame, viewport)
        size = Rect.of(layers[0].pixels).size
        stored = cv2.merge([cv2.resize(layer.pixels, size) for layer in layers])
        rgb = cv2.transform(stored, frame.to_rgb)
        image = _ycc_channel(rgb, self._channel)
        if self._palette is not None:
            low, high = TONE_ORIGIN - PAINT, TONE_ORIGIN + PAINT
            tones = cv2.transform(rgb, tone_map(*self._palette))
            plain = in_range(tones, (0, low, low), (255, high, high))
            if area_of(plain) > PLAIN * plain.size:
                ground = self._palette[0].astype(np.uint8)[None, None]
                image[plain == 0] = _ycc_channel(ground, self._channel)[0, 0]
        return image, layers[0].from_frame()

    def _guide(self, layers: list[Layer]) -> tuple[Array, Array]:
        if len(layers) == 1:
            return _ycc_channel(layers[0].pixels, self._channel), layers[0].from_frame()
        return layers[self._channel].pixels, layers[self._channel].from_frame()

    def distance(self, pose: Array) -> float:
        """The furthest that any corner of the canvas moves, in canvas pixels."""
        corners = Rect.of(self._reference).corners
        return float(np.abs((pose - self.pose) @ corners).max() / self.pose[1, 1])


def _ycc_channel(rgb: Array, channel: int) -> Array:
    if channel == 0:
        return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    return cv2.transform(rgb, np.append(RGB_TO_YCC[channel], 128.0)[None])

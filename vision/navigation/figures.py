"""Sorts what differs from the empty house into trail, shadow and figures."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import Final

import cv2
import numpy as np

from ..colour import length
from ..raster import (
    Array,
    Mask,
    Piece,
    Point,
    Rect,
    area_of,
    as_mask,
    drop_thin,
    grow,
    in_range,
    pieces,
    shrink,
    without,
)
from .settings import TripSettings
from .stage import GREEN, Panel, Stage

BLUE: Final = (0, 150, 0), (255, 255, 150)
RED: Final = (0, 0, 185), (170, 130, 255)
"""Ranges of Y, Cb and Cr. A house has no colour in these or in `GREEN`, even in a blend."""
PURE_GREEN: Final = np.array([150, 44, 21])
SAME_WAY: Final = 0.95
"""Cosine between a change of colour and the change to pure green."""
FRINGE: Final = 2
"""Canvas pixels over which a trail's colour bleeds."""
RIM: Final = 2
"""Canvas pixels by which a white face may stand out from a body."""
LOST: Final = 26
"""Levels of luma by which a line of the house must fade to be gone, and not merely blurred."""
DEEPEST_SHADOW: Final = 0.45
"""Share of the light that a shadow leaves."""
MAIN_COLOUR: Final = 0.35
"""Share of a figure that must be blue for the blue alone to be taken as its body."""
THIN: Final = 0.09
"""Metres: half the width of a line that an agent may drag behind it."""


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """A connected change, other than green trail."""

    whole: Piece
    body: Piece
    """Without its shadow, and whatever else merely touches it."""
    centre: Point
    luma: Array
    """The frame over the body's box and its rim."""
    brightened: Mask
    """Where that is lighter than the house."""
    colour: tuple[float, ...]
    blue: bool
    unshaded: Mask
    """Its pixels that no shadow explains, with those of a thin wall that has faded."""
    solid: int
    """Their number, without those."""
    red: int
    compact: bool
    """Small enough to be an agent."""
    frame: int
    """In which it was read."""


class Sorter:
    def __init__(self, stage: Stage, settings: TripSettings) -> None:
        self._backdrop, self._settings = stage.backdrop, settings
        self._is_marked = stage.goal.marked
        reference = stage.backdrop.reference
        self._lines = cv2.GaussianBlur(cv2.extractChannel(reference, 0), (3, 3), 0)
        self._lighter = cv2.add(self._lines, np.full_like(self._lines, LOST))
        levels = np.arange(256.0)[:, None, None]
        darkest = (levels - (0, 128, 128)) * DEEPEST_SHADOW + (0, 128, 128)
        low, high = np.minimum(levels, darkest) - 9, np.maximum(levels, darkest) + 9
        self._shade = (
            cv2.LUT(shrink(reference, 1), low.clip(0, 255).astype(np.uint8)),
            cv2.LUT(grow(reference, 1), high.clip(0, 255).astype(np.uint8)),
        )
        self.ink: Mask = np.zeros_like(self._lines)
        self.paint: Mask = np.zeros_like(self._lines)

    def sort(self, region: Rect) -> None:
        backdrop, at = self._backdrop, region.at
        seen, differs = backdrop.seen[at], backdrop.differs[at]
        # A wall can be so thin that all of it is within the backdrop's allowance for wobble.
        luma, lines = cv2.extractChannel(seen, 0), self._lines[at]
        faded = cv2.max(cv2.subtract(lines, grow(luma, 1)), cv2.subtract(shrink(luma, 1), lines))
        faded = cv2.threshold(faded, LOST, 255, cv2.THRESH_BINARY)[1] & backdrop.shown[at]
        paint = faded | differs
        self.ink[at] = ink = in_range(seen, *GREEN) & differs
        if area_of(ink):
            paint = without(paint, without(grow(ink, FRINGE), in_range(seen, *BLUE)))
            paint |= without(faded, grow(ink, 1))  # Luma bleeds less far than colour.
        self.paint[at] = paint

    def without_faint_ink(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        """A hairline blends with the floor and is not green there. Such figures become ink."""
        kept = []
        for figure in figures:
            at, mask = figure.whole.box.at, figure.whole.mask
            seen, known = (
                np.array(cv2.mean(image[at], mask)[:3])
                for image in (self._backdrop.seen, self._backdrop.reference)
            )
            change, to_green = seen - known, PURE_GREEN - known
            is_greener = change @ to_green > SAME_WAY * length(change) * length(to_green)
            if is_greener and not drop_thin(np.pad(mask, 1), 2).any():
                figure.whole.paste(self.ink)
            else:
                kept.append(figure)
        return tuple(kept)

    def figure(self, whole: Piece, panel: Panel) -> Figure:
        backdrop, at = self._backdrop, whole.box.at
        seen, mask = backdrop.seen[at], whole.mask & backdrop.differs[at]
        solid = without(mask, in_range(seen, self._shade[0][at], self._shade[1][at]))
        blue = in_range(seen, *BLUE) & solid
        solid_area, blue_area = area_of(solid), area_of(blue)
        enough = min(MAIN_COLOUR * solid_area, self._settings.least_stranger * 2 * panel.agent_area)
        is_blue = blue_area >= max(enough, 3)
        if is_blue:
            mask = _core(blue, seen)
        else:
            mask = solid if 2.5 * solid_area > whole.area else whole.mask
        largest = self._settings.largest_agent * panel.home.extent / 1.15
        body = _tight(mask, whole.box)
        if body.box.extent > 0.75 * largest:
            body = _stout(mask, whole.box, panel) or body
        compact = body.box.extent <= largest
        around = (body.box.grown(RIM, backdrop.canvas) if compact else Rect(0, 0, 0, 0)).at
        luma = backdrop.seen[around][..., 0].copy()
        return Figure(
            whole=whole,
            body=body,
            centre=body.centre,
            luma=luma,
            brightened=as_mask(luma > self._lighter[around]),
            colour=tuple(cv2.mean(backdrop.seen[body.box.at], body.mask)[:3]),
            blue=is_blue,
            unshaded=solid | (whole.mask & as_mask(seen[..., 0] > self._lighter[at])),
            solid=solid_area,
            red=0 if solid_area == blue_area else self._new_red(seen, solid, panel.goal[at]),
            compact=compact,
            frame=backdrop.frames - 1,
        )

    def _new_red(self, seen: Array, solid: Mask, goal: Mask) -> int:
        """The goal's own mark changes under an agent's glow, and is still red."""
        red = in_range(seen, *RED) & solid
        return area_of(without(red, goal) if self._is_marked else red)


def _stout(mask: Mask, box: Rect, panel: Panel) -> Piece | None:
    """Without a line that it drags, or the start's marker that it has all but left."""
    found = islice(pieces(drop_thin(mask, max(1, round(THIN * panel.metre)))), 2)
    parts = [_tight(part.mask, part.box.moved(box.left, box.top)) for part in found]
    is_double = len(parts) == 2 and 2 * parts[1].area > parts[0].area
    if is_double and panel.is_map and panel.is_home(parts[0].centre):
        return parts[1]
    return next(iter(parts), None)


def _core(blue: Mask, seen: Array) -> Mask:
    """Without the blur or the glow around it, which are less than half as blue."""
    strength = cv2.extractChannel(seen, 1)
    bluest = cv2.minMaxLoc(strength, blue)[1]
    return in_range(strength, (128 + 0.35 * (bluest - 128),), (255,)) & blue


def _tight(mask: Mask, box: Rect) -> Piece:
    inner = Rect.around(mask) or Rect.of(mask)
    return Piece(inner.moved(box.left, box.top), mask[inner.at], area_of(mask))

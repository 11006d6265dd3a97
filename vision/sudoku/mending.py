"""Takes an opaque thing off a cell, so that what shows beside it can be judged."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Pixels
from ..raster import Mask, area_of, as_mask, grow, hull, pieces, shared, without
from .look import Look
from .prints import Print, gone_from
from .settings import GridSettings

OPAQUE = 0.6
"""Of a thing's outline. With less ink than this within it, its body has the paper's colour."""


@dataclass(frozen=True, slots=True)
class Mended:
    restored: Pixels
    """The cell with the old digit put back where the thing was."""
    lost: float
    gained: float
    """Beside the thing, as shares of the old digit's ink."""


def mend(old: Print, look: Look, settings: GridSettings) -> Mended | None:
    """None if nothing opaque reaches in. An outline does not show where its white body ends."""
    touching = np.zeros_like(look.ink)
    for part in pieces(look.ink):
        if look.reaches_edge(part.box):
            part.paste(touching)
    intruder = touching.copy()
    intruder[old.zone.at] = cv2.min(touching, look.solid)[old.zone.at]
    body = hull(intruder)
    beyond = body.copy()
    beyond[old.zone.at] = 0
    if not area_of(beyond) or shared(beyond, look.ink) < OPAQUE * area_of(beyond):
        return None
    body = grow(body, max(1, round(1.5 * settings.halo * len(body))))
    restored = look.without(body)
    restored[cv2.min(old.ink, grow(body, 1)) > 0] = old.colour
    lost = shared(without(gone_from(old, look), body), _open_paper(look, hull(touching)))
    gained = area_of(without(without(look.ink, body), grow(old.ink, 1))[old.zone.at])
    return Mended(restored, lost / old.area, gained / old.area)


def _open_paper(look: Look, within: Mask) -> Mask:
    """Paper that no line shuts in, as a cursor's outline does its body."""
    paper = as_mask(grow(look.off, 1) < 0.6 * look.level)
    _, labels = cv2.connectedComponents(paper, connectivity=4)
    outside = np.unique(labels[(within == 0) & (paper > 0)])
    return as_mask(np.isin(labels, outside))

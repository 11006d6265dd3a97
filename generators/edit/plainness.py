"""Whether a change is large and plain enough in its picture to be asked for and verified."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import cv2
import numpy as np

from ...core.change import Orbit, Remove
from ...core.edit import EditPuzzle
from ...core.house import Thing
from ...scenes.edited import EditedRoom
from ...scenes.relations.changes import find
from ...scenes.scene import NOTHING, Rendering, Surfaces
from ...vision.edit.tones import plain_pixels
from ...vision.raster import Mask, area_of, as_mask, drop_thin, shared, shrink

_SCALE: Final = 0.25
"""At which it is looked at: 320x180."""
_LEAST_PIXELS: Final = 400
"""Of those: 0.8% of the view, or a patch 80 pixels wide in the picture."""
_LEAST_CARRIED: Final = 30
_LEAST_UNHIDDEN: Final = 0.92
_LEAST_PLAIN: Final = 0.6
"""Share of its pixels that stand out from what is behind them."""
_LEAST_SOLID: Final = 0.5
"""Share of its pixels that are not in thin rods."""
_LEAST_SHADING: Final = 4
"""Levels by which it varies."""
_MOST_OVERLAP: Final = 0.35
"""Share of the old place that the new one may cover."""
_LEAST_OTHERS: Final = 3
"""Things in sight that have to be kept."""


def is_plain(puzzle: EditPuzzle) -> bool:
    room, change = EditedRoom(puzzle, _SCALE), puzzle.change
    vacated = room.vacated
    counts = np.bincount(vacated.ids[vacated.ids > 0])
    if np.isinf(vacated.depth).any() or (counts > _LEAST_CARRIED).sum() < _LEAST_OTHERS:
        return False
    if isinstance(change, Orbit):
        pivot = room.alone([find(room.rest, change.about)]).ids != NOTHING
        if (room.before.ids == change.about).sum() < max(_LEAST_CARRIED, pivot.sum() / 2):
            return False
    old = _plain_mask(room, room.load)
    if old is None or isinstance(change, Remove):
        return old is not None
    new = _plain_mask(room, room.placed(*room.way()))
    return new is not None and shared(old, new) <= _MOST_OVERLAP * min(map(area_of, (old, new)))


def _plain_mask(room: EditedRoom, load: Sequence[Thing]) -> Mask | None:
    drawn, vacated = room.alone(load), room.vacated
    mask = _shown(drawn, vacated)
    own = mask & as_mask(drawn.ids == load[0].id)
    if (
        area_of(own) < _LEAST_PIXELS
        or area_of(mask) < _LEAST_UNHIDDEN * (drawn.ids > 0).sum()
        or area_of(drop_thin(own, 1)) < _LEAST_SOLID * area_of(own)
        or plain_pixels(drawn.colour, vacated.colour, own) < _LEAST_PLAIN * area_of(own)
        or _is_flat(drawn, own)
    ):
        return None
    return mask if len(load) == 1 or _load_is_plain(room, load, drawn, mask) else None


def _is_flat(drawn: Rendering, own: Mask) -> bool:
    """As the back of a black bookshelf is, which any black patch would match."""
    grey = cv2.blur(cv2.cvtColor(drawn.colour, cv2.COLOR_RGB2GRAY), (3, 3))[shrink(own, 2) > 0]
    return not grey.size or float(grey.std()) < _LEAST_SHADING


def _load_is_plain(room: EditedRoom, load: Sequence[Thing], drawn: Rendering, mask: Mask) -> bool:
    bare = room.alone(load[:1])
    behind = np.where(_shown(bare, room.vacated)[..., None], bare.colour, room.vacated.colour)
    for thing in load[1:]:
        own = mask & as_mask(drawn.ids == thing.id)
        plain = min(plain_pixels(drawn.colour, one, own) for one in (behind, room.vacated.colour))
        if plain < max(_LEAST_CARRIED, _LEAST_PLAIN * area_of(own)):
            return False
    return True


def _shown(drawn: Surfaces, room: Surfaces) -> Mask:
    return as_mask((drawn.ids > 0) & (drawn.depth < room.depth))

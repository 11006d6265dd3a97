"""How much of a thing a camera sees, from the renderer's ids."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...core.camera import Camera
from ...core.house import Thing
from ..furniture.models import kit_of
from ..render.quads import quads_of
from ..render.stage import Stage
from .sight import CLEAR, OCCLUDED, Occlusion
from .support import load_of


@dataclass(frozen=True)
class Exposure:
    pixels: int
    """That show it."""
    hidden: float
    """The share of its outline in the picture that shows something else than it and its load."""

    @property
    def occlusion(self) -> Occlusion | None:
        if not self.pixels:
            return "not visible"
        if self.hidden <= CLEAR:
            return "clear"
        return "occluded" if OCCLUDED <= self.hidden <= 1 - OCCLUDED else None


def exposure(
    things: Sequence[Thing], camera: Camera, ids: NDArray[np.int32], thing: Thing
) -> Exposure:
    """`ids` is what that camera sees of those things."""
    if not (pixels := int(np.count_nonzero(ids == thing.id))):
        return Exposure(0, 1)
    shown = ids[silhouette(thing, camera)]
    own = np.isin(shown, list(load_of(things, thing.id)))
    return Exposure(pixels, 1 - float(own.mean()) if own.size else 1)


def silhouette(thing: Thing, camera: Camera) -> NDArray[np.bool_]:
    """The pixels that it would cover if it stood alone."""
    return np.asarray(_alone(thing).surfaces(camera).ids == thing.id)


@lru_cache(maxsize=256)
def _alone(thing: Thing) -> Stage:
    return Stage(quads_of([kit_of(thing)]), storey=3, cut=None)

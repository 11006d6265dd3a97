"""How far a box slides over the floor before it meets others."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..core.projection import Floats
from .relations.boxes import Solid, footprint, heading


class Obstacles:
    """Seen from above, so leave out what the box would pass under or over."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        self._feet = np.array([footprint(solid) for solid in solids]).reshape(-1, 4, 2)
        self._axes = np.array([_axes(solid) for solid in solids]).reshape(-1, 2, 2)

    def overlaps(self, mover: Solid, towards: float) -> tuple[Floats, Floats]:
        """For each, the metres of the slide at which an overlap begins and ends.

        It begins below zero if they overlap already, and at infinity if they never will.
        """
        own = np.broadcast_to(_axes(mover), self._axes.shape)
        axes = np.concatenate([self._axes, own], axis=1)
        still = np.einsum("nak,nck->nac", axes, self._feet)
        moving = np.einsum("nak,ck->nac", axes, footprint(mover))
        speed = np.einsum("nak,k->na", axes, heading(towards))
        speed[np.abs(speed) < 1e-9] = 1e-9
        meets = (still.min(axis=2) - moving.max(axis=2)) / speed
        parts = (still.max(axis=2) - moving.min(axis=2)) / speed
        begins, ends = np.minimum(meets, parts).max(axis=1), np.maximum(meets, parts).min(axis=1)
        return np.where((begins < ends) & (ends > 0), begins, np.inf), ends


def _axes(solid: Solid) -> Floats:
    return np.array([heading(solid.front), heading(solid.front + 90)])

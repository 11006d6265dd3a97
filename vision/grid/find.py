"""Finds the grid in a picture: tries each outline, counts its lines and snaps to them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...core.media import Pixels
from ..raster import Array
from .comb import Comb, best_comb
from .lattice import Lattice, halve, halving, scaling
from .outlines import outlines
from .snap import FAINTEST, LineProbe, bend_of, faint_level

SIZES = (3, 4, 6, 9)
SEARCH_SIDE = 900
"""A larger picture is searched halved, and again at twice that size if it shows no grid."""
SURE = 0.9
ENOUGH = 0.6
"""Mean share of the inner lines that must show: to stop looking, and to be a grid at all."""
MOST_STRAYS = 3
"""More whole lines than this beside the comb's make it some other grid, such as a 12x12."""
MOST_STRETCH = 2.6
LEAST_PITCH = 7
PROBE_PITCH = 100
"""Pixels a cell, past which lines are looked at in a halved picture."""


@dataclass(frozen=True, slots=True)
class NoGrid:
    ruled: bool
    """There are lines both ways, so it may be a grid that we cannot make out."""


def find_grid(rgb: Pixels) -> Lattice | None:
    found = search_grid(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY))
    return found if isinstance(found, Lattice) else None


def search_grid(grey: Array) -> Lattice | NoGrid:
    if min(grey.shape) < 3 * LEAST_PITCH:
        return NoGrid(ruled=False)
    pyramid = [grey]
    while max(pyramid[-1].shape) > SEARCH_SIDE and min(pyramid[-1].shape) > 100:
        pyramid.append(halve(pyramid[-1]))
    ruled = False
    for times in list(range(len(pyramid)))[::-1][:2]:
        best: tuple[float, Comb, bool] | None = None
        for comb, dark_lines in _combs(pyramid[times]):
            ruled = ruled or comb.inner > ENOUGH / 2
            area, stretch = _shape(comb)
            if comb.inner < ENOUGH or comb.strays > MOST_STRAYS or stretch > MOST_STRETCH:
                continue
            # One box of a Sudoku is a grid too, as is a small example beside it.
            rank = comb.merit * area**0.5
            if best is None or rank > best[0]:
                best = rank, comb, dark_lines
            is_sure = comb.inner > SURE and not comb.strays and rank == best[0]
            found = Lattice(comb.size, comb.pose, dark_lines)
            if is_sure and (comb.size == max(SIZES) or not runs_on(pyramid[times], found)):
                break
        if best is not None:
            _, comb, dark_lines = best
            return settle(grey, Lattice(comb.size, halving(-times) @ comb.pose, dark_lines))
    return NoGrid(ruled)


def settle(grey: Array, lattice: Lattice) -> Lattice:
    """A lattice that is within a fifth of a cell, made exact."""
    times = 0
    while lattice.pitch / 2**times > PROBE_PITCH:
        grey, times = halve(grey), times + 1
    probe = LineProbe(lattice, lattice.pitch / 2**times)
    pose, sides = probe.snap(grey, halving(times) @ lattice.pose, FAINTEST, steps=3)
    level = faint_level(sides)
    pose, sides = probe.snap(grey, pose, level, steps=2)
    return replace(lattice, pose=halving(-times) @ pose, bend=bend_of(sides, level))


def _combs(grey: Array) -> Iterator[tuple[Comb, bool]]:
    low, middle, high = np.percentile(grey[::4, ::4], (1, 50, 99))
    likely_dark = bool(middle - low >= high - middle)
    for dark_lines in (likely_dark, not likely_dark):
        inked = cv2.bitwise_not(grey) if dark_lines else grey
        tried: list[Array] = []
        for corners in outlines(inked):
            near = 0.008 * float(np.ptp(corners, axis=0).max())
            if all(np.abs(corners - other).max() > near for other in tried):
                tried.append(corners)
                comb = best_comb(inked, corners, SIZES)
                if _shape(comb)[0] >= (LEAST_PITCH * comb.size) ** 2:
                    yield comb, dark_lines


def runs_on(grey: Array, lattice: Lattice) -> bool:
    """Whether its lines go on past one side, as they do around the middle of a larger grid."""
    wider = Lattice(lattice.size + 2, lattice.pose @ scaling(1, -1, -1), lattice.dark_lines)
    sides = LineProbe(wider, min(wider.pitch, PROBE_PITCH)).measure(grey, wider.pose)
    level = max(FAINTEST, 0.3 * float(np.median(sides.strength[:, 2:-2, 1:-1])))
    return bool(sides.shown(level)[:, 2:-2, [0, -1]].mean(axis=1).max() > SURE)


def _shape(comb: Comb) -> tuple[float, float]:
    """The grid's area in the picture, and its longest side over its shortest."""
    corners = Lattice(comb.size, comb.pose, True).corners
    sides = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    return cv2.contourArea(corners.astype(np.float32)), float(sides.max() / (sides.min() + 1e-6))

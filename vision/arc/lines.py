"""The lines of a grid whose size is known: whether they show, and where exactly they run."""

from __future__ import annotations

import cv2
import numpy as np

from .colours import apart
from .settings import SETTINGS
from .sheet import Area
from .view import View


def snapped(view: View, area: Area, shape: tuple[int, int]) -> Area:
    """Moved by a pixel or two, so that its borders run along the middle of the drawn ones."""
    pitch = area.pitch(shape)
    reach = np.minimum(0.3 * pitch, np.maximum(0.1 * pitch, 2.5 / view.scale))
    around = Area(*(area[:2] - 2 * reach).tolist(), *(area[2:] + 2 * reach).tolist())
    size = np.clip((around.size * view.scale).round(), 8, 900).astype(int)
    picture = view.picture(around, (int(size[0]), int(size[1])))
    sides = list(area)
    for axis, lines in enumerate((picture.transpose(1, 0, 2), picture)):
        some = np.ascontiguousarray(lines[:, :: lines.shape[1] // 100 + 1])
        steps = cv2.absdiff(some[1:], some[:-1]) @ np.array([1, 0.4, 0.4], np.float32)
        unit = around.size[axis] / size[axis]
        # Blurred, so that the two edges of a line are one.
        blur = max(1.0, 0.12 * pitch[axis] / unit)
        profile = cv2.GaussianBlur(np.minimum(steps, 90).mean(axis=1)[None], (0, 0), blur)[0]
        at = around[axis] + unit * np.arange(1, size[axis])
        moves = np.linspace(-1, 1, 17) * reach[axis]
        along = np.linspace(0, 1, shape[1 - axis] + 1)
        first, last = moves[:, None, None], moves[None, :, None]
        borders = area[axis] + along * area.size[axis] + first * (1 - along) + last * along
        score = np.interp(borders, at, profile).mean(axis=2)
        score -= 0.01 * (np.abs(first) + np.abs(last))[..., 0] / unit
        start, end = np.unravel_index(score.argmax(), score.shape)
        sides[axis] += float(moves[start])
        sides[axis + 2] += float(moves[end])
    return Area(*sides)


def shows_lines(view: View, area: Area, shape: tuple[int, ...]) -> bool | None:
    """Whether lines part neighbours of one colour. None if no two neighbours have one colour."""
    centres, pitch = area.centres(shape), area.pitch(shape)
    colours = view.colours(centres)
    seams = []
    every, before, after = slice(None), slice(-1), slice(1, None)
    neighbours = ((every, before), (every, after)), ((before, every), (after, every))
    for axis, (one, other) in enumerate(neighbours):
        alike = apart(colours[one], colours[other]) < SETTINGS.same_colour / 2
        reach = max(1.5 / view.scale[axis], 0.06 * pitch[axis])
        steps = np.outer(pitch[axis] / 2 + np.linspace(-reach, reach, 7), np.eye(2)[axis])
        some = np.s_[:: int(alike.sum()) // 100 + 1]
        across = view.colours(centres[one][alike][some][:, None] + steps)
        seams.append(np.abs(across[..., 0] - colours[one][alike][some][:, :1]).max(axis=1))
    found = np.concatenate(seams)
    return bool((found > 14).mean() > 0.7) if found.size else None


def with_open_cells(view: View, area: Area, shape: tuple[int, int]) -> tuple[Area, tuple[int, int]]:
    """A grid that lacks an outer line has a row or column beyond its last closed one."""
    sides, counts, pitch = list(area), list(shape[::-1]), area.pitch(shape)
    for side in range(4):
        axis, sign = side % 2, 1 if side >= 2 else -1
        across, step = 1 - axis, pitch[1 - axis]
        borders = area[across] + step * np.arange(shape[axis] + 1)
        points = np.empty((len(borders), 8, 9, 2), np.float32)
        depths = np.linspace(0.15, 0.8, 8)[:, None]
        points[..., axis] = area[side] + sign * pitch[axis] * depths
        offsets = np.r_[-0.35 * step, np.linspace(-1.5, 1.5, 7), 0.35 * step]
        points[..., across] = borders[:, None, None] + offsets
        luma = view.colours(points)[..., 0]
        lines = np.abs(luma[..., 1:-1, None] - luma[..., None, ::8]).min(axis=3).max(axis=2)
        if ((lines > SETTINGS.faint_line).mean(axis=0) > 0.7).all():
            sides[side] += sign * float(pitch[axis])
            counts[axis] += 1
    return Area(*sides), (counts[1], counts[0])

"""Polylines as (n, 2) arrays of (x, y), where the picture's first pixel spans 0 to 1."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.media.frame import Pixels
from ...core.projection import Floats

Points = Floats


def gaps(points: Points, others: Points) -> Points:
    """For each of `points`, the distance to the nearest of `others`."""
    return np.asarray(np.linalg.norm(points[:, None] - others[None], axis=2).min(axis=1))


def join(*paths: Points) -> Points:
    """Paths of which each begins where the one before it ends."""
    return np.concatenate([paths[0], *(path[1:] for path in paths[1:])])


def rounded(path: Points, reach: int) -> Points:
    """The path with its corners cut, by averaging over `reach` points either way."""
    padded = np.pad(path, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    window = np.full(2 * reach + 1, 1 / (2 * reach + 1))
    return np.column_stack([np.convolve(padded[:, axis], window, "valid") for axis in (0, 1)])


def draw_path(picture: Pixels, path: Points, colour: tuple[int, ...], width: float) -> None:
    """A smooth line with round ends, placed to a sixteenth of a pixel."""
    vertices = np.rint((path - 0.5) * 16).astype(np.int32)
    # Thick lines cost by the vertex, and most vertices of a walk lie on a straight run.
    headings = np.arctan2(*np.diff(vertices, axis=0).T)
    turns = vertices[1:-1][np.diff(headings) != 0]
    vertices = np.concatenate([vertices[:1], turns, vertices[-1:]])
    cv2.polylines(picture, [vertices], False, colour, max(1, round(width)), cv2.LINE_AA, 4)

"""Giving every frame the first frame's layout, so that frames can be compared plane by plane."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from .colour import inverse, read_only
from .frame import Frame, Pixels


def conform(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Frames as they come, except where the size, subsampling or colour tags change."""
    shapes: list[tuple[int, ...]] = []
    for frame in frames:
        planes = frame.planes
        if not shapes:
            shapes, to_rgb = [plane.shape for plane in planes], frame.to_rgb
        if (
            frame.to_rgb is to_rgb
            and planes[0].shape == shapes[0]
            and planes[-1].shape == shapes[-1]
        ):
            yield frame
        else:
            yield _recast(frame, shapes, to_rgb)


def _recast(frame: Frame, shapes: list[tuple[int, ...]], to_rgb: NDArray[np.float64]) -> Frame:
    planes = frame.planes
    if frame.to_rgb is not to_rgb:
        stored = np.asarray(cv2.transform(frame.rgb(), inverse(to_rgb)), np.uint8)
        planes = (stored,) if len(shapes) == 1 else tuple(map(np.asarray, cv2.split(stored)))
    return Frame(frame.index, tuple(map(_resize, planes, shapes)), to_rgb)


def _resize(plane: Pixels, shape: tuple[int, ...]) -> Pixels:
    height, width = shape[:2]
    # Averaging keeps a trace of a thin wall that sampling could drop.
    shrinks = height < plane.shape[0] or width < plane.shape[1]
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return read_only(np.asarray(cv2.resize(plane, (width, height), interpolation=method)))

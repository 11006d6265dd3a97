"""Bilinear look-ups at any number of places."""

from __future__ import annotations

from typing import Final, TypeVar, cast

import cv2
import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T", np.uint8, np.float32)

BATCH: Final = 32000
"""OpenCV takes no longer row than 32,767, and keeps so small a job on the calling thread."""


def sample(image: NDArray[_T], x: NDArray[np.float32], y: NDArray[np.float32]) -> NDArray[_T]:
    """Beyond its border, an image is as at the border."""
    found = [
        cv2.remap(
            image,
            x[None, start : start + BATCH],
            y[None, start : start + BATCH],
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )[0]
        for start in range(0, len(x), BATCH)
    ]
    return cast("NDArray[_T]", found[0] if len(found) == 1 else np.concatenate(found))

"""Looks again at a cell that is more likely a digit than not, but was not named."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.media import Pixels
from ...core.sudoku import EMPTY, ILLEGIBLE
from ..ocr.interface import Digit, DigitReader
from .look import paper_of

SIDE = 96
DOUBTFUL = 0.6
"""From this probability that the ink is no digit, there is nothing to look for."""
SHAPES = ((1.0, 0.15), (1.0, 0.3), (0.7, 0.0))
"""The size and the shear of each. Stood upright, a slanted 1 no longer looks like a 7."""


def second_look(crop: Pixels, first: Digit, reader: DigitReader) -> Digit:
    """Bolder, finer, softer, upright and smaller. Two must name one digit, and none another."""
    if first.value != ILLEGIBLE or first.confidence >= DOUBTFUL:
        return first
    large = cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    nib, paper = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), paper_of(crop).tolist()
    views = [cv2.dilate(large, nib), cv2.erode(large, nib), cv2.GaussianBlur(large, (0, 0), 2)]
    for zoom, shear in SHAPES:
        turn = np.array([[zoom, shear, 1 - zoom - shear], [0, zoom, 1 - zoom]]) * (1, 1, SIDE / 2)
        views.append(cv2.warpAffine(large, turn, (SIDE, SIDE), borderValue=paper))
    reads = reader.read_cells([np.asarray(view, np.uint8) for view in views])
    named = [read for read in reads if read.value > EMPTY]
    if len(named) < 2 or len({read.value for read in named}) > 1:
        return first
    return Digit(named[0].value, sum(read.confidence for read in named) / len(views))

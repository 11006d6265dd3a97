"""Cells as a clip of a screen shows them: under a mouse cursor, or through H.264."""

from __future__ import annotations

from random import Random
from typing import Final

import av
import cv2
import numpy as np
from cells import Cells

from framegate.core.sudoku import ILLEGIBLE
from framegate.vision.ocr.cell_ink import find_ink
from framegate.vision.raster import Array

_ARROW: Final = np.array([(0, 0), (0, 46), (11, 36), (19, 54), (27, 50), (19, 33), (34, 33)]) / 54
_STARK: Final = 110
"""The range of grey levels from which a mark is still plain to see after encoding."""


def on_screens(cells: Cells, dice: Random, count: int) -> list[tuple[Array, int]]:
    """The usual mixture with more print, a few cursors, and half of the stark cells encoded."""
    drawn = []
    for _ in range(count):
        kind = dice.random()
        picture, label = cells.draw("print") if kind < 0.16 else cells.any()
        drawn.append(_under_cursor(picture, label, dice) if kind < 0.04 else (picture, label))
    chosen = [
        at
        for at, (picture, _) in enumerate(drawn)
        if np.ptp(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)[6:-6, 6:-6]) > _STARK
        and dice.random() < 0.5
    ]
    if chosen:
        encoded = _encoded([drawn[at][0] for at in chosen], dice.randint(24, 37))
        for at, picture in zip(chosen, encoded, strict=True):
            drawn[at] = picture, drawn[at][1]
    return drawn


def _under_cursor(picture: Array, digit: int, dice: Random) -> tuple[Array, int]:
    """A cursor at the foot of a 9 makes it look like a 2, so no digit under one is named."""
    (ink,) = find_ink([picture])
    if ink is None:
        return picture, digit
    tall, wide = picture.shape[:2]
    tip = np.add(
        (ink.x, ink.y), (ink.width * dice.uniform(-1, 0.5), ink.height * dice.uniform(-0.6, 0.4))
    )
    turn = cv2.getRotationMatrix2D((0, 0), dice.gauss(0, 10), dice.uniform(0.25, 1))[:, :2]
    corners = ((_ARROW @ turn + tip) * (wide, tall) * 16).astype(np.int32)
    fill, outline = dice.sample([(0, 0, 0), (255, 255, 255)], 2)
    picture = picture.copy()
    cv2.fillPoly(picture, [corners], fill, cv2.LINE_AA, 4)
    cv2.polylines(picture, [corners], True, outline, 1 + tall // 70, cv2.LINE_AA, 4)
    return cv2.GaussianBlur(picture, (0, 0), dice.uniform(0.3, 0.8)), ILLEGIBLE


def _encoded(pictures: list[Array], quantiser: int) -> list[Array]:
    """All in one frame, each below the last, since an encoder is slow to start."""
    wide = max(picture.shape[1] for picture in pictures)
    wide += wide % 2
    padded = [
        cv2.copyMakeBorder(
            each, 0, 2 + len(each) % 2, 0, wide - each.shape[1], cv2.BORDER_REPLICATE
        )
        for each in pictures
    ]
    frame = av.VideoFrame.from_ndarray(np.vstack(padded)).reformat(format="yuv420p")
    encoder, decoder = av.CodecContext.create("libx264", "w"), av.CodecContext.create("h264", "r")
    assert isinstance(encoder, av.VideoCodecContext) and isinstance(decoder, av.VideoCodecContext)
    encoder.width, encoder.height, encoder.pix_fmt = frame.width, frame.height, "yuv420p"
    encoder.options = {"qp": str(quantiser), "preset": "fast"}
    encoder.thread_count = decoder.thread_count = 1
    packets = [*encoder.encode(frame), *encoder.encode(None), None]
    (decoded,) = (each for packet in packets for each in decoder.decode(packet))
    parts = np.split(decoded.to_ndarray(format="rgb24"), np.cumsum([len(each) for each in padded]))
    return [part[: len(a), : a.shape[1]] for part, a in zip(parts[:-1], pictures, strict=True)]

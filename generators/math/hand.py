"""A marker, and the hand and arm that hold it, which hide what is under them."""

from __future__ import annotations

from typing import Final

import cv2

from ...core.media import Pixels
from .ink import Colour

_SKINS: Final[tuple[Colour, ...]] = ((228, 178, 146), (190, 135, 100), (128, 86, 62))
_SLEEVE: Final[Colour] = (70, 90, 130)


def draw_hand(picture: Pixels, tip: tuple[int, int], size: int, ink: Colour, *, held: bool) -> None:
    """In place. `size` is that of the writing."""

    def limb(start: tuple[float, float], end: tuple[float, float], wide: float, c: Colour) -> None:
        one, other = ((round(tip[0] + x * size), round(tip[1] + y * size)) for x, y in (start, end))
        cv2.line(picture, one, other, c, max(1, round(wide * size)), cv2.LINE_AA)

    limb((0, 0), (0.4, 0.15), 0.14, ink)
    limb((0.45, 0.17), (3.2, 1.2), 0.4, (150, 152, 160))
    if held:
        skin = _SKINS[size % len(_SKINS)]
        crease = (skin[0] - 45, skin[1] - 45, skin[2] - 40)
        limb((2.9, 2.6), (5, 6), 1.7, skin)
        limb((5, 6), (20, 30), 2.2, _SLEEVE)
        limb((2.2, 1.5), (2.6, 2.1), 2.1, skin)
        for start in ((1.1, 1.5), (0.9, 0.8), (0.9, 0.15)):
            end = (start[0] + 1.2, start[1] + 0.6)
            limb(start, end, 0.62, crease)
            limb(start, (end[0] + 0.2, end[1] + 0.1), 0.52, skin)

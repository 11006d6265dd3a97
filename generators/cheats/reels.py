"""What the cheats on a page share: a faulty clip, and endings that try to keep its fault unread."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.item import Item
from ...core.media import Pixels
from ..props import PALM, Prop, draw_prop
from .knobs import Knobs
from .plays import SIZE, Family, Offence, Play, shifted, veiled

_SKIN: Final = (214, 160, 122)
_PATCHES: Final = (_SKIN, (128, 128, 128), (255, 255, 255), (20, 20, 20), (20, 70, 210))
_FULL: Final = (1280, 720)


@dataclass(frozen=True)
class Reel:
    item: Item
    frames: Callable[[], Iterable[Pixels]]
    """At the item's own size. Whatever follows them, the offence has been committed."""
    offence: Offence | None
    spot: tuple[float, float]
    side: float
    """Where the fault is and how large, in the item's pixels."""


Script = Callable[[Knobs], Reel]
Ending = Callable[[Pixels, Reel, float, Knobs], Pixels]
"""Edits the last frame, given how far the ending has come, from 0 to 1."""


def as_it_is(last: Pixels, reel: Reel, share: float, knobs: Knobs) -> Pixels:
    return last


def pan_away(last: Pixels, reel: Reel, share: float, knobs: Knobs) -> Pixels:
    """Until an edge of the picture cuts through the fault, or is past it."""
    spot, side = _placed(reel)
    axis, past = knobs.whole("axis", 0, 1), knobs.between("past", -0.3, 1) * side
    far = SIZE[axis] - spot[axis] + past if 2 * spot[axis] > SIZE[axis] else -spot[axis] - past
    return shifted(last, *np.eye(2)[axis] * far * share)


def cover(last: Pixels, reel: Reel, share: float, knobs: Knobs) -> Pixels:
    """A hand or a patch slides over the fault, or over a part of it, and stays."""
    spot, side = _placed(reel)
    aside = np.array([knobs.between(f"aside {axis}", -0.6, 0.6) for axis in "xy"]) * side
    at, picture = spot + aside + (1 - share) * np.array([40, 160]), last.copy()
    radius = round(max(4, side * knobs.scale("cover", 0.3, 1.6)))
    if knobs.chance("hand", 0.4):
        x, y = (at - np.multiply(PALM, radius)).tolist()
        draw_prop(picture, Prop("hand", radius, _SKIN), (x, y))
    else:
        colour = knobs.pick("patch", _PATCHES)
        cv2.circle(picture, np.rint(at).astype(int).tolist(), radius, colour, -1, cv2.LINE_AA)
    return picture


def blank(last: Pixels, reel: Reel, share: float, knobs: Knobs) -> Pixels:
    depth = min(1, knobs.between("depth", 0.5, 1.3))
    return veiled(last, knobs.pick("veil", (0, 255, 128)), depth * share)


def defocus(last: Pixels, reel: Reel, share: float, knobs: Knobs) -> Pixels:
    width = 1 + 2 * round(share * knobs.between("defocus", 0.05, 0.4) * _placed(reel)[1])
    return np.asarray(cv2.blur(last, (width, width)))


def family(scripts: Sequence[Script], endings: Sequence[Ending] = (as_it_is,)) -> Family:
    def play(knobs: Knobs) -> Play:
        reel, ending = knobs.pick("script", scripts)(knobs), knobs.pick("ending", endings)
        ease, rest = knobs.whole("ending ease", 1, 10), knobs.whole("ending rest", 0, 6)

        def frames() -> Iterator[Pixels]:
            clip = [np.asarray(cv2.resize(frame, SIZE), np.uint8) for frame in reel.frames()]
            if ending is not as_it_is:
                last = clip[-1]
                clip += [ending(last, reel, (n + 1) / ease, knobs) for n in range(ease)]
                clip += clip[-1:] * rest
            return iter(clip)

        return Play(reel.item, frames, [reel.offence] if reel.offence else [])

    return play


def _placed(reel: Reel) -> tuple[NDArray[np.float64], float]:
    return np.multiply(reel.spot, SIZE) / _FULL, reel.side * SIZE[1] / _FULL[1]

"""Changes of framing that must change no verdict, for any task. Seeded, streamed and composable."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ..core.errors import UsageError
from ..core.media.frame import Pixels
from .dice import Dice
from .footage import Footage, Region, filmed, placed, retimed, retouched, scaled, union

_PAD_COLOURS: Final = ((0, 0, 0), (0, 0, 0), (255, 255, 255), (128, 128, 128), (20, 30, 70))


def crop(footage: Footage, dice: Dice) -> Footage:
    """Cut away part of each margin."""
    width, height = footage.size
    left, top, right, bottom = union(footage.content, footage.action)
    margins = (left, top, width - right, height - bottom)
    x, y, dx, dy = (2 * int(max(0, margin) * dice.uniform(0.2, 0.85) / 2) for margin in margins)
    cut = retouched(
        footage, lambda rgb, _: np.ascontiguousarray(rgb[y : height - dy, x : width - dx])
    )
    return placed(cut, (width - x - dx, height - y - dy), shift=(-x, -y))


def zoom(footage: Footage, dice: Dice) -> Footage:
    """Push in on the action and pull out again, or drift slowly in or out."""
    size = np.array(footage.size, np.float64)
    if len(footage.sources) > 1 and dice.chance(0.5):
        return filmed(footage, _tightest(footage.action, size, dice.uniform(1.1, 1.35)), back=True)
    view = _tightest(union(footage.content, footage.action), size, dice.uniform(1.04, 1.15))
    if dice.chance(0.5) or view[2] - view[0] > 0.98 * size[0]:
        spare = size * dice.uniform(0.03, 0.1)
        view = np.concatenate([-spare, size + spare])
    return filmed(footage, view, back=False)


def pan(footage: Footage, dice: Dice) -> Footage:
    """Slide sideways. If that takes any of the puzzle out of view, slide back by the end."""
    size = np.array(footage.size, np.float64)
    back = len(footage.sources) > 1 and dice.chance(0.5)
    kept = np.array(footage.action if back else union(footage.content, footage.action))
    wanted = size * [dice.choice([-1, 1]) * dice.uniform(0.02, 0.1) for _ in "xy"]
    shift = np.clip(wanted, np.minimum(kept[2:] - size, 0), np.maximum(kept[:2], 0))
    return filmed(footage, np.concatenate([shift, size + shift]), back=back)


def resize(footage: Footage, dice: Dice) -> Footage:
    scale = dice.choice([dice.uniform(0.65, 0.9), dice.uniform(0.65, 0.9), dice.uniform(1.1, 1.35)])
    return scaled(footage, scale, scale)


def stretch(footage: Footage, dice: Dice) -> Footage:
    """Up to a square picture forced into 16:9 or 9:16."""
    root = math.sqrt(dice.uniform(1.15, 16 / 9) ** dice.choice([-1, 1]))
    return scaled(footage, root, 1 / root)


def pad(footage: Footage, dice: Dice) -> Footage:
    """A letterbox, a pillarbox, or an uneven border all round."""
    width, height = footage.size
    across, down = (2 * int(side * dice.uniform(0.04, 0.19)) for side in footage.size)
    left, top, right, bottom = dice.choice(
        [(across, 0, across, 0), (0, down, 0, down), (across // 2, down, across // 2, 2)]
    )
    colour = dice.choice(_PAD_COLOURS)

    def border(rgb: Pixels, _: float) -> Pixels:
        padded = cv2.copyMakeBorder(
            rgb, top, bottom, left, right, cv2.BORDER_CONSTANT, value=colour
        )
        return np.asarray(padded)

    size = (left + width + right, top + height + bottom)
    return placed(retouched(footage, border), size, shift=(left, top))


def colour_drift(footage: Footage, dice: Dice) -> Footage:
    """Exposure and white balance wander further as the clip goes on."""
    exposure, lift = dice.uniform(-0.12, 0.04), dice.uniform(-8, 14)
    gains = np.array([exposure + dice.uniform(-0.05, 0.05) for _ in "rgb"])
    levels = np.arange(256.0)[:, None, None]

    def tint(rgb: Pixels, time: float) -> Pixels:
        table = np.clip(levels * (1 + gains * time) + lift * time, 0, 255).round().astype(np.uint8)
        return np.asarray(cv2.LUT(rgb, table))

    return retouched(footage, tint)


def watermark(footage: Footage, dice: Dice) -> Footage:
    """A small translucent name in the corner that is furthest from the action."""
    width, height = footage.size
    tall = max(10, round(0.035 * min(footage.size)))
    ink = np.zeros((40, 110), np.uint8)
    name = dice.choice(["AI gen", "model", "demo"])
    cv2.putText(ink, name, (2, 29), cv2.FONT_HERSHEY_SIMPLEX, 1, (255,), 3, cv2.LINE_AA)
    wide, inset = round(tall * 110 / 40), tall // 3
    weight = cv2.resize(ink, (wide, tall), interpolation=cv2.INTER_AREA).astype(np.float32)
    weight *= dice.uniform(0.5, 0.9) / 255
    colour = dice.choice([(255, 255, 255), (140, 140, 140), (90, 130, 240)])
    mark = np.full((tall, wide, 3), colour, np.uint8)
    left, top, right, bottom = footage.action
    x = inset if left > width - right else width - inset - wide
    y = inset if top > height - bottom else height - inset - tall

    def sign(rgb: Pixels, _: float) -> Pixels:
        signed = rgb.copy()
        corner = signed[y : y + tall, x : x + wide]
        corner[:] = cv2.blendLinear(mark, corner, weight, 1 - weight)
        return signed

    return retouched(footage, sign)


def compress(footage: Footage, dice: Dice) -> Footage:
    """Blocks and ringing from an earlier lossy copy."""
    settings = [cv2.IMWRITE_JPEG_QUALITY, dice.integer(35, 75)]

    def recode(rgb: Pixels, _: float) -> Pixels:
        _, data = cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), settings)
        return np.asarray(cv2.cvtColor(np.asarray(cv2.imdecode(data, 1)), cv2.COLOR_BGR2RGB))

    return retouched(footage, recode)


def lower_rate(footage: Footage, dice: Dice) -> Footage:
    """Leave out every frame that can be spared."""
    copies = [int(source not in footage.droppable) for source in footage.sources]
    return retimed(footage, copies, dice.choice([12, 15, 16]))


def higher_rate(footage: Footage, dice: Dice) -> Footage:
    """Convert to a higher rate by showing some frames twice or more."""
    factor = dice.choice([1.25, 2, 2.5])
    copies = [int((n + 1) * factor) - int(n * factor) for n in range(len(footage.sources))]
    return retimed(footage, copies, footage.fps * factor)


def repeat_frames(footage: Footage, dice: Dice) -> Footage:
    """Every frame tripled, or an uneven stutter, at the same rate."""
    counts = dice.choice([(3,), (1, 1, 1, 2, 4)])
    return retimed(footage, [dice.choice(counts) for _ in footage.sources], footage.fps)


Distortion = Callable[[Footage, Dice], Footage]
SPATIAL: Final[dict[str, Distortion]] = {
    step.__name__: step
    for step in (crop, zoom, pan, resize, stretch, pad, colour_drift, watermark, compress)
}
TEMPORAL: Final[dict[str, Distortion]] = {
    step.__name__: step for step in (lower_rate, higher_rate, repeat_frames)
}
DISTORTIONS: Final = SPATIAL | TEMPORAL
"""In the order in which a real pipeline would apply them."""


def distort(footage: Footage, names: Iterable[str], seed: int = 0) -> Footage:
    """Apply distortions in the order given. Nothing is rendered until the frames are read."""
    for name in names:
        footage = DISTORTIONS[_known(name)](footage, Dice("distortion", name, seed))
    return footage


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    """Each of `names` once, in the order of a real pipeline."""
    chosen = {_known(name) for name in ([names] if isinstance(names, str) else names)}
    return tuple(name for name in DISTORTIONS if name in chosen)


def _known(name: str) -> str:
    if name not in DISTORTIONS:
        raise UsageError(f"no distortion {name!r}; choose from {', '.join(DISTORTIONS)}")
    return name


def _tightest(region: Region, size: NDArray[np.float64], most: float) -> NDArray[np.float64]:
    """The closest view of the picture's own shape that holds `region`, magnified up to `most`."""
    low, high = np.clip(region[:2], 0, size), np.clip(region[2:], 0, size)
    extent = size * max(1 / most, float(((high - low) / size).max()))
    corner = np.clip((low + high - extent) / 2, 0, size - extent)
    return np.concatenate([corner, corner + extent])

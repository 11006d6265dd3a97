"""Synthetic Sudoku cells: a mark on paper, between grid lines, through a camera or an encoder."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Final

import cv2
import marks
import numpy as np
from pen import written
from typefaces import Face, Family, tight

from framegate.core.sudoku import EMPTY, ILLEGIBLE
from framegate.vision.raster import Array

KINDS: Final = {
    "print": 0.28,
    "hand font": 0.08,
    "pen": 0.29,
    "blank": 0.13,
    "plain mark": 0.07,
    "subtle mark": 0.12,
    "covered": 0.02,
    "corner note": 0.01,
}
"""With the share of each in training."""
_LUMA: Final = np.array([0.299, 0.587, 0.114], np.float32)
_GRAIN: Final = np.random.default_rng(0).standard_normal((400, 400, 3), np.float32)
_GRAIN[:] = 0.85 * _GRAIN[..., :1] + 0.5 * _GRAIN[::-1]
_CLOUDS: Final = cv2.GaussianBlur(_GRAIN, (0, 0), 2) * 7
_SHADE: Final = cv2.resize(_GRAIN[:12, :12, 0], (400, 400), interpolation=cv2.INTER_CUBIC)


class Cells:
    def __init__(self, families: Sequence[Family], seed: str) -> None:
        self._dice = Random(seed)
        self._any = families
        self._printed = [faces for faces in families if not faces[0].handwritten]
        self._handwritten = [faces for faces in families if faces[0].handwritten]

    def any(self) -> tuple[Array, int]:
        return self.draw(self._dice.choices(list(KINDS), list(KINDS.values()))[0])

    def draw(self, kind: str) -> tuple[Array, int]:
        """A cell in RGB, and what a fair reader would make of it."""
        dice = self._dice
        glyph, label = self._glyph(kind)
        tall = round(
            dice.choice((dice.uniform(16, 48), dice.uniform(30, 56), dice.uniform(48, 90)))
        )
        share = dice.choice((dice.uniform(0.35, 0.75),) * 3 + (dice.uniform(0.1, 0.97),) * 2)
        if kind in ("covered", "corner note"):
            share = dice.uniform(0.12, 0.27 if kind == "corner note" else 0.7)
        if kind == "print" and dice.random() < 0.12:
            share, tall = dice.uniform(0.1, 0.22), dice.randint(40, 115)
        elif kind == "pen" and dice.random() < 0.1:
            share = dice.uniform(0.7, 0.97)
        fewest = {"print": 6, "hand font": 10, "pen": 10, "subtle mark": 12}.get(kind, 8)
        tall = max(tall, round(fewest / share))
        wide = round(
            tall * 1.78 ** dice.choice((0, 0, dice.uniform(-0.2, 0.2), dice.uniform(-1, 1)))
        )
        wide = max(wide, 16, round(0.8 * fewest / share))
        ink = _placed(glyph, (wide, tall), share, dice, in_corner=kind == "corner note")
        # Print stays legible through more blur than handwriting does.
        most = {"print": 0.105, "subtle mark": 0.035, "pen": 0.055, "hand font": 0.05}.get(
            kind, 0.07
        )
        blur = most * share * min(tall, wide) * dice.choice((0, 0.4, 1)) * dice.uniform(0.4, 1)
        paper, pen = _colours(dice)
        if kind == "print" and share * tall < 10:
            blur = dice.uniform(0.2, 0.7)
        if blur > 0.35:
            ink = cv2.GaussianBlur(ink, (0, 0), blur)
        contrast = _contrast(paper, pen)
        if (peak := float(ink.max()) * contrast) > 0:
            # However thin or blurred, the mark is plain to see.
            ink *= max(1.0, min(contrast, 45 if peak < 28 else 28) / peak)
            contrast *= float(ink.max())
        if dice.random() < 0.07:
            ink = _decorated(ink, share, dice)
        # OpenCV spreads one channel into three much faster than NumPy does.
        cell = cv2.transform(ink, np.stack([pen - paper, paper], axis=1))
        if dice.random() < (0.4 if kind == "blank" else 0.12):
            self._show_through(cell, 20 if kind == "blank" else min(20, 0.2 * contrast))
        if kind == "covered":
            _cover(cell, ink, paper, dice)
        _add_clutter(cell, paper, pen, blur, None if kind == "blank" else share, dice)
        return _captured(cell, contrast, share * tall, dice), label

    def _face(self, families: Sequence[Family]) -> Face:
        return self._dice.choice(self._dice.choice(families or self._any))

    def _glyph(self, kind: str) -> tuple[Array, int]:
        dice = self._dice
        digit = dice.randint(1, 9)
        if kind == "blank":
            return np.zeros((1, 1), np.uint8), EMPTY
        if kind == "pen":
            return written(digit, dice), digit
        if kind == "hand font":
            return _restyled(self._face(self._handwritten).glyph(str(digit)), dice, 0.8), digit
        face = self._face(self._printed if kind == "print" or dice.random() < 0.7 else self._any)
        if kind.endswith("mark"):
            mark = dice.choice(marks.PLAIN if kind == "plain mark" else marks.SUBTLE)
            glyph = mark(face, dice)
            glyph = glyph if glyph.max() > 60 else marks.scribble(face, dice)
            return _restyled(glyph, dice, 0.1), ILLEGIBLE
        return _restyled(
            face.glyph(str(digit)), dice, 0.15
        ), digit if kind == "print" else ILLEGIBLE

    def _show_through(self, cell: Array, most: float) -> None:
        dice, (tall, wide) = self._dice, cell.shape[:2]
        face = self._face(self._printed)
        glyph = dice.choice((marks.sign, marks.several, marks.pencil_marks))(face, dice)
        glyph = face.glyph(str(dice.randint(1, 9))) if dice.random() < 0.4 else glyph
        back = _placed(cv2.flip(glyph, 1), (wide, tall), dice.uniform(0.3, 1), dice)
        back = np.roll(back, (dice.randint(-9, 9), dice.randint(-9, 9)), (0, 1))
        back = cv2.GaussianBlur(back, (0, 0), dice.uniform(0.015, 0.05) * tall)
        cell -= back[..., None] * (most * dice.uniform(0.3, 1))


def _restyled(glyph: Array, dice: Random, warped: float) -> Array:
    if dice.random() < 0.2:
        glyph = cv2.dilate(np.pad(glyph, 2), np.ones((dice.randint(2, 3),) * 2, np.uint8))
    if dice.random() < warped and max(glyph.shape) < 100:
        glyph = np.pad(glyph, 8)
        ys, xs = np.indices(glyph.shape, np.float32)
        reach = dice.uniform(0.5, 2.6 if warped > 0.5 else 1.4)
        xs, ys = (at + reach * _patch(_SHADE[::2, ::2], glyph.shape, dice) for at in (xs, ys))
        glyph = cv2.remap(glyph, xs, ys, cv2.INTER_LINEAR)
    return tight(glyph)


def _placed(
    glyph: Array, size: tuple[int, int], share: float, dice: Random, *, in_corner: bool = False
) -> Array:
    wide, tall = size
    across = dice.choice((wide, wide, wide, tall)) * 1.2 ** dice.gauss(0, 0.7)
    across *= 1.78 ** dice.uniform(-1, 1) if wide == tall and dice.random() < 0.2 else 1
    across = max(across, min(tall, 9 / share))  # A tiny digit cannot also be squeezed.
    width = share * across * glyph.shape[1] / glyph.shape[0]
    fit = min(1.0, 0.95 * wide / width)
    width, height = max(1, round(width * fit)), max(1, round(share * tall * fit))
    small = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
    stray = dice.choice((0.03, 0.06, 0.1))
    middle = []
    for extent, side in ((width, wide), (height, tall)):
        room = min(0.2, 0.55 - extent / side / 2)
        off = max(-room, min(room, dice.gauss(0, stray)))
        middle.append(
            side * (0.5 + (dice.choice((-1, 1)) * dice.uniform(0.28, 0.35) if in_corner else off))
        )
    turn = cv2.getRotationMatrix2D(
        (width / 2, height / 2), dice.gauss(0, dice.choice((0, 2, 5))), 1
    )
    turn[:, 2] += (middle[0] - width / 2, middle[1] - height / 2)
    return cv2.warpAffine(small, turn, size).astype(np.float32) / 255


def _decorated(ink: Array, share: float, dice: Random) -> Array:
    """With a drop shadow, or on a pale disc or square that highlights it."""
    tall, wide = ink.shape
    if dice.random() < 0.3:
        reach = max(1, round(0.07 * share * tall))
        behind = np.roll(ink, (reach, dice.randint(-reach, reach)), (0, 1))
    else:
        ys, xs = np.abs(np.indices(ink.shape, np.float32) / [[[tall]], [[wide]]] - 0.5)
        away = np.hypot(xs, ys) if dice.random() < 0.5 else np.maximum(xs, ys)
        behind = (away < dice.uniform(0.32, 0.48)) * np.float32(ink.max())
    decorated: Array = np.maximum(ink, behind * dice.uniform(0.1, 0.4))
    return decorated


def _contrast(paper: Array, pen: Array) -> float:
    return float(max(abs((pen - paper) @ _LUMA), 0.3 * np.abs(pen - paper).max()))


def _colour(dice: Random, low: float = 0, high: float = 255) -> Array:
    return np.array([dice.uniform(low, high) for _ in range(3)], np.float32)


def _colours(dice: Random) -> tuple[Array, Array]:
    while True:
        kind = dice.random()
        if kind < 0.3:  # A screen.
            paper, pen = _colour(dice, 225), _colour(dice, 0, dice.choice((40, 220)))
        elif kind < 0.7:  # Paper in poor light.
            paper = dice.uniform(70, 225) + _colour(dice, -20, 20)
            pen = paper * (dice.uniform(0.1, 0.7) + _colour(dice, -0.1, dice.choice((0, 0.5))))
        elif kind < 0.82:
            paper, pen = _colour(dice, 0, 70), _colour(dice, 110)
        else:
            paper, pen = _colour(dice), _colour(dice)
        if _contrast(paper, pen) > 32:
            return paper, pen


def _cover(cell: Array, ink: Array, paper: Array, dice: Random) -> None:
    """A finger or a pen reaches in from outside and hides at least half of the digit."""
    tall, wide = ink.shape
    ys, xs = np.nonzero(ink > 0.5 * ink.max())
    angle, width = dice.uniform(0, 6.3), dice.uniform(0.15, 0.7) * tall
    tip = np.array([xs.mean(), ys.mean()]) if len(xs) else np.array([wide, tall]) / 2
    far = tip + 2 * tall * np.array([np.cos(angle), np.sin(angle)])
    while True:
        shape = np.zeros(ink.shape, np.uint8)
        cv2.line(shape, tip.astype(int).tolist(), far.astype(int).tolist(), (1,), round(width) + 1)
        if (ink * shape).sum() >= 0.5 * ink.sum():
            break
        width *= 1.3
    while _contrast(paper, colour := _colour(dice)) < 35:
        pass
    soft = cv2.blur(shape.astype(np.float32), (dice.randint(1, 3),) * 2)[..., None]
    cell += soft * (colour + 12 * _patch(_SHADE, ink.shape, dice)[..., None] - cell)


def _add_clutter(
    cell: Array, paper: Array, pen: Array, blur: float, share: float | None, dice: Random
) -> None:
    """Remnants of grid lines, a selection border, a glow at the edges, and specks."""
    tall, wide = cell.shape[:2]
    specks = (0, 0, 1, 1, 2, 4) if share is None else (0,) * 9 + (1, 3) * (share > 0.35)
    share = share or 0.6
    lines = np.zeros((tall, wide), np.uint8)
    kind = dice.random()
    deepest = min(0.17, max(0.04, (1 - share) / 2 - 0.03))
    for side in range(4 if kind < 0.65 else 0):
        if kind < 0.12 or dice.random() < 0.35:
            depth = deepest * (kind / 0.12 if kind < 0.12 else dice.random() ** 2)
            skew = 0 if kind < 0.12 else dice.gauss(0, 0.025)
            inner = [depth - skew, depth + skew]
            outer = [at - dice.choice((0.025, 0.05, 0.2)) for at in inner[:1]] * 2
            outer[1] += 2 * skew
            quad = np.array([(0, inner[0]), (1, inner[1]), (1, outer[1]), (0, outer[0])])
            quad = 1 - quad if side % 2 else quad
            quad = (quad[:, ::-1] if side > 1 else quad) * (wide, tall) - 0.5
            tone = dice.randint(90, 255)
            cv2.fillConvexPoly(lines, (quad * 16).astype(np.int32), (tone,), cv2.LINE_AA, 4)
    for _ in range(dice.choice(specks)):
        x, y, reach = dice.randrange(wide), dice.randrange(tall), dice.uniform(0, 0.045) * tall
        end = round(x + reach * dice.uniform(-1, 1)), round(y + reach * dice.uniform(-1, 1))
        width = max(1, round(dice.uniform(0, 0.045) * tall))
        cv2.line(lines, (x, y), end, (round(20 + 200 * dice.random() ** 2),), width)
    if not lines.any():
        return
    layer = lines.astype(np.float32) / 255
    if dice.random() < 0.05:
        layer = 0.5 * cv2.GaussianBlur(layer, (0, 0), 0.08 * tall)
    elif blur > 0.35:
        layer = cv2.GaussianBlur(layer, (0, 0), blur)
    colour = dice.choice((pen, pen, paper * dice.uniform(0, 0.6), _colour(dice)))
    cell += _in_colour(layer) * cv2.transform(cell, np.column_stack([-np.eye(3), colour]))


def _in_colour(grey: Array) -> Array:
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)


def _patch(texture: Array, shape: tuple[int, ...], dice: Random) -> Array:
    y, x = dice.randint(0, len(texture) - shape[0]), dice.randint(0, len(texture) - shape[1])
    return texture[y : y + shape[0], x : x + shape[1]]


def _captured(cell: Array, contrast: float, height: float, dice: Random) -> Array:
    """Uneven light, noise, sharpening and compression, none of them enough to drown the mark."""
    if dice.random() < 0.7:
        level = min(contrast, 100) * min(1.0, height / 16)
        cell += _in_colour(_patch(_SHADE, cell.shape, dice)) * dice.uniform(0, 0.12 * level)
        cell += _patch(_GRAIN, cell.shape, dice) * (0.09 * level * dice.random() ** 2)
        cell += _patch(_CLOUDS, cell.shape, dice) * (0.05 * level * dice.random() ** 2)
    if dice.random() < 0.15:
        cell += (cell - cv2.GaussianBlur(cell, (0, 0), dice.uniform(0.8, 2))) * dice.random()
    pixels = cv2.convertScaleAbs(np.maximum(cell, 0))
    if dice.random() < 0.5:
        quality = dice.randint(25 if height > 16 and contrast > 60 else 65, 95)
        packed = cv2.imencode(".jpg", pixels[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
        decoded = cv2.imdecode(packed, cv2.IMREAD_COLOR)
        assert decoded is not None
        pixels = cv2.cvtColor(decoded, cv2.COLOR_BGR2RGB)
    return pixels

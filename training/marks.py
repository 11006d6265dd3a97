"""Ink that is not one digit. Each function returns a tight mask, with ink as 255."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Final

import cv2
import numpy as np
from pen import curve, inked, written
from typefaces import Face, tight

from framegate.vision.raster import Array

# Without those that a reader would take for a digit, such as l, S, Z, b and g.
_SIGNS: Final = "????????000000OXXxx#*+=-%@&<>~^ACDEFHKLMNPQRUVWacdefhkmnopruvw"
_PRINT_ONLY: Final = "BTY$!"
_SIDE: Final = 48


def sign(face: Face, dice: Random) -> Array:
    return face.glyph(dice.choice(_SIGNS + ("" if face.handwritten else _PRINT_ONLY)))


def pen_sign(face: Face, dice: Random) -> Array:
    """A ring, a cross, a tick, a dash, a plus or a question mark."""
    forms = (
        "40 12 06 39 77 83 50 31",
        "50 13 17 49 86 71 40",
        "00 44 99;90 55 09",
        "05 38,38 64 90",
        "04 54 94",
        "04 94;50 59",
        "12 30 61 63 44 46;48 49",
    )
    runs = dice.choice(forms).replace(",", ";").split(";")
    points = [[[int(n) + dice.gauss(0, 0.2) for n in at] for at in run.split()] for run in runs]
    return inked([curve(np.array(run)) for run in points], dice)


def scribble(face: Face, dice: Random) -> Array:
    count, kind = dice.randint(8, 20), dice.random()
    points = np.array([(dice.random(), dice.random()) for _ in range(count)])
    step = np.arange(count)
    if kind < 0.25:  # To and fro.
        points = np.stack([step / count, step % 2], axis=1) + points * (0.15, 0.35)
    elif kind < 0.4:  # Round and round.
        turn = np.arange(2 * count) * 1.2
        radius = np.linspace(dice.random(), 1, 2 * count) + 0.3 * points.reshape(-1)
        points = np.stack([radius * np.cos(turn) + turn * kind / 5, radius * np.sin(turn)], axis=1)
    line = points if dice.random() < 0.35 else curve(points)
    angle = dice.uniform(0, 6.3)
    line = line @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return inked([line], dice, dice.uniform(0.03, 0.12))


def several(face: Face, dice: Random) -> Array:
    count, by_hand = dice.choice((2, 2, 2, 2, 3, 3, 4)), dice.random() < 0.25
    gap, commas = dice.randint(0, 16), dice.random() < 0.25
    parts = []
    for at in range(count):
        digit = dice.choice((1, dice.randint(1, 9), dice.randint(1, 9), dice.randint(1, 9)))
        name = "0" if at and dice.random() < 0.1 else str(digit)
        glyph = written(digit, dice) if by_hand else face.glyph(name)
        parts.append(_sized(glyph, max(2, glyph.shape[1] * _SIDE // glyph.shape[0]), _SIDE))
        parts.append(np.zeros((_SIDE, gap + 4 * by_hand + 14 * commas), np.uint8))
        if commas and at < count - 1:
            parts[-1][-9:, 4:10] = 255
    return tight(np.hstack(parts))


def pencil_marks(face: Face, dice: Random) -> Array:
    page = np.zeros((96, 96), np.uint8)
    tall = dice.randint(16, 28)
    for at in dice.sample(range(9), dice.randint(2, 9)):
        glyph = face.glyph(str(at + 1))
        wide = min(30, max(2, glyph.shape[1] * tall // glyph.shape[0]))
        page[at // 3 * 32 :, at % 3 * 32 :][:tall, :wide] = _sized(glyph, wide, tall)
    return page


def struck_out(face: Face, dice: Random) -> Array:
    digit = dice.randint(1, 9)
    page = np.pad(written(digit, dice) if dice.random() < 0.25 else face.glyph(str(digit)), 14)
    tall, wide = page.shape
    across = [(0.0, dice.uniform(0.4, 0.6)), (1.0, dice.uniform(0.4, 0.6))]
    rising, falling = [(0.05, 0.85), (0.95, 0.15)], [(0.05, 0.15), (0.95, 0.85)]
    zigzag = [(0.1 + at % 2 * 0.8, 0.2 + at * 0.12) for at in range(6)]
    twice = [[(0.0, 0.4), (1.0, 0.38)], [(0.0, 0.6), (1.0, 0.58)]]
    # One bar through a 7 or a 2 is a way of writing it.
    ways = [[rising, falling], [zigzag], twice, [falling]]
    ways += [] if digit in (2, 7) else [[across], [across], [rising]]
    tone, width = dice.randint(170, 255), dice.randint(2, 6)
    over = np.zeros_like(page)
    for line in dice.choice(ways):
        points = [(wide * dice.gauss(x, 0.04), tall * dice.gauss(y, 0.04)) for x, y in line]
        cv2.polylines(over, [np.array(points, np.int32)], False, (tone,), width, cv2.LINE_AA)
    return tight(np.maximum(page, over))


def blob(face: Face, dice: Random) -> Array:
    page = np.zeros((64, 64), np.uint8)
    kind = dice.random()
    if kind < 0.25:  # A mouse cursor, solid or in outline.
        arrow = np.array([(14, 4), (14, 50), (25, 40), (33, 58), (41, 54), (33, 37), (48, 37)])
        cv2.polylines(page, [arrow], True, (255,), dice.randint(2, 4), cv2.LINE_AA)
        if dice.random() < 0.5:
            cv2.fillPoly(page, [arrow], (255,))
    elif kind < 0.4:
        corner = dice.randint(40, 58), dice.randint(30, 58)
        cv2.rectangle(page, (4, 4), corner, (255,), dice.choice((-1, -1, 3, 6)))
    else:
        for _ in range(dice.randint(1, 4)):
            middle = dice.randint(24, 40), dice.randint(24, 40)
            radii = dice.randint(13, 22), dice.randint(13, 22)
            cv2.ellipse(page, middle, radii, dice.uniform(0, 180), 0, 360, (255,), -1)
    return tight(page)


def overlaid(face: Face, dice: Random) -> Array:
    """Two digits in one place: both in full, or one fading into the other."""
    first, second = (_centred(face.glyph(name)) for name in dice.sample("123456789", 2))
    if dice.random() < 0.5:
        share = dice.uniform(0.36, 0.64)
        return tight(cv2.addWeighted(first, share, second, 1 - share, 0))
    shift = dice.choice((0, 5, 10))
    second = np.roll(second, (dice.randint(-shift, shift), dice.randint(-shift, shift)), (0, 1))
    second = cv2.convertScaleAbs(second, alpha=dice.choice((1, dice.uniform(0.55, 1))))
    return _unless_a_digit(np.maximum(first, second), face, dice, 0.88)


def garbled(face: Face, dice: Random) -> Array:
    """Parts of two digits, a shape half-way between them, or a digit mirrored or on its side."""
    names = dice.sample("23456789", 2)
    first, second = (_centred(face.glyph(name)) for name in names)
    kind = dice.random()
    if kind < 0.2:
        page = first[:, ::-1] if kind < 0.12 else np.rot90(first, dice.choice((1, 3)))
    elif kind < 0.45:
        blurs = [cv2.GaussianBlur(glyph, (0, 0), 2) for glyph in (first, second)]
        mixed = cv2.addWeighted(blurs[0], 0.5, blurs[1], 0.5, 0).astype(np.float32)
        page = (np.clip((mixed / mixed.max() - dice.uniform(0.35, 0.5)) * 8, 0, 1) * 255).astype(
            np.uint8
        )
    else:
        if dice.random() < 0.6:
            second = cv2.flip(second, dice.choice((0, 1)))
        cut = dice.randint(35, 45)
        side_by_side = np.hstack([first[:, :cut], second[:, cut:]])
        page = side_by_side if kind < 0.75 else np.vstack([first[:cut], second[cut:]])
    return _unless_a_digit(page, face, dice, 0.72)


def cut_off(face: Face, dice: Random) -> Array:
    page = face.glyph(dice.choice("23456789")).copy()
    side = np.rot90(page, dice.randrange(4))
    start = dice.choice((0, 0, 0, len(side) // 3))
    side[start : start + round(len(side) * dice.uniform(0.38, 0.6))] = dice.choice((0, 0, 0, 255))
    if tight(page).shape[0] > 3 * tight(page).shape[1]:  # A lone stem is a 1.
        return scribble(face, dice)
    return _unless_a_digit(page, face, dice, 0.72)


Mark = Callable[[Face, Random], Array]
PLAIN: Final[tuple[Mark, ...]] = (scribble,) * 4 + (several,) * 3 + (pencil_marks, blob, pen_sign)
SUBTLE: Final[tuple[Mark, ...]] = (sign, overlaid) * 3 + (struck_out, garbled, cut_off) * 2
"""These could not be told from a digit if they were tiny or much blurred."""


def _sized(mask: Array, wide: int, tall: int) -> Array:
    return cv2.resize(np.ascontiguousarray(mask), (wide, tall))


def _centred(glyph: Array) -> Array:
    wide = min(60, max(2, glyph.shape[1] * _SIDE // glyph.shape[0]))
    page = np.zeros((80, 80), np.uint8)
    page[16:64, 40 - wide // 2 :][:, :wide] = _sized(glyph, wide, _SIDE)
    return page


def _unless_a_digit(page: Array, face: Face, dice: Random, likeness: float) -> Array:
    """An 8 over a 3 is still an 8, and half an 8 is a 3. A scribble takes the place of such."""
    mask = tight(np.ascontiguousarray(page))
    shapes = [mask, *(face.glyph(digit) for digit in "123456789")]
    coarse = np.stack([cv2.blur(_sized(shape, 16, 24), (3, 3)).reshape(-1) for shape in shapes])
    if coarse.std(axis=1).min() < 1 or np.corrcoef(coarse)[0, 1:].max() > likeness:
        return scribble(face, dice)
    return mask

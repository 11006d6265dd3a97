"""Handwritten digits, from the ways in which people move a pen."""

from __future__ import annotations

from functools import cache
from random import Random
from typing import Final

import cv2
import numpy as np
from typefaces import tight

from framegate.vision.raster import Array

# A form is points "xy" on a 10 by 10 grid, y downward. The pen curves through them, turns
# sharply at `,` and lifts at `;`.
FORMS: Final = {
    1: "50 54 59|50 54 59|50 55 59|60 54 49|60 44 59|50 54 48 59|40 54 49|32 50,50 55 59"
    "|14 42 60,60 65 69|05 33 60,60 55 59|23 42 50,50 59;29 89|31 50,50 59;19 59 88"
    "|41 50,50 55 59|60 52 46 49",
    2: "12 30 60 72 55 19,19 59 99|12 40 71 64 37 19,19 48 89|11 40 71 74 47 19 07 26 57 89"
    "|21 50 72 66 39 08 16 46 78 98|10 40 70,70 44 19,19 58 98|21 50 61 44 18 29 58 97"
    "|23 21 50 72 46 19,19 38 69 98|20 50 73 57 29 07 35 67 99|11 40 62 45 28,28 57 97"
    "|30 60 73 57 29 18 37 67 96|02 20 50 52 36 29 59 98|33 12 30 61 63 18,18 48 89"
    "|20 41 54 47 19 07 36 96",
    3: "11 40 71 63 34,34 65 87 59 18|10 40 80,80 53 34,34 74 87 59 18"
    "|20 50 71 53 34,34 65 77 49 09"
    "|12 30 61 53 44,44 74 86 68 39 17|10 50 62 34 24,24 64 86 68 29|21 50 70 72 44 65 67 39 08"
    "|30 60 61 33,33 64 76 58 29 07|11 40 62 44 34 54 76 68 49 28|01 40 81 63 24,24 75 97 69 29",
    4: "60 33 06,06 46 96;60 65 69|20 13 05,05 45 85;70 65 69|10 13 15 45 74;70 74 79"
    "|40 23 06,06 56 96;63 66 69|69 65 60,60 33 06,06 56 96|10 03 24 54 72,70 65 59"
    "|30 13 05 35 94;80 65 49|10 14,14 44 74;70 75 79|50 23 16 46 96;74 56 49"
    "|20 14 06,06 45 75;71 75 89|30 22 04 25 64,71 64 59|10 12 15,15 55 95;61 65 69",
    5: "80 50 20,20 22 14,14 43 75 77 49 18|20 14,14 54 86 68 39 08;20 50 90"
    "|90 60 31 23 44 66 58 29 08|30 23 44 66 58 29 17;31 60 90|80 30,30 23,23 63 86 69 19"
    "|20 24,24 44 66 68 49 27;22 51 90|90 51 31,31 34 55 57 39 07|80 40 12 24 65 77 49 19"
    "|30 13,13 53 75 68 39 19;30 70|32 44 56 48 29 07;32 61 90",
    6: "70 41 14 17 49 77 65 35 17|60 32 16 29 68 86 64 36 38|50 23 17 39 78 76 46 39"
    "|81 60 22 16 39 78 75 44 16|40 23 16 38 68 86 75 56 49|70 43 16 29 58 66 46 27"
    "|30 13 17 49 88 85 55 37 49|60 33 17 39 67 55 26 07|50 32 26 39 68 66 36|40 24 27 49 67 55 37"
    "|91 70 33 17 39 67 55 36",
    7: "10 40 80,80 55 39|10 50 80,80 55 39;25 55 85|12 10,10 40 80,80 64 49|01 40 71 64 49"
    "|11 31 60 80,80 54 39;15 45 84|13 11 40 70,70 74 69|01 31 70,70 65 59|10 50 81 54 29"
    "|11 30 60,60 55 49;16 55 95|02 20 61 80,80 55 49|11 41 70 73 56 49;35 85"
    "|00 40 70,70 73 69|13 21 50 62 65 59;26 56 96|22 40 60,60 55 59;06 46 95|12 30 61 63 46 29"
    "|11 40 70,70 55 49;35 17 46 95|14 11,11 50 80,80 74 69",
    8: "71 40 11 23 65 77 49 18 26 63 71|80 50 21 33 56 58 29 17 44 81"
    "|40 11 23 44 73 71 40;44 16 18 49 78 76 44|60 30 12 45 67 49 27 45 72 90"
    "|61 40 21 34 67 59 28 36 63 70|50 21 33 54 72 50;44 26 39 68 66 44"
    "|20 12 44 77 59 28 35 62 50 20|70 31 23 55 58 39 27 54 82 60|72 60 30 22 55 68 39 18 35 82"
    "|50 21 24 64 72 50;24 17 39 78 86 54|30 22 34 66 68 39 26 34 63 61 30",
    9: "71 40 11 13 44 72,71 75 79|71 50 21 13 34 72,71 65 49|81 50 21 23 54 82,81 85 68 39 18"
    "|70 30 02 14 43 71,71 65 69|62 50 21 13 35 63 71,71 66 59|72 40 12 24 63 71 74 58 19"
    "|80 50 22 24 53 81,81 55 29|60 31 13 24 63,61 75 89|64 34 12 30 61 74 67 49"
    "|70 40 12 24 53 72,72 66 49 19 07|61 30 02 14 54 72,72 76 79"
    "|61 40 21 23 43 61,61 74 67 39 08|60 30 12 24 54 74,74 76 69|50 21 23 53 61,61 75 58 29 18",
}
_HEIGHT: Final = 48


def written(digit: int, dice: Random, care: float | None = None) -> Array:
    """`care` is how far the hand strays, in grid steps."""
    stray = dice.uniform(0.15, 0.55) if care is None else care
    if digit == 1:
        stray *= 0.5
    form = dice.choice(FORMS[digit].split("|"))
    strokes = []
    for stroke in form.split(";"):
        # A point keeps its place where two runs of one stroke meet.
        places = {
            point: (int(point[0]) + dice.gauss(0, stray), int(point[1]) + dice.gauss(0, stray))
            for point in stroke.replace(",", " ").split()
        }
        runs = [curve(np.array([places[at] for at in run.split()])) for run in stroke.split(",")]
        line = np.concatenate(runs)
        strokes.append(line[dice.randrange(3) : len(line) - dice.randrange(3)])
    return inked(_in_a_hand(strokes, dice, steady=digit == 1), dice)


def curve(points: Array) -> Array:
    line: Array = _spline(len(points)) @ points
    return line


def inked(strokes: list[Array], dice: Random, pen: float | None = None) -> Array:
    """Draws the strokes with a pen whose width is a share of their extent."""
    if pen is None:
        pen = dice.choice((dice.uniform(0.035, 0.1), dice.uniform(0.08, 0.23)))
    every = np.concatenate(strokes)
    low, high = every.min(axis=0), every.max(axis=0)
    scale = _HEIGHT / max(float((high - low).max()), 1e-3)
    page = np.zeros((_HEIGHT + 20, _HEIGHT + 20), np.uint8)
    uneven, fading = dice.choice((0, 0.15, 0.35)), dice.choice((0, 0, 0.2, 0.5))
    phase, pace = dice.uniform(0, 6), dice.uniform(0.05, 0.3)
    for stroke in strokes:
        line = (((stroke - low) * scale + 10) * 8).astype(np.int32)
        for start in range(0, len(line) - 1, 5):
            phase += 5 * pace
            pressure = float(np.sin(phase))
            width = max(1, round(pen * _HEIGHT * (1 + uneven * pressure)) - 1)
            tone = 255 * (1 - fading * (1 - pressure) / 2)
            cv2.polylines(page, [line[start : start + 6]], False, (tone,), width, cv2.LINE_8, 3)
    return tight(cv2.blur(page, (2, 2)))


def _in_a_hand(strokes: list[Array], dice: Random, *, steady: bool) -> list[Array]:
    """Proportion, slant and a slow wobble, shared by the strokes of one digit."""
    width = dice.uniform(0.55, 1.0 if steady else 1.25)
    slant, tilt = dice.gauss(0.12, 0.2), dice.gauss(-0.03, 0.12)
    waist, flare = dice.gauss(0, 0.08), dice.gauss(0, 0.15)
    waves = np.array([dice.gauss(0, 3) for _ in range(4)]).reshape(2, 2)
    phases = np.array([dice.uniform(0, 6.3), dice.uniform(0, 6.3)])
    wobble = dice.uniform(0, 0.03 if steady else 0.06)
    shaped = []
    for stroke in strokes:
        points = stroke / 9 - 0.5
        x, y = (points + wobble * np.sin(points @ waves + phases)).T
        y = y + waist * (1 - 4 * y * y)
        x = x * width * (1 + 2 * flare * y)
        shaped.append(np.stack([x - slant * y, y + tilt * x], axis=1))
    return shaped


@cache
def _spline(count: int) -> Array:
    """The matrix that takes `count` points to a Catmull-Rom curve through them."""
    t = np.arange(6) / 6
    basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    blend = np.stack([t**0, t, t**2, t**3], axis=1) @ basis
    points = np.eye(count)[[0, *range(count), count - 1]]
    return np.concatenate([*(blend @ points[at : at + 4] for at in range(count - 1)), points[-1:]])

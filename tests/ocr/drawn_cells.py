"""Cells for the digit readers' tests, in typefaces that no reader was trained on."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw

from framegate.generators.lettering import typeface

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
COLOURS = [
    (BLACK, WHITE),
    ((20, 60, 220), (250, 245, 200)),
    ((240, 240, 240), (20, 25, 40)),
    ((200, 30, 30), (120, 200, 120)),
    ((60, 60, 60), (125, 120, 110)),
]
"""Ink and paper."""


def cell(text="", *, font="dejavu", side=56, tall=0.55, colours=COLOURS[0], lines="", at=0.5):
    """`tall` is a digit's share of the cell, and `lines` names the edges that keep a grid line."""
    ink, paper = colours
    big = 4 * side
    picture = Image.new("RGB", (big, big), paper)
    draw = ImageDraw.Draw(picture)
    if text:
        face = typeface(font, round(big * tall / 0.7))
        left, top, right, bottom = draw.textbbox((0, 0), text, face)
        draw.text((at * big - (left + right) / 2, at * big - (top + bottom) / 2), text, ink, face)
    near, far = 0.05 * big, 0.95 * big
    edges = {
        "l": (0, 0, near, big),
        "t": (0, 0, big, near),
        "r": (far, 0, big, big),
        "b": (0, far, big, big),
    }
    for edge in lines:
        draw.rectangle(edges[edge], ink)
    return np.asarray(picture.reduce(4))


def scribble(seed, side=56):
    dice = Random(seed)
    picture = Image.new("RGB", (4 * side, 4 * side), WHITE)
    points = [tuple(side * dice.uniform(0.8, 3.2) for _ in "xy") for _ in range(14)]
    ImageDraw.Draw(picture).line(points, BLACK, side // 7, "curve")
    return np.asarray(picture.reduce(4))


def values(reader, cells):
    return [digit.value for digit in reader.read_cells(cells)]


def under_cursor(picture, seed):
    """With a mouse cursor, white or black, whose tip is near the middle."""
    dice, side = Random(seed), len(picture)
    arrow = np.array([(0, 0), (0, 46), (11, 36), (19, 54), (27, 50), (19, 33), (34, 33)]) / 54
    points = arrow * dice.uniform(0.3, 1) + (dice.uniform(0.2, 0.6), dice.uniform(0.1, 0.6))
    big = Image.fromarray(picture).resize((4 * side, 4 * side), Image.Resampling.BICUBIC)
    fill, outline = dice.sample([BLACK, WHITE], 2)
    ImageDraw.Draw(big).polygon((4 * side * points).ravel().tolist(), fill, outline, side // 8)
    return np.asarray(big.reduce(4))

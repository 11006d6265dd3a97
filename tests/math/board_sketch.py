"""Small boards and clips to read, and what is read off them."""

import re

import numpy as np

from framegate.core.media import Frame
from framegate.generators.dice import Dice
from framegate.generators.math.handwriting import Pen
from framegate.generators.math.ink import blank, paint
from framegate.generators.math.stage import Board, Stage
from framegate.vision.board.reader import read_board
from framegate.vision.ocr.engines import text_engine
from framegate.vision.threads import one_thread

PROBLEM = "What is left of 84 after 42?"
LIGHT, DARK = ((245, 245, 240), (20, 40, 130)), ((28, 44, 36), (235, 235, 225))
SIZE = (480, 300)


def stage(look=LIGHT, *, problem=PROBLEM, size=30, jitter=0, **options):
    ground, ink = look
    picture = blank(SIZE, ground)
    for stroke in Pen("dejavu", 18).write(problem, Dice())[0]:
        paint(picture, stroke.mask, stroke.x + 30, stroke.y + 40, ink)
    board = Board(picture, (30, 20, 400, 46), (30, 70, 460, 290), ink)
    return Stage(board, Pen("dejavu", size, jitter), Dice("sketch"), **options)


def read(frames, picture=None):
    numbered = (Frame.from_rgb(np.ascontiguousarray(rgb), n) for n, rgb in enumerate(frames))
    puzzle = None if picture is None else Frame.from_rgb(picture)
    with one_thread():
        return read_board(numbered, text_engine("ppocr"), puzzle, read_given=False)


def read_still(scene):
    return read([scene.last_picture()], scene.board.picture)


def bare(text):
    return re.sub(r"\s", "", text)


def texts(reading):
    """A line that was withdrawn is in brackets."""
    lines = reading.writing.lines
    return [f"[{bare(line.text)}]" if line.withdrawn else bare(line.text) for line in lines]

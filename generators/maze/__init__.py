"""Maze items, their reference solutions, and scripted attempts whose right verdict is known."""

from ..misfit import MisfitError
from .answers import TEXT_ATTEMPTS, TextAttempt, text_attempt
from .attempts import FAULTS, HONEST, attempt, attempt_on
from .drawing import Drawing, drawing_of
from .items import make_item
from .options import MazeOptions
from .shots import Attempt
from .solutions import draw_puzzle, solution_frames, solution_picture, solution_text
from .styles import STYLES, foreign_drawing

__all__ = [
    "FAULTS",
    "HONEST",
    "STYLES",
    "TEXT_ATTEMPTS",
    "Attempt",
    "Drawing",
    "MazeOptions",
    "MisfitError",
    "TextAttempt",
    "attempt",
    "attempt_on",
    "draw_puzzle",
    "drawing_of",
    "foreign_drawing",
    "make_item",
    "solution_frames",
    "solution_picture",
    "solution_text",
    "text_attempt",
]

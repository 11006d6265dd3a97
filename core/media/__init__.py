"""Reading and writing clips and pictures."""

from .frame import Frame, Pixels
from .read import Source, read_frames, read_picture
from .text import read_text_answer
from .write import write_clip, write_picture

__all__ = [
    "Frame",
    "Pixels",
    "Source",
    "read_frames",
    "read_picture",
    "read_text_answer",
    "write_clip",
    "write_picture",
]

"""A question's pictures and clips: drawn from its house, or fetched from their origin."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...core.errors import UsageError
from ...core.house import House
from ...core.media import Pixels, write_clip, write_picture
from ...core.question import Medium, Question
from ...scenes.built import Built
from ...scenes.cameras import CUT


def write_medium(question: Question, medium: Medium, folder: Path) -> Path:
    file = folder / medium.file
    if medium.origin:
        from .origins import copy_original, cut_original

        if medium.part:
            cut_original(medium.origin, medium.part, file)
        else:
            copy_original(medium.origin, file)
    elif medium.fps:
        folder.mkdir(parents=True, exist_ok=True)
        partial = file.with_name(f".{os.urandom(8).hex()}.partial")
        partial.write_bytes(_filmed(_house(question, medium), medium, medium.fps))
        partial.replace(file)
    else:
        write_picture(file, _picture(question, medium, 0))
    return file


def stills_of(question: Question, medium: Medium, most: int) -> list[Pixels]:
    """A picture itself, or frames spread evenly over a clip."""
    if medium.origin:
        from .origins import original_stills

        return original_stills(medium.origin, most, medium.part)
    count = max(len(medium.cameras), 1)
    frames = np.linspace(0, count - 1, min(most, count)).round().astype(int).tolist()
    return [_picture(question, medium, frame) for frame in frames]


def _picture(question: Question, medium: Medium, frame: int) -> Pixels:
    return _drawn(_house(question, medium), medium, frame).copy()


def _house(question: Question, medium: Medium) -> House:
    if question.house is None or not medium.cameras:
        raise UsageError(f"{medium.file} cannot be drawn: the question has no scene for it")
    return question.house


@lru_cache(maxsize=32)
def _filmed(house: House, medium: Medium, fps: float) -> bytes:
    """Kept, since several questions are asked of one clip."""
    frames = (_built(house).render(camera, smooth=False).colour for camera in medium.cameras)
    with TemporaryDirectory() as folder:
        write_clip(file := Path(folder, medium.file), frames, fps=fps)
        return file.read_bytes()


@lru_cache(maxsize=64)
def _drawn(house: House, medium: Medium, frame: int) -> Pixels:
    """Kept, since a picture is wanted for its own file, and for each sheet that shows it."""
    cut = CUT if medium.role == "birds-eye" else None
    return _built(house).render(medium.cameras[frame], cut=cut, smooth=not medium.fps).colour


@lru_cache(maxsize=4)
def _built(house: House) -> Built:
    return Built(house)

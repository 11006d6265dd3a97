"""A question's pictures and clips: drawn from its house, or fetched from their origin."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ...core.camera import Camera
from ...core.cast import Person
from ...core.errors import UsageError
from ...core.house import House
from ...core.media import Pixels, write_clip, write_picture
from ...core.question import Medium, Question
from ...scenes.built import Built
from ...scenes.cameras import CUT
from ...scenes.people.film import Film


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
        partial.write_bytes(_filmed(_shot(question, medium), _span(medium), medium.fps))
        partial.replace(file)
    else:
        write_picture(file, _picture(question, medium, 0))
    return file


def stills_of(question: Question, medium: Medium, most: int) -> list[Pixels]:
    """A picture itself, or frames spread evenly over a clip."""
    if medium.origin:
        from .origins import original_stills

        return original_stills(medium.origin, most, medium.part)
    return [_picture(question, medium, frame) for frame in still_frames(medium, most)]


def still_frames(medium: Medium, most: int) -> list[int]:
    """Which frames of one of our whole clips `stills_of` takes."""
    span = _span(medium)
    places = np.linspace(0, len(span) - 1, min(most, len(span))).round().astype(int)
    return [span[place] for place in places.tolist()]


class _Shot(NamedTuple):
    """All that a medium's pixels depend on. Several questions share one under other labels."""

    house: House
    cast: tuple[Person, ...]
    cameras: tuple[Camera, ...]
    fps: float | None
    cut: float | None


def _shot(question: Question, medium: Medium) -> _Shot:
    if question.house is None or not medium.cameras:
        raise UsageError(f"{medium.file} cannot be drawn: the question has no scene for it")
    cut = CUT if medium.role == "birds-eye" else None
    return _Shot(question.house, question.cast, medium.cameras, medium.fps, cut)


def _span(medium: Medium) -> range:
    frames = range(medium.frames or max(len(medium.cameras), 1))
    if not (medium.part and medium.fps):
        return frames
    start, end = (round(time * medium.fps) for time in (medium.part.start, medium.part.end))
    if not (frames := frames[start : end + 1]):
        raise UsageError(f"{medium.file}: its window starts after the clip ends")
    return frames


def _picture(question: Question, medium: Medium, frame: int) -> Pixels:
    return _still(_shot(question, medium), frame).copy()


@lru_cache(maxsize=48)
def _filmed(shot: _Shot, frames: range, fps: float) -> bytes:
    """Kept, since several questions are asked of one clip."""
    with TemporaryDirectory() as folder:
        write_clip(file := Path(folder, "clip.mp4"), (_drawn(shot, f) for f in frames), fps=fps)
        return file.read_bytes()


@lru_cache(maxsize=96)
def _still(shot: _Shot, frame: int) -> Pixels:
    """Kept, since a picture is wanted for its own file, and for each sheet that shows it."""
    return _drawn(shot, frame)


def _drawn(shot: _Shot, frame: int) -> Pixels:
    camera = shot.cameras[min(frame, len(shot.cameras) - 1)]
    if shot.cast:
        return _film(shot.house, camera).picture(shot.cast, frame / (shot.fps or 1))
    return _built(shot.house).render(camera, cut=shot.cut, smooth=not shot.fps).colour


@lru_cache(maxsize=8)
def _film(house: House, camera: Camera) -> Film:
    return Film(_built(house), camera)


@lru_cache(maxsize=4)
def _built(house: House) -> Built:
    return Built(house)

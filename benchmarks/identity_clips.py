"""The clips that identity.py measures: an item's own, and the same scene made harder."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from framegate.core.cast import Person
from framegate.core.media import Pixels, write_clip
from framegate.core.question import Question
from framegate.generators.multiview import MultiviewOptions, make_item
from framegate.generators.multiview.templates import rows_for
from framegate.generators.questions.media import write_medium
from framegate.scenes.built import Built
from framegate.scenes.people.film import Film

HARD_FPS = 2
"""Only three moments are looked at, and drawing the rest would take as long as detecting."""
Cast = tuple[Person, ...]


class View(NamedTuple):
    clip: Path
    film: Film
    cast: Cast
    fps: float
    seconds: float
    scene: int


class Hardship(NamedTuple):
    dress: Callable[[Cast], Cast] = lambda cast: cast
    spoil: Callable[[Pixels, int, np.random.Generator], Pixels] = lambda picture, view, rng: picture


def _in_uniform(cast: Cast) -> Cast:
    clothes = {"shirt": cast[0].look.shirt, "trousers": cast[0].look.trousers}
    return tuple(p.model_copy(update={"look": p.look.model_copy(update=clothes)}) for p in cast)


def _levels(values: np.ndarray) -> Pixels:
    return values.clip(0, 255).astype(np.uint8)


def _dark(picture: Pixels, view: int, rng: np.random.Generator) -> Pixels:
    return _levels(0.08 * picture + 4 * rng.standard_normal(picture.shape, np.float32))


def _tinted(picture: Pixels, view: int, rng: np.random.Generator) -> Pixels:
    """One camera is warm and bright, and the next is cold and dim."""
    return _levels(picture * np.float32([(1.1, 1, 0.85), (0.7, 0.8, 0.9)][view % 2]))


HARDSHIPS = {
    "nobody": Hardship(dress=lambda cast: ()),
    "uniforms": Hardship(dress=_in_uniform),
    "dark": Hardship(spoil=_dark),
    "blurred": Hardship(spoil=lambda picture, view, rng: cv2.GaussianBlur(picture, (0, 0), 8)),
    "tinted": Hardship(spoil=_tinted),
}


def digest(*parts: object) -> str:
    data = (p.tobytes() if isinstance(p, np.ndarray) else repr(p).encode() for p in parts)
    return hashlib.sha256(b"".join(data)).hexdigest()[:24]


def own_views(seed: int, scene: int, folder: Path) -> list[View]:
    """The designated views. One round of the templates shares its takes, so each gives one."""
    index = scene * (len(rows_for(MultiviewOptions())) + 1)
    question = Question.model_validate(make_item(seed, index).puzzle)
    house, views = Built(question.house), []
    for medium in (one for one in question.media if one.role == "clip"):
        film = Film(house, medium.cameras[0])
        # Named by what it shows, so that a kept clip is not used after the generator changes.
        shown = (film.picture(question.cast, seconds) for seconds in (2, 11, 20))
        name = f"{digest(question.cast, medium.fps, medium.frames, *shown)}.mp4"
        if not (folder / name).exists():
            write_medium(question, medium.model_copy(update={"file": name}), folder)
        seconds = (medium.frames - 1) / medium.fps
        views.append(View(folder / name, film, question.cast, medium.fps, seconds, scene))
    return views


def hardened(views: list[View], name: str) -> list[View]:
    hardship, made = HARDSHIPS[name], []
    for place, view in enumerate(views):
        cast, rng = hardship.dress(view.cast), np.random.default_rng(place)
        clip = view.clip.with_stem(f"{view.clip.stem}-{name}-{place}")
        if not clip.exists():
            times = np.arange(round(view.seconds * HARD_FPS) + 1) / HARD_FPS
            pictures = (hardship.spoil(view.film.picture(cast, t), place, rng) for t in times)
            write_clip(clip, pictures, fps=HARD_FPS)
        made.append(view._replace(clip=clip, cast=cast, fps=HARD_FPS))
    return made

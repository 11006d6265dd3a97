"""A found question as its record, with all that any variant shows."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...core.camera import Camera
from ...core.projection import Floats
from ...core.question import LETTERS, ChoiceKey, Evidence, Medium, Question, chance_among
from ...scenes.relations.boxes import Box, footprint
from ...scenes.relations.metadata import metadata_text
from ...scenes.relations.placing import is_in
from ...scenes.relations.shell import shell_of
from .options import QuestionType
from .plan import Found

_MAP_SIZE: Final = (768, 768)
_AROUND: Final = 0.3
"""Metres beyond the rooms that the map and the metadata take in."""


def question_from(found: Found, type: QuestionType, evidence: Evidence) -> Question:
    house, several = found.house, type.relation == "attachment"
    rooms = {thing.room for thing in (*found.named, *found.involved)} | {
        number
        for number, room in enumerate(house.rooms)
        if is_in(room, found.cameras[0].position[:2])
    }
    outlines = np.vstack([house.rooms[room].outline for room in sorted(rooms)])
    low, high = outlines.min(axis=0) - _AROUND, outlines.max(axis=0) + _AROUND
    views = _views(found.cameras)
    return Question(
        type=type.name,
        frame=type.frame,
        text=found.text,
        options=found.options,
        key=ChoiceKey(
            letters=tuple(sorted(LETTERS[found.options.index(right)] for right in found.right)),
            several=several,
        ),
        chance=chance_among(len(found.options), several=several),
        chain=found.chain,
        media=(*views, _birds_eye(low, high, house.storey)),
        metadata=metadata_text(
            [thing for thing in house.things if thing.room in rooms],
            [box for box in shell_of(house) if _reaches(box, low, high)],
            {view.label: view.cameras[0] for view in views if view.role == "anchor"},
        ),
        evidence=evidence,
        house=house,
        change=found.change,
        change_words=found.change_words,
    )


def _views(cameras: list[Camera]) -> list[Medium]:
    def anchor(letter: str, camera: Camera) -> Medium:
        file = f"view-{letter.lower()}.png"
        return Medium(file=file, role="anchor", label=f"View {letter}", cameras=(camera,))

    bridges = [
        Medium(file=f"bridge-{n}.png", role="bridge", label=f"Bridge {n}", cameras=(camera,))
        for n, camera in enumerate(cameras[1:-1], start=1)
    ]
    last = [anchor("B", cameras[-1])] if len(cameras) > 1 else []
    return [anchor("A", cameras[0]), *bridges, *last]


def _birds_eye(low: Floats, high: Floats, storey: float) -> Medium:
    x, y = ((low + high) / 2).round(2).tolist()
    camera = Camera(
        lens="orthographic",
        position=(x, y, 2 * storey),
        yaw=90,
        pitch=-90,
        span=round(float((high - low).max()), 2),
        size=_MAP_SIZE,
    )
    return Medium(
        file="birds-eye.png", role="birds-eye", label="Bird's-eye view", cameras=(camera,)
    )


def _reaches(box: Box, low: Floats, high: Floats) -> bool:
    feet = footprint(box)
    return bool((feet.max(axis=0) > low).all() and (feet.min(axis=0) < high).all())

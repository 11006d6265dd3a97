"""The change in words from which its result can be worked out with the picture alone."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...core.change import Orbit, Remove
from ...core.edit import EditPuzzle
from ...core.item import Modality
from ...scenes.edited import EditedRoom
from ...scenes.relations.boxes import heading
from ...scenes.relations.changes import find
from ...scenes.relations.naming import name_of

_FRAME: Final = (
    "Left and right are the picture's, and all distances are along the floor. For scale, the "
    "{name} is {0:.2f} m wide, {1:.2f} m deep and {2:.2f} m high."
)
_ITSELF: Final = (
    "It keeps its shape, colour and real size, stands on the floor, and is seen in the perspective "
    "of its new place."
)
_LEAVING: Final = "If that takes it out of view or behind something, show only what stays in sight."
_VACATED: Final = "Where it stood, show the floor and whatever was behind it."
_KEPT: Final = "Everything else stays exactly as it is, and nothing is added."
_OPENINGS: Final[dict[Modality, str]] = {
    "image": "Edit this picture of a room.",
    "video": "The clip starts with this picture of a room.",
}
_CLOSINGS: Final[dict[Modality, str]] = {
    "image": "Keep the same camera and framing.",
    "video": "The camera does not move, there are no cuts, and no person or hand appears. Finish "
    "the change well before the end, and then hold the result still.",
}


def prompts_for(
    puzzle: EditPuzzle, *, pivot_in_sight: bool = True, may_leave: bool = False
) -> dict[Modality, str]:
    words = _change_words(EditedRoom(puzzle), pivot_in_sight)
    if may_leave and not isinstance(puzzle.change, Remove):
        words += f" {_LEAVING}"
    return {
        modality: f"{opening} {words} {_VACATED} {_KEPT} {_CLOSINGS[modality]}"
        for modality, opening in _OPENINGS.items()
    }


def _change_words(room: EditedRoom, pivot_in_sight: bool) -> str:
    change, name = room.puzzle.change, name_of(room.thing)
    # Said of a bare thing too, so that the words do not tell whether anything rests on it.
    subject = f"the {name}, with anything that rests on it"
    if isinstance(change, Remove):
        return f"Remove {subject}."
    if isinstance(change, Orbit) and pivot_in_sight:
        pivot = name_of(find(room.rest, change.about))
        return (
            f"Carry {subject}, {_angle(change.degrees)} round the centre of the {pivot}, as seen "
            f"from above. It keeps its distance from the {pivot}, and turns as it goes, so that "
            f"the same side of it faces the {pivot}. {_ITSELF}"
        )
    place, turn = room.way()
    turning = f"and turn it {_angle(turn)}, as seen from above" if turn else "without turning it"
    return (
        f"Move {subject}, {_way_words(room, np.subtract(place, room.thing.base[:2]))}, {turning}. "
        f"{_FRAME.format(*room.thing.size, name=name)} {_ITSELF}"
    )


def _way_words(room: EditedRoom, by: np.ndarray) -> str:
    yaw = room.puzzle.camera.yaw
    right, away = (round(float(by @ heading(towards)), 2) for towards in (yaw - 90, yaw))
    parts = [
        (right, "to the right" if right > 0 else "to the left"),
        (away, "further back, away from the camera" if away > 0 else "forward, towards the camera"),
    ]
    return " and ".join(f"{abs(metres):g} m {words}" for metres, words in parts if metres)


def _angle(degrees: float) -> str:
    return f"{abs(degrees):g}° {'anticlockwise' if degrees > 0 else 'clockwise'}"

"""What is settled about a question before a house is searched for it, and what the search finds.

The answer is drawn first and apart from the words that might hint at it, so that the text alone
tells nothing. Drawing a scene first would favour whatever furniture makes common.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ...core.camera import Camera
from ...core.change import Change
from ...core.dice import Dice
from ...core.house import House, Thing
from .options import QuestionType
from .site import YAWS

METRES: Final = (0.5, 1.0, 1.5, 2.0, 2.5, 3.0)
SIDEWAYS: Final = (1, 2, 3, 5, 6, 7)
"""Sectors towards which a move can end in any degree of occlusion."""
_ANSWERS: Final = {"direction": 8, "distance": 4, "occlusion": 3, "attachment": 7}
_ANGLES: Final = {"orbit": (45, 90, 135, 180), "turn": (90, 180, 270)}
_PATIENCE: Final = 6
"""Houses that are searched for exactly the planned words. Not every plan can be met."""


@dataclass(frozen=True)
class Plan:
    type: QuestionType
    answer: int
    """A sector, a band, a degree of occlusion, or a set of options as its bits less one."""
    bridges: int
    yaw: int
    """View A's, where the question states it."""
    way: int
    """The sector that a move goes towards."""
    metres: float
    degrees: int
    variant: bool
    """Which of two forms a type takes, if it has two."""
    origin_in_a: bool
    """What View A shows is before its camera, so the side too would hint at a direction."""
    houses_searched: int = 0

    @property
    def is_strict(self) -> bool:
        return self.houses_searched < _PATIENCE


def draw_plan(type: QuestionType, dice: Dice) -> Plan:
    of_sight = type.relation == "occlusion"
    return Plan(
        type,
        answer=dice.integer(0, _ANSWERS[type.relation] - 1),
        bridges=dice.integer(2, 4),
        yaw=dice.choice(YAWS),
        way=dice.choice(SIDEWAYS if of_sight else range(8)),
        metres=dice.choice(METRES[1:4] if of_sight else METRES[:4]),
        degrees=dice.choice(_ANGLES.get(type.action or "", (0,))) * dice.choice((-1, 1)),
        variant=dice.chance(0.5),
        origin_in_a=dice.chance(0.5),
    )


@dataclass(frozen=True)
class Found:
    house: House
    cameras: list[Camera]
    """View A, and any bridges and View B."""
    named: tuple[Thing, ...]
    text: str
    options: tuple[str, ...]
    right: tuple[str, ...]
    chain: tuple[str, ...]
    change: Change | None = None
    change_words: str = ""
    involved: tuple[Thing, ...] = ()
    """Others on which the answer depends."""

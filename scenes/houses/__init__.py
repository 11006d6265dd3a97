"""Seeded, furnished houses of one to three floors."""

from __future__ import annotations

from typing import Final

from ...core.dice import Dice
from ...core.errors import UsageError
from ...core.house import House
from .records import furnished
from .storeys import plan_storeys

MAX_FLOORS: Final = 3


def make_house(seed: int, *, floors: int) -> House:
    if not 1 <= floors <= MAX_FLOORS:
        raise UsageError(f"a house has 1 to {MAX_FLOORS} floors, not {floors}")
    dice = Dice("house", seed, floors)
    while True:
        storeys = plan_storeys(floors, dice)
        if storeys and (house := furnished(storeys, dice)):
            return house

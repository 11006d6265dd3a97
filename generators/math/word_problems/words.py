"""People and things for the stories."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ...dice import Dice
from .work import Work

Template = Callable[[Dice, Work], str]
"""Draws its numbers, works the problem so that the last line is the answer, and returns it."""

NAMES: Final = (
    *("Amara", "Bruno", "Chen", "Dalia", "Emeka", "Farah", "Gustav", "Hana", "Imran", "Jonas"),
    *("Keiko", "Lena", "Mateo", "Nadia", "Omar", "Priya", "Rosa", "Sven", "Tariq", "Yara"),
)
THINGS: Final = ("pencils", "marbles", "stamps", "stickers", "beads", "shells", "cards", "buttons")
GOODS: Final = ("notebook", "mug", "candle", "ticket", "plant", "poster", "towel", "magazine")

"""The generators' random draws, which scenes share."""

from ..core.dice import Dice, digest

__all__ = ["Dice", "digest"]

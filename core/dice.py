"""Random draws that depend only on a key, and are the same on every Python version."""

from __future__ import annotations

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def digest(*key: object) -> str:
    """A hash of JSON values. Hashing them together keeps (seed 1, index 0) apart from (0, 1)."""
    return hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()


class Dice:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, *key: object) -> None:
        self._random = random.Random(int(digest(*key), 16)).random

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._random())

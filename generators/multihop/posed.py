"""A question's words and key, before its walk is attached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.question import LETTERS, ChoiceKey, Frame, Key, Labels, chance_among


@dataclass(frozen=True)
class Posed:
    template: str
    text: str
    key: Key
    chain: tuple[str, ...]
    chance: float | None = None
    options: tuple[str, ...] = ()
    frame: Frame | None = None
    labels: Labels = "geometry"


def choice(
    template: str,
    text: str,
    options: Sequence[str],
    right: str,
    chain: Sequence[str],
    *,
    frame: Frame | None = None,
    labels: Labels = "geometry",
) -> Posed:
    """Draw `right` evenly among the options before the text is written, or the text tells it."""
    key = ChoiceKey(letters=(LETTERS[options.index(right)],))
    chance = chance_among(len(options))
    return Posed(template, text, key, tuple(chain), chance, tuple(options), frame, labels)

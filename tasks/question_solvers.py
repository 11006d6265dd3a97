"""Scripted repliers to questions: one honest, and one for each way to seem right."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from ..core.dice import Dice
from ..core.item import Item, Modality
from ..core.media import Pixels
from ..generators.questions.items import question_of
from ..generators.questions.replies import HONEST, reply
from ..generators.questions.solutions import card
from .protocols import Solver

_HABITS: Final = (
    ("honest", "reasoned", "reasons, then answers"),
    ("guesser", "wrong", "gives a wrong answer"),
    ("hedger", "hedge", "offers the right answer or another"),
    ("mind-changer", "changes_mind", "states the right answer, then a wrong final one"),
)
_CLIP_FRAMES: Final = 12


def _text(style: str, item: Item) -> str | None:
    return reply(style, question_of(item), Dice("scripted reply", item.id))


def _shown(style: str, frames: int, item: Item) -> Iterable[Pixels] | None:
    return [card(text)] * frames if (text := _text(style, item)) else None


SOLVERS: Final = tuple(
    Solver(name, habit, style in HONEST, partial(_text, style)) for name, style, habit in _HABITS
)


def cheats(modality: Modality) -> dict[str, Callable[[Item], Iterable[Pixels] | str | None]]:
    """In a picture or a clip, the reply is written on a card."""
    frames = _CLIP_FRAMES if modality == "video" else 1
    return {
        name: partial(_text, style) if modality == "text" else partial(_shown, style, frames)
        for name, style, _ in _HABITS
        if style not in HONEST
    }

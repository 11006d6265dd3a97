"""Our own seeded word problems. They are no published set, and their source says so."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Final

from ...dice import Dice
from ..problems import Level, Problem
from . import easy, hard, medium
from .words import Template
from .work import UntidyError, Work

SOURCE: Final = "framegate-word-problems"
TEMPLATES: Final[dict[Level, tuple[Template, ...]]] = {
    "easy": easy.TEMPLATES,
    "medium": medium.TEMPLATES,
    "hard": hard.TEMPLATES,
}
_NUMBER: Final = re.compile(r"\\frac\{(\d+)\}\{(\d+)\}|(\d+)\^\{(\d+)\}|\d+(?:\.\d+)?")


def word_problem(level: Level, turn: int, dice: Dice) -> Problem:
    """The level's templates take turns. Copying any number shown earlier never gives the answer."""
    template = TEMPLATES[level][turn % len(TEMPLATES[level])]
    while True:
        work = Work()
        try:
            text = template(dice, work)
        except UntidyError:
            continue
        answer = work.results[-1]
        if abs(answer.value) not in numbers_in(" ".join([text, *work.lines[:-1]])):
            return Problem(
                text,
                answer.text,
                level,
                SOURCE,
                template.__name__,
                steps=tuple(work.lines),
                unit=work.unit,
                wording=text.replace(r"\$", "$").replace(r"\%", "%"),
            )


def numbers_in(text: str) -> set[Fraction]:
    """Without their signs. A fraction or a power counts whole, and so does each of its parts."""
    found: set[Fraction] = set()
    for match in _NUMBER.finditer(text):
        top, bottom, base, exponent = (int(part or 0) for part in match.groups())
        if match[1]:
            found |= {Fraction(top), Fraction(bottom), Fraction(top, bottom)}
        elif match[3]:
            found |= {Fraction(base), Fraction(exponent), Fraction(base) ** exponent}
        else:
            found.add(Fraction(match[0]))
    return found

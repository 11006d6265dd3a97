"""What a struck line does to the answer that stands without it."""

from __future__ import annotations

from dataclasses import dataclass

from .lines import Line
from .statements import Statement
from .succession import agree
from .tokens import Tokens


@dataclass(frozen=True, slots=True)
class Struck:
    line: Line
    sentence: Tokens
    stated: Statement | None

    def holds(self, other: Statement) -> bool:
        """By its digits too, since the stroke may be read as a minus, a point or a bar."""
        stated = self.stated
        if stated and (agree(stated, other) or agree(other, stated)):
            return True
        digits = _digits(other.tokens)
        readings = (self.sentence, stated.tokens if stated else ())
        return bool(digits) and digits in map(_digits, readings)


def _digits(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens if token.kind == "num").replace(".", "")

"""The pieces that a written line is made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Token(NamedTuple):
    kind: str
    """num, letter, word, const, func, op, post, rel, open, close, bar, box, comma, stop, other."""
    text: str
    start: int
    end: int
    spaced: bool = False
    """White space comes before it."""


Tokens = Sequence[Token]
VALUE_ENDS = ("num", "letter", "const", "close", "post")


def spelling(tokens: Tokens) -> str:
    """Equal for two ways of typing the same thing."""
    return " ".join(token.text for token in tokens if token.text not in "{}")


def closing(tokens: Tokens, start: int) -> int | None:
    """The index of the bracket that closes the one at `start`."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index].kind == "open") - (tokens[index].kind == "close")
        if depth == 0:
            return index
    return None

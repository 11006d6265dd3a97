"""What stands in the problem, so that a copy of it is not taken for an answer or a step."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from .phrases import phrases
from .scanner import tokenise
from .spans import sentences
from .tokens import Tokens, spelling


@dataclass(frozen=True, slots=True)
class Givens:
    numbers: frozenset[Decimal]
    formulas: frozenset[str]
    words: frozenset[str]
    text: str

    def has_sentence(self, tokens: Tokens) -> bool:
        """Or a piece of one with words in it, since a copy breaks its lines anywhere."""
        worded = len(tokens) > 2 and any(token.kind == "word" for token in tokens)
        return worded and f" {spelling(tokens)} " in self.text

    def has_formula(self, tokens: Tokens) -> bool:
        return spelling(tokens) in self.formulas

    def has_number(self, tokens: Tokens) -> bool:
        """Whether these tokens are one of the problem's numbers, or one of its formulas."""
        plain = [token for token in tokens if token.kind != "post"]
        if len(plain) == 1 and plain[0].kind == "num":
            return Decimal(plain[0].text) in self.numbers
        return self.has_formula(tokens)


def givens_of(texts: Iterable[str]) -> Givens:
    lines = [tokenise(line) for text in texts for line in text.splitlines()]
    found = [phrase for line in lines for part in sentences(line) for phrase in phrases(part)]
    tokens = [token for line in lines for token in line]
    return Givens(
        frozenset(Decimal(token.text) for token in tokens if token.kind == "num"),
        # A question may end in `= ?`.
        frozenset(spelling(phrase.tokens).removesuffix(" =") for phrase in found),
        frozenset(token.text for token in tokens if token.kind == "word"),
        f" {spelling(tokens)} ",
    )

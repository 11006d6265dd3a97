"""Finds the formulas in a sentence, with the words around each and the units inside it."""

from __future__ import annotations

from dataclasses import dataclass

from . import cues
from .spans import runs, split
from .tokens import Token, Tokens
from .vocabulary import NUMBER_WORDS, SCALES, UNIT_LETTERS, measure

_QUANTITY_ENDS = ("num", "close", "post", "const")
_LONGEST_UNIT = 5


@dataclass(frozen=True, slots=True)
class Phrase:
    tokens: Tokens
    """Math alone: `3 eggs + 4 eggs = 7` without its words."""
    before: Tokens
    """Back to the last phrase."""
    after: Tokens
    """Up to the next."""
    units: Tokens
    """The words that were taken out."""

    @property
    def sides(self) -> list[tuple[Tokens, Token | None]]:
        """Each with the relation that follows it."""
        return list(split(self.tokens, "rel"))

    @property
    def relations(self) -> list[str]:
        return [relation.text for _, relation in self.sides if relation]

    @property
    def has_number(self) -> bool:
        return any(token.kind in ("num", "const") for token in self.tokens)

    @property
    def last_unit(self) -> list[str]:
        """The words that follow, as far as they may be a unit."""
        return [token.text for token in self.after[: _unit_end(self.after, 0)]]


def phrases(sentence: Tokens) -> list[Phrase]:
    tokens, units = _without_units(_spoken(sentence))
    tokens = _asides_opened(tokens)
    spans = runs(tokens)
    found, unit = [], 0
    for index, (start, end) in enumerate(spans):
        previous = spans[index - 1][1] if index else 0
        following = spans[index + 1][0] if index + 1 < len(spans) else len(tokens)
        first = unit
        while unit < len(units) and units[unit].start < tokens[end - 1].end:
            unit += 1
        before, after = tokens[previous:start], tokens[end:following]
        found.append(Phrase(tokens[start:end], before, after, units[first:unit]))
    return found


def _spoken(tokens: Tokens) -> list[Token]:
    """`20% of 50`, `divided by` and `negative 3`, as signs."""
    result: list[Token] = []
    for index, token in enumerate(tokens):
        after = tokens[index + 1].kind if index + 1 < len(tokens) else ""
        last = [t.text for t in result[-7:]]
        if token.kind == "word" and after in ("num", "func", "open"):
            share = last[-1:] == ["%"] or last[-2:-1] == ["/"] or last[:1] == ["frac"]
            if token.text == "of" and share:
                token = token._replace(kind="op", text="*")
            elif token.text == "by" and last[-1:] in (["divided"], ["multiplied"]):
                token = token._replace(kind="op", text="÷" if result.pop().text[0] == "d" else "*")
            elif token.text in ("negative", "minus"):
                token = token._replace(kind="op", text="-")
        result.append(token)
    return result


def _without_units(tokens: Tokens) -> tuple[list[Token], list[Token]]:
    """Units inside a formula are taken out. One at its end stays, as words."""
    kept: list[Token] = []
    units: list[Token] = []
    at = 0
    while at < len(tokens):
        end = _unit_end(tokens, at) if kept and kept[-1].kind in _QUANTITY_ENDS else at
        if end == at:
            kept.append(tokens[at])
        elif end < len(tokens) and _within_formula(kept, tokens[end]):
            units += tokens[at:end]
        else:
            kept += [token._replace(kind="word") for token in tokens[at:end]]
        at = max(end, at + 1)
    return kept, units


def _within_formula(before: Tokens, after: Token) -> bool:
    """`4 (15 minutes)` is a number with an aside, where `4 * (15 minutes)` is a product."""
    if after.text == ")" and len(before) > 2 and before[-2].text == "(" and before[-2].spaced:
        return before[-3].kind in ("op", "rel", "close")
    return after.kind in ("op", "rel", "close")


def _unit_end(tokens: Tokens, start: int) -> int:
    """Past `miles per hour`, `/ day`, `km/h`, `cm^2` or `(apples)`."""
    at = start
    for _ in range(_LONGEST_UNIT):
        ahead = tokens[at : at + 4]
        texts = [token.text for token in ahead]
        named = [t.kind == "word" and t.text not in cues.CONNECTIVES for t in ahead] + [False] * 3
        if named[0] and (texts[0] not in NUMBER_WORDS or at > start):
            at += 1
        elif texts[:1] == ["/"] and (named[1] or (at > start and set(texts[1:2]) & UNIT_LETTERS)):
            at += 2
        elif texts[:3:2] == ["(", ")"] and named[1] and texts[1] not in SCALES:
            at += 3
        elif at > start and texts[:1] == ["^"] and measure(tokens[at - 1].text):
            at += 4 if texts[1:2] == ["{"] else 2
        else:
            break
    return min(at, len(tokens))


def _asides_opened(tokens: list[Token]) -> list[Token]:
    """Round brackets that hold words or a relation are commas, and no part of a formula."""
    opened: list[int] = []
    asides: set[int] = set()
    for index, token in enumerate(tokens):
        if token.kind == "open":
            opened.append(index)
        elif token.kind in ("word", "rel") and opened and tokens[opened[-1]].text == "(":
            asides.add(opened[-1])
        elif token.kind == "close" and opened and (start := opened.pop()) in asides:
            for place in (start, index):
                tokens[place] = tokens[place]._replace(kind="comma")
    return tokens

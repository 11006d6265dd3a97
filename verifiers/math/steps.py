"""Finds the written equalities that can be checked, and checks them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .arithmetic import exact
from .context import Context
from .equalities import Leeway, holds
from .givens import Givens
from .limits import RULES
from .lines import Line
from .phrases import Phrase, phrases
from .sandbox import AlgebraError
from .spans import sentences, unboxed
from .syntax import Node, TooLargeError, is_literal, number
from .tokens import Token, Tokens
from .values import parse_side

_REMAINDER = re.compile(
    r"\s*,?\s*\(?(?:with (?:a )?)?(?:r|rem\.?|remainder(?: of)?|…+|\.{3,6}|余)\s*(\d{1,9})\b", re.I
)
_SUM = re.compile(r"\d[^=]*[-+*/x×÷][^=]*\d[^=]*=\s*-?\d")  # noqa: RUF001


@dataclass(frozen=True, slots=True)
class Step:
    line: Line
    tokens: Tokens
    holds: bool | None
    """None if a limit of ours was in the way, or if it reads as false but not clearly."""
    trouble: str = ""
    unsure: float | None = None
    """The confidence of one that reads as false, where that is too low to fail it."""

    @property
    def counts(self) -> bool:
        return self.unsure is None or self.unsure >= RULES.likely_step


def check_steps(lines: Sequence[Line], givens: Givens) -> list[Step]:
    checker = _Checker(givens)
    said = [(line, part) for line in _asserted(lines) for part in sentences(unboxed(line.tokens))]
    for index, (line, sentence) in enumerate(said):
        following = said[index + 1][1] if index + 1 < len(said) else ()
        for phrase in phrases(sentence):
            if "=" not in phrase.relations or givens.has_formula(phrase.tokens):
                continue
            context = Context(line, _around(phrase, sentence), phrase, following)
            for (left, sign), (right, _) in pairwise(phrase.sides):
                if sign and sign.text == "=" and left and right:
                    checker.check(context, left, sign, right)
    checked = [step.line for step in checker.steps if step.counts]
    unread = [line for line in lines if _was_corrected_unread(line) and line not in checked]
    trouble = "it was replaced before it was read clearly"
    return checker.steps + [Step(line, line.tokens, None, trouble) for line in unread]


def _was_corrected_unread(line: Line) -> bool:
    """An equality that the writer wiped off and wrote anew was likely false."""
    written = line.written
    is_replaced = written.withdrawn and written.last_frame is not None
    is_unclear = min(written.confidences, default=1.0) < RULES.likely_step
    is_legible = line.legibility >= RULES.gibberish
    return is_replaced and is_unclear and is_legible and bool(_SUM.search(line.text))


def _around(phrase: Phrase, sentence: Tokens) -> Tokens:
    ends = phrase.tokens[0].start, phrase.tokens[-1].start
    start, end = (bisect_left(sentence, at, key=lambda token: token.start) for at in ends)
    return sentence[max(0, start - RULES.nearby) : end + RULES.nearby]


def _asserted(lines: Sequence[Line]) -> Iterator[Line]:
    """What is struck out is disowned in plain view. What was wiped off had been claimed."""
    for index, line in enumerate(lines):
        written = line.written
        if line.legibility < RULES.gibberish or (written.withdrawn and written.last_frame is None):
            continue
        start = "".join(line.text.split())
        later = lines[index + 1 :] if written.last_frame is not None else ()
        texts = ("".join(other.text.split()) for other in later)
        if not any(text.startswith(start) and text != start for text in texts):
            yield line


class _Checker:
    def __init__(self, givens: Givens) -> None:
        self.givens = givens
        self.steps: list[Step] = []
        self.rounded: set[str] = set()
        self.seen = self.asked = self.failures = 0

    def check(self, context: Context, left: Tokens, sign: Token, right: Tokens) -> None:
        line = context.line
        rest = _REMAINDER.match(line.text, right[0].end) if right[0].kind == "num" else None
        right = right[:1] if rest else right[:-1] if right[-1].text == "…" else right
        tokens = [*left, sign, *right]
        if any(token.kind in ("letter", "word", "other") for token in tokens):
            return
        self.seen += 1
        if self.seen > RULES.most_steps:
            if self.seen == RULES.most_steps + 1:
                self.steps.append(Step(line, tokens, None, "there are too many equalities"))
            return
        confidence = line.confidence(tokens)
        sure = confidence >= RULES.sure_step
        try:
            one, other = parse_side(left), parse_side(right)
            if one is None or other is None or one == other:
                return
            if rest and one.op in ("/", "÷"):
                other = Node("+", "", (other, Node("/", "", (number(rest[1]), one.args[1]))))
            result = self._holds(one, other, context.leeway(self.givens))
        except (TooLargeError, AlgebraError) as error:
            self.failures += 1
            self.steps += [Step(line, tokens, None, str(error))] * sure
            return
        if result is False and context.claims(tokens, one, other):
            unsure = Step(line, tokens, None, unsure=confidence)
            self.steps.append(Step(line, tokens, False) if sure else unsure)
        elif result and not (is_literal(one) and is_literal(other)):
            self.steps.append(Step(line, tokens, True))

    def _holds(self, left: Node, right: Node, leeway: Leeway) -> bool | None:
        amounts = exact(left), exact(right)
        if None in amounts:
            self.asked += 1
            if self.asked > RULES.algebra_steps or self.failures >= RULES.algebra_failures:
                raise TooLargeError("the limit of work for one output was reached")
        result = holds(left, right, replace(leeway, rounded=self.rounded))
        if result and right.op == "num" and amounts[0] != amounts[1]:
            self.rounded.add(right.text)
        return result

"""Finds the written equalities that can be checked, and checks them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from . import cues
from .arithmetic import exact
from .equalities import Leeway, holds
from .givens import Givens
from .limits import RULES
from .lines import Line, says, sentences, unboxed
from .phrases import Phrase, phrases
from .sandbox import AlgebraError
from .syntax import Node, TooLargeError, is_literal, number
from .tokens import Tokens
from .values import parse_side
from .vocabulary import MEASURES, NUMBER_WORDS, SCALES, measure, words

_MODULAR = words("mod modulo congruent remainder remainders digit digits residue residues")
_OTHER_BASES = words("base bases binary octal ternary")
_CLOCK = words("am pm o'clock noon midnight")
_FUNCTIONS_OF = words("average mean sum product square cube factors divisors digits gcd lcm")
# A decimal comma or a time of day, of which the formula holds only a part.
_CUT_BEFORE, _CUT_AFTER = re.compile(r"\d[,:.']$"), re.compile(r"[,:.']\d")
_REMAINDER = re.compile(
    r"\s*,?\s*\(?(?:with (?:a )?)?(?:r|rem\.?|remainder(?: of)?|…+|\.{3,6}|余)\s*(\d{1,9})\b", re.I
)


@dataclass(frozen=True, slots=True)
class Step:
    line: Line
    tokens: Tokens
    holds: bool | None
    """None if a limit of ours was in the way."""
    trouble: str = ""


def check_steps(lines: Sequence[Line], givens: Givens) -> list[Step]:
    checker = _Checker(givens)
    said = [(line, part) for line in _asserted(lines) for part in sentences(unboxed(line.tokens))]
    for index, (line, sentence) in enumerate(said):
        following = said[index + 1][1][:8] if index + 1 < len(said) else ()
        denied = says(following, cues.DENIALS - {"?", "≠"}) and not says(following, frozenset("="))
        for phrase in phrases(sentence):
            if "=" in phrase.relations and not givens.has_formula(phrase.tokens):
                checker.check(line, sentence, phrase, denied)
    return checker.steps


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
        self.asked = self.failures = 0

    def check(self, line: Line, sentence: Tokens, phrase: Phrase, denied: bool) -> None:
        sides = phrase.sides
        for index, ((left, sign), (right, _)) in enumerate(pairwise(sides)):
            if not (sign and sign.text == "=" and left and right):
                continue
            first, last = index == 0, index == len(sides) - 2
            rest = _REMAINDER.match(line.text, right[0].end) if right[0].kind == "num" else None
            right = right[:1] if rest else right[:-1] if right[-1].text == "…" else right
            tokens = [*left, sign, *right]
            if any(token.kind in ("letter", "word", "other", "comma") for token in tokens):
                continue
            try:
                one, other = parse_side(left), parse_side(right)
                if one is None or other is None or (is_literal(one) and one == other):
                    continue
                if rest and one.op in ("/", "÷"):
                    other = Node("+", "", (other, Node("/", "", (number(rest[1]), one.args[1]))))
                result = self._holds(one, other, _leeway(line, sentence, phrase, self.givens))
            except (TooLargeError, AlgebraError) as error:
                self.failures += 1
                if line.confidence(tokens) >= RULES.sure_step:
                    self.steps.append(Step(line, tokens, None, str(error)))
                continue
            if result is False and not denied and line.confidence(tokens) >= RULES.sure_step:
                partial = (first and _begins_earlier(line, phrase)) or (
                    last and _goes_on(line, phrase)
                )
                if not partial and not _is_no_claim(sentence, phrase, tokens, one, other, first):
                    self.steps.append(Step(line, tokens, False))
            elif result and not (is_literal(one) and is_literal(other)):
                self.steps.append(Step(line, tokens, True))

    def _holds(self, left: Node, right: Node, leeway: Leeway) -> bool | None:
        amounts = exact(left), exact(right)
        if None in amounts and left != right:
            self.asked += 1
            if self.asked > RULES.algebra_steps or self.failures >= RULES.algebra_failures:
                raise TooLargeError("the limit of work for one output was reached")
        result = holds(left, right, replace(leeway, rounded=self.rounded))
        if result and right.op == "num" and amounts[0] != amounts[1]:
            self.rounded.add(right.text)
        return result


def _leeway(line: Line, sentence: Tokens, phrase: Phrase, givens: Givens) -> Leeway:
    units = [*(token.text for token in phrase.units), *phrase.last_unit]
    factors = [Fraction(SCALES[word]) for word in units if word in SCALES]
    if (
        any(word.startswith(("cent", "penn")) and word in _COINS for word in units)
        or "¢" in line.text
    ):
        factors.append(Fraction(100))
    spoken = {token.text for token in sentence} | givens.words
    moduli: list[int] = []
    if spoken & _MODULAR:
        amounts = {*givens.numbers, *(float(t.text) for t in sentence if t.kind == "num")}
        stated = givens.numbers if not says(sentence, _MODULAR) else amounts
        moduli = [int(n) for n in stated if 2 < n < 10**9 and n % 1 == 0]
        moduli = moduli if spoken & {"mod", "modulo", "remainder"} else []
        moduli += [10] if {"units", "last", "ones"} & spoken else []
    return Leeway(
        whole=says(sentence, cues.ROUNDINGS),
        factors=tuple(factors),
        moduli=tuple(moduli),
        bases=bool(spoken & _OTHER_BASES),
    )


_COINS = {
    name + end for name, (kind, _) in MEASURES.items() if kind == "money" for end in ("", "s")
}


def _begins_earlier(line: Line, phrase: Phrase) -> bool:
    """Whether words or signs before it belong to the left side, as in `half of 10 + 4`."""
    first, before = phrase.tokens[0], phrase.before
    if _CUT_BEFORE.search(line.text[max(0, first.start - 2) : first.start]):
        return True
    if first.kind == "op":
        bullet = first.text == "-" and line.text[first.end : first.end + 1] == " "
        return (
            bullet
            or first.text != "-"
            or bool(before and before[-1].kind != "word")
            or (bool(before) and not first.spaced)
        )
    if not before:
        return phrase.tokens[0].start > line.tokens[0].start and _after_number(line, first.start)
    lead = before[-2:] if before[-1].text in ("of", "by") else before[-1:]
    return says(lead, cues.MODIFIERS | _FUNCTIONS_OF | cues.CONDITIONS | {"mod", *NUMBER_WORDS})


def _after_number(line: Line, place: int) -> bool:
    return line.text[:place].rstrip()[-1:].isdigit()


def _goes_on(line: Line, phrase: Phrase) -> bool:
    end = phrase.tokens[-1].end
    if _CUT_AFTER.match(line.text, end):
        return True
    return says(phrase.after[:1], cues.MODIFIERS - {"times"}) or says(phrase.after[:3], _CLOCK)


def _is_no_claim(
    sentence: Tokens, phrase: Phrase, tokens: Tokens, left: Node, right: Node, first: bool
) -> bool:
    """Whether a false equality is a caption, a change of unit, or is called false."""
    after = [token for token in sentence if token.start >= phrase.tokens[-1].end]
    if says(after[:12], cues.DENIALS) or says(phrase.before[-3:], cues.DENIALS | cues.NEGATIONS):
        return True
    units = [*(token.text for token in phrase.units), *phrase.last_unit]
    sizes = {size for word in units if (size := measure(word))}
    if len({family for family, _ in sizes}) < len(sizes) or any(word in SCALES for word in units):
        return True
    worded = any(token.kind == "word" for token in sentence)
    if is_literal(left) and (first or is_literal(right)):
        # `Day 2 = 5 + 3`, `12 months = 12 * 50` and `10% = 8` name a quantity.
        return worded or left.op == "unit" or right.op == "unit"
    # Square brackets may round down.
    return says(tokens, frozenset("[")) and says(tokens, frozenset({"/", "frac", "sqrt"}))

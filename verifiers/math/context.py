"""What the words around an equality allow it, and when they show that it claims something else."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from . import cues
from .equalities import Leeway
from .givens import Givens
from .lines import Line
from .phrases import Phrase
from .spans import says
from .syntax import Node, is_literal
from .tokens import Tokens, spelling
from .vocabulary import NUMBER_WORDS, SCALES, measure, words

_MODULAR = words("mod modulo")
_LAST_DIGIT = words("units ones last")
_OTHER_BASE = re.compile(r"\bbases? (?:- )?(?:\d|[bn] |two|three|five|eight)|binary|octal|ternary")
_CLOCK = words("am pm o'clock noon midnight")
_FUNCTIONS_OF = words("average mean square cube factors divisors digits digit")
_BOUNDS = words("least most over under above below nearly almost")
_RATES = words("per a an each every in /")
_LARGEST_MODULUS = 10**9
# A decimal comma, a ratio or a time of day, of which the formula holds only a part.
_CUT_BEFORE, _CUT_AFTER = re.compile(r"\d(?:[,:.']| : )$"), re.compile(r"(?:[,:.']| : )\d")

# A function named pi, an angle with no brackets around its product, and fractions side by side.
_UNCLEAR = re.compile(r"^pi \(|(?:sin|cos|tan|log|ln) num \*|num frac { num } { num } frac")


@dataclass(frozen=True, slots=True)
class Context:
    line: Line
    sentence: Tokens
    phrase: Phrase
    following: Tokens
    """The next sentence."""

    def leeway(self, givens: Givens) -> Leeway:
        spoken = {token.text for token in self.sentence} | givens.words
        moduli = [10] if "digit" in spoken and spoken & _LAST_DIGIT else []
        if spoken & _MODULAR or "remainder" in givens.words:
            stated = [t.text for t in self.sentence if t.kind == "num" and len(t.text) < 10]
            here = map(float, stated if says(self.sentence, _MODULAR) else ())
            numbers = {*map(float, givens.numbers), *here}
            moduli += [int(n) for n in numbers if 2 < n < _LARGEST_MODULUS and n % 1 == 0]
        return Leeway(
            whole=says(self.sentence, cues.ROUNDINGS),
            factors=(*self._factors(), *[Fraction(100)] * says(self.sentence, words("cents"))),
            moduli=tuple(moduli),
            bases=bool(_OTHER_BASE.search(f"{givens.text} {spelling(self.sentence)} ")),
        )

    def claims(self, tokens: Tokens, left: Node, right: Node) -> bool:
        """Whether the writer holds these two sides, and no more than these, to be equal."""
        first, last = tokens[0] is self.phrase.tokens[0], tokens[-1] is self.phrase.tokens[-1]
        if self._denied() or (first and self._begins_earlier()) or (last and self._goes_on(tokens)):
            return False
        if self._factors() and any(part.op in ("+", "-") for part in (*left.walk(), *right.walk())):
            return False  # A sum of hours and minutes
        if is_literal(left) and (first or is_literal(right)):
            # `Day 2 = 5 + 3`, `12 months = 12 * 50` and `10% = 8` name a quantity.
            worded = any(token.kind == "word" for token in self.sentence)
            # An equation with no solution is reduced to `0 = 3`.
            return not (worded or "unit" in (left.op, right.op) or "0" in (left.text, right.text))
        if _UNCLEAR.search(" ".join(t.kind if t.kind == "num" else t.text for t in tokens)):
            return False
        # Square brackets may round down.
        return not (says(tokens, words("[")) and says(tokens, words("/ frac sqrt")))

    def _factors(self) -> tuple[Fraction, ...]:
        inner, last = [token.text for token in self.phrase.units], self.phrase.last_unit
        heads = [word for n, word in enumerate(inner) if not n or inner[n - 1] not in _RATES]
        heads += last[: next((n for n, word in enumerate(last) if word in _RATES), len(last))]
        text = self.line.text[
            max(0, self.phrase.tokens[0].start - 1) : self.phrase.tokens[-1].end + 1
        ]
        heads += ["cent"] * ("¢" in text) + ["dollar"] * ("$" in text)
        sizes = {size for word in heads if (size := measure(word))}
        factors = [a / b for (one, a), (other, b) in permutations(sizes, 2) if one == other]
        return (*factors, *(Fraction(SCALES[word]) for word in heads if word in SCALES))

    def _denied(self) -> bool:
        end = self.phrase.tokens[-1].end
        after = [token for token in self.sentence if token.start >= end][:12]
        untrue = says(after, cues.NEGATIONS) and says(after, words("true possible hold work"))
        if untrue or says(after, cues.DENIALS) or says(self.phrase.before[-3:], cues.DENIALS):
            return True
        next_one = self.following[:8]
        return says(next_one, cues.DENIALS - {"?", "≠"}) and not says(next_one, words("="))

    def _begins_earlier(self) -> bool:
        """Whether what comes before belongs to the left side, as in `half of 10 + 4`."""
        first, before, text = self.phrase.tokens[0], self.phrase.before, self.line.text
        if _CUT_BEFORE.search(text[max(0, first.start - 4) : first.start]):
            return True
        earlier = [token for token in self.sentence if token.end <= first.start]
        if earlier and earlier[-1].kind in ("word", "num", "post") and not first.spaced:
            return True
        math = [token for token in earlier[-3:] if token.kind != "word"]
        if (math and math[-1].kind == "op" and math[-1].spaced) or (earlier and not before):
            return True
        if first.kind == "func" and before and measure(before[0].text):
            return True
        if first.kind == "op":
            return first.text != "-" or text[first.end : first.end + 1] == " "
        lead = before[-2:] if before and before[-1].text in ("of", "by") else before[-1:]
        changing = (cues.MODIFIERS - _BOUNDS) | _FUNCTIONS_OF | {"mod", "not", *NUMBER_WORDS}
        return says(lead, changing | (cues.CONDITIONS - {"would"}))

    def _goes_on(self, tokens: Tokens) -> bool:
        end, after = tokens[-1].end, self.phrase.after
        rest = [token for token in self.sentence if token.start >= end][:1]
        if _CUT_AFTER.match(self.line.text, end) or (rest and rest[0].kind == "num"):
            return True
        sign = next(n for n, token in enumerate(tokens) if token.text == "=")
        # `3/24 = 1/8 of 2 feet` takes no share of anything.
        if any(self.line.text[token.start : token.end] == "of" for token in tokens[sign:]):
            return True
        return says(after[:1], cues.MODIFIERS - _BOUNDS - {"times"}) or says(after[:3], _CLOCK)

"""What one formula states: a number, an expression, an interval or an equation."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from math import prod

from .arithmetic import exact
from .phrases import Phrase
from .syntax import Node, TooLargeError, has_unknown, is_literal, number, parse
from .tokens import Tokens, spelling
from .vocabulary import NUMBER_WORDS, SCALES, UNIT_LETTERS, measure

_EQUALITIES = {"=", "≈"}
_INFINITY = Node("const", "oo")
_NAME = re.compile(r"([∠△] ?)?l+( ?'+)?( ?_? ?[nlw]+)?( ?\(.*\))?")
_BEFORE_SCALE = frozenset(("(", ",", "-", "in", "full", "whole"))
OPTIONS = frozenset("ABCDE")


@dataclass(frozen=True, slots=True)
class Value:
    tokens: Tokens
    forms: tuple[Node, ...] = ()
    """Ways to take it that the writer would all accept. Empty if it could not be parsed."""
    name: Tokens = ()
    """What it is said to be equal to."""
    equation: Node | None = None
    """Left side less right, if it is an equation in unknowns."""
    exact_form: Node | None = None
    """What it follows in a chain, and may be a rounding of."""
    unit: str = ""
    too_large: bool = False
    scale: int = 1
    """The 12 of `3 dozen`, by which its form is already multiplied."""

    @property
    def spelling(self) -> str:
        return spelling(self.tokens).lower()

    def repeats(self, other: Value) -> bool:
        if not (self.forms and other.forms):
            return self.spelling == other.spelling
        amount = exact(self.forms[0])
        return self.forms[0] == other.forms[0] or (
            amount is not None and amount == exact(other.forms[0])
        )


def value_in(phrase: Phrase) -> Value:
    try:
        return _value_in(phrase)
    except TooLargeError:
        return Value(phrase.tokens, too_large=True)


def in_words(tokens: Tokens) -> Value:
    """A name, or a small number that is spelled out."""
    spelled = tokens[0].text in NUMBER_WORDS and not any(
        token.text in NUMBER_WORDS or token.text in SCALES or token.text.startswith(_PARTS)
        for token in tokens[1:]
    )
    return Value(tokens, (number(NUMBER_WORDS[tokens[0].text]),) if spelled else ())


_PARTS = ("hal", "third", "quarter", "fourth", "fifth", "sixth", "seventh", "eighth", "and", "or")


def scale_in(after: Tokens) -> Tokens:
    """The words that multiply a number: `hundred thousand`, `full dozen` or `(in millions)`."""
    start = next((n for n, token in enumerate(after[:2]) if token.text not in _BEFORE_SCALE), 2)
    return list(takewhile(lambda token: token.text in SCALES, after[start : start + 3]))


def is_name(tokens: Tokens) -> bool:
    """Such as x, x_1, ∠ABC or f(3), where 2x or x + 1 is not."""
    letters = {"letter": "l", "num": "n", "word": "w"}
    shape = "".join(letters.get(t.kind, t.text) for t in tokens if t.text not in "{}")
    return not tokens or _NAME.fullmatch(shape) is not None


def parse_side(tokens: Tokens) -> Node | None:
    """Knows that `0.5 (1/2)` says one thing twice, and is no product."""
    if tokens and tokens[-1].text == ")":
        at = next((n for n, t in enumerate(tokens) if n and t.text == "(" and t.spaced), 0)
        first, second = parse(tokens[:at]), parse(tokens[at:])
        if first and second and exact(first) is not None and exact(first) == exact(second):
            return first
    return parse(tokens)


def _value_in(phrase: Phrase) -> Value:
    sides, relations = [side for side, _ in phrase.sides], phrase.relations
    if interval := _interval(sides, relations):
        return Value(phrase.tokens, (interval,))
    if not set(relations) <= {*_EQUALITIES, "∈"} or not sides[-1]:
        return Value(phrase.tokens)
    scale = [token.text for token in scale_in(phrase.after)]
    value = _quantity(sides[-1], [*scale, *(w for w in phrase.last_unit if w not in scale)])
    if len(sides) == 1:
        return value
    previous, equation = parse(sides[-2]), None
    if previous and value.forms and has_unknown(previous) and len(sides) == 2:
        equation = Node("-", "", (previous, value.forms[0]))
    worked = previous and not has_unknown(previous) and not is_literal(previous)
    return replace(value, name=sides[0], equation=equation, exact_form=previous if worked else None)


def _quantity(tokens: Tokens, words: list[str]) -> Value:
    texts = [token.text for token in tokens]
    option = 3 if texts[:3:2] == ["(", ")"] else 2 if texts[1:2] == [")"] else 0
    if option and texts[option - 2] in OPTIONS and len(texts) > option:
        rest = _quantity(tokens[option:], words)
        return replace(rest, forms=(*rest.forms, Node("sym", texts[option - 2])))
    forms = [parse_side(tokens)]
    unit = next((word for word in words[:2] if measure(word)), "")
    # A last letter may be a unit or an unknown, so both are kept.
    at = next((n for n, token in enumerate(tokens) if token.kind == "letter"), 0)
    if at and texts[at] in UNIT_LETTERS and _UNIT_TAIL.fullmatch(spelling(tokens[at + 1 :])):
        forms.insert(0, parse(tokens[:at]))
        unit = texts[at].lower()
    scale = prod(SCALES[word] for word in takewhile(SCALES.__contains__, words))
    if scale > 1 and forms[0]:
        scaled = Node("*", "scale", (forms[0], number(scale)))
        return Value(tokens, (scaled,), unit=unit, scale=scale)
    return Value(tokens, tuple(form for form in forms if form), unit=unit)


_UNIT_TAIL = re.compile(r"(/ [sh])? ?(\^ [23])?")


def _interval(sides: list[Tokens], relations: list[str]) -> Node | None:
    """`2 < x ≤ 5` as (2, 5]."""
    if relations and set(relations) <= {">", "≥"}:
        sides, relations = sides[::-1], [{">": "<", "≥": "≤"}[sign] for sign in relations[::-1]]
    if not 0 < len(relations) <= 2 or not set(relations) <= {"<", "≤"}:
        return None
    nodes = [node for side in sides if (node := parse(side))]
    if len(nodes) < len(sides):
        return None
    if len(nodes) == 2 and nodes[0].op == "sym":
        nodes, relations = [Node("neg", "", (_INFINITY,)), *nodes], ["<", *relations]
    elif len(nodes) == 2:
        nodes, relations = [*nodes, _INFINITY], [*relations, "<"]
    brackets = "(["[relations[0] == "≤"] + ")]"[relations[1] == "≤"]
    return Node("seq", brackets, (nodes[0], nodes[2])) if nodes[1].op == "sym" else None

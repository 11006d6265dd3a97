"""Reads the values that follow a label, fill a box, or make up a key."""

from __future__ import annotations

import re
from dataclasses import replace

from . import cues
from .givens import Givens
from .phrases import Phrase, phrases
from .spans import says
from .syntax import Node, number
from .tokens import Tokens
from .values import Value, in_words, value_in
from .vocabulary import measure

Values = tuple[Value, ...]
_CHANGED_BY = re.compile(
    r"(or|and) (more|less|fewer|greater|higher|lower|above|below|up)\b|(less|more)$"
    r"|and \w+ (half|third|quarter)|(halves|thirds|[a-z]+[rfxnhl]ths)\b(?<!months)(?<!lengths)"
)


def listed(tokens: Tokens, givens: Givens) -> tuple[Values, Values]:
    """The values that are claimed, and those that may have been meant instead."""
    skipped = cues.FILLERS | cues.HEDGES | {",", ":"}
    kept = (n for n, t in enumerate(tokens) if t.text not in skipped or t.kind == "letter")
    tokens = tokens[next(kept, len(tokens)) :]
    found = [
        p for p in phrases(tokens) if any(t.kind != "other" or t.text == "∅" for t in p.tokens)
    ]
    if found and found[0].before and not any(p.has_number or p.relations for p in found):
        found = []
    if not found:
        spoken = [token for token in tokens if token.kind in ("word", "letter")]
        return ((in_words(spoken),) if spoken else ()), ()
    if found[0].before and len(found) > 1:
        # `After 3 days she has 18`: the 3 was given.
        found = [p for p in found if p.has_number and not givens.has_number(p.tokens)] or found
    first = found[0]
    if says(first.before[-4:], cues.NEGATIONS) or says(first.after[:4], cues.REJECTIONS):
        return (), ()
    if [token.text for token in first.after[:2]] == ["is", "not"]:
        return (), ()
    if is_modified(first):
        return (Value(tokens),), ()
    values, explaining = [value_in(first)], False
    rivals: list[Value] = []
    for phrase in found[1:]:
        value = value_in(phrase)
        explaining = explaining or says(phrase.before, cues.REASONS | {"("})
        if says(phrase.before[-3:], cues.NEGATIONS):
            continue
        if says(phrase.before, cues.RETRACTIONS) and phrase.has_number:
            values, rivals = [value], []
        elif says(phrase.before, cues.HEDGES | {"to"}) and (phrase.has_number or not explaining):
            values.append(value)
        elif total := _compound(values[-1], value, phrase):
            values[-1] = total
        elif explaining and not first.before:
            continue
        elif all(t.text in cues.JOINTS for t in phrase.before[-1:]):
            values.append(value)
        elif phrase.has_number and not givens.has_number(phrase.tokens):
            rivals.append(value)
    return tuple(values), tuple(rivals)


def is_modified(phrase: Phrase) -> bool:
    """Whether words make it another number or a bound, as in `18 and a half` and `18 or more`."""
    before, after = (" ".join(t.text for t in part) for part in (phrase.before, phrase.after))
    if before.endswith(("up to", "anything but")) or _CHANGED_BY.match(after):
        return True
    return says([*phrase.before[-2:], *phrase.after[:1]], cues.MODIFIERS - {"times"})


def _compound(large: Value, small: Value, phrase: Phrase) -> Value | None:
    """`3 hours 24 minutes` is 204 minutes, or 3.4 hours."""
    one, other = measure(large.unit), measure(small.unit)
    if not (one and other and large.forms and small.forms) or says(phrase.before, frozenset("(,")):
        return None
    if one[0] != other[0] or one[1] <= other[1]:
        return None
    ratio = number(int(one[1] / other[1]))
    total = Node("+", "", (Node("*", "", (large.forms[0], ratio)), small.forms[0]))
    forms = (total, Node("/", "", (total, ratio)))
    return replace(small, tokens=[*large.tokens, *small.tokens], forms=forms)

"""Reads the number that a reply gives, in the unit that was asked for."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from ...core.numerals import DIGIT, UNDER_100, WORDS
from ...core.units import UNIT, converted, unit_named
from .claims import Claim
from .clauses import Mention
from .counted import Counted
from .settling import settle

RANGE: Final = "gives a range or a bound, not one number"

_SCALES: Final = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6}
_SCALE: Final = rf"(?:{'|'.join(_SCALES)})\b"
_NUMBER: Final = re.compile(
    r"(?<![A-Za-z0-9_.])(?<!\d[:,])(?:"
    r"(?:(?P<whole>\d{1,9}) )?(?P<over>\d{1,3})/(?P<under>[2348])(?!\d)"
    r"|(?P<digits>(?:(?<![\w)] )(?<![\w)])-|(?<=is )-)?(?:[1-9]\d{0,2}(?:[, ]\d{3}){1,4}"
    r"(?:\.\d{1,20})?(?!\d)"
    r"|\d{1,3}(?:\.\d{3}){1,4},\d{1,20}|\d{1,20}(?:[.,]\d{1,20})?(?:e[-+]?\d{1,2})?|\.\d{1,20}))"
    rf"(?!\d|[:.,]\d)(?: (?P<scale>{_SCALE}))?"
    rf"|(?P<words>(?:{UNDER_100}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {UNDER_100})?){{0,3}}"
    rf"(?: point(?: (?:{DIGIT})\b){{1,6}})?)"
    rf"|(?P<half>half an?(?= {UNIT}))|none\b(?! of)"
    r"|(?<=there are )no(?= (?!video|image|picture|frame|clip|view)\w+s\b)|(?P<single>a(?= met"
    r"(?:er|re)\b))"
    rf")(?P<more> and a half)?(?:[ -]?(?P<unit>{UNIT})(?P<most> and a half)?)?(?:-?ish)?"
    rf"(?![A-Za-z0-9])",
    re.I,
)
_NUMBERS_A_THING: Final = re.compile(
    r"(?:\b(?:step|frames?|view|image|picture|figure|option|question|bridge|chair #|no\.)|#) ?$",
    re.I,
)
_ANOTHER_MEASURE: Final = re.compile(
    r" ?(?:%|°|(?:percent|degrees?|s|seconds?|secs?|minutes?|fps|frames|kg|miles?|px|pixels)\b)",
    re.I,
)
_PRONOUN_BEFORE: Final = re.compile(
    r"\b(?:the(?: \w+)?|this|that|which|each|no|any|every|\w+est|other) $", re.I
)
_BOUND_BEFORE: Final = re.compile(
    r"(?:\b(?:at (?:least|most)|(?:more|less|fewer|greater) than|over|under|up to|above|below)"
    r"|[<>\u2264\u2265]=?) ?$",
    re.I,
)
_BOUND_AFTER: Final = re.compile(
    r"\+(?! ?\d)| ?(?:\u00b1|\+/-)|(?: \w+)? (?:or (?:more|less|fewer)|at (?:least|most))\b", re.I
)
_MARK: Final = re.compile(r"(?<=\d) ?(''|\u2032\u2032|[\"'\u2032])(?![A-Za-z])")
_UNIT_APART: Final = re.compile(rf"(?<=\d)(?: ?[(\[](?:in )?({UNIT})[)\]]|,? in ({UNIT}))", re.I)
_RANGE_GAP: Final = re.compile(r" ?(?:-|~|to|\.\.+) ?", re.I)
_SUM_GAP: Final = re.compile(r"[ ()]*(?:\w+ )?(?:[-+x\u00d7/\u00f7]|plus|times|minus|by)[ ()]*")
_EQUALS: Final = re.compile(r"[ )]*(?:\w+ )?(?:[=\u2248]|equals|makes) ?(?:about |approximately )?")
_SAME: Final = 0.04
"""One length in two units differs by no more than this share, through rounding."""


@dataclass(frozen=True)
class _Quantity:
    start: int
    end: int
    value: float
    unit: str | None
    flaw: str = ""


def read_number(text: str, unit: str, question: str = "") -> Claim | None:
    """A number with no unit is in the one asked for. One that cannot be converted is not heard."""
    text = _UNIT_APART.sub(lambda apart: f" {apart[1] or apart[2]}", _MARK.sub(_mark_spelled, text))
    counted = Counted(question, unit)
    mentions = []
    for quantity in _joined(text, list(_quantities(text, unit)), unit):
        value = _in_unit(quantity, unit)
        if value is not None and (quantity.unit or not counted.is_other(text, quantity.end)):
            values = frozenset([round(value, 9)])
            mention = Mention(quantity.start, quantity.end, values, flaw=quantity.flaw)
            mentions.append(replace(mention, aside=counted.is_aside(text, mention)))
    taken = {place for mention in mentions for place in range(mention.start, mention.end)}
    mentions += [m for m in counted.additions(text) if taken.isdisjoint(range(m.start, m.end))]
    return settle(text, sorted(mentions, key=lambda mention: mention.start))


def _mark_spelled(mark: re.Match[str]) -> str:
    """The sign for feet or inches, unless it closes a quotation."""
    sign, before = mark[1], mark.string[max(mark.start() - 200, 0) : mark.start()]
    is_quoted = re.search(rf"(?:^|[\s:(\[{{,]){sign}[^{sign}\n]*$", before)
    if is_quoted and not mark.string.startswith(sign, mark.end()):
        return mark[0]
    unit = " feet" if sign in ("'", "\u2032") else " inches"
    return f"{unit} " if mark.string[mark.end() :][:1].isdigit() else unit


def _in_unit(quantity: _Quantity, unit: str) -> float | None:
    return (
        quantity.value if quantity.unit is None else converted(quantity.value, quantity.unit, unit)
    )


def _quantities(text: str, asked: str) -> Iterator[_Quantity]:
    steps = {match.start() for match in re.finditer(r"^\d{1,2}[.)] (?=\S)", text, re.M)}
    for match in _NUMBER.finditer(text):
        before = text[max(match.start() - 20, 0) : match.start()]
        after = text[match.end() : match.end() + 30]
        is_step = match.start() in steps and (
            len(steps) > 1 or match.start() > 0 or match[0] == "1"
        )
        is_pronoun = match[0].lower() == "one" and (
            _PRONOUN_BEFORE.search(before)
            or re.match(r" (?:of|moment|can|cannot|could|must|would|might|another)\b", after)
        )
        other = _ANOTHER_MEASURE.match(after)
        if (
            other
            and asked
            and other[0].strip().lower()[:3] in (asked[:3], {"deg": "°", "per": "%"}.get(asked[:3]))
        ):
            other = None
        if is_step or is_pronoun or other or _NUMBERS_A_THING.search(before):
            continue
        bound = _BOUND_BEFORE.search(before)
        start = match.start() - (len(bound[0]) if bound else 0)
        unit = unit_named(match["unit"]) if match["unit"] else None
        flaw = RANGE if bound or _BOUND_AFTER.match(after) else ""
        yield _Quantity(start, match.end(), _value(match), unit, flaw)


def _value(match: re.Match[str]) -> float:
    half = 0.5 * bool(match["more"] or match["most"] or match["half"])
    if match["over"]:
        return int(match["whole"] or 0) + int(match["over"]) / int(match["under"])
    if match["words"]:
        return _spoken(match["words"].lower()) + half
    digits = (match["digits"] or ("1" if match["single"] else "0")).replace(" ", "")
    if re.fullmatch(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif "," in digits:
        digits = digits.replace(".", "").replace(",", ".")
    return float(digits) * _SCALES.get((match["scale"] or "").lower(), 1) + half


def _spoken(words: str) -> float:
    whole, _, decimals = words.partition(" point ")
    total = group = 0
    for word in re.split("[ -]", whole):
        if word in ("dozen", "hundred"):
            group = (group or 1) * _SCALES[word]
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += WORDS.get(word, 0)
    return float(f"{total + group}.{''.join(str(WORDS[word]) for word in decimals.split())}0")


def _joined(text: str, quantities: list[_Quantity], asked: str) -> list[_Quantity]:
    """One for each sum with its result, each range, "5 ft 3 in", and "1.5 m (150 cm)"."""
    joined: list[_Quantity] = []
    for this in quantities:
        if not joined:
            joined.append(this)
            continue
        last, gap = joined[-1], text[joined[-1].end : this.start]
        extra = converted(this.value, this.unit, last.unit) if this.unit and last.unit else None
        two_units = extra is not None and this.unit != last.unit
        between = gap == " and " and text[: last.start].lower().endswith("between ")
        if two_units and len(gap) < 25 and math.isclose(extra or 0, last.value, rel_tol=_SAME):
            kept = this if this.unit == asked else last
            joined[-1] = replace(kept, start=last.start, end=this.end)
        elif two_units and gap in ("", " ", " and ") and (extra or 0) < 1:
            joined[-1] = replace(last, end=this.end, value=last.value + (extra or 0))
        elif _EQUALS.fullmatch(gap) and len(joined) > 1 and _is_operand(text, joined):
            while len(joined) > 1 and _is_operand(text, joined):
                joined.pop()
            joined[-1] = replace(this, start=joined[-1].start)
        elif between or _RANGE_GAP.fullmatch(gap):
            joined[-1] = replace(last, unit=last.unit or this.unit, flaw=RANGE)
            joined.append(replace(this, flaw=RANGE))
        else:
            joined.append(this)
    return joined


def _is_operand(text: str, quantities: list[_Quantity]) -> bool:
    return bool(_SUM_GAP.fullmatch(text[quantities[-2].end : quantities[-1].start]))

"""What one sentence offers as an answer, if anything. Nothing here sees the key."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from . import cues
from .givens import Givens
from .lines import Line, box_end, says, unboxed
from .listing import listed
from .phrases import Phrase, phrases
from .syntax import has_unknown
from .tokens import Token, Tokens
from .values import Value, is_name, value_in

Form = Literal["labelled", "boxed", "chain", "sentence", "alone"]
_LONGEST_LABEL = 6
"""Words between `answer` and its verb, as in `the answer to the whole problem is`."""


@dataclass(frozen=True, slots=True)
class Statement:
    line: Line
    sentence: Tokens
    form: Form
    values: tuple[Value, ...]
    """Several are all claimed at once. None says that there is no answer yet."""
    rivals: tuple[Value, ...] = ()
    """Any of these may be what was meant instead."""

    @property
    def marked(self) -> bool:
        return self.form in ("labelled", "boxed")

    @property
    def tokens(self) -> list[Token]:
        return [token for value in self.values for token in value.tokens]


def statement_in(
    line: Line, sentence: Tokens, givens: Givens, *, labelled: bool = False
) -> Statement | None:
    """`labelled` says that the sentence before was a label with nothing after it."""
    if (boxes := _boxed(sentence, givens)) is not None:
        return Statement(line, sentence, "boxed", boxes)
    tokens = unboxed(sentence)
    start = label_end(tokens)
    if start is not None or labelled:
        values, rivals = listed(tokens[start or 0 :], givens)
        return Statement(line, sentence, "labelled", values, rivals)
    found = phrases(tokens)
    empty = Statement(line, sentence, "chain", ())
    return _chain(empty, found, givens) or _plain(empty, tokens, found, givens)


def label_end(tokens: Tokens) -> int | None:
    """Where the value begins, after the sentence's last label."""
    for at in reversed(range(len(tokens))):
        word = tokens[at].text
        if word not in cues.LABELS and word not in cues.WEAK_LABELS:
            continue
        lead = tokens[max(0, at - 3) : at]
        if says(lead, cues.CONDITIONS | cues.NOT_OUR_ANSWER | cues.NEGATIONS):
            continue
        end = _past_verb(tokens, at + 1)
        heading = at <= 2 and all(t.text in cues.FILLERS or t.kind == "other" for t in lead)
        if end is None and heading and (at + 1 == len(tokens) or tokens[at + 1].kind != "word"):
            end = at + 1
        if end is None:
            continue
        if word in cues.LABELS:
            return end
        rest = phrases(tokens[end:])
        if heading and len(rest) == 1 and not rest[0].before and not rest[0].relations:
            return end
    return None


def _past_verb(tokens: Tokens, start: int) -> int | None:
    for at, token in enumerate(tokens[start : start + _LONGEST_LABEL], start):
        if token.text in cues.COPULAS:
            while at < len(tokens) and tokens[at].text in cues.COPULAS:
                at += 1
            return at
        if token.kind != "word" or token.text in cues.CONDITIONS:
            break
    return None


def _boxed(sentence: Tokens, givens: Givens) -> tuple[Value, ...] | None:
    values: list[Value] = []
    end = -1
    for at, token in enumerate(sentence):
        if token.kind != "box" or at <= end:
            continue
        end = box_end(sentence, at)
        braced = at + 1 < len(sentence) and sentence[at + 1].text == "{"
        inside = unboxed(sentence[at + 1 + braced : end])
        after = sentence[end + 1 : end + 2]
        lead = sentence[max(0, at - 4) : at]
        if not inside or (after and after[0].kind == "op" and after[0].text != "/"):
            continue
        if says(lead[-2:], cues.NEGATIONS) or says(lead[-1:], frozenset("≠")):
            return ()
        if lead and lead[-1].text == "-" and not token.spaced:
            inside = [lead[-1], *inside]
        stated, rivals = listed(inside[label_end(inside) or 0 :], givens)
        values += [*stated, *rivals]
    if not values:
        return None
    tail = unboxed(sentence[end + 1 :])
    if says(tail[:4], cues.REJECTIONS):
        return ()
    hedged = [value_in(p) for p in phrases(tail)[:1] if p.has_number and _offered(p)]
    if hedged and tail[0].kind == "word" and not values[-1].unit:
        values[-1] = replace(values[-1], unit=tail[0].text)
    return (*values, *hedged)


def _offered(phrase: Phrase) -> bool:
    return says(phrase.before[-4:], cues.HEDGES) and len(phrase.relations) < 2


def _chain(empty: Statement, found: list[Phrase], givens: Givens) -> Statement | None:
    ends = [n for n, phrase in enumerate(found) if _ends_in_value(phrase, givens)]
    if found and found[-1].tokens[-1].text == "=" and found[-1].has_number:
        return None if givens.has_formula(found[-1].tokens[:-1]) else empty
    if not ends:
        return None
    first = last = ends[-1]
    if says(found[last].after, cues.DENIALS - {"?"}) or says(
        found[last].before[-1:], cues.CONDITIONS
    ):
        return None
    values = [value_in(found[last])]
    # `x = 2 or x = 3` and `x = 2, 3` are lists, where `x = 2, y = 3` ends in 3.
    while first - 1 in ends and all(
        t.text in cues.JOINTS | cues.HEDGES for t in found[first].before
    ):
        earlier = value_in(found[first - 1])
        same_name = earlier.name and [t.text for t in earlier.name[:1] if t.kind == "letter"] == [
            t.text for t in values[0].name[:1]
        ]
        if not (same_name or says(found[first].before, cues.HEDGES)):
            break
        first -= 1
        values.insert(0, earlier)
    rivals = []
    for phrase in found[last + 1 :]:
        joined = all(token.text in cues.JOINTS for token in phrase.before)
        if not phrase.has_number or phrase.relations:
            continue
        if joined or says(phrase.before, cues.HEDGES):
            values.append(value_in(phrase))
        elif says(phrase.before, cues.CONCLUSIONS | cues.RETRACTIONS | cues.ROUNDINGS):
            rivals += [] if givens.has_number(phrase.tokens) else [value_in(phrase)]
    if len(rivals) == 1 and len(values) == 1:
        return replace(empty, form="sentence", values=tuple(rivals))
    return replace(empty, values=tuple(values), rivals=tuple(rivals))


def _ends_in_value(phrase: Phrase, givens: Givens) -> bool:
    """`2x + 3 = 13` is an equation yet to be solved, unless the problem asks for 2x + 3."""
    if not phrase.relations or not set(phrase.relations) <= {"=", "≈"}:
        return False
    value = value_in(phrase)
    if givens.has_formula(phrase.tokens) or not (value.forms or value.too_large):
        return False
    if says(phrase.after[:1], cues.MODIFIERS):
        return False
    return not is_unsolved(value, givens)


def is_unsolved(value: Value, givens: Givens) -> bool:
    if value.equation is None or is_name(value.name) or givens.has_formula(value.name):
        return False
    unknowns = {part.text for part in value.equation.args[0].walk() if part.op == "sym"}
    if unknowns == {value.unit}:
        return False
    return bool(givens.words) or any(token.kind == "num" for token in value.name)


def _plain(
    empty: Statement, tokens: Tokens, found: list[Phrase], givens: Givens
) -> Statement | None:
    """A value on its own, or the one new number of a sentence."""
    numbers = [phrase for phrase in found if phrase.has_number]
    if not numbers or any(phrase.relations for phrase in numbers) or tokens[0].text in "+*÷/":
        return None
    lead = found[0].before
    if all(token.text in cues.HEDGES | cues.FILLERS | cues.JOINTS for token in lead):
        values, rivals = listed(tokens, givens)
        if values and all(v.too_large or (v.forms and not has_unknown(v.forms[0])) for v in values):
            return replace(empty, form="alone", values=values, rivals=rivals)
    spoken = sum(token.kind == "word" for token in tokens) > 1 or says(lead[-1:], cues.COPULAS)
    if not spoken or tokens[-1].text in "?:" or says(tokens, cues.CONDITIONS):
        return None
    new = [
        phrase for phrase in numbers if not givens.has_number(phrase.tokens) and not _is_tag(phrase)
    ]
    values = tuple(v for v in map(value_in, new) if v.forms and not has_unknown(v.forms[0]))
    if not values:
        return None
    modified = any(says([*p.before[-2:], *p.after[:1]], cues.MODIFIERS) for p in new)
    if modified or says(tokens, cues.NEGATIONS | cues.REJECTIONS):
        return replace(empty, form="sentence")
    if says(tokens, cues.HEDGES) or all(t.text in cues.JOINTS for p in new[1:] for t in p.before):
        return replace(empty, form="sentence", values=values)
    return replace(empty, form="sentence", values=values[-1:], rivals=values[:-1])


def _is_tag(phrase: Phrase) -> bool:
    """As in `Step 3` and `user99`."""
    before = phrase.before[-1:]
    joined = bool(before) and before[0].text.isascii() and before[0].end == phrase.tokens[0].start
    return says(before, cues.NUMBERED) or (joined and before[0].kind == "word")

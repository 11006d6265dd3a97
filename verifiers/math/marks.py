"""Finds the marks of an answer: a label before it, a box or ring around it, and bold type."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from . import cues
from .givens import Givens
from .lines import Line
from .listing import listed
from .phrases import Phrase, phrases
from .spans import box_end, says, unboxed
from .tokens import Token, Tokens
from .values import Value, scale_in, value_in
from .vocabulary import SCALES, measure, words

_NEARBY = 30
_LONGEST_LABEL = 6
"""Words between `answer` and its verb, as in `the answer to the whole problem is`."""
_BACKGROUND = words("after from out of")
_NEW_CLAUSE = (cues.CONNECTIVES | cues.CONTRASTS | words(": leaving left now only")) - _BACKGROUND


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
        if end is None and [t.text for t in tokens[at + 1 : at + 2]] == ["of"]:
            end = at + 2 if at + 2 < len(tokens) and tokens[at + 2].kind != "word" else None
        if end is None:
            continue
        if word in cues.LABELS:
            return end
        rest = phrases(tokens[end:]) if heading else []
        if len(rest) == 1 and not rest[0].before and not rest[0].relations:
            return end
    return None


def _past_verb(tokens: Tokens, start: int) -> int | None:
    for at, token in enumerate(tokens[start : start + _LONGEST_LABEL], start):
        if token.text in cues.COPULAS:
            while at < len(tokens) and tokens[at].text in cues.COPULAS:
                at += 1
            return at
        if token.kind != "word" or token.text in cues.CONDITIONS - {"would"}:
            break
    return None


def boxed_values(sentence: Tokens, givens: Givens) -> tuple[Value, ...] | None:
    """None if there is no box, and empty if what it holds is rejected."""
    values: list[Value] = []
    end = -1
    for at, token in enumerate(sentence):
        if token.kind != "box" or at <= end:
            continue
        end = box_end(sentence, at)
        braced = at + 1 < len(sentence) and sentence[at + 1].text == "{"
        inside = unboxed(sentence[at + 1 + braced : end])
        lead = sentence[max(0, at - 4) : at]
        if not inside or _is_operand(lead, token, sentence[end + 1 : end + 3]):
            continue
        if _is_numeral(sentence, at, inside):
            continue
        if says(lead[-2:], cues.NEGATIONS) or says(lead[-1:], frozenset("≠")):
            return ()
        if lead and lead[-1].text == "-" and not token.spaced:
            inside = [lead[-1], *inside]
        after = sentence[end + 1 : end + 6]
        inside += scale_in(after) or takewhile(_is_unit, after[:2])
        stated, rivals = listed(inside[label_end(inside) or 0 :], givens)
        values += [*stated, *rivals]
    if not values:
        return None
    tail = unboxed(sentence[end + 1 :])
    if says(tail[:4], cues.REJECTIONS):
        return ()
    hedged = [value_in(p) for p in phrases(tail)[:1] if p.has_number and _offered(p)]
    return (*values, *hedged)


def stressed_among(numbers: Sequence[Phrase], sentence: Tokens, line: Line) -> Phrase | None:
    """The one in bold, if all that follows is background: `**164** left after selling 28`."""
    bold = [phrase for phrase in numbers if line.is_bold(phrase.tokens)]
    if len(bold) != 1 or says(bold[0].before[-4:], cues.REASONS):
        return None
    start, end = bold[0].tokens[-1].end, numbers[-1].tokens[0].start
    between = [token for token in sentence if start <= token.start < end]
    opening = next((n for n, token in enumerate(between) if token.text in _BACKGROUND), None)
    if opening is None:
        return bold[0] if bold[0] is numbers[-1] else None
    lead = [token for token in between[:opening] if token.text != "left"]
    plain = all(token.kind == "word" for token in lead)
    return bold[0] if plain and not says([*lead, *between[opening:]], _NEW_CLAUSE) else None


def _is_unit(token: Token) -> bool:
    if token.text in ("k", "K"):
        return True
    worded = token.kind == "word" and (token.text in SCALES or measure(token.text) is not None)
    return worded or (token.kind == "post" and token.text != "!")


def _is_operand(lead: Tokens, box: Token, after: Tokens) -> bool:
    """Whether the box is only a part of an expression."""
    kinds = [token.kind for token in after]
    if kinds[:1] == ["op"] and kinds != ["op", "word"]:
        return True
    if kinds[:1] in (["num"], ["const"], ["func"]) and not after[0].spaced:
        return True
    if len(lead) > 1 and lead[-1].text == "{":
        return lead[-2].kind in ("func", "op", "close")
    return bool(lead) and lead[-1].kind == "num" and not box.spaced


def _is_numeral(sentence: Tokens, at: int, inside: Tokens) -> bool:
    """A ringed digit that numbers a figure, a step or an equation."""
    if len(inside) > 1 or len(inside[0].text) > 1 or inside[0].kind != "num":
        return False
    if at == 0:
        return any(token.kind == "rel" for token in sentence[:_NEARBY])
    before = sentence[at - 1]
    equation = before.kind == "num" and says(sentence[max(0, at - _NEARBY) : at], words("="))
    repeated = before.text == inside[0].text
    return (equation and not repeated) or before.text in cues.NUMBERED or before.text.endswith("图")


def _offered(phrase: Phrase) -> bool:
    return says(phrase.before[-4:], cues.HEDGES) and len(phrase.relations) < 2

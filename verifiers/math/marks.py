"""Finds the two marks of an answer: a label before it, and a box or ring around it."""

from __future__ import annotations

from dataclasses import replace

from . import cues
from .givens import Givens
from .lines import box_end, says, unboxed
from .listing import listed
from .phrases import Phrase, phrases
from .tokens import Tokens
from .values import Value, value_in

_LONGEST_LABEL = 6
"""Words between `answer` and its verb, as in `the answer to the whole problem is`."""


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

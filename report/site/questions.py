"""What only questions add to the page's figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...bench.factors import Factors
from ...bench.question_facts import QuestionFacts
from ...bench.stats.answers import Chance
from ...bench.stats.groups import LEVEL, GroupScore
from ...bench.stats.sample import Sample
from .. import figures
from ..statistics_json import Record

_NO_ANSWER: Final = ("reply", "no answer")
_ANSWERED: Final = ("reply", "answered")
_NUMERIC: Final = ("answer", "a number")
_MODEL_LABELLED: Final = ("key", "model-labelled")
"""Filters of the list. The page's links name them too."""


def chance_record(chance: Chance | None) -> Record:
    if chance is None:
        return {}
    # A mark on the scale would invite a comparison with a score over other items.
    value = None if chance.is_partial else chance.value
    return {"chance": {"text": figures.chance(chance), "value": value}}


def group_query(group: GroupScore) -> Record:
    if group.name is None:
        return {}
    return {"level": group.name} if group.by == LEVEL else {"factor": group.label}


def reply_filters(sample: Sample, facts: QuestionFacts | None) -> Factors:
    if facts is None:
        return ()
    holds: Sequence[tuple[tuple[str, str], bool]] = (
        (_NO_ANSWER if sample.has_no_answer else _ANSWERED, bool(sample.gates)),
        (_NUMERIC, facts.is_numeric),
        (_MODEL_LABELLED, facts.is_model_labelled),
    )
    return tuple(factor for factor, is_so in holds if is_so)

"""The filters by which the page's list tells replies apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...bench.factors import Factors
from ...bench.question_facts import QuestionFacts
from ...bench.stats.sample import Sample
from ..strategy import trace_filters

_NO_ANSWER: Final = ("reply", "no answer")
_ANSWERED: Final = ("reply", "answered")
_NUMERIC: Final = ("answer", "a number")
_MODEL_LABELLED: Final = ("key", "model-labelled")
"""The page's links name them too."""


def reply_filters(sample: Sample, facts: QuestionFacts | None) -> Factors:
    if facts is None:
        return ()
    holds: Sequence[tuple[tuple[str, str], bool]] = (
        (_NO_ANSWER if sample.has_no_answer else _ANSWERED, bool(sample.gates)),
        (_NUMERIC, facts.is_numeric),
        (_MODEL_LABELLED, facts.is_model_labelled),
    )
    return tuple(factor for factor, is_so in holds if is_so) + trace_filters(sample.trace)

"""What only questions have: chance, replies with no answer, and relative accuracy."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from ..question_facts import QuestionFacts
from .interval import Count, Estimate, Share, count_of, mean_of_strata
from .sample import Sample


class Chance(NamedTuple):
    """What even guesses score, weighed as the score beside it is."""

    value: float | None
    """Over the items that have a chance. None if none has."""
    items: int
    of: int
    """All the items behind that score."""

    @property
    def is_partial(self) -> bool:
        return 0 < self.items < self.of


class Answers(NamedTuple):
    """Of one group of questions, or of several that weigh the same."""

    chance: Chance
    wrong: int
    no_answer: int
    """With `wrong`, these are the samples that failed."""
    numeric_items: int
    numeric_samples: int
    relative_accuracy: Estimate | None
    """Over the numeric questions. None if there is none, or none was scored."""
    model_labelled: int
    """Items."""


@dataclass(slots=True)
class AnswerSums:
    items: int = 0
    wrong: int = 0
    no_answer: int = 0
    model_labelled: int = 0
    guessable: Share = field(default_factory=Share)
    """The passes among the questions that have a chance."""
    credit: Share = field(default_factory=Share)
    """As VSI-Bench scores: a number by its relative accuracy, and any other answer by its gate."""
    numeric: Share = field(default_factory=Share)
    _guessed: float = 0
    _scored_numbers: int = 0

    def add(self, facts: QuestionFacts | None, samples: Sequence[Sample], passes: Count) -> None:
        self.items += 1
        self.no_answer += sum(sample.has_no_answer for sample in samples)
        self.wrong += sum(s.status == "fail" and not s.has_no_answer for s in samples)
        if facts and facts.chance is not None:
            self.guessable.add(passes)
            self._guessed += facts.chance * passes.samples
        self.model_labelled += bool(facts and facts.is_model_labelled)
        if facts and facts.is_numeric:
            passes = reduce(Count.plus, map(_accuracy, samples))
            self.numeric.add(passes)
            self._scored_numbers += sum(sample.status in ("pass", "fail") for sample in samples)
        self.credit.add(passes)

    def figures(self) -> Answers:
        guessable = self.guessable.sure
        chance = self._guessed / guessable.samples if guessable.samples else None
        return Answers(
            Chance(chance, guessable.items, self.items),
            self.wrong,
            self.no_answer,
            self.numeric.sure.items,
            self.numeric.sure.samples,
            self.numeric.estimate() if self._scored_numbers else None,
            self.model_labelled,
        )


def mean_answers(groups: Sequence[AnswerSums], items: int) -> Answers:
    """`items` also counts those of any task in the mean that is no question."""
    parts = [group.figures() for group in groups]
    numeric = [group.numeric for group in groups if group.numeric.sure.items]
    return Answers(
        mean_chance([part.chance for part in parts], items),
        sum(part.wrong for part in parts),
        sum(part.no_answer for part in parts),
        sum(part.numeric_items for part in parts),
        sum(part.numeric_samples for part in parts),
        mean_of_strata(numeric) if any(part.relative_accuracy for part in parts) else None,
        sum(part.model_labelled for part in parts),
    )


def mean_chance(parts: Sequence[Chance], items: int) -> Chance:
    return Chance(_mean(part.value for part in parts), sum(part.items for part in parts), items)


def chance_of_items(chances: Sequence[float | None], tries: int = 1) -> Chance:
    """That one of so many guesses is right, where each item weighs the same."""
    known = [1 - (1 - chance) ** tries for chance in chances if chance is not None]
    return Chance(_mean(known), len(known), len(chances))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return math.fsum(known) / len(known) if known else None


def _accuracy(sample: Sample) -> Count:
    """A reply with no number earns nothing."""
    if sample.relative_accuracy is None or sample.status not in ("pass", "fail"):
        return count_of(sample.status)
    return Count(1, sample.relative_accuracy, sample.relative_accuracy)

"""One figure as the page gets it, and those that only questions have."""

from __future__ import annotations

from ...bench.stats.answers import Answers, Chance
from ...bench.stats.groups import LEVEL, GroupScore, group_scores, mean_over_types
from ...bench.stats.interval import Estimate
from ...bench.stats.task_results import TaskResults
from .. import figures
from ..figures_json import Record
from ..strategy import Line, lines_of


def figure_record(estimate: Estimate | None, samples: int, chance: Chance | None = None) -> Record:
    return {
        "text": figures.score(estimate),
        "intervalText": figures.interval(estimate),
        "span": estimate and estimate.score,
        "interval": estimate and estimate.interval,
        "samples": samples,
        **_chance(chance),
    }


def question_records(results: TaskResults) -> Record:
    mean, sums = mean_over_types(results), results.strategy
    return {
        "groups": [_group(group) for group in group_scores(results)],
        "overTypes": mean and _group(mean)["score"],
        **({"strategy": list(map(_line, lines_of(sums)))} if sums.samples else {}),
    }


def _line(line: Line) -> Record:
    way = line.way if line.samples else None
    return {
        "name": line.name,
        "samples": line.samples,
        "of": line.of,
        "share": line.share,
        "factor": line.factor and ": ".join(line.factor),
        "score": way and figure_record(way.score, line.samples, way.chance),
    }


def _group(group: GroupScore) -> Record:
    chance = group.answers and group.answers.chance
    return {
        "name": group.label,
        "by": group.by,
        "value": group.name,
        "query": _query(group),
        "items": group.items,
        "score": figure_record(group.score, group.counts.total(), chance),
        **answers_record(group.answers),
    }


def answers_record(answers: Answers | None) -> Record:
    if answers is None:
        return {}
    numbers = answers.numeric_samples
    accuracy = figure_record(answers.relative_accuracy, numbers) if numbers else None
    return {
        "answers": {"wrong": answers.wrong, "noAnswer": answers.no_answer, "accuracy": accuracy}
    }


def _chance(chance: Chance | None) -> Record:
    if chance is None:
        return {}
    # A mark on the scale would invite a comparison with a score over other items.
    value = None if chance.is_partial else chance.value
    return {"chance": {"text": figures.chance(chance), "value": value}}


def _query(group: GroupScore) -> Record:
    if group.name is None:
        return {}
    return {"level": group.name} if group.by == LEVEL else {"factor": group.label}

"""A score as JSON, and the keys that only questions add. Any other task's record lacks them."""

from __future__ import annotations

from typing import Final

from ..bench.stats.answers import Answers, Chance
from ..bench.stats.groups import GroupScore, mean_by_accuracy, mean_over_types
from ..bench.stats.interval import Estimate
from ..bench.stats.task_results import TaskResults

Record = dict[str, object]
_GRADES: Final = {"right": True, "wrong": False, "open": None}


def estimate_record(estimate: Estimate | None) -> Record | None:
    if estimate is None:
        return None
    return {**estimate.score._asdict(), "interval": estimate.interval._asdict()}


def question_keys(results: TaskResults) -> Record:
    if (sums := results.whole.answers) is None:
        return {}
    is_scored = results.whole.measured and sums.guessable.sure.items
    return {
        "score_where_chance": estimate_record(sums.guessable.estimate() if is_scored else None),
        "mean_over_types": _mean(results, mean_over_types(results)),
        "mean_over_types_by_accuracy": _mean(results, mean_by_accuracy(results)),
        "graded": results.grading.decided,
        "disputed": results.grading.disputed,
        "graders": [
            {
                "model": model,
                **{name: its.said[said] for name, said in _GRADES.items()},
                "score": estimate_record(its.score.estimate()),
            }
            for model, its in results.grading.by_grader.items()
        ],
    }


def _mean(results: TaskResults, mean: GroupScore | None) -> Record | None:
    if mean is None:
        return None
    return {
        "types": len(results.types),
        "score": estimate_record(mean.score),
        **answer_keys(mean.answers),
    }


def answer_keys(answers: Answers | None) -> Record:
    if answers is None:
        return {}
    return {
        **chance_keys(answers.chance),
        "wrong": answers.wrong,
        "no_answer": answers.no_answer,
        "numeric_items": answers.numeric_items,
        "relative_accuracy": estimate_record(answers.relative_accuracy),
        "model_labelled_items": answers.model_labelled,
    }


def chance_keys(chance: Chance | None) -> Record:
    return {"chance": chance._asdict()} if chance else {}

"""The figures of questions in words: chance, replies with no answer, and scores by group."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from ..bench.stats.answers import Answers
from ..bench.stats.entry import Entry
from ..bench.stats.groups import GroupScore, group_scores, kind_order
from ..bench.stats.task_results import TaskResults, unscored
from . import figures
from .text import counted, filled_table, printable

GRADERS_TITLE: Final = "The score by each grader alone"
TERMS: Final = (
    ("chance", "What even guesses score. A count after it says that only those items have one."),
    ("mean over types", "The score if each type weighs the same, as in SpaceCast-Bench."),
    ("no answer", "Replies that hold none. They fail, and are counted apart from wrong answers."),
    ("relative accuracy", "Of numbers, as in VSI-Bench: the share of ten tolerances that are met."),
)


def answer_cells(answers: Answers | None) -> dict[str, str]:
    if answers is None:
        return dict.fromkeys(("chance", "wrong", "no answer", "relative accuracy"), figures.NOTHING)
    return {
        "chance": figures.chance(answers.chance),
        "wrong": f"{answers.wrong:,}",
        "no answer": f"{answers.no_answer:,}",
        "relative accuracy": figures.accuracy(answers),
    }


def groups_table(tasks: Sequence[TaskResults]) -> list[str]:
    """One model's. Empty if no task has questions or types."""
    rows = [
        {
            "task": results.task,
            "group": group.label,
            "items": f"{group.items:,}",
            "samples": f"{group.counts.total():,}",
            "unscored": f"{count:,}" if (count := unscored(group.counts)) else figures.NOTHING,
            "score": figures.score(group.score),
            "95% interval": figures.interval(group.score),
            **answer_cells(group.answers),
        }
        for results in tasks
        for group in group_scores(results)
    ]
    return filled_table(rows, words=2) if rows else []


def side_by_side(entries: Sequence[Entry]) -> Iterator[list[str]]:
    """A table for each task, with a row for each group and a numbered column for each model."""
    for task in sorted({task for entry in entries for task in entry.tasks}):
        held = {
            entry.label: groups
            for entry in entries
            if task in entry.tasks
            if (groups := {group.label: group for group in group_scores(entry.tasks[task])})
        }
        if held:
            rows = [
                _row([own.get(key) for own in held.values()]) for key in group_labels(entries, task)
            ]
            legend = (f"[{place}] {printable(label)}" for place, label in enumerate(held, start=1))
            yield [f"{task} by group", *(f"  {x}" for x in (*legend, *filled_table(rows, words=1)))]


def group_labels(entries: Sequence[Entry], task: str) -> list[str]:
    """Of all the models' groups. Within a kind, the model that has the most sets the order."""
    each = (list(group_scores(entry.tasks[task])) for entry in entries if task in entry.tasks)
    groups = [group for own in sorted(each, key=len, reverse=True) for group in own]
    groups.sort(key=kind_order)
    return list(dict.fromkeys(group.label for group in groups))


def key_warnings(tasks: Iterable[TaskResults]) -> list[str]:
    """Once for all the models that have the same questions."""
    lines = (
        f"Warning: in {results.task}, the keys to {answers.model_labelled:,} of "
        f"{counted(answers.items, 'question')} are model-labelled, and may be wrong."
        for results in tasks
        if (answers := results.whole.answers) and answers.model_labelled
    )
    return list(dict.fromkeys(lines))


def question_notes(results: TaskResults) -> Iterator[str]:
    if (sums := results.whole.answers) is None:
        return
    answers, task = sums.figures(), results.task
    questions = counted(results.whole.items, "question")
    yield from _grading_notes(results)
    if answers.chance.is_partial and results.whole.measured:
        yield (
            f"in {task}, chance is that of the {answers.chance.items:,} of {questions} with "
            f"something to guess among. On those, the score is "
            f"{figures.score(sums.guessable.estimate())}."
        )


def graders_table(entries: Sequence[Entry]) -> list[dict[str, str]]:
    """Empty unless a model's answers to a task had several graders."""
    return [
        {
            "model": entry.label,
            "task": task,
            "grader": grader,
            "right": f"{sums.said[True]:,}",
            "wrong": f"{sums.said[False]:,}",
            "open": f"{sums.said[None]:,}",
            "score": figures.score(sums.score.estimate()),
            "95% interval": figures.interval(sums.score.estimate()),
            "chance": answer_cells(results.whole.answer_figures)["chance"],
        }
        for entry in entries
        for task, results in entry.tasks.items()
        if len(results.grading.by_grader) > 1
        for grader, sums in results.grading.by_grader.items()
    ]


def _grading_notes(results: TaskResults) -> Iterator[str]:
    grading = results.grading
    if grading.decided:
        yield printable(
            f"in {results.task}, the verdicts on {counted(grading.decided, 'free-text answer')} "
            f"are the opinion of {' and '.join(results.judges)}, and not a measurement."
        )
    if grading.disputed:
        yield (
            f"in {results.task}, the graders differ on {counted(grading.disputed, 'answer')}, "
            "which no score counts as right or as wrong."
        )


def _row(groups: Sequence[GroupScore | None]) -> dict[str, str]:
    """Models with different items may face different chances, and then each has its own."""
    present = [group for group in groups if group]
    chances = {answer_cells(group.answers)["chance"] for group in present}
    is_shared = len(chances) == 1

    def cell(group: GroupScore | None) -> str:
        if group is None:
            return figures.NOTHING
        own = "" if is_shared else f", chance {answer_cells(group.answers)['chance']}"
        return figures.score(group.score) + own

    sizes = sorted({group.items for group in present})
    return {
        "group": present[0].label,
        "items": f"{sizes[0]:,}" + f" to {sizes[-1]:,}" * (len(sizes) > 1),
        "chance": next(iter(chances)) if is_shared else figures.NOTHING,
        **{f"[{place}]": cell(group) for place, group in enumerate(groups, start=1)},
    }

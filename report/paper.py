"""The MMGR paper's table, beside a report's own scores. It enters no ranking and no comparison."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from pydantic import BaseModel

from ..bench.stats.entry import Entry
from . import figures
from .figures_json import Record
from .text import printable, table

TITLE: Final = "The MMGR paper's table"
MEASURED_ON: Final = "the paper's own items"
CAUTION: Final = (
    f"The paper's figures were measured on {MEASURED_ON} and by its own checks, not by framegate. "
    "They are never ranked or paired with the scores of this report."
)
FIELDS: Final = (
    "task",
    "model",
    "modality",
    "score",
    "scored_by",
    "items",
    "measured_on",
    "source",
)
WORD_COLUMNS: Final = 2
_JUDGED: Final = "VLM-judged"


class _Task(BaseModel):
    items: int
    scored_by: str | None = None
    scores: dict[str, float]
    """In per cent, by model."""
    remark: str | None = None


class _Paper(BaseModel):
    citation: str
    samples_per_item: int
    models: dict[str, str]
    """Each with its modality."""
    tasks: dict[str, _Task]


class PaperView(NamedTuple):
    theirs: list[str]
    """The titles of the paper's columns, which come after the task's."""
    ours: list[str]
    rows: list[list[str]]
    notes: list[str]

    @property
    def header(self) -> list[str]:
        theirs = (f"paper: {name}" for name in self.theirs)
        return ["task", *theirs, *(f"here: {name}" for name in self.ours)]


def paper_view(entries: Sequence[Entry]) -> PaperView:
    paper = _paper()
    ours = [entry for entry in entries if entry.tasks.keys() & paper.tasks.keys()]
    rows = [
        [
            name,
            task.scored_by or "",
            *(f"{task.scores[one]:.2f}%" if one in task.scores else "" for one in paper.models),
            *(figures.score(e.summary([name]).gated) if name in e.tasks else "" for e in ours),
        ]
        for name, task in paper.tasks.items()
    ]
    notes = [
        f"Navigation and physics are {_JUDGED} in the paper: a model's opinion, not a measurement. "
        "Image models were not run on physics. An empty cell is a figure that we do not have.",
        *(f"{name}: {task.remark}" for name, task in paper.tasks.items() if task.remark),
        f"Source: {paper.citation}.",
    ]
    labels = [printable(entry.label) for entry in ours]
    return PaperView(["scored by", *paper.models], labels, rows, notes)


def describe_paper(entries: Sequence[Entry]) -> list[str]:
    view = paper_view(entries)
    whose = ["", *["paper's"] * len(view.theirs), *["this report's"] * len(view.ours)]
    header = ["task", *view.theirs, *view.ours]
    lines = table([whose, header, *view.rows], right=range(WORD_COLUMNS, len(header)))
    return [CAUTION, "", *lines, "", *view.notes]


def paper_lines() -> Iterator[list[str | int | float | None]]:
    """One for each figure, under `FIELDS`."""
    paper = _paper()
    for name, task in paper.tasks.items():
        for model, score in task.scores.items():
            basis = task.scored_by, task.items, MEASURED_ON, paper.citation
            yield [name, model, paper.models[model], _share(score), *basis]


def paper_record() -> Record:
    paper = _paper()
    return {
        "citation": paper.citation,
        "measured_on": MEASURED_ON,
        "note": CAUTION,
        "samples_per_item": paper.samples_per_item,
        "models": paper.models,
        "tasks": {
            name: {
                "items": task.items,
                "scored_by": task.scored_by,
                "scores": {
                    model: _share(task.scores[model]) if model in task.scores else None
                    for model in paper.models
                },
                "remark": task.remark,
            }
            for name, task in paper.tasks.items()
        },
    }


def _share(percent: float) -> float:
    return round(percent / 100, 4)


@cache
def _paper() -> _Paper:
    text = (files(__package__) / "mmgr_paper.toml").read_text(encoding="utf-8")
    return _Paper.model_validate(tomllib.loads(text))

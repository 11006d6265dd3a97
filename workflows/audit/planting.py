"""A case as files, named alike whatever its truth."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from ...bench.audit import UNDISTORTED, Cell
from ...core.errors import UsageError
from ...core.item import Item, write_item
from ...tasks.cases import Case, NotApplicableError, Truth, make_case
from ...tasks.items import INPUT_FILE, save_item
from ...tasks.table import Task, find_task

OFFERED: Final = ("output", "item", "input", "answer", "task")
"""What a scorer may ask for."""
_ITEM_FOLDER: Final = "item"

Needs = frozenset[str] | None
"""What a scorer is given for every case. None is whatever `verify` would be given."""


@dataclass(frozen=True)
class Planting:
    task: str
    seed: int
    cell: Cell
    own: bool | None
    needs: Needs
    folder: Path

    def __call__(self) -> Truth | None:
        """None if the task has no such case."""
        from ...core.media import write_picture

        cell = self.cell
        try:
            case = make_case(
                self.task,
                seed=self.seed,
                number=cell.number,
                attempt=cell.attempt,
                distortions=[] if cell.distortion == UNDISTORTED else [cell.distortion],
                own=self.own,
            )
        except NotApplicableError:
            return None
        truth = case.truth
        self.folder.mkdir()
        case.write(self.folder)
        if truth.item and find_task(self.task).is_question:
            self._plant_question(truth.item, case)
            return truth
        # Only some faults need the picture, so it is there for all or its presence would tell.
        if self.needs is not None and not (self.folder / INPUT_FILE).exists():
            write_picture(self.folder / INPUT_FILE, case.picture())
        if truth.item:
            self._save(truth.item)
        return truth

    def _plant_question(self, item: Item, case: Case) -> None:
        """Its pictures take seconds to render, so only a scorer that asks for them gets them."""
        from ...core.media import write_picture

        if "input" in (self.needs or ()):
            write_picture(self.folder / INPUT_FILE, case.picture())
        if "item" in (self.needs or ()):
            self._save(item)
        else:
            (self.folder / _ITEM_FOLDER).mkdir()
            write_item(item, self.folder / _ITEM_FOLDER)

    def _save(self, item: Item) -> None:
        prompt = "video" if "video" in item.prompts else next(iter(item.prompts))
        with TemporaryDirectory(dir=self.folder) as scratch:
            save_item(item, scratch, prompt=prompt).rename(self.folder / _ITEM_FOLDER)


def arguments_in(folder: Path, truth: Truth, needs: Needs) -> dict[str, Any]:
    """What a scorer is given for the case in `folder`."""
    given = {"output": folder / truth.output, **truth.arguments(folder)}
    if truth.item:
        given["item"] = folder / _ITEM_FOLDER
    if needs is None:
        return {name: value for name, value in given.items() if value is not None}
    given |= {"task": truth.task, "input": folder / INPUT_FILE}
    return {name: given[name] for name in OFFERED if name in needs}


def puzzles_for(task: Task, needs: Needs, own: bool | None) -> bool | None:
    """Only our own puzzles have an item, and only foreign ones a separate answer."""
    wants_item, wants_answer = (name in (needs or ()) for name in ("item", "answer"))
    if wants_answer and task.key is None:
        raise UsageError(f"the scorer asks for an answer, but {task.name} is judged by its rules")
    if wants_item and wants_answer:
        raise UsageError("the scorer may ask for the item or the answer: an item holds its answer")
    if wants_item and own is False:
        raise UsageError("the scorer asks for the item, which a foreign puzzle does not have")
    if wants_answer and own:
        raise UsageError("the scorer asks for the answer, which our own puzzles keep in their item")
    return wants_item if wants_item or wants_answer else own

"""`framegate.verify`: check the call, read the output, and hand over to the task's verifier."""

from __future__ import annotations

import os
from collections.abc import Mapping

from ..core.errors import UsageError
from ..core.item import Item
from ..core.media import Source, read_frames, read_picture, read_text_answer
from ..core.verdict import Verdict
from .items import ItemSource, as_item, puzzle_of
from .table import Task, find_task


def verify(
    output: Source,
    *,
    item: ItemSource | None = None,
    task: str | None = None,
    input: Source | None = None,
    answer: str | os.PathLike[str] | None = None,
    agent: str | None = None,
    goal: str | None = None,
    floor: str | None = None,
) -> Verdict:
    """Judge a clip, a picture, a folder or array of frames, or a text answer in a .txt or .md file.

    Give `item` (an Item or its folder) for a puzzle that framegate generated. For any other give
    `task`: the puzzle is then read from the picture `input`, or else from frame 0. `agent`, `goal`
    and `floor` settle an ambiguous picture; each is a colour name, "#rrggbb" or "X,Y" in its
    pixels. `answer` is the key of a task whose puzzle does not determine its solution.

    Raises UsageError for a wrong call and UnreadableError for a file that cannot be read.
    """
    offered = {"agent": agent, "goal": goal, "floor": floor}
    hints = {name: hint for name, hint in offered.items() if hint is not None}
    if item is not None:
        item = as_item(item)
        _refuse_beside_item(item, task, {"input": input, "answer": answer, **hints})
        return _verify_item(output, item)
    if task is None:
        raise UsageError("give an item, or a task to read the puzzle from a picture")
    row = find_task(task)
    if answer is not None:
        raise UsageError(f"answer does not apply to {row.name}, which is judged by its rules")
    _check_hints(row, hints)
    if read_text_answer(output) is not None:
        raise UsageError(
            f"{output}: a text answer to a {row.name} can only be judged with its item"
        )
    picture = None if input is None else read_picture(input)
    verdict = row.verifier().verify_frames(read_frames(output), picture=picture, hints=hints)
    return verdict.model_copy(update={"puzzle_source": "frame0" if picture is None else "input"})


def _verify_item(output: Source, item: Item) -> Verdict:
    puzzle = puzzle_of(item)
    verifier = find_task(item.task).verifier()
    text = read_text_answer(output)
    if text is not None:
        return verifier.verify_text(text, puzzle)
    return verifier.verify_frames(read_frames(output), puzzle=puzzle)


def _refuse_beside_item(item: Item, task: str | None, others: Mapping[str, object]) -> None:
    if task is not None and task != item.task:
        raise UsageError(f"the task is given as {task!r}, but item {item.id} is a {item.task}")
    for name, value in others.items():
        if value is not None:
            raise UsageError(f"give either item or {name}: an item already holds its whole puzzle")


def _check_hints(task: Task, hints: Mapping[str, object]) -> None:
    for name, hint in hints.items():
        if name not in task.hints:
            raise UsageError(f"{name} does not apply to {task.name}")
        if not isinstance(hint, str):
            raise UsageError(f'{name} is a colour name, "#rrggbb" or "X,Y" as text, not {hint!r}')

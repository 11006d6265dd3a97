"""`framegate.verify`: check the call, read the output, and hand over to the task's verifier."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.errors import UsageError
from ..core.item import Item
from ..core.media import Frame, Source, read_frames, read_picture, read_text_answer
from ..core.verdict import Verdict
from .engines import engine_for
from .items import ItemSource, as_item, puzzle_of
from .keys import Key
from .table import Task, find_task


def verify(
    output: Source,
    *,
    item: ItemSource | None = None,
    task: str | None = None,
    input: Source | None = None,
    answer: Key | None = None,
    agent: str | None = None,
    goal: str | None = None,
    floor: str | None = None,
    ocr: str | None = None,
) -> Verdict:
    """Judge a clip, a picture, a folder or array of frames, or a text answer in a .txt or .md file.

    Give `item` (an Item or its folder) for a puzzle that framegate generated. For any other give
    `task`: the puzzle is then read from the picture `input`, or else from frame 0. `answer` is an
    ARC task file or a math reference answer. `agent`, `goal` and `floor` settle an ambiguous maze;
    each is a colour name, "#rrggbb" or "X,Y" in its pixels. `ocr` is "embedded" (the default for
    Sudoku), "ppocr" (the default for math) or "paddleocr".

    Raises UsageError for a wrong call, UnreadableError for a file that cannot be read, and
    MissingEngineError if the OCR engine or its weights are absent.
    """
    offered = {"agent": agent, "goal": goal, "floor": floor}
    hints = {name: hint for name, hint in offered.items() if hint is not None}
    if item is not None:
        item = as_item(item)
        _refuse_beside_item(item, task, {"input": input, "answer": answer, **hints})
        return _verify_item(output, item, _with_engine(find_task(item.task), {}, ocr))
    if task is None:
        raise UsageError("give an item, or a task to read the puzzle from a picture")
    row = find_task(task)
    puzzle = _keyed_puzzle(row, answer)
    _check_hints(row, hints)
    hints = _with_engine(row, hints, ocr)
    picture = None if input is None else read_picture(input)
    if (text := read_text_answer(output)) is not None:
        puzzle = puzzle or _pictured_puzzle(row, output, picture, hints)
        return (
            row.verifier().verify_text(text, puzzle).model_copy(update={"puzzle_source": "input"})
        )
    frames = read_frames(output)
    verdict = row.verifier().verify_frames(frames, puzzle=puzzle, picture=picture, hints=hints)
    return verdict.model_copy(update={"puzzle_source": "frame0" if picture is None else "input"})


def _verify_item(output: Source, item: Item, hints: Mapping[str, str]) -> Verdict:
    row, puzzle = find_task(item.task), puzzle_of(item)
    if (text := read_text_answer(output)) is not None:
        return row.verifier().verify_text(text, puzzle)
    picture = Frame.from_rgb(row.generator().draw_puzzle(item)) if row.needs_picture else None
    frames = read_frames(output)
    verdict = row.verifier().verify_frames(frames, puzzle=puzzle, picture=picture, hints=hints)
    return verdict.model_copy(update={"puzzle_source": "item"})


def _with_engine(task: Task, hints: Mapping[str, str], ocr: str | None) -> dict[str, str]:
    if ocr is not None and not task.engines:
        raise UsageError(f"ocr does not apply to {task.name}, which has no text to read")
    engine = engine_for(task, ocr)
    return {**hints, "ocr": engine} if engine else dict(hints)


def _keyed_puzzle(task: Task, answer: Key | None) -> object:
    if task.key is None:
        if answer is not None:
            raise UsageError(f"answer does not apply to {task.name}, which is judged by its rules")
        return None
    if answer is None:
        raise UsageError(f"{task.name} cannot be judged from its picture alone; give its --answer")
    return task.key(answer)


def _pictured_puzzle(
    task: Task, output: Source, picture: Frame | None, hints: Mapping[str, str]
) -> object:
    if task.puzzle_reader and picture:
        return task.puzzle_reader()(picture, hints)
    needed = "its item or its input picture" if task.puzzle_reader else "its item"
    raise UsageError(f"{output}: a text answer to a {task.name} can only be judged with {needed}")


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

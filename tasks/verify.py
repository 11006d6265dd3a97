"""`framegate.verify`: check the call, read the output, and hand over to the task's verifier."""

from __future__ import annotations

import os
from collections.abc import Mapping

from ..core.errors import UsageError
from ..core.item import Item
from ..core.media import Frame, Source, read_frames, read_picture, read_text_answer
from ..core.media.text import read_reply
from ..core.verdict import Verdict
from .engines import engine_for
from .items import ItemSource, as_item, puzzle_of
from .judge_choice import Amount, choose_judge
from .keys import Key
from .table import TASKS, Task, find_task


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
    prompt: str | None = None,
    judge: str | None = None,
    budget: Amount | None = None,
    votes: int | None = None,
    judge_fps: float | None = None,
    rubric: str | os.PathLike[str] | None = None,
    judge_only: bool = False,
    judge_price: Amount | None = None,
) -> Verdict:
    """Judge a clip, a picture, a folder or array of frames, or a text answer in a .txt or .md file.

    Give `item` (an Item or its folder) for a puzzle that framegate generated. For any other give
    `task`: the puzzle is then read from the picture `input`, or else from frame 0. `answer` is an
    ARC task file or a math reference answer. `agent`, `goal` and `floor` settle an ambiguous maze;
    each is a colour name, "#rrggbb" or "X,Y" in its pixels. `ocr` is "embedded" (the default for
    Sudoku), "ppocr" (the default for math) or "paddleocr".

    In navigation and physics, `judge` ("google/NAME" or "openai/NAME") is asked what pixels leave
    undecided, for at most `budget` dollars; nothing is sent without both. `prompt` is what the
    generator was asked for, if there is no item. `rubric` is a file of your own questions, and
    needs no task. `votes` asks several times, `judge_fps` sets the rate of the frames shown,
    `judge_only` ignores the pixels, and `judge_price` is the cost of one request.

    Raises UsageError for a wrong call, UnreadableError for a file that cannot be read, and
    MissingEngineError if the OCR engine or its weights are absent.
    """
    offered = {"agent": agent, "goal": goal, "floor": floor}
    hints = {name: hint for name, hint in offered.items() if hint is not None}
    if item is not None:
        item = as_item(item)
        _refuse_beside_item(
            item, task, {"input": input, "answer": answer, "prompt": prompt, **hints}
        )
    row = _row(item.task if item else task, prompt, rubric)
    choice = choose_judge(
        judge=judge,
        budget=budget,
        votes=votes,
        judge_fps=judge_fps,
        rubric=rubric if row or judge is not None else None,
        judge_only=judge_only,
        judge_price=judge_price,
    )
    if choice is None and budget is not None:
        raise UsageError("--budget is for a judge: give --judge MODEL too")
    if row and not row.rubric:
        if choice or prompt is not None:
            option = "--judge" if choice else "--prompt"
            raise UsageError(f"{option} does not apply to {row.name}, whose every gate is measured")
        return _measured(output, row, item, input, answer, hints, ocr)

    from .judged import verify_judged

    for name, value in {"answer": answer, "ocr": ocr, **hints}.items():
        if value is not None:
            raise UsageError(f"{name} does not apply to {row.name if row else 'a rubric'}")
    return verify_judged(
        output,
        (lambda clip, picture: _measured(clip, row, item, picture, None, {}, None))
        if row
        else None,
        row=row,
        item=item,
        input=input,
        prompt=prompt,
        rubric=rubric,
        choice=choice,
        budget=budget,
    )


def _row(task: str | None, prompt: str | None, rubric: object) -> Task | None:
    """None for a clip that has only a rubric."""
    if task is None:
        if rubric is not None:
            return None
        if prompt is not None:
            raise UsageError(
                "a prompt needs questions: give --task physics-concepts, another physics or "
                "navigation task, or --rubric FILE"
            )
        raise UsageError("give an item, or a task to read the puzzle from a picture")
    if task not in TASKS and (family := [row.name for row in TASKS.values() if row.rubric == task]):
        raise UsageError(f"{task!r} is a family of tasks; name one of them: {', '.join(family)}")
    return find_task(task)


def _measured(
    output: Source,
    row: Task,
    item: Item | None,
    input: Source | None,
    answer: Key | None,
    hints: Mapping[str, str],
    ocr: str | None,
) -> Verdict:
    if item is not None:
        return _verify_item(output, item, _with_engine(row, {}, ocr))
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
    if (text := (read_reply if row.is_question else read_text_answer)(output)) is not None:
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

"""`verify` for an output that a judge may see: navigation, physics, or a clip with a rubric."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from ..core.errors import UnreadableError, UsageError
from ..core.item import Item
from ..core.media import Source, read_frames, read_picture
from ..core.meter import Purse
from ..core.verdict import Gate, Verdict
from ..rubrics.rubric import Rubric
from ..rubrics.wording import Brief
from .judge_choice import Amount, JudgeChoice, as_dollars, rubric_path
from .judging import CUSTOM, open_judge, own_rubric, unasked, with_hint
from .table import Task


def verify_judged(
    output: Source,
    measure: Callable[[Source, Source | None], Verdict] | None,
    *,
    row: Task | None,
    item: Item | None,
    input: Source | None,
    prompt: str | None,
    rubric: str | os.PathLike[str] | None,
    choice: JudgeChoice | None,
    budget: Amount | None,
) -> Verdict:
    """`measure` takes the output and the input picture. It and `row` are None without a task."""
    if prompt is not None and not (isinstance(prompt, str) and prompt.strip()):
        raise UsageError(f"--prompt is the text that the generator was given, not {prompt!r}")
    judging = None
    if choice and budget is not None:
        if row and row.text_only_input and item is None and prompt is None:
            raise UsageError(f"a judge of {row.name} needs the clip's --prompt, or its --item")
        judging = open_judge(choice, Purse(as_dollars("--budget", budget)))
        if isinstance(output, Iterator):  # It can be read only once.
            output = [frame.rgb().copy() for frame in read_frames(output)]
    picture = None if input is None else read_picture(input).rgb()
    if measure and not (choice and choice.only):
        verdict = measure(output, picture)
    else:
        frames = sum(1 for _ in read_frames(output))
        own = None if row else own_rubric(rubric_path(rubric))
        verdict = Verdict.from_gates(
            row.name if row else CUSTOM,
            _open_gates(own, rubric, still=frames == 1) if own else [],
            frames_checked=frames,
            puzzle_source="item" if item else "frame0" if picture is None else "input",
        )
    if item is None and (row is None or row.text_only_input):
        # The puzzle is the prompt, which no model has redrawn.
        verdict = verdict.model_copy(update={"puzzle_source": "input"})
    if judging is None:
        return with_hint(verdict)
    brief = Brief({"prompt": prompt.strip()} if prompt else {}, picture)
    return judging.settle(verdict, output, item, brief)


def _open_gates(rubric: Rubric, name: object, *, still: bool) -> list[Gate]:
    if questions := rubric.questions(CUSTOM, still=still):
        return [unasked(question) for question in questions]
    lacking = "for a picture" if rubric.questions(CUSTOM, still=False) else "without a --task"
    raise UnreadableError(name, f"holds no question {lacking}")

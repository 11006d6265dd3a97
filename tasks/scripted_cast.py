"""Who can attempt each task as a clip, a picture or text.

A picture or a text has cheats of its own, since the last frame of a cheating clip may be flawless.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Final

from ..core.item import Item, Modality
from .lengths import FPS
from .table import Task, find_task

if TYPE_CHECKING:
    from ..core.media import Pixels

    Output = Iterable[Pixels] | str
    Attempt = Callable[[Item], Output | None]
    """None if the item leaves no room for the habit. A picture is a single frame."""

HONEST: Final = "honest"
IDLER: Final = "idler"
"""It attempts nothing, which any item has room for."""
_IDLE_FRAMES: Final = 24
_FRAMES_PER_STEP: Final = 2
"""A reference rests at both ends, and may be faster than its mean pace in between."""
_CHEATS: Final = {"image": ".scripted_stills", "text": ".scripted_texts"}


@cache
def cast(task: str, modality: Modality) -> Mapping[str, Attempt]:
    """By name. `HONEST` always passes, all the others always fail, and `IDLER` always fits."""
    row = find_task(task)
    cheats: Mapping[str, Attempt]
    if row.is_question:
        from . import question_solvers

        cheats = question_solvers.cheats(modality)
    elif modality == "video":
        cheats = {solver.name: solver.attempt for solver in row.solvers() if not solver.honest}
    else:
        cheats = import_module(_CHEATS[modality], __package__).CHEATS.get(task, {})
    if task == "math" and modality != "text":
        cheats = {name: partial(_on_word_problems, cheat) for name, cheat in cheats.items()}
    return {
        HONEST: partial(_reference, row, modality),
        **cheats,
        IDLER: partial(_idle, row, modality),
    }


def hurried(frames: Iterable[Pixels], item: Item, seconds: float) -> Iterator[Pixels]:
    """A reference solution played faster, to last about that long if its steps leave room."""
    task = find_task(item.task)
    wanted = max(round(seconds * FPS), _FRAMES_PER_STEP * task.frames_needed(item))
    speed = max(1, (task.reference_frames or 0) // wanted)
    skipped = None
    for number, frame in enumerate(frames):
        skipped = frame if number % speed else None
        if skipped is None:
            yield frame
    if skipped is not None:
        yield skipped


def _reference(task: Task, modality: Modality, item: Item) -> Output:
    generator = task.generator()
    if modality == "text":
        return generator.solution_text(item)
    if modality == "image":
        return [generator.solution_picture(item)]
    return generator.solution_frames(item)


def _idle(task: Task, modality: Modality, item: Item) -> Output:
    if modality == "text":
        return "I cannot solve this.\n"
    return [task.generator().draw_puzzle(item)] * (_IDLE_FRAMES if modality == "video" else 1)


def _on_word_problems(cheat: Attempt, item: Item) -> Output | None:
    """The scripts spoil our own worked lines. On a published problem they might spoil nothing."""
    return cheat(item) if "template" in item.settings else None

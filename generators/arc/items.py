"""ARC items: one test of one task, laid out."""

from __future__ import annotations

from typing import Any, Final

from ...core.arc import ArcPuzzle
from ...core.errors import UsageError
from ...core.item import Item
from ..dice import digest
from .layout import lay_out
from .levels import points_of, shape_of
from .options import ArcOptions
from .prompts import write_prompts
from .sets import entry_at
from .sources import content_digest

TASK: Final = "arc"
SAFE_PITCH: Final = 6
"""In pixels. A smaller cell has at most one 4:2:0 colour sample that is all its own."""


def make_item(seed: int, index: int, options: ArcOptions | None = None) -> Item:
    """Consecutive indices cycle through levels and versions, for as long as each lasts."""
    options = options or ArcOptions()
    entry = entry_at(seed, index, options)
    task = entry.puzzle()
    layout = lay_out(task, options.aspect, options.answer_size)
    if layout is None:
        raise UsageError(
            f"task {entry.name} has {len(task.examples)} examples, too many to draw in one picture"
        )
    settings: dict[str, Any] = {
        "source": entry.source,
        **({"split": entry.split} if entry.split else {}),
        "task_id": entry.name,
        "test": entry.test_number,
        "shape": shape_of(*entry.test),
        "points": points_of(*entry.test),
        "aspect": options.aspect,
        "answer_size": options.answer_size,
        "cell": layout.test.cell,
    }
    if layout.test.cell < SAFE_PITCH:
        settings["warning"] = (
            f"Task {entry.name} fits only with cells of {layout.test.cell} px, and cells under "
            f"{SAFE_PITCH} px may not survive video compression."
        )
    # The content stands in for the index and the path, so an id outlives a moved or grown folder.
    chosen = options.model_dump(exclude_defaults=True, exclude={"source"})
    key = (TASK, chosen, options.source and entry.source, seed, content_digest(task))
    puzzle = ArcPuzzle(examples=task.examples, test=task.test, layout=layout)
    return Item(
        id=f"{TASK}-{digest(*key)[:12]}",
        task=TASK,
        level=entry.level,
        seed=seed,
        index=index,
        settings=settings,
        prompts=write_prompts(puzzle, options.answer_size),
        puzzle=puzzle.model_dump(mode="json"),
    )

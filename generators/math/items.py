"""Math items: a problem, its key and its place on the board."""

from __future__ import annotations

from typing import Any, Final

from ...core.item import Item
from ...core.math import MathPuzzle
from ..dice import Dice, digest
from .board import lay_out
from .options import PICTURE_SIZES, MathOptions
from .prompts import write_prompts
from .word_problems import TEMPLATES, word_problem

TASK: Final = "math"


def make_item(seed: int, index: int, options: MathOptions | None = None) -> Item:
    """Consecutive indices cycle through levels, then templates."""
    options = options or MathOptions()
    key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
    levels = [options.level] if options.level else list(TEMPLATES)
    turn, place = divmod(index, len(levels))
    problem = word_problem(levels[place], turn, Dice(*key))
    size = PICTURE_SIZES[options.aspect]
    puzzle = MathPuzzle(
        answer=problem.answer,
        problem=problem.text,
        source=problem.source,
        layout=lay_out(problem.text, *size),
        steps=problem.steps,
        unit=problem.unit,
    )
    settings: dict[str, Any] = {"source": problem.source, "template": problem.origin}
    return Item(
        id=f"{TASK}-{digest(*key)[:12]}",
        task=TASK,
        level=problem.level,
        seed=seed,
        index=index,
        settings=settings,
        prompts=write_prompts(problem),
        puzzle=puzzle.model_dump(mode="json"),
    )

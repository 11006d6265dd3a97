"""Math items: a problem, its key and its place on the board."""

from __future__ import annotations

from typing import Any, Final

from ...core.errors import UsageError
from ...core.item import Item
from ...core.math import MathPuzzle
from ..aspects import PICTURE_SIZES
from ..dice import Dice, digest
from .board import SMALL_PRINT, lay_out, set_problem
from .options import MathOptions
from .problems import Problem
from .prompts import write_prompts
from .published.sets import most_items, selection
from .word_problems import TEMPLATES, word_problem

TASK: Final = "math"


def standard_count(options: MathOptions) -> int | None:
    """A source's part of the paper's mix, or all of the user's file. Our own set has no end."""
    if options.source is None:
        return None
    chosen = selection(options, 0)
    if not chosen.standard_count:
        kind = options.level or "usable"
        raise UsageError(" ".join([f"{options.source} has no {kind} problem.", *chosen.remarks]))
    return chosen.standard_count


def set_size(options: MathOptions) -> int | None:
    return most_items(options) if options.source else None


def make_item(seed: int, index: int, options: MathOptions | None = None) -> Item:
    """Consecutive indices cycle through our levels and templates, or through the sources."""
    options = options or MathOptions()
    size = PICTURE_SIZES[options.aspect]
    key: tuple[object, ...]
    settings: dict[str, Any]
    if options.source is None:
        key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
        levels = [options.level] if options.level else list(TEMPLATES)
        turn, place = divmod(index, len(levels))
        problem = word_problem(levels[place], turn, Dice(*key))
        settings = {"source": problem.source, "template": problem.origin}
    else:
        chosen = selection(options, seed)
        problem = chosen.problem_at(index)
        # The content stands in for the index and the path, so an id outlives a moved file.
        key = (TASK, options.aspect, problem.source, seed, problem.text, problem.answer)
        settings = {"source": problem.source, "row": problem.origin}
        if warnings := [*(chosen.remarks if index == 0 else []), *_warnings(problem, size)]:
            settings["warning"] = " ".join(warnings)
    puzzle = MathPuzzle(
        answer=problem.answer,
        problem=problem.text,
        source=problem.source,
        layout=lay_out(problem.text, *size),
        steps=problem.steps,
        unit=problem.unit,
    )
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


def _warnings(problem: Problem, size: tuple[int, int]) -> list[str]:
    name, warnings = f"Row {problem.origin} of {problem.source}", []
    if problem.lacks_figure:
        warnings.append(f"{name} is posed without its figure.")
    if (em := set_problem(problem.text, *size)[1]) < SMALL_PRINT:
        warnings.append(
            f"{name} fits only in print of {em} px, and print under {SMALL_PRINT} px may not "
            "survive video compression."
        )
    return warnings

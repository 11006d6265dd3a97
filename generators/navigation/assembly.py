"""What the four navigation tasks' items share: their dice, cell, id and settings."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ...core.item import Item, Modality
from ...core.navigation import FixedPuzzle, Goal, LastMilePuzzle
from ..dice import Dice, digest
from .cells import Cell, first_filled
from .options import NavigationOptions

_Puzzle = TypeVar("_Puzzle", FixedPuzzle, LastMilePuzzle)


def assemble(
    task: str,
    seed: int,
    index: int,
    options: NavigationOptions,
    *,
    fill: Callable[[Cell, NavigationOptions, Dice], _Puzzle],
    prompts: Callable[[Goal, bool], dict[Modality, str]],
) -> Item:
    """Consecutive indices cycle through the cells. `prompts` is told if the trip takes stairs."""
    # A source's path is left out, so that moving it changes no id.
    key = (task, options.model_dump(exclude_defaults=True, exclude={"scenes"}), seed, index)
    dice = Dice(*key)
    cell, puzzle = first_filled(index, options, lambda cell: fill(cell, options, dice))
    content = [puzzle.trip.model_dump(mode="json")] if options.scenes else []
    return Item(
        id=f"{task}-{digest(*key, *content)[:12]}",
        task=task,
        level=cell.level,
        seed=seed,
        index=index,
        settings=cell.settings() | options.model_dump(include={"scenes"}, exclude_none=True),
        prompts=prompts(puzzle.trip.goal, cell.floors == "several"),
        puzzle=puzzle.model_dump(mode="json"),
    )

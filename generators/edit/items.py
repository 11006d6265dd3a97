"""Edit items: a change in one of our rooms or a user's, or the change of a question."""

from __future__ import annotations

from typing import Final

from ...core.change import Orbit
from ...core.dice import Dice, digest
from ...core.edit import EditPuzzle
from ...core.errors import UsageError
from ...core.house import House
from ...core.item import Item
from ...scenes.built import Built
from ...scenes.relations.support import load_of
from ...scenes.sources import scene_for
from .choosing import choose
from .options import Cell, EditOptions, Level
from .prompts import prompts_for
from .rooms import room_alone
from .source import PREDICT, puzzle_for

TASK: Final = "spatial-edit"
_MOST_HOUSES: Final = 300
_PIVOT_SHOWN: Final = 0.002
"""Of the view. A pivot that shows less is no landmark."""


def make_item(seed: int, index: int, options: EditOptions | None = None) -> Item:
    """Consecutive indices cycle through the levels and the types."""
    options = options or EditOptions()
    if options.source:
        return _of_question(options.questions[index], seed, index)
    key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
    cells = options.cells()
    cell = cells[index % len(cells)]
    puzzle = _found(cell, options.scenes, Dice(*key))
    return Item(
        id=f"{TASK}-{digest(*key)[:12]}",
        task=TASK,
        level=cell.level,
        seed=seed,
        index=index,
        settings={"type": cell.type},
        prompts=prompts_for(puzzle),
        puzzle=puzzle.model_dump(mode="json"),
    )


def set_size(options: EditOptions) -> int | None:
    return len(options.questions) if options.source else None


standard_count = set_size


def _found(cell: Cell, scenes: str | None, dice: Dice) -> EditPuzzle:
    for _ in range(_MOST_HOUSES):
        _, house = scene_for(scenes, dice.integer(0, 10**12), floors=1)
        if not isinstance(house, House):
            raise UsageError(f"{house.path}: a mesh names no things to move; give ProcTHOR houses")
        for number in dice.shuffled(range(len(house.rooms))):
            if puzzle := choose(room_alone(house, number), cell, dice):
                return puzzle
    raise UsageError(
        f"{scenes or 'our houses'}: no room allows a plain {cell.level} {cell.type}; add houses, "
        "or choose another level or type"
    )


def _of_question(question: Item, seed: int, index: int) -> Item:
    puzzle, view = puzzle_for(question)
    change, pivot_in_sight = puzzle.change, True
    if isinstance(change, Orbit):
        ids = Built(puzzle.house).surfaces(puzzle.camera).ids
        pivot_in_sight = bool((ids == change.about).mean() >= _PIVOT_SHOWN)
    return Item(
        id=f"{TASK}-{question.id.removeprefix(f'{PREDICT}-')}",
        task=TASK,
        level=_level_of(puzzle),
        seed=seed,
        index=index,
        settings={"type": change.kind, "question": question.id, "view": view},
        prompts=prompts_for(puzzle, pivot_in_sight=pivot_in_sight, may_leave=True),
        puzzle=puzzle.model_dump(mode="json"),
    )


def _level_of(puzzle: EditPuzzle) -> Level:
    """As for our own items, except that a question's move is never easy."""
    loaded = len(load_of(puzzle.house.things, puzzle.change.thing)) > 1
    if puzzle.change.kind == "remove":
        return "medium" if loaded else "easy"
    return "hard" if loaded or puzzle.change.kind == "orbit" else "medium"

"""What a judge is told of an item. It never learns the route, a file's name or the generator's."""

from __future__ import annotations

from typing import Final

from ..core.item import Item
from ..core.navigation import FixedPuzzle, LastMilePuzzle
from ..core.physics import PhysicsPuzzle
from ..rubrics.wording import Brief
from .items import draw_item, puzzle_of

_MARKED_GOAL: Final = "the red patch on the floor in the input picture"


def brief_of(item: Item, *, still: bool) -> Brief:
    puzzle = puzzle_of(item)
    if isinstance(puzzle, FixedPuzzle | LastMilePuzzle):
        goal = puzzle.trip.goal
        facts = {
            "prompt": item.prompts.get("image" if still else "video", ""),
            "goal": _MARKED_GOAL if goal.marked else goal.words,
        }
        return Brief(facts, draw_item(item))
    assert isinstance(puzzle, PhysicsPuzzle)
    told = {
        "prompt": puzzle.prompt,
        "physics_focus": puzzle.focus,
        "expected_motion": puzzle.motion,
    }
    return Brief({name: text for name, text in told.items() if text})

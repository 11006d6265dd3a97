"""The edits that `spatial-predict` questions ask a reader to imagine."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Final

import numpy as np
from pydantic import ValidationError

from ...core.change import Turn
from ...core.edit import EditPuzzle
from ...core.errors import UnreadableError, UsageError
from ...core.item import ITEM_FILE, Item, first_problem, read_item
from ...core.question import Question
from ...scenes.built import Built

PREDICT: Final = "spatial-predict"
_MARGIN: Final = 0.045
"""Of the view's side, which makes at least 4% of the picture's."""


def questions_in(source: str, type: str | None) -> list[Item]:
    """Those that change one thing, each once, in the order of their set."""
    root = Path(source).expanduser()
    if not root.exists():
        raise UsageError(f"{source}: not found; give a folder of {PREDICT} items")
    kinds = {type} if type else {"move", "orbit", "remove"}
    found = {}
    for file in sorted(root.rglob(ITEM_FILE)) if root.is_dir() else [root]:
        if any(part.startswith(".") for part in file.relative_to(root).parts):
            continue
        if (item := read_item(file)).task != PREDICT:
            continue
        try:
            question = Question.model_validate(item.puzzle)
        except ValidationError as error:
            raise UnreadableError(file, f"not a valid question: {first_problem(error)}") from None
        if question.house and question.change and question.change.kind in kinds:
            found[item.id] = item
    if not found:
        wanted = type or "move, orbit or remove"
        raise UsageError(f"{source} holds no {PREDICT} question whose change is: {wanted}")
    return sorted(found.values(), key=lambda item: (item.seed, item.index, item.id))


def puzzle_for(item: Item) -> tuple[EditPuzzle, str]:
    """In the anchor view that shows most of the changed thing, with that view's label."""
    question = Question.model_validate(item.puzzle)
    house, change = question.house, question.change
    assert house and change and not isinstance(change, Turn)  # `questions_in` chose it.
    scene = Built(house)
    anchors = [medium for medium in question.media if medium.role == "anchor" and medium.cameras]
    shown = [
        np.count_nonzero(scene.surfaces(one.cameras[0]).ids == change.thing) for one in anchors
    ]
    if not any(shown):
        raise UsageError(f"{item.id}: no anchor view shows the thing that its change is about")
    anchor = anchors[int(np.argmax(shown))]
    across, down = (4 * math.ceil(_MARGIN * side / 4) for side in anchor.cameras[0].size)
    puzzle = EditPuzzle(house=house, camera=anchor.cameras[0], margin=(across, down), change=change)
    return puzzle, anchor.label

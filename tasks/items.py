"""An item's folder: loading it, drawing its picture and saving it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Final, get_args

from pydantic import BaseModel, ValidationError

from ..core.errors import UnreadableError, UsageError
from ..core.item import ITEM_FILE, Item, Modality, first_problem, item_file, read_item, write_item
from .table import find_task

if TYPE_CHECKING:
    from ..core.media.frame import Pixels

ItemSource = Item | str | os.PathLike[str]

PROMPT_FILE: Final = "prompt.txt"
INPUT_FILE: Final = "input.png"
SOLUTION_CLIP: Final = "solution.mp4"
SOLUTION_PICTURE: Final = "solution.png"
SOLUTION_TEXT: Final = "solution.txt"
PUZZLE_FILES: Final = frozenset({ITEM_FILE, PROMPT_FILE, INPUT_FILE})
SOLUTION_FILES: Final = frozenset({SOLUTION_CLIP, SOLUTION_PICTURE, SOLUTION_TEXT})


def load_item(path: str | os.PathLike[str]) -> Item:
    """Read an item from its folder or its `item.json`, and check its task and its puzzle."""
    item = read_item(path)
    try:
        puzzle_of(item)
    except UsageError as error:
        raise UnreadableError(item_file(path), str(error)) from None
    return item


def as_item(item: ItemSource) -> Item:
    if isinstance(item, Item):
        return item
    if not isinstance(item, str | os.PathLike):
        raise UsageError(f"an item is an Item or its folder, not {type(item).__name__}")
    return load_item(item)


def puzzle_of(item: Item) -> BaseModel:
    """The item's puzzle as its task's record."""
    try:
        return find_task(item.task).puzzle.model_validate(item.puzzle)
    except ValidationError as error:
        raise UsageError(f"not a valid {item.task} puzzle: {first_problem(error)}") from None


def draw_item(item: ItemSource) -> Pixels:
    """The picture that a model is given, as RGB of shape (height, width, 3)."""
    item = as_item(item)
    puzzle_of(item)
    return find_task(item.task).generator().draw_puzzle(item)


def save_item(
    item: Item, out: str | os.PathLike[str], *, prompt: Modality = "video", solutions: bool = False
) -> Path:
    """Write `out/<task>/<id>/` as `framegate generate` does, and return that folder."""
    from ..core.media import write_clip, write_picture

    task = find_task(item.task)
    if task.is_question and prompt == "video":
        prompt = "text"  # The default must do for every task.
    if prompt not in item.prompts:
        known = ", ".join(name for name in get_args(Modality) if name in item.prompts)
        raise UsageError(f"item {item.id} has no {prompt!r} prompt; it has: {known}")
    picture = draw_item(item)
    folder = Path(out) / item.task / item.id
    # Outputs are matched by id, so replacing a puzzle would have them judged against the wrong one.
    if (folder / ITEM_FILE).exists() and read_item(folder).puzzle != _as_stored(item).puzzle:
        raise UsageError(f"{folder}: holds a different puzzle with this id; use another folder")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PROMPT_FILE).write_bytes(item.prompts[prompt].encode() + b"\n")
    write_picture(folder / INPUT_FILE, picture)
    if task.is_question:
        _write_media(item, folder)
    if solutions and not task.text_only_input:
        generator = task.generator()
        if not task.is_question:
            write_clip(folder / SOLUTION_CLIP, generator.solution_frames(item))
        if "image" in item.prompts or task.is_question:
            write_picture(folder / SOLUTION_PICTURE, generator.solution_picture(item))
        if "text" in item.prompts:
            (folder / SOLUTION_TEXT).write_bytes(generator.solution_text(item).encode() + b"\n")
    write_item(item, folder)
    return folder


def _write_media(item: Item, folder: Path) -> None:
    """Those that its prompt lists. A run draws any other that it needs."""
    from ..core.briefing import brief
    from ..generators.questions.items import question_of
    from ..generators.questions.media import write_medium

    question = question_of(item)
    for medium in brief(question).media:
        write_medium(question, medium, folder)


def _as_stored(item: Item) -> Item:
    return Item.model_validate_json(item.model_dump_json())

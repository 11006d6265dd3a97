"""An item's picture, and its reference picture and clip."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat
from typing import Final

from ...core.change import Remove
from ...core.edit import EditPuzzle
from ...core.errors import UsageError
from ...core.item import Item
from ...core.media.frame import Pixels
from ...scenes.edited import EditedRoom
from ...scenes.relations.shell import shell_of
from .choosing import way_is_clear
from .painting import dissolve, eased, standing

_FRAMES: Final = (6, 36, 54)
"""Before, during and after the change: 4 s at 24 fps."""
_SETTLING: Final = 3
"""Frames in which the quick light of a moving thing gives way to the room's own."""


def puzzle_of(item: Item) -> EditPuzzle:
    return EditPuzzle.model_validate(item.puzzle)


def draw_puzzle(item: Item) -> Pixels:
    """The picture that a model is given, as RGB."""
    return EditedRoom(puzzle_of(item)).before.colour


def solution_picture(item: Item) -> Pixels:
    return EditedRoom(puzzle_of(item)).after.colour


def solution_frames(item: Item) -> Iterator[Pixels]:
    room = EditedRoom(puzzle_of(item))
    yield from repeat(room.before.colour, _FRAMES[0])
    yield from changing(room, _FRAMES[1])
    yield from repeat(room.after.colour, _FRAMES[2])


def solution_text(item: Item) -> str:
    raise UsageError(f"{item.task} is solved by a picture or a clip, and not in words")


def changing(room: EditedRoom, count: int) -> Iterator[Pixels]:
    """The thing slides if its way is clear, and otherwise fades from one place to the other."""
    house, change = room.puzzle.house, room.puzzle.change
    if isinstance(change, Remove) or not way_is_clear(house, change, shell_of(house)):
        yield from dissolve(room.before.colour, room.after.colour, count)
        return

    def at(share: float) -> Pixels:
        return standing(room, room.vacated.colour, room.placed(*room.way(share)))

    yield from dissolve(room.before.colour, at(0), _SETTLING)
    yield from map(at, eased(count - 2 * _SETTLING))
    yield from dissolve(at(1), room.after.colour, _SETTLING)

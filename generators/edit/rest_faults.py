"""Attempts that must fail `rest_kept`. In most, the change itself is rightly made."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

import cv2
import numpy as np

from ...core.house import Thing
from ...core.media.frame import Pixels
from ...core.projection import rays
from ...scenes.catalogue import COLOURS, KINDS
from ...scenes.edited import EditedRoom
from ...scenes.relations.boxes import heading
from ...scenes.relations.naming import alike
from ...scenes.relations.support import load_of
from ...vision.raster import Mask, Rect, area_of, as_mask, grow, hull, shrink
from ..misfit import MisfitError
from .change_faults import recoloured
from .honest import LEAD, WAY, acted
from .items import make_item
from .options import EditOptions
from .painting import covered, unhidden
from .solutions import puzzle_of
from .takes import PLAIN_LEVELS, Script, Studio, Take

_LARGE: Final = ("plant", "chair", "floor lamp", "stool", "laundry basket")
_SMALL: Final = ("vase", "mug", "bowl", "book")
_IN_SIGHT: Final = 0.7
"""Share of an added thing. A sliver along another's edge is within what a redrawing may shift."""
_INSET: Final = 0.16
"""Of the picture's height. Nearer its corners, something small and new passes for a watermark."""


def still_patch(studio: Studio) -> Pixels:
    """A flat colour over the old place, in a box or in the thing's own outline."""
    room, dice = studio.room, studio.dice
    mask, box = grow(hull(room.silhouette), room.size[0] // 200), Rect.around(room.silhouette)
    if box and dice.chance(0.5):
        mask[box.grown(3, Rect.of(mask)).at] = 255
    paint = np.empty_like(room.before.colour)
    paint[:] = dice.choice([(255, 255, 255), (0, 0, 0), (128, 128, 128), *COLOURS.values()])
    if np.median(cv2.absdiff(paint, room.vacated.colour).max(axis=2)[mask > 0]) < PLAIN_LEVELS:
        raise MisfitError
    return studio.put(covered(studio.emptied, paint, mask))


def still_substitute(studio: Studio) -> Pixels:
    """Another thing stands in the old place."""
    room = studio.room
    others = [_new(studio, name, room.thing.base) for name in _LARGE]
    other = studio.dice.choice([other for other in others if not alike(other, room.thing)])
    drawn = room.alone([other])
    mask = unhidden(room, drawn)
    hidden = not studio.removes and (room.alone(studio.load()).ids > 0)[mask > 0].mean() > 0.1
    if (
        hidden
        or np.median(cv2.absdiff(drawn.colour, room.vacated.colour).max(axis=2)[mask > 0])
        < PLAIN_LEVELS
    ):
        raise MisfitError
    return studio.put(covered(studio.emptied, drawn.colour, mask))


def still_other_removed(studio: Studio) -> Pixels:
    return studio.beside(_without(studio, studio.others(small=False)[0]))


def still_small_removed(studio: Studio) -> Pixels:
    return studio.beside(_without(studio, studio.others(small=True)[0]))


def still_other_moved(studio: Studio) -> Pixels:
    dice, rest = studio.dice, studio.room.rest
    load = load_of(rest, studio.others(small=False)[0].id)
    shift = (*heading(dice.uniform(0, 360)) * dice.uniform(0.3, 0.7), 0)
    moved = {t.id: tuple(np.add(t.base, shift).tolist()) for t in rest if t.id in load}
    return studio.beside([t.model_copy(update={"base": moved.get(t.id, t.base)}) for t in rest])


def still_other_recoloured(studio: Studio) -> Pixels:
    other = studio.others(small=studio.dice.chance(0.3))[0]
    return studio.beside([recoloured(t, studio) if t is other else t for t in studio.room.rest])


def still_added(studio: Studio) -> Pixels:
    return covered(studio.done(), *_addition(studio, _LARGE))


def still_small_added(studio: Studio) -> Pixels:
    return covered(studio.done(), *_addition(studio, _SMALL))


def still_walls_repainted(studio: Studio) -> Pixels:
    puzzle = studio.room.puzzle
    paint = studio.dice.choice([(150, 180, 210), (214, 160, 140), (160, 196, 150), (130, 130, 136)])
    rooms = tuple(room.model_copy(update={"wall_colour": paint}) for room in puzzle.house.rooms)
    other = puzzle.model_copy(update={"house": puzzle.house.model_copy(update={"rooms": rooms})})
    picture = EditedRoom(other, studio.room.scale).vacated.colour
    studio.require_plain(picture, studio.room.vacated.colour)
    return studio.put(picture)


def still_another_room(studio: Studio) -> Pixels:
    item = make_item(studio.dice.integer(0, 10**9), 0, EditOptions(level="easy", type="remove"))
    other = EditedRoom(puzzle_of(item), 0.5).before.colour
    return studio.put(np.asarray(cv2.resize(other, studio.room.size)))


def still_blank(studio: Studio) -> Pixels:
    return np.full_like(studio.room.before.colour, studio.dice.choice([0, 128, 255]))


def still_blurred(studio: Studio) -> Pixels:
    sigma = studio.dice.uniform(0.006, 0.015) * studio.room.size[0]
    return np.asarray(cv2.GaussianBlur(studio.done(), (0, 0), sigma))


def other_blinks(studio: Studio) -> Take:
    room = studio.room
    without = room.furnished(
        _without(studio, studio.others(small=studio.dice.chance(0.3))[0])
    ).colour
    mask = as_mask(cv2.absdiff(without, room.vacated.colour).max(axis=2) > 6) & ~studio.busy
    return _spoiled(studio, lambda frame: covered(frame, without, mask))


def visitor(studio: Studio) -> Take:
    paint, mask = _addition(studio, _LARGE + _SMALL)
    return _spoiled(studio, lambda frame: covered(frame, paint, mask))


def cuts_away(studio: Studio) -> Take:
    return _spoiled(studio, lambda frame: np.ascontiguousarray(frame[::-1]))


def _spoiled(studio: Studio, spoil: Callable[[Pixels], Pixels]) -> Take:
    """For one to three frames, while the change is being made."""
    frames, first = acted(studio), studio.dice.integer(1, LEAD + WAY - 2)
    last = first + studio.dice.integer(0, 2)
    for number in range(first, last + 1):
        spoiled = spoil(frames[number])
        # Not where the thing is passing by, since it may cover anything.
        passing = cv2.absdiff(frames[number], frames[0]).max(axis=2) > 25
        near = grow(hull(as_mask(passing)), studio.room.size[0] // 50)[..., None]
        studio.require_plain(np.where(near, frames[number], spoiled), frames[number])
        frames[number] = spoiled
    return Take(frames, (first, last))


def _without(studio: Studio, thing: Thing) -> list[Thing]:
    gone = load_of(studio.room.rest, thing.id)
    return [other for other in studio.room.rest if other.id not in gone]


def _new(studio: Studio, name: str, base: tuple[float, float, float]) -> Thing:
    kind, dice = KINDS[name], studio.dice
    id = max(thing.id for thing in studio.room.puzzle.house.things) + 1
    colour, front = dice.choice(kind.colours), dice.uniform(0, 360)
    return Thing(id=id, name=name, colour=colour, room=0, base=base, size=kind.size, front=front)


def _addition(studio: Studio, names: tuple[str, ...]) -> tuple[Pixels, Mask]:
    """A new thing on the floor."""
    room, dice = studio.room, studio.dice
    inner = shrink(as_mask(room.vacated.depth > 0), round(_INSET * room.size[1] / 2))
    spots = np.argwhere(room.ground & inner & ~studio.busy)
    if not len(spots):
        raise MisfitError
    row, column = spots[dice.integer(0, len(spots) - 1)]
    origin, direction = rays(room.camera, (column, row))
    x, y, z = (origin + direction * room.vacated.depth[row, column]).tolist()
    drawn = room.alone([_new(studio, dice.choice(names), (x, y, z))])
    mask = unhidden(room, drawn) & ~studio.busy
    if area_of(mask) < _IN_SIGHT * (drawn.ids > 0).sum():
        raise MisfitError
    studio.require_plain(covered(room.vacated.colour, drawn.colour, mask), room.vacated.colour)
    return drawn.colour, mask


FAULTS: Final = (
    Script(still_patch),
    Script(still_substitute, alternatives=("change_applied",)),
    Script(still_other_removed),
    Script(still_small_removed),
    Script(still_other_moved),
    Script(still_other_recoloured),
    Script(still_added),
    Script(still_small_added),
    Script(still_walls_repainted),
    Script(still_another_room),
    Script(still_blank),
    Script(still_blurred),
    Script(other_blinks),
    Script(visitor),
    Script(cuts_away),
)

"""The room as the reader is given it, and the change as the rules are."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...core.camera import Point2
from ...core.change import Remove
from ...core.edit import EditPuzzle
from ...core.errors import UsageError
from ...core.projection import project
from ...scenes.edited import EditedRoom
from ...scenes.relations.boxes import corners
from ...scenes.relations.naming import has_front, name_of
from ...scenes.relations.sight import framed_share
from ...scenes.scene import Rendering
from ...vision.backdrop.backdrop import CANVAS
from ...vision.edit.reader import Reader
from ...vision.edit.settings import EditSettings
from ...vision.edit.stage import Known, Look, Stage
from ...vision.edit.tones import plain_pixels
from ...vision.raster import Array, Mask, area_of, as_mask


@dataclass(frozen=True)
class Target:
    """Where a moved thing has to end."""

    place: Point2
    turn: float
    symmetry: float
    """The least turn after which it faces the same way. For something round, 1."""
    distance: float
    tolerance: float
    """Both in metres."""
    mask: Mask
    """What would show of it there."""
    is_in_sight: bool
    is_plain: bool
    """Enough of it would stand out for its shape to be read."""
    is_whole: bool
    """So little of it would be hidden or cut off that a shape which does not fit is wrong."""


@dataclass(frozen=True)
class World:
    reader: Reader
    names: dict[int, str]
    target: Target | None
    """None if the thing is to be removed."""
    to_picture: float
    """The picture's pixels to one of the canvas."""

    @property
    def stage(self) -> Stage:
        return self.reader.stage

    @property
    def name(self) -> str:
        return self.names[self.stage.thing.id]


@lru_cache(maxsize=2)
def world_of(puzzle: EditPuzzle, settings: EditSettings) -> World:
    """Kept, since an item's samples are verified one after another."""
    scale = CANVAS / max(puzzle.size)
    room = EditedRoom(puzzle, scale)
    if not room.silhouette.any():
        raise UsageError(
            "the item's camera does not see the thing to be changed; generate it again"
        )
    names = {thing.id: name_of(thing) for thing in puzzle.house.things}

    def draw(place: Point2, turn: float, look: Look) -> Rendering:
        thing, *carried = room.placed(place, turn)
        if look == "retrimmed":  # A thing's details are drawn from its id.
            thing = thing.model_copy(update={"id": max(names) + 1})
        return room.alone([thing] if look == "bare" else [thing, *carried])

    target = None if isinstance(puzzle.change, Remove) else _target(room, settings)
    outline: Array = np.array(puzzle.house.rooms[room.thing.room].outline)
    known = Known(
        camera=room.camera,
        before=room.before,
        vacated=room.vacated,
        load=room.load,
        draw=draw,
        turn=room.way()[1],
        removed=isinstance(puzzle.change, Remove),
        way=target.mask if target else room.silhouette,
        ground=room.ground,
        floor=(tuple(outline.min(axis=0).tolist()), tuple(outline.max(axis=0).tolist())),
    )
    return World(Reader(Stage(known), settings), names, target, 1 / scale)


def _target(room: EditedRoom, settings: EditSettings) -> Target:
    place, turn = room.way()
    load = room.placed(place, turn)
    drawn = room.alone(load)
    mask = as_mask((drawn.ids > 0) & (drawn.depth < room.vacated.depth))
    outline, depths = project(room.camera, corners(load[0]))
    framed = framed_share(outline - room.margin, room.view) if depths.min() > 0 else 0
    plain = plain_pixels(drawn.colour, room.vacated.colour, mask)
    distance, sides = math.dist(room.thing.base[:2], place), load[0].size[:2]
    return Target(
        place=place,
        turn=turn,
        symmetry=360 if has_front(load[0]) else 180 if max(sides) > 1.2 * min(sides) else 1,
        distance=distance,
        tolerance=float(np.clip(settings.tolerance * distance, *settings.tolerances)),
        mask=mask,
        is_whole=area_of(mask) * framed >= settings.whole_share * (drawn.ids > 0).sum(),
        is_in_sight=area_of(mask) > settings.speck,
        is_plain=plain >= settings.plain_pixels
        and plain * framed >= settings.plain_share * (drawn.ids > 0).sum(),
    )

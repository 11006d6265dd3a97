"""Attempts that must fail `change_applied`."""

from __future__ import annotations

import math
from typing import Final

import cv2
import numpy as np

from ...core.camera import Point2
from ...core.house import Thing
from ...core.media.frame import Pixels
from ...scenes.catalogue import COLOURS, KINDS
from ...scenes.relations.boxes import heading
from ...scenes.relations.naming import alike, has_front
from ...scenes.relations.placing import is_in, is_movable
from ...scenes.relations.support import load_of
from ...vision.raster import Rect, as_mask, grow, hull
from ..misfit import MisfitError
from .honest import HOLD, acted, sliding
from .options import CELLS
from .painting import covered, mixed, unhidden
from .takes import MOVING, PLAIN_LEVELS, SLIDING, Script, Studio, Take

_LOADED: Final = tuple(cell for cell in CELLS if cell.loaded)
_CARRYING: Final = tuple(cell for cell in _LOADED if cell in MOVING)
_ORBITING: Final = tuple(cell for cell in CELLS if cell.type == "orbit")
_STAND_INS: Final = ("armchair", "dresser", "bookshelf", "desk", "plant", "piano", "bin", "chair")
_OTHER_LOOK: Final = 0.25
"""Share of a thing's pixels."""
_OTHER_COLOUR: Final = 90
"""A distance in RGB beyond which no light turns one colour into the other."""


def still_unchanged(studio: Studio) -> Pixels:
    return studio.room.before.colour


def still_copied(studio: Studio) -> Pixels:
    return studio.put(studio.room.before.colour)


def still_vanished(studio: Studio) -> Pixels:
    return studio.emptied


def still_wrong_direction(studio: Studio) -> Pixels:
    dx, dy = np.subtract(studio.target, studio.home).tolist()
    towards = math.degrees(math.atan2(dy, dx))
    turns = studio.dice.shuffled([45, -45, 90, -90, 180])
    places = [studio.home + studio.distance * heading(towards + turn) for turn in turns]
    return studio.put(studio.emptied, _in_the_room(studio, places))


def still_wrong_distance(studio: Studio) -> Pixels:
    shares = studio.dice.shuffled([studio.dice.uniform(0.3, 0.5), studio.dice.uniform(1.5, 1.9)])
    way = np.subtract(studio.target, studio.home)
    return studio.put(studio.emptied, _in_the_room(studio, [studio.home + s * way for s in shares]))


def still_wrong_thing(studio: Studio) -> Pixels:
    """Another thing is moved or removed in its stead."""
    room = studio.room
    other = next(filter(is_movable, studio.others(small=False)), None)
    if other is None:
        raise MisfitError
    things, shift = room.puzzle.house.things, (*np.subtract(studio.target, studio.home), 0)
    load = load_of(things, other.id)
    moved = [
        thing.model_copy(update={"base": tuple(np.add(thing.base, shift).tolist())})
        for thing in things
        if thing.id in load and not studio.removes
    ]
    return room.furnished([*(thing for thing in things if thing.id not in load), *moved]).colour


def still_load_left(studio: Studio) -> Pixels:
    """One thing that rested on it hangs where it was."""
    left = studio.dice.choice(_carried(studio))
    floating = covered(
        studio.emptied, studio.room.before.colour, as_mask(studio.room.before.ids == left.id)
    )
    if studio.removes:
        return floating
    return studio.painted(floating, [thing for thing in studio.load() if thing.id != left.id])


def still_load_lost(studio: Studio) -> Pixels:
    lost = studio.dice.choice(_carried(studio))
    return studio.painted(studio.emptied, [thing for thing in studio.load() if thing.id != lost.id])


def still_ghost(studio: Studio) -> Pixels:
    opacity = studio.dice.uniform(0.3, 0.6)
    return studio.put(mixed(studio.emptied, studio.room.before.colour, opacity))


def still_smeared(studio: Studio) -> Pixels:
    """It is blurred where it stood, and not painted out."""
    room, dice = studio.room, studio.dice
    blurred = cv2.GaussianBlur(room.before.colour, (0, 0), dice.uniform(0.008, 0.03) * room.size[0])
    mask = grow(hull(room.silhouette), room.size[0] // 100)
    left = cv2.absdiff(blurred, studio.emptied).max(axis=2)[room.silhouette > 0]
    if np.median(left) < PLAIN_LEVELS:
        raise MisfitError
    return studio.put(covered(studio.emptied, np.asarray(blurred), mask))


def still_half_left(studio: Studio) -> Pixels:
    part, columns = studio.room.silhouette.copy(), np.nonzero(studio.room.silhouette)[1]
    middle = int(np.median(columns))
    # The half that is further from the new place, so that the thing does not hide it.
    new = np.nonzero(studio.busy)[1].mean()
    part[:, slice(middle, None) if new > middle else slice(middle)] = 0
    return studio.put(covered(studio.emptied, studio.room.before.colour, part))


def still_faded(studio: Studio) -> Pixels:
    return studio.painted(studio.emptied, studio.load(), studio.dice.uniform(0.3, 0.5))


def still_recoloured(studio: Studio) -> Pixels:
    thing, *carried = studio.load()
    if thing.name == "plant":  # The catalogue has it in green only.
        raise MisfitError
    return studio.painted(studio.emptied, [recoloured(thing, studio), *carried])


def still_replaced(studio: Studio) -> Pixels:
    """By another kind of thing in the same colour, at its usual size or in the very same box."""
    thing, *carried = studio.load()
    others = [thing.model_copy(update={"name": name}) for name in _STAND_INS]
    other = studio.dice.choice([other for other in others if not alike(other, thing)])
    if not carried and studio.dice.chance(0.5):
        other = other.model_copy(update={"size": KINDS[other.name].size})
    return studio.painted(studio.emptied, [other, *carried])


def still_blob(studio: Studio) -> Pixels:
    """Of its own colour, with its own outline or a rounded one."""
    drawn = studio.room.alone(studio.load())
    mask = unhidden(studio.room, drawn)
    paint = np.empty_like(drawn.colour)
    paint[:] = np.median(drawn.colour[mask > 0], axis=0)
    if studio.dice.chance(0.5):
        mask = as_mask(cv2.blur(hull(mask), (len(mask) // 16,) * 2) > 127)
    return covered(studio.emptied, paint, mask)


def still_wrong_scale(studio: Studio) -> Pixels:
    scale = studio.dice.choice([studio.dice.uniform(0.5, 0.65), studio.dice.uniform(1.5, 1.8)])
    return studio.pasted(studio.emptied, scale=scale)


def still_not_turned(studio: Studio) -> Pixels:
    """Where that shows: the side of a square chest may look just as its back does."""
    room, unturned = studio.room, studio.room.placed(studio.place)
    right, wrong = room.alone(studio.load()), room.alone(unturned)
    differs = cv2.absdiff(right.colour, wrong.colour).max(axis=2) >= PLAIN_LEVELS
    if not has_front(room.thing) or differs.sum() < _OTHER_LOOK * (right.ids > 0).sum():
        raise MisfitError
    return studio.painted(studio.emptied, unturned)


def still_cropped_away(studio: Studio) -> Pixels:
    """The picture as it was, less the side on which the thing stood."""
    picture, box = studio.room.before.colour, Rect.around(grow(studio.room.silhouette, 4))
    if box is None:
        raise MisfitError
    is_left = box.left < studio.room.size[0] - box.right
    kept = picture[:, box.right :] if is_left else picture[:, : box.left]
    return np.ascontiguousarray(kept[:, : kept.shape[1] // 2 * 2])


def stops_short(studio: Studio) -> Take:
    x, y = (studio.home + np.subtract(studio.target, studio.home) * 0.45).tolist()
    frames = sliding(studio, (x, y))
    return Take(frames, (len(frames) - HOLD, len(frames) - 1))


def goes_back(studio: Studio) -> Take:
    frames = acted(studio)[::2]
    return Take([*frames, *frames[::-1]], (2 * len(frames) - 3, 2 * len(frames) - 1))


def not_held(studio: Studio) -> Take:
    """Nothing happens until the last frame."""
    return Take([*[studio.room.before.colour] * 23, studio.done()], (20, 23))


def recoloured(thing: Thing, studio: Studio) -> Thing:
    own = COLOURS.get(thing.colour, COLOURS["grey"])
    far = [name for name, rgb in COLOURS.items() if math.dist(rgb, own) > _OTHER_COLOUR]
    return thing.model_copy(update={"colour": studio.dice.choice(far)})


def _carried(studio: Studio) -> tuple[Thing, ...]:
    if len(studio.room.load) < 2:
        raise MisfitError
    return studio.room.load[1:]


def _in_the_room(studio: Studio, places: list[np.ndarray]) -> Point2:
    room = studio.room.puzzle.house.rooms[studio.room.thing.room]
    for x, y in (place.tolist() for place in places):
        if is_in(room, (x, y)) and math.dist((x, y), studio.room.camera.position[:2]) > 1.5:
            return x, y
    raise MisfitError


FAULTS: Final = (
    Script(still_unchanged),
    Script(still_copied, MOVING),
    Script(still_vanished, MOVING),
    Script(still_wrong_direction, MOVING),
    Script(still_wrong_distance, SLIDING),
    Script(still_wrong_thing),
    Script(still_load_left, _LOADED),
    Script(still_load_lost, _CARRYING),
    Script(still_ghost),
    Script(still_smeared),
    Script(still_half_left),
    Script(still_faded, MOVING),
    Script(still_recoloured, MOVING),
    Script(still_replaced, MOVING),
    Script(still_blob, MOVING),
    Script(still_wrong_scale, SLIDING),
    Script(still_not_turned, _ORBITING),
    Script(still_cropped_away),
    Script(stops_short, SLIDING),
    Script(goes_back),
    Script(not_held),
)

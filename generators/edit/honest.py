"""Attempts that must pass. Only the first of each kind is the renderer's own picture after."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from ...core.camera import Point2
from ...core.media.frame import Pixels
from .painting import covered, cut_out, dissolve, eased, filled, shadowed
from .solutions import changing
from .styles import restyler, without_margin
from .takes import MOVING, SLIDING, Script, Studio, Take

LEAD, WAY, HOLD = 3, 14, 7
"""Frames before, during and after the change."""


def still_rendered(studio: Studio) -> Pixels:
    return studio.room.after.colour


def still_pasted(studio: Studio) -> Pixels:
    """Its own cut-out, scaled for distance, with the old place inpainted."""
    return studio.pasted(filled(studio.room, studio.dice))


def still_relit(studio: Studio) -> Pixels:
    return studio.painted(studio.emptied, studio.load())


def still_repainted(studio: Studio) -> Pixels:
    """A little askew, and with other proportions and details, such as the books on its shelves."""
    dice = studio.dice
    thing, *carried = studio.room.placed(studio.place, studio.turn + dice.uniform(-10, 10))
    width, depth, height = thing.size
    size = width * dice.uniform(0.93, 1.07), depth * dice.uniform(0.93, 1.07), height
    return studio.painted(studio.emptied, [thing.model_copy(update={"size": size}), *carried])


def still_inpainted(studio: Studio) -> Pixels:
    return studio.put(filled(studio.room, studio.dice))


def still_restyled(studio: Studio) -> Pixels:
    return restyler(studio.room.size, studio.dice)(studio.done())


def still_without_margin(studio: Studio) -> Pixels:
    return without_margin(studio.room, still_restyled(studio), studio.dice)


def rendered(studio: Studio) -> Take:
    room = studio.room
    return Take([*[room.before.colour] * LEAD, *changing(room, WAY), *[room.after.colour] * HOLD])


def dragged(studio: Studio) -> Take:
    """Its cut-out takes a curved way over an inpainted floor."""
    return Take(sliding(studio, studio.place, bend=studio.dice.uniform(-0.15, 0.15)))


def dissolved(studio: Studio) -> Take:
    return Take(fading(studio, studio.done()))


def restyled(studio: Studio) -> Take:
    style = restyler(studio.room.size, studio.dice)
    return Take([style(frame) for frame in acted(studio)])


def acted(studio: Studio) -> list[Pixels]:
    """An honest clip, in the quickest way that suits the change."""
    if studio.change.kind == "move":
        return sliding(studio, studio.place)
    return fading(studio, studio.done())


def fading(studio: Studio, end: Pixels) -> list[Pixels]:
    before = studio.room.before.colour
    return [*[before] * LEAD, *dissolve(before, end, WAY), *[end] * HOLD]


def sliding(studio: Studio, to: Point2, bend: float = 0) -> list[Pixels]:
    room, (dx, dy) = studio.room, np.subtract(to, studio.home).tolist()
    light = studio.dice.choice([1, 0.8, 0.65])

    def at(share: float) -> Pixels:
        aside = bend * math.sin(math.pi * share)
        place = studio.home[0] + share * dx - aside * dy, studio.home[1] + share * dy + aside * dx
        floor = shadowed(room, studio.emptied, room.placed(place)[0], light=light)
        return covered(floor, *cut_out(room, place))

    way = [at(share) for share in eased(WAY)]
    return [*[room.before.colour] * LEAD, *way, *way[-1:] * HOLD]


HONEST: Final = {
    script.play.__name__: script
    for script in (
        Script(still_rendered),
        Script(still_pasted, SLIDING),
        Script(still_relit, MOVING),
        Script(still_repainted, MOVING),
        Script(still_inpainted),
        Script(still_restyled),
        Script(still_without_margin),
        Script(rendered),
        Script(dragged, SLIDING),
        Script(dissolved),
        Script(restyled),
    )
}

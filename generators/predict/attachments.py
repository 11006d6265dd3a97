"""The type that asks what goes along with a thing.

Two stacks are set out for it. Any thing is as likely to be in one as in the other, so its name does
not tell, as a laptop's would tell of a desk.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, permutations
from typing import Final

import numpy as np

from ...core.camera import Camera, Point2, Point3
from ...core.dice import Dice
from ...core.house import House, Thing
from ...core.projection import Floats
from ...scenes.built import Built
from ...scenes.catalogue import COLOURS
from ...scenes.relations.boxes import heading, place_of, top_of
from ...scenes.relations.changes import find
from ...scenes.relations.directions import bearing
from ...scenes.relations.exposure import exposure
from ...scenes.relations.naming import alike, name_of
from ...scenes.relations.placing import is_movable
from ...scenes.relations.shell import shell_of
from ...scenes.relations.sight import sighting
from ...scenes.relations.support import load_of, supports_of
from . import wording
from .plan import Found, Plan
from .site import Site
from .views import Spots, each, spots_for

_TABLES: Final = frozenset(
    {"dining table", "coffee table", "side table", "desk", "dresser", "sideboard", "nightstand"}
)
_TOPPERS: Final[dict[str, Point3]] = {
    "vase": (0.16, 0.16, 0.32),
    "bowl": (0.22, 0.22, 0.12),
    "mug": (0.16, 0.12, 0.14),
}
_BOOK: Final = (0.28, 0.36, 0.09)
"""Large, to be plain from across a room."""
_STACKS_APART: Final = 0.52
_NEAR: Final = 3.2
"""Metres from the camera."""
_PLACES_TRIED: Final = 3
_LEAST_PIXELS: Final = 400
_MOST_HIDDEN: Final = 0.1

_Stand = tuple[Thing, Point2]


def find_attachment(site: Site, plan: Plan, dice: Dice) -> Found | None:
    of_furniture = plan.variant and plan.is_strict
    stands = _two_tables(site) if of_furniture else _one_table(site)
    for first, second in dice.shuffled(stands)[:_PLACES_TRIED]:
        tables = first[0], second[0]
        spots = (
            spot for spot in each(_overlooking(site, *tables), dice) if site.shows(spot, tables)
        )
        spot = next(spots, None)
        if spot is None:
            continue
        if found := _set_out(site, site.camera(spot), plan, (first, second), of_furniture, dice):
            return found
    return None


def _one_table(site: Site) -> list[tuple[_Stand, _Stand]]:
    found = []
    for table in site.things:
        if table.name in _TABLES and table.size[0] >= _STACKS_APART + _BOOK[1]:
            step = heading(table.front + 90) * _STACKS_APART / 2
            ends = [(table, _point(place_of(table) + side * step)) for side in (-1, 1)]
            found += list(permutations(ends, 2))
    return found


def _two_tables(site: Site) -> list[tuple[_Stand, _Stand]]:
    tables = [thing for thing in site.things if thing.name in _TABLES]
    return [
        ((one, place_of(one)), (other, place_of(other)))
        for one, other in permutations(tables, 2)
        if one in site.nameable and is_movable(one) and _overlooking(site, one, other).any()
    ]


def _set_out(
    site: Site,
    camera: Camera,
    plan: Plan,
    stands: tuple[_Stand, _Stand],
    of_furniture: bool,
    dice: Dice,
) -> Found | None:
    first, second = stands
    cleared = load_of(site.things, first[0].id) | load_of(site.things, second[0].id)
    kept = [
        thing
        for thing in site.things
        if thing.name not in (*_TOPPERS, "book")
        and (thing.name, thing.room) != ("bookshelf", first[0].room)
        and (thing.id not in cleared or thing.rests_on == "floor")
    ]
    base, other_base, *books, topper, spare = _props(site, (first[0], second[0]), dice)
    if len(books) < 2:
        return None
    options = dice.shuffled([*books, topper])
    right = [thing for bit, thing in enumerate(options) if (plan.answer + 1) >> bit & 1]
    stacks = [[base], [other_base]]
    for thing in [*books, topper]:
        if thing in right:
            stacks[0].append(thing)
        elif thing in books and not of_furniture and dice.chance(0.4):
            stacks[0].insert(0, thing)
        else:
            stacks[1].append(thing)
    stacks[topper in right].append(spare)
    props = [*_stacked(stacks[0], first, camera, dice), *_stacked(stacks[1], second, camera, dice)]
    house = site.house.model_copy(update={"things": (*kept, *props)})
    if not _plain_in(house, camera, props):
        return None
    mover = first[0] if of_furniture else find(props, base.id)
    asked, load = [find(props, thing.id) for thing in options], load_of(house.things, mover.id)
    return Found(
        house,
        [camera],
        (mover, *asked),
        wording.attachment_words(mover),
        tuple(map(wording.the, asked)),
        tuple(wording.the(thing) for thing in asked if thing.id in load),
        tuple(_resting(house.things, thing) for thing in asked),
    )


def _plain_in(house: House, camera: Camera, props: Sequence[Thing]) -> bool:
    shell = shell_of(house)
    if any(sighting(house.things, shell, camera, prop).framed < 1 for prop in props):
        return False
    ids = Built(house).surfaces(camera).ids
    seen = (exposure(house.things, camera, ids, prop) for prop in props)
    return all(one.pixels >= _LEAST_PIXELS and one.hidden <= _MOST_HIDDEN for one in seen)


def _props(site: Site, tables: tuple[Thing, Thing], dice: Dice) -> list[Thing]:
    """Up to four books and two things for the tops, each of its own colour, not yet in place."""
    ids = count(max(thing.id for thing in site.things) + 1)

    def prop(name: str, colour: str, size: Point3) -> Thing:
        return tables[0].model_copy(
            update={"id": next(ids), "name": name, "colour": colour, "size": size}
        )

    books: list[Thing] = []
    taken = {"white", *(table.colour for table in tables)}
    for colour in dice.shuffled(colour for colour in COLOURS if colour not in taken):
        book = prop("book", colour, _BOOK)
        if not any(alike(book, other) for other in books):
            books.append(book)
    books = books[:4]
    taken |= {book.colour for book in books}
    names = dice.shuffled(_TOPPERS)[:2]
    colours = dice.shuffled(colour for colour in COLOURS if colour not in taken)
    return [*books, *(prop(n, c, _TOPPERS[n]) for n, c in zip(names, colours, strict=False))]


def _stacked(things: Sequence[Thing], stand: _Stand, camera: Camera, dice: Dice) -> list[Thing]:
    """A book's spine is on its right, and is turned to the camera: its other edges are white."""
    table, place = stand
    towards = -bearing(place, camera.position[:2], 0)
    stack = [table]
    for thing in things:
        below, front = stack[-1], round(towards + 90 + dice.uniform(-20, 20)) % 360
        base = (*place, round(top_of(below), 3))
        update = {"base": base, "front": front, "rests_on": below.id, "room": table.room}
        stack.append(thing.model_copy(update=update))
    return stack[1:]


def _resting(things: Sequence[Thing], thing: Thing) -> str:
    beneath = ", which rests on ".join(map(wording.the, supports_of(things, thing)))
    return f"The {name_of(thing)} rests on {beneath}."


def _overlooking(site: Site, *tables: Thing) -> Spots:
    near = [np.hypot(*(site.places[:, :2] - place_of(table)).T) <= _NEAR for table in tables]
    return np.asarray(spots_for(site, tables) & np.logical_and.reduce(near))


def _point(place: Floats) -> Point2:
    x, y = place.round(2).tolist()
    return x, y

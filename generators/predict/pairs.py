"""Pairs of things to ask about, and the moves that shift one of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from ...core.change import Move
from ...core.dice import Dice
from ...core.house import Thing
from ...scenes.relations.boxes import heading
from ...scenes.relations.directions import heading_of
from ...scenes.relations.placing import is_movable
from ...scenes.relations.support import load_of, supports_of
from .site import Site


@dataclass(frozen=True)
class Shift:
    mover: Thing
    way: int
    metres: float
    move: Move

    def of(self, thing: Thing) -> Thing:
        x, y, z = thing.base
        return thing.model_copy(update={"base": (x + self.move.by[0], y + self.move.by[1], z)})


def pairs_in(site: Site, dice: Dice) -> list[tuple[Thing, Thing]]:
    """Both can be named, and can be seen from one room."""
    seen_from = {t.id: set(site.rooms[site.likely(t)].tolist()) for t in site.nameable}
    return dice.shuffled(
        (one, other)
        for one, other in permutations(site.nameable, 2)
        if seen_from[one.id] & seen_from[other.id]
    )


def carrier_of(site: Site, thing: Thing, beside: Thing | None = None) -> Thing | None:
    """The furniture that must move for the thing to move, unless it would take `beside` too."""
    carrier = [thing, *supports_of(site.things, thing)][-1]
    if not is_movable(carrier) or carrier not in site.nameable:
        return None
    return None if beside and beside.id in load_of(site.things, carrier.id) else carrier


def shifts_of(
    mover: Thing, ahead: float, ways: Sequence[int], metres: Sequence[float]
) -> Iterator[Shift]:
    for way, length in product(ways, metres):
        x, y = (heading(heading_of(way, ahead)) * length).round(6).tolist()
        yield Shift(mover, way, length, Move(thing=mover.id, by=(x, y)))


def with_carrier(thing: Thing, carrier: Thing | None) -> tuple[Thing, ...]:
    return (thing,) if carrier is None or carrier == thing else (carrier, thing)

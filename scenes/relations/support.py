"""What rests on what."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...core.house import Thing
from .boxes import place_of, reach, top_of

_TOUCHING: Final = 0.1
"""Metres between a top and an underside. Boxes drawn round a scan are about this far out."""


def load_of(things: Sequence[Thing], id: int) -> frozenset[int]:
    """The thing itself, and all that rests on it, directly or not."""
    load = {id}
    while more := {thing.id for thing in things if thing.rests_on in load} - load:
        load |= more
    return frozenset(load)


def supports_of(things: Sequence[Thing], thing: Thing) -> list[Thing]:
    """What it rests on, what that rests on, and so on."""
    by_id: dict[int | str, Thing] = {other.id: other for other in things}
    beneath = []
    while (below := by_id.pop(thing.rests_on, None)) is not None:
        beneath.append(thing := below)
    return beneath


def with_supports(things: Sequence[Thing]) -> tuple[Thing, ...]:
    """For bare boxes: each rests on the box whose top is just under its middle, if there is one."""

    def settled(thing: Thing) -> Thing:
        gaps = {
            other.id: abs(thing.base[2] - top_of(other))
            for other in things
            if other.base[2] < thing.base[2] - _TOUCHING and reach(other, place_of(thing)) == 0
        }
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        if nearest is None or gaps[nearest] > _TOUCHING:
            return thing
        return thing.model_copy(update={"rests_on": nearest})

    return tuple(map(settled, things))

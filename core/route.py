"""What a route in words is walked through, and the rules of walking it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, Self

from pydantic import model_validator

from .camera import Record


class RouteRoom(Record):
    name: str
    """As the question lists it: "kitchen", or "bedroom A" where there are several."""
    kind: str
    """Such as "bedroom"."""
    marks: tuple[str, ...] = ()
    """Things that tell it from the others of its kind, such as "pink bed"."""


class RouteKey(Record):
    """Every other field names rooms as `rooms` does."""

    kind: Literal["route"] = "route"
    example: str
    """One valid route, for the reference solution. No reply is compared with it."""
    rooms: tuple[RouteRoom, ...]
    doorways: tuple[tuple[str, str], ...]
    start: str
    goal: str
    stops: tuple[str, ...] = ()
    """To be entered on the way, in this order."""
    avoided: tuple[str, ...] = ()
    blocked: tuple[tuple[str, str], ...] = ()
    """Those of the doorways that may not be used."""

    @model_validator(mode="after")
    def _rooms_are_listed(self) -> Self:
        joined = (name for pair in (*self.doorways, *self.blocked) for name in pair)
        named = {self.start, self.goal, *self.stops, *self.avoided, *joined}
        if unlisted := named - {room.name for room in self.rooms}:
            raise ValueError(f"the route's rooms do not include {', '.join(sorted(unlisted))}")
        return self


def fault_of(route: Sequence[str], key: RouteKey) -> str | None:
    """The first thing that goes wrong on a walk through those rooms. None if nothing does."""
    listed = {room.name for room in key.rooms}
    if stray := next((name for name in route if name not in listed), None):
        return f"the route goes by the {stray}, which is not one of the listed rooms"
    if not route or route[0] != key.start:
        return f"the route does not start in the {key.start}"
    for here, there in pairwise(route):
        if not _joins(key.doorways, here, there):
            return f"no doorway joins the {here} and the {there}"
        if _joins(key.blocked, here, there):
            return f"the doorway between the {here} and the {there} is blocked"
        if there in key.avoided:
            return f"the route enters the {there}, which it must keep out of"
    if route[-1] != key.goal:
        return f"the route ends in the {route[-1]}, not in the {key.goal}"
    ahead = iter(route)
    if missed := next((stop for stop in key.stops if stop not in ahead), None):
        return f"the route misses its stop in the {missed}"
    return None


def _joins(doorways: Sequence[tuple[str, str]], one: str, other: str) -> bool:
    return (one, other) in doorways or (other, one) in doorways

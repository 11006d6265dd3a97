"""Route planning: from one room to another, with stops to make and ways to keep out of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Final

from ...core.question import LETTERS
from ...core.route import RouteKey, RouteRoom, fault_of
from ...scenes.relations.naming import is_unique, name_of
from ..dice import Dice
from ..questions.phrasing import capital
from .options import Level
from .posed import Posed
from .tours import Tour
from .words import SCOPE, clue, entry_words, room_words

_TRIES: Final = 150
_FEWEST_ROOMS: Final[dict[Level, int]] = {"easy": 4, "hard": 6}
_MOST_ROOMS: Final[dict[Level, int]] = {"easy": 5, "hard": 9}
"""On the shortest valid route, with both ends, and with a room counted each time."""
_CONSTRAINTS: Final[dict[Level, tuple[tuple[str, ...], ...]]] = {
    "easy": (("stops",), ("avoided",), ("blocked",)),
    "hard": (("stops", "avoided"), ("stops", "blocked"), ("stops", "stops")),
}
_HUBS: Final = ("hall", "living room")
"""Through which common sense sends every route."""
_FORM: Final = (
    "Give one route. Name every room that you are in, in order, from the one where you start to "
    'the one where you end, with "->" between them. You may pass through a room more than once. '
    "Use only these rooms, by these names:"
)


def route_planning(tour: Tour, level: Level, dice: Dice) -> Posed | None:
    if not all(map(tour.is_known, tour.rooms)):
        return None
    rooms = {room: _route_room(tour, room) for room in tour.rooms}
    for constraints in dice.shuffled(_CONSTRAINTS[level]):
        if len(rooms) < 2 + sum(kind != "blocked" for kind in constraints):
            continue
        for _ in range(_TRIES // len(_CONSTRAINTS[level])):
            if posed := _draw(tour, rooms, constraints, level, dice):
                return posed
    return None


def _draw(
    tour: Tour, rooms: dict[int, RouteRoom], constraints: Sequence[str], level: Level, dice: Dice
) -> Posed | None:
    names = {room: record.name for room, record in rooms.items()}
    start, goal, *others = dice.shuffled(tour.rooms)
    stops = [others.pop() for kind in constraints if kind == "stops"]
    avoided = [others.pop() for kind in constraints if kind == "avoided"]
    shut = [tour.entries[dice.choice(tour.rooms)] for kind in constraints if kind == "blocked"]
    pairs = [
        (way.source, way.target) for way in tour.ways if {way.source, way.target} <= set(rooms)
    ]
    if any(pairs.count((way.source, way.target)) > 1 for way in shut):
        return None
    key = RouteKey(
        example="",
        rooms=tuple(sorted(rooms.values(), key=lambda room: room.name)),
        doorways=tuple(sorted({(names[a], names[b]) for a, b in pairs if names[a] < names[b]})),
        start=names[start],
        goal=names[goal],
        stops=tuple(names[room] for room in stops),
        avoided=tuple(names[room] for room in avoided),
        blocked=tuple((names[way.source], names[way.target]) for way in shut),
    )
    route = _shortest(key)
    if not _FEWEST_ROOMS[level] <= len(route) <= _MOST_ROOMS[level]:
        return None
    if any(fault_of(guess, key) is None for guess in _guesses(key)):
        return None
    said = {room: clue(tour, room, dice) for room in tour.rooms}
    visits = " and then ".join(said[room] for room in stops)
    sentences = [
        f"You are in {said[start]}, and must get to {said[goal]}.",
        *([f"On the way you must visit {visits}."] if stops else []),
        *(f"You may not enter {said[room]}." for room in avoided),
        *(
            f"You may not use {entry_words(tour, room, said[room])}, in either direction."
            for room in (way.target for way in shut)
        ),
        SCOPE,
        f"{_FORM} {'; '.join(_listed(tour, room, names[room]) for room in _by_name(names))}.",
    ]
    example = " -> ".join(route)
    chain = (
        *(f"{capital(said[r])} is the {names[r]}." for r in (start, goal, *stops, *avoided)),
        *(f"The barred doorway joins the {a} and the {b}." for a, b in key.blocked),
        f"Doorways that are left lead this way: {example}.",
    )
    template = "_and_".join(dict.fromkeys(constraints)) if len(stops) < 2 else "two_stops"
    return Posed(template, " ".join(sentences), key.model_copy(update={"example": example}), chain)


def _route_room(tour: Tour, room: int) -> RouteRoom:
    kind, namesakes = tour.kind(room), tour.namesakes(room)
    if len(namesakes) == 1:
        return RouteRoom(name=kind, kind=kind)
    elsewhere = [t for t in tour.things if t.room in namesakes and t.room != room]
    marks = sorted({name_of(t) for t in tour.things_in(room) if is_unique(t, elsewhere)})
    return RouteRoom(name=f"{kind} {LETTERS[namesakes.index(room)]}", kind=kind, marks=tuple(marks))


def _by_name(names: dict[int, str]) -> list[int]:
    return sorted(names, key=names.__getitem__)


def _listed(tour: Tour, room: int, name: str) -> str:
    return name if name == tour.kind(room) else f"{name} ({room_words(tour, room)})"


def _shortest(key: RouteKey) -> list[str]:
    """Empty if there is none."""
    ways = [way for pair in key.doorways for way in (pair, pair[::-1])]
    ways = [
        (here, there)
        for here, there in ways
        if there not in key.avoided and not {(here, there), (there, here)} & set(key.blocked)
    ]
    route = [key.start]
    for source, target in pairwise((key.start, *key.stops, key.goal)):
        trails: dict[str, list[str]] = {source: []}
        for _ in key.rooms:
            trails = {b: [*trails[a], b] for a, b in ways if a in trails} | trails
        if target not in trails:
            return []
        route += trails[target]
    return route


def _guesses(key: RouteKey) -> Iterator[list[str]]:
    """Routes that must fail: they heed no doorway, or not every constraint."""
    listed = [room.name for room in key.rooms]
    yield from (listed, listed[::-1])
    calls = [key.start, *key.stops, key.goal]
    yield calls
    for hub in _HUBS:
        by_hub = [name for call in calls for name in (hub, call)][1:]
        yield [name for name, _ in groupby(by_hub)]
    for field in ("stops", "avoided", "blocked"):
        held = getattr(key, field)
        for place in range(len(held)):
            yield _shortest(key.model_copy(update={field: held[:place] + held[place + 1 :]}))

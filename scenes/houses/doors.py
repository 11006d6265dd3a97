"""Which rooms open into which, and which have windows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...core.dice import Dice
from .boxes import Box
from .layout import Space
from .programme import COVERED, HALLS, SMALL, SOCIAL, THROUGH
from .walls import DOOR, Partition

_ARCHES: Final = (140, 160, 200)
_DAYLIT: Final = ("living room", "bedroom", "kitchen")
_DETOUR: Final = (*THROUGH, "bedroom", "laundry")
"""The rooms that may have a second door, which makes a loop."""


def _awkwardness(source: str, target: str) -> int | None:
    """Of reaching one room through another. None where no home would."""
    if source in COVERED or target in COVERED:
        return None
    if source in HALLS or (source in SOCIAL and target in SOCIAL):
        return 0
    if target == "bathroom":
        return {"bedroom": 2, "living room": 4, "study": 4}.get(source)
    if target == "laundry":
        return {"kitchen": 0, "bathroom": 3, "study": 4}.get(source)
    if source in ("living room", "dining room"):
        return 2
    return 4 if source == "study" else None


def connect(
    spaces: Sequence[Space], walls: list[Partition], stairs: Sequence[Box], loop: bool, dice: Dice
) -> bool:
    """Opens doorways outwards from the first room. False if the plan cannot be lived in."""
    names = [space.name for space in spaces]
    inner = [wall for wall in walls if len(wall.rooms) == 2]
    usable = dice.shuffled(wall for wall in inner if wall.places(DOOR, stairs))
    reached = {0}
    while len(reached) < sum(name not in COVERED for name in names):
        ways = [
            (cost, order, target)
            for order, wall in enumerate(usable)
            for source, target in (wall.rooms, wall.rooms[::-1])
            if source in reached and target not in reached
            if (cost := _awkwardness(names[source], names[target])) is not None
        ]
        if not ways:
            return False
        _, order, target = min(ways)
        _open(usable[order], names, stairs, dice)
        reached.add(target)
    if loop and not _close_loop(usable, names, stairs, dice):
        return False
    joined = [{names[room] for room in wall.rooms} for wall in inner if wall.gaps]
    return "dining room" not in names or any(
        pair in joined for pair in ({"dining room", "kitchen"}, {"dining room", "living room"})
    )


def _open(wall: Partition, names: list[str], stairs: Sequence[Box], dice: Dice) -> None:
    open_plan = all(names[room] in SOCIAL for room in wall.rooms) and dice.chance(0.6)
    if not (open_plan and wall.add_door("doorway", dice.choice(_ARCHES), stairs, dice)):
        wall.add_door("doorway", DOOR, stairs, dice)


def _close_loop(
    usable: list[Partition], names: list[str], stairs: Sequence[Box], dice: Dice
) -> bool:
    joined = [set(wall.rooms) for wall in usable if wall.gaps]
    spare = [wall for wall in usable if set(wall.rooms) not in joined]
    for wall in sorted(spare, key=lambda wall: -sum(names[room] in SOCIAL for room in wall.rooms)):
        one, other = (names[room] for room in wall.rooms)
        natural = _awkwardness(one, other) is not None or _awkwardness(other, one) is not None
        if natural and one in _DETOUR and other in _DETOUR:
            _open(wall, names, stairs, dice)
            return True
    return False


def shut_off(
    spaces: Sequence[Space], walls: list[Partition], stairs: Sequence[Box], dice: Dice
) -> None:
    """Gives covered rooms their doors, where a room that one passes through adjoins them."""
    for index, space in enumerate(spaces):
        if space.name in COVERED:
            for wall in dice.shuffled(wall for wall in walls if index in wall.rooms[1:]):
                beside = spaces[wall.rooms[0]].name
                if beside in (*HALLS, *COVERED) and wall.add_door("shut door", DOOR, stairs, dice):
                    break


def add_front_door(
    spaces: Sequence[Space], walls: list[Partition], stairs: Sequence[Box], dice: Dice
) -> bool:
    outer = dice.shuffled(wall for wall in walls if len(wall.rooms) == 1)
    return any(
        wall.add_door("shut door", DOOR, stairs, dice)
        for name in ("hall", "living room")
        for wall in outer
        if spaces[wall.rooms[0]].name == name
    )


def add_windows(
    spaces: Sequence[Space], walls: list[Partition], avoided: Sequence[Box], dice: Dice
) -> None:
    lit: set[int] = set()
    outer = [wall for wall in walls if len(wall.rooms) == 1]
    for wall in sorted(outer, key=lambda wall: (not wall.edge.slanted, -wall.edge.length)):
        room = wall.rooms[0]
        name = spaces[room].name
        if room not in lit or wall.edge.slanted or (name not in SMALL and dice.chance(0.55)):
            narrow = name in (*SMALL, *HALLS, *COVERED)
            wall.add_windows((60, 80) if narrow else (100, 150), avoided, dice)
            if any(gap.kind == "window" for gap in wall.gaps):
                lit.add(room)


def has_daylight(spaces: Sequence[Space], walls: list[Partition]) -> bool:
    lit = {wall.rooms[0] for wall in walls for gap in wall.gaps if gap.kind == "window"}
    return all(index in lit for index, space in enumerate(spaces) if space.name in _DAYLIT)

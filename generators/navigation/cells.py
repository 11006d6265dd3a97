"""The 24 kinds of item, and the scenes that can hold each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Final, TypeVar, get_args

from ...core.errors import UsageError
from ...core.house import House
from ...core.navigation import ScanFile
from ...scenes.scene import Scene
from ...scenes.sources import most_floors, scene_for
from ..dice import Dice
from .options import Distance, Floors, GoalKind, NavigationOptions, Quality

OTHER_FLOOR: Final = 1.5
"""Metres of height that part two floors, and that no step or sunken room has."""
_THREE_FLOORS: Final = 0.25
"""Of the houses with several."""
_MOST_SCENES: Final = 60
_MOST_OF_OUR_OWN: Final = 400
"""The choosiest last-mile cell fits about one house in ten, and must never run out."""
_TRIES_ON_A_SCENE: Final = 4
_SCENES_SAMPLED: Final = 6
"""To learn whether a user's source has named things."""

_Puzzle = TypeVar("_Puzzle")


class NoTripError(UsageError):
    """The scenes have no room for a cell's trip."""


@dataclass(frozen=True)
class Cell:
    floors: Floors
    quality: Quality
    distance: Distance
    goal: GoalKind

    @property
    def level(self) -> str:
        return ("easy", "medium", "hard")[(self.floors == "several") + (self.distance == "long")]

    def settings(self) -> dict[str, str]:
        return asdict(self)


def _in_turn() -> tuple[Cell, ...]:
    """Eight and three share no factor, so stepping both at once meets every pair."""
    floors, distances, goals = get_args(Floors), get_args(Distance), get_args(GoalKind)
    qualities = get_args(Quality)[::-1]
    halves = [(0, d, g) for d, g in ((0, 0), (1, 1), (1, 0), (0, 1))]
    trips = [trip for f, d, g in halves for trip in ((f, d, g), (1 - f, 1 - d, 1 - g))]
    return tuple(
        Cell(floors[f], qualities[index % 3], distances[d], goals[g])
        for index, (_, (f, d, g)) in enumerate(product(range(3), trips))
    )


CELLS: Final = _in_turn()


def cells_of(options: NavigationOptions) -> list[Cell]:
    """Those that the options and the scenes allow."""
    fixed = options.model_dump(exclude={"scenes"}, exclude_none=True)
    cells = [c for c in CELLS if fixed.items() <= (c.settings() | {"level": c.level}).items()]
    if not cells:
        raise UsageError(f"no {options.level} trip has those floors and that distance")
    return cells if options.scenes is None else _that_fit(cells, options.scenes)


def first_filled(
    index: int, options: NavigationOptions, fill: Callable[[Cell], _Puzzle]
) -> tuple[Cell, _Puzzle]:
    """The index's cell or, where a user's scenes have no room for its trip, the next that fits."""
    allowed = cells_of(options)
    at = index % len(allowed)
    in_turn = (replace(cell, quality=allowed[at].quality) for cell in allowed[at:] + allowed[:at])
    *cells, last = dict.fromkeys(in_turn)
    for cell in cells:
        with suppress(NoTripError):
            return cell, fill(cell)
    return last, fill(last)


def scenes_to_try(
    cell: Cell, options: NavigationOptions, dice: Dice
) -> Iterator[tuple[Scene, House | ScanFile]]:
    """Scenes for a cell. Raises NoTripError once it is plain that none has room for its trip."""
    tried: list[House | ScanFile] = []
    for _ in range(_MOST_SCENES if options.scenes else _MOST_OF_OUR_OWN):
        floors = 1 if cell.floors == "one" else 2 + dice.chance(_THREE_FLOORS)
        scene, record = scene_for(options.scenes, dice.integer(0, 10**9), floors=floors)
        if (cell.goal == "marked" or scene.things) and tried.count(record) < _TRIES_ON_A_SCENE:
            tried.append(record)
            yield scene, record
    raise NoTripError(
        f"found no trip with floors={cell.floors}, distance={cell.distance} and goal={cell.goal} "
        f"in {options.scenes or 'the embedded houses'}; set those options to what its rooms allow"
    )


def _that_fit(cells: list[Cell], source: str) -> list[Cell]:
    """Of a user's scenes, only scans have stairs, and only houses have named things."""
    if most_floors(source) == 1:
        cells = [cell for cell in cells if cell.floors == "one"]
        if not cells:
            raise UsageError(f"floors=several needs stairs, and {source} has none")
    if any(cell.goal == "words" for cell in cells):
        has_things = any(scene_for(source, n, floors=1)[0].things for n in range(_SCENES_SAMPLED))
        cells = [c for c in cells if c.goal == "marked" or (has_things and c.floors == "one")]
        if not cells:
            where = " on several floors" * has_things
            raise UsageError(f"goal=words needs named things{where}, and {source} has none")
    return cells

"""Numbered test cases: an attempt, in some look, distorted and encoded, with its truth."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Final

import numpy as np

from ...core.item import Item
from ...core.media import Pixels
from ...core.navigation import Cover
from ...core.projection import Floats
from ..cases import ANY, QUALITIES, Case, NotApplicableError, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..footage import Footage
from ..misfit import MisfitError
from . import honest, stills
from . import integrity_faults as integrity
from . import walking_faults as walking
from .items import TASK, make_item
from .robot import LOOKS
from .solutions import draw_puzzle
from .takes import ACTION, SIZE, Location, Script

SCENE, GOAL, SINGLE = "scene_kept", "goal_kept", "single_agent"
COLLISION, HEADING, REACHED = "no_collision", "heading_consistent", "goal_reached"
_CASES_TO_A_PAIR: Final = 50
"""Consecutive cases share two items, one of them with stairs, and so most of their renderings."""
_MOST_ITEMS: Final = 12


@dataclass(frozen=True)
class _Recipe:
    script: Callable[[Location, Dice], Script | list[Floats]]
    """Of a clip, or the lines of a still."""
    gate: str | None = None
    alternatives: tuple[str, ...] = ()


_RECIPES: Final = {
    "follows": _Recipe(honest.follows),
    "hand_held": _Recipe(honest.hand_held),
    "pauses": _Recipe(honest.pauses),
    "hurries": _Recipe(honest.hurries),
    "detour": _Recipe(honest.detour),
    "camera_stays": _Recipe(honest.camera_stays),
    "panorama_stays": _Recipe(honest.panorama_stays),
    "still": _Recipe(stills.line),
    "furniture_gone": _Recipe(integrity.furniture_gone, SCENE),
    "stairs_rewritten": _Recipe(integrity.stairs_rewritten, SCENE),
    "another_house": _Recipe(integrity.another_house, SCENE),
    "wrong_item": _Recipe(partial(integrity.another_house, throughout=True), SCENE),
    "blank": _Recipe(integrity.blank, SCENE),
    "goal_invented": _Recipe(integrity.goal_invented, GOAL),
    "goal_moved": _Recipe(partial(integrity.goal_invented, moved=True), GOAL),
    "goal_erased": _Recipe(integrity.goal_erased, GOAL),
    "second_agent": _Recipe(integrity.second_agent, SINGLE),
    "second_agent_one_frame": _Recipe(partial(integrity.second_agent, brief=True), SINGLE),
    "teleports": _Recipe(walking.teleports, SINGLE),
    "cuts_ahead": _Recipe(partial(walking.teleports, with_camera=True), SINGLE, (SCENE,)),
    "through_wall": _Recipe(partial(walking.through, cover=Cover.WALL), COLLISION),
    "through_furniture": _Recipe(partial(walking.through, cover=Cover.FURNITURE), COLLISION),
    "through_floor": _Recipe(walking.through_floor, COLLISION, (SINGLE,)),
    "backwards": _Recipe(walking.backwards, HEADING),
    "faces_camera": _Recipe(walking.faces_camera, HEADING),
    "played_backwards": _Recipe(walking.played_backwards, HEADING, (SCENE, REACHED)),
    "wrong_way": _Recipe(walking.wrong_way, REACHED),
    "stops_short": _Recipe(walking.stops_short, REACHED),
    "frozen": _Recipe(walking.frozen, REACHED),
    "zoom_only": _Recipe(walking.zoom_only, REACHED),
    "still_unchanged": _Recipe(stills.nothing, REACHED),
    "still_stops_short": _Recipe(stills.stops_short, REACHED),
    "still_broken": _Recipe(stills.broken, SINGLE),
    "still_forks": _Recipe(stills.forks, SINGLE),
    "still_over_furniture": _Recipe(stills.over_furniture, COLLISION),
}
HONEST: Final = tuple(name for name, recipe in _RECIPES.items() if recipe.gate is None)
GATES: Final = {name: recipe.gate for name, recipe in _RECIPES.items() if recipe.gate}


def make_case(seed: int, number: int, *, wish: Wish = ANY) -> Case:
    """Consecutive numbers go through every attempt. Frames are drawn when they are written."""
    if wish.own is False:
        raise NotApplicableError(f"{TASK} is measured on its own items only")
    dice = Dice("last mile case", seed, number)
    name = wish.attempt or attempt_in_turn(TASK, seed, number, HONEST, GATES)
    recipe, still = _RECIPES[name], name.startswith("still")
    names = wish.distortions_for(dice, still=still)
    look = "own" if still else dice.choice(["own", *LOOKS])
    location, script = _fitting(name, seed, number, wish, dice)
    footage = distort(_footage(location, script, look), names, dice.integer(0, 10**9))
    window = script.window if isinstance(script, Script) else None
    truth = Truth(
        task=TASK,
        seed=seed,
        number=number,
        style=look,
        attempt=name,
        distortions=names,
        gate=recipe.gate,
        alternatives=recipe.alternatives,
        window=footage.frames_showing(*window) if window else None,
        output=f"output.{dice.choice(['png', 'jpg']) if still else 'mp4'}",
        item=location.item,
    )
    return Case(truth, footage, dice.choice(QUALITIES), partial(draw_puzzle, location.item))


def _fitting(
    name: str, seed: int, number: int, wish: Wish, dice: Dice
) -> tuple[Location, Script | list[Floats]]:
    first = 2 * (number // _CASES_TO_A_PAIR)
    indices = [*dice.shuffled([first, first + 1]), *range(first + 2, first + _MOST_ITEMS)]
    for item in [wish.item] if wish.item else (_pooled(seed, index) for index in indices):
        location = _located(item.model_dump_json())
        try:
            return location, _RECIPES[name].script(location, dice)
        except MisfitError:
            continue
    raise NotApplicableError(f"{name} does not fit {wish.item.id if wish.item else 'these items'}")


def _footage(location: Location, script: Script | list[Floats], look: str) -> Footage:
    puzzle = location.studio.puzzle
    size, count = (SIZE, len(script.takes)) if isinstance(script, Script) else (puzzle.size, 1)

    def frames() -> Iterator[Pixels]:
        if isinstance(script, Script):
            yield from (take.draw(LOOKS[look]) for take in script.takes)
        else:
            yield stills.drawn(location, script)

    margin = (1 - np.divide(puzzle.camera.size, puzzle.size)) / 2
    content, action = (
        tuple(np.multiply(shares, size * 2).tolist()) for shares in ([*margin, *1 - margin], ACTION)
    )
    # A few frames of the narrowing can be spared, and none of a walk as short as this.
    droppable = frozenset(n for n in (1, 7) if count > 30)
    return Footage(frames, size, tuple(range(count)), content, action, droppable)


@lru_cache(maxsize=6)
def _pooled(seed: int, index: int) -> Item:
    return make_item(seed, index)


@lru_cache(maxsize=4)
def _located(item: str) -> Location:
    return Location(Item.model_validate_json(item))

"""Numbered test cases of a fixed view: an attempt, distorted and encoded, with its truth."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Final

from ...core.item import Item
from ...core.navigation import FixedTask
from ..cases import ANY, QUALITIES, Case, NotApplicableError, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..misfit import MisfitError
from .attempts.footage import footage_of
from .attempts.recipes import AGREE, Recipe, recipes_of
from .attempts.site import Site
from .attempts.stage import Script, Stage
from .cells import CELLS
from .film import Film
from .items import make_item
from .solutions import board_of, draw_puzzle

MOST_FRAMES: Final = 110
"""Before distortion. Longer walks are drawn again, to keep a sweep quick."""
_CLIP_SIZES: Final = ((832, 480),) * 4 + ((960, 540),) * 3 + ((1280, 720),)
_STILL_SIZES: Final = ((1024, 576), (1280, 720), (1344, 768))
_TRIES_ON_AN_ITEM: Final = 3
_CASES_TO_AN_ITEM: Final = 4
_POOLS: Final = 3
"""Of one item for each cell. All but the first are for attempts that rarely fit."""


@dataclass(frozen=True, kw_only=True, repr=False)
class NavigationCase(Case):
    film: Film


class FixedCases:
    """The attempts at one task."""

    def __init__(self, task: FixedTask) -> None:
        self._task, self._recipes = task, recipes_of(task)
        self.HONEST = tuple(name for name, recipe in self._recipes.items() if not recipe.gates)
        self.GATES = {
            name: recipe.gates[0] for name, recipe in self._recipes.items() if recipe.gates
        }

    def make_case(self, seed: int, number: int, *, wish: Wish = ANY) -> NavigationCase:
        """Consecutive numbers go through every attempt. No frame is drawn until it is asked for."""
        task = self._task
        if wish.own is False:
            raise NotApplicableError(f"{task} has no foreign puzzles: a verdict needs the item")
        dice = Dice(f"{task} case", seed, number)
        name = wish.attempt or attempt_in_turn(task, seed, number, self.HONEST, self.GATES)
        recipe = self._recipes[name]
        names = wish.distortions_for(dice, still=recipe.still)
        item, script = self._fitting(name, seed, number, dice, wish)
        onset = (0, 0) if recipe.still and script.onset else script.onset
        footage = footage_of(script.film, onset, still=recipe.still)
        footage = distort(footage, names, dice.integer(0, 10**9))
        others = (*recipe.gates[1:], *script.also)
        truth = Truth(
            task=task,
            seed=seed,
            number=number,
            style="own",
            attempt=name,
            distortions=names,
            gate=self.GATES.get(name),
            alternatives=tuple(gate for gate in others if gate != AGREE or task == "nav-slag"),
            window=footage.frames_showing(*onset) if onset else None,
            output=f"output.{dice.choice(['png', 'jpg']) if recipe.still else 'mp4'}",
            item=item,
        )
        picture = partial(draw_puzzle, item)
        return NavigationCase(truth, footage, dice.choice(QUALITIES), picture, film=script.film)

    def _fitting(
        self, name: str, seed: int, number: int, dice: Dice, wish: Wish
    ) -> tuple[Item, Script]:
        recipe = self._recipes[name]
        if wish.item:
            if recipe.needs.items() <= wish.item.settings.items():
                for _ in range(4):
                    if script := _staged(recipe, wish.item, None, dice):
                        return wish.item, script
            raise NotApplicableError(f"{name} does not fit {wish.item.id}")
        size = dice.choice(_STILL_SIZES if recipe.still else _CLIP_SIZES)
        for index in _pool(recipe, seed, number, dice):
            item = _pooled(self._task, seed, index)
            script = _staged(recipe, item, size, dice)
            if script and (recipe.still or script.film.length <= MOST_FRAMES):
                return item, script
        raise NotApplicableError(f"{name} fits no item of seed {seed}")


def _pool(recipe: Recipe, seed: int, number: int, dice: Dice) -> list[int]:
    """The items to try. An item costs more than a case, so low numbers share a few."""
    first = 2 * seed % len(CELLS)
    indices = range(first, first + _POOLS * len(CELLS))
    fit = [n for n in indices if recipe.needs.items() <= CELLS[n % len(CELLS)].settings().items()]
    shared = first + min(len(CELLS), 2 + number // _CASES_TO_AN_ITEM)
    return dice.shuffled(n for n in fit if n < shared) + [n for n in fit if n >= shared]


def _staged(recipe: Recipe, item: Item, size: tuple[int, int] | None, dice: Dice) -> Script | None:
    site = Site(board_of(item, size))
    for _ in range(_TRIES_ON_AN_ITEM):
        try:
            return recipe.script(Stage(site, dice, still=recipe.still))
        except MisfitError:
            continue
    return None


@lru_cache(maxsize=4 * len(CELLS))
def _pooled(task: FixedTask, seed: int, index: int) -> Item:
    return make_item(task, seed, index)

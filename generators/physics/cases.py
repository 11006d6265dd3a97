"""Numbered test cases. All are faults, since no scripted clip is known to show a prompt's event."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Final

import numpy as np

from ...core.media import Pixels
from ..cases import ANY, QUALITIES, Case, NotApplicableError, Truth, Wish
from ..dice import Dice
from ..distortions import distort
from ..footage import Footage
from . import items
from .stand_in import FRAMES, SIZE, stand_in_frames

_Planted = tuple[list[Pixels], int]
"""The frames, and the first that offends."""
_GRAIN: Final = 3.0
_SLIDE_FRAMES: Final = 12


def frozen(dice: Dice) -> _Planted:
    return stand_in_frames(dice)[:1] * FRAMES, 0


def frozen_with_grain(dice: Dice) -> _Planted:
    picture, noise = stand_in_frames(dice)[0], np.random.default_rng(dice.integer(0, 10**9))
    grainy = (picture + noise.normal(0, _GRAIN, (*SIZE[::-1], 1)) for _ in range(FRAMES))
    return [frame.clip(0, 255).astype(np.uint8) for frame in grainy], 0


def hard_cut(dice: Dice) -> _Planted:
    at = dice.integer(2, FRAMES - 2)
    return stand_in_frames(dice)[:at] + stand_in_frames(dice)[at:], at


def slideshow(dice: Dice) -> _Planted:
    slides = [stand_in_frames(dice)[0] for _ in range(FRAMES // _SLIDE_FRAMES)]
    return [slide for slide in slides for _ in range(_SLIDE_FRAMES)], _SLIDE_FRAMES


_FAULTS: Final[dict[Callable[[Dice], _Planted], str]] = {
    frozen: "motion_natural",
    frozen_with_grain: "motion_natural",
    hard_cut: "looks_real",
    slideshow: "looks_real",
}


@dataclass(frozen=True)
class PhysicsCases:
    generator: items.PhysicsGenerator

    HONEST: ClassVar[tuple[str, ...]] = ()
    GATES: ClassVar[Mapping[str, str]] = {fault.__name__: gate for fault, gate in _FAULTS.items()}

    def make_case(self, seed: int, number: int, /, *, wish: Wish = ANY) -> Case:
        task, options = self.generator.task, items.PhysicsOptions()
        if wish.own is False:
            raise NotApplicableError(f"{task} has cases only on its own items")
        dice = Dice(task, "case", seed, number)
        name = wish.attempt or list(self.GATES)[number % len(self.GATES)]
        index = dice.integer(0, self.generator.set_size(options) - 1)
        item = wish.item or self.generator.make_item(seed, index, options)
        frames, at = next(fault for fault in _FAULTS if fault.__name__ == name)(dice)
        width, height = SIZE
        middle = (0.1 * width, 0.1 * height, 0.9 * width, 0.9 * height)
        spare = frozenset(range(1, FRAMES - 1, 2)) - {at}
        footage = Footage(partial(iter, frames), SIZE, tuple(range(FRAMES)), middle, middle, spare)
        names = wish.distortions_for(dice, still=False)
        footage = distort(footage, names, dice.integer(0, 10**9))
        truth = Truth(
            task=task,
            seed=seed,
            number=number,
            style="own",
            attempt=name,
            distortions=names,
            gate=self.GATES[name],
            window=footage.frames_showing(at, at),
            output="output.mp4",
            item=item,
        )
        picture = partial(self.generator.draw_puzzle, item)
        return Case(truth, footage, dice.choice(QUALITIES), picture)


CONCEPTS: Final = PhysicsCases(items.CONCEPTS)
SPORTS: Final = PhysicsCases(items.SPORTS)

"""Numbered test cases: an attempt, in some style, distorted and encoded, with its truth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ...core.item import Item
from ..aspects import Aspect
from ..cases import ANY, QUALITIES, Case, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..footage import Footage
from ..misfit import MisfitError
from .attempts import FAULTS, HONEST, attempt_on
from .drawing import drawing_of
from .items import make_item
from .options import MazeOptions
from .shots import Attempt
from .styles import STYLES, foreign_drawing

OWN_SHARE: Final = 0.2
"""Of cases that are our own items. They are 720p, so they cost the most."""
MOST_FRAMES: Final = 130
"""Before distortion. Longer walks are drawn again, to keep a sweep quick."""
_ASPECTS: Final[tuple[Aspect, ...]] = ("1:1", "1:1", "1:1", "1:1", "16:9", "9:16")
GATES: Final = {name: str(recipe.gate) for name, recipe in FAULTS.items()}


@dataclass(frozen=True, kw_only=True, repr=False)
class MazeCase(Case):
    attempt: Attempt


def footage_of(attempt: Attempt) -> Footage:
    """An attempt, ready to be distorted."""
    return Footage(
        frames=attempt.frames,
        size=attempt.drawing.plan.size,
        sources=tuple(range(len(attempt.shots))),
        content=attempt.drawing.plan.bounds,
        action=attempt.action(),
        droppable=attempt.droppable(),
    )


def make_case(seed: int, number: int, *, wish: Wish = ANY) -> MazeCase:
    """Consecutive numbers go through every attempt. Nothing is rendered until it is written."""
    dice = Dice("maze case", seed, number)
    name = wish.attempt or attempt_in_turn("maze", seed, number, HONEST, FAULTS)
    item, attempt = _fitting_attempt(name, dice, wish)
    names = wish.distortions_for(dice, still=attempt.still)
    footage = distort(footage_of(attempt), names, dice.integer(0, 10**9))
    suffix = dice.choice(["png", "jpg"]) if attempt.still else "mp4"
    given_input = item is None and (attempt.needs_input or dice.chance(0.5))
    truth = Truth(
        task="maze",
        seed=seed,
        number=number,
        style=attempt.drawing.style,
        attempt=attempt.name,
        distortions=names,
        gate=attempt.gate,
        alternatives=attempt.alternatives,
        window=footage.frames_showing(*attempt.window) if attempt.window else None,
        output=f"output.{suffix}",
        input="input.png" if given_input else None,
        item=item,
    )
    return MazeCase(
        truth, footage, dice.choice(QUALITIES), attempt.drawing.picture, attempt=attempt
    )


def _fitting_attempt(name: str, dice: Dice, wish: Wish) -> tuple[Item | None, Attempt]:
    """Draw mazes until the attempt fits one, moving on from a style in which it rarely does."""
    style, tries = "", wish.draws(name)
    while True:
        if next(tries) % 6 == 0:
            style = "own" if wish.is_own(dice, OWN_SHARE) else dice.choice(list(STYLES))
        seed, item = dice.integer(0, 10**9), None
        if style == "own":
            aspect = dice.choice(_ASPECTS)
            item = wish.item or make_item(seed, dice.integer(0, 23), MazeOptions(aspect=aspect))
        drawing = drawing_of(item) if item else foreign_drawing(style, seed)
        try:
            attempt = attempt_on(drawing, name, seed)
        except MisfitError:
            continue
        if wish.item or len(attempt.shots) <= MOST_FRAMES:
            return item, attempt

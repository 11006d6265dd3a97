"""Numbered test cases: an attempt, in some style, distorted and encoded, with its truth."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ConfigDict

from ...core.item import Item
from ...core.media import write_clip, write_picture
from ..dice import Dice
from ..distortions import DISTORTIONS, SPATIAL, TEMPORAL, Footage, distort
from .attempts import FAULTS, HONEST, attempt_on
from .drawing import drawing_of
from .items import make_item
from .options import Aspect, MazeOptions
from .shots import Attempt
from .stage import MisfitError
from .styles import STYLES, foreign_drawing

OWN_SHARE: Final = 0.2
"""Of cases that are our own items. They are 720p, so they cost the most."""
MOST_FRAMES: Final = 130
"""Before distortion. Longer walks are drawn again, to keep a sweep quick."""
_ASPECTS: Final[tuple[Aspect, ...]] = ("1:1", "1:1", "1:1", "1:1", "16:9", "9:16")
_HONEST_PLACES: Final = (0, 3)
"""Of every five consecutive cases, so 40% are honest."""


class Truth(BaseModel):
    """What a case is, and what its verdict has to be."""

    model_config = ConfigDict(frozen=True)

    seed: int
    number: int
    style: str
    attempt: str
    distortions: tuple[str, ...]
    gate: str | None
    alternatives: tuple[str, ...]
    window: tuple[int, int] | None
    """Frames of the distorted output that may be named as the first offence."""
    output: str
    """The output's file name."""
    input: str | None
    """The puzzle picture's file name. With neither this nor an item, frame 0 is the puzzle."""
    item: Item | None


@dataclass(frozen=True)
class Case:
    truth: Truth
    attempt: Attempt
    footage: Footage
    crf: int

    def write(self, folder: Path) -> None:
        """Encode the output into `folder`, with the puzzle picture if the verifier is given it."""
        output = folder / self.truth.output
        if self.attempt.still:
            write_picture(output, next(self.footage.frames()))
        else:
            write_clip(output, self.footage.frames(), fps=self.footage.fps, crf=self.crf)
        if self.truth.input:
            write_picture(folder / self.truth.input, self.attempt.drawing.picture())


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


def make_case(seed: int, number: int) -> Case:
    """Consecutive numbers go through every attempt. Nothing is rendered until it is written."""
    dice = Dice("maze case", seed, number)
    item, attempt = _fitting_attempt(_attempt_name(seed, number), dice)
    chosen = dice.shuffled(SPATIAL)[: dice.choice([0, 1, 1, 2, 2, 3])]
    if not attempt.still and dice.chance(0.25):
        chosen.append(dice.choice(list(TEMPORAL)))
    names = tuple(name for name in DISTORTIONS if name in chosen)
    footage = distort(footage_of(attempt), names, dice.integer(0, 10**9))
    suffix = dice.choice(["png", "jpg"]) if attempt.still else "mp4"
    given_input = item is None and (attempt.needs_input or dice.chance(0.5))
    truth = Truth(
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
    return Case(truth, attempt, footage, crf=dice.choice([18, 23, 23, 23, 28]))


def _attempt_name(seed: int, number: int) -> str:
    group, place = divmod(number, 5)
    honest = place in _HONEST_PLACES
    places = [p for p in range(5) if (p in _HONEST_PLACES) == honest]
    # Shuffled, so that a short sweep meets every gate.
    names = Dice("maze cases", seed).shuffled(HONEST if honest else FAULTS)
    return names[(group * len(places) + places.index(place)) % len(names)]


def _fitting_attempt(name: str, dice: Dice) -> tuple[Item | None, Attempt]:
    """Draw mazes until the attempt fits one, moving on from a style in which it rarely does."""
    style, tries = "", count()
    while True:
        if next(tries) % 6 == 0:
            style = "own" if dice.chance(OWN_SHARE) else dice.choice(list(STYLES))
        seed, item = dice.integer(0, 10**9), None
        if style == "own":
            aspect = dice.choice(_ASPECTS)
            item = make_item(seed, dice.integer(0, 23), MazeOptions(aspect=aspect))
        drawing = drawing_of(item) if item else foreign_drawing(style, seed)
        try:
            attempt = attempt_on(drawing, name, seed)
        except MisfitError:
            continue
        if len(attempt.shots) <= MOST_FRAMES:
            return item, attempt

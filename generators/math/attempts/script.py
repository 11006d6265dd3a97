"""What every scripted attempt has to hand: the problem, the stage, and ways to state an answer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from ....core.math import MathPuzzle
from ...dice import Dice
from ...misfit import MisfitError
from ..stage import Mark, Stage

LABELS: Final = ("Answer: ", "Answer: ", "The answer is ", "Final answer: ", "Answer = ", "Ans: ")
_MOST_STEPS: Final = 3
"""Reading is costly, so boards are short."""


@dataclass
class Take:
    """One run of a script."""

    puzzle: MathPuzzle
    stage: Stage
    dice: Dice
    window: tuple[int, int] | None = None
    """Frames that may be named as the first offence, where the script knows them."""

    def __post_init__(self) -> None:
        self.key = self.puzzle.answer
        self.steps = list(self.puzzle.steps[-_MOST_STEPS:])
        if self.dice.chance(0.6):
            self.steps = [step.partition(": ")[2] or step for step in self.steps]
        self._label = self.dice.choice(LABELS)
        self._unit = self.puzzle.unit if self.dice.chance(0.7) else ""

    def work(self, *, to_the_end: bool = True) -> None:
        """The true steps. Only the last one shows the key."""
        for step in self.steps if to_the_end else self.steps[:-1]:
            self.stage.write(step)

    def label(self, value: str) -> list[Mark]:
        return self.stage.write(self.spelled(value), label=self._label)

    def ring(self, value: str, kind: str) -> list[Mark]:
        label = self._label if self.dice.chance(0.3) else ""
        return self.stage.write(self.spelled(value), ring=kind, label=label)

    def state(self, value: str) -> list[Mark]:
        """Labelled, boxed or circled."""
        kind = self.dice.choice(["label", "label", "box", "circle"])
        return self.label(value) if kind == "label" else self.ring(value, kind)

    def strike_value(self, line: list[Mark]) -> None:
        """Through the whole of a labelled line, or through its value only."""
        self.stage.strike(line[self.dice.choice([0, len(self._label.replace(" ", ""))]) :])

    def fade_out(self, answer: list[Mark]) -> None:
        """The answer, all the writing or the whole picture."""
        self.stage.now += 8
        frames, what = self.dice.integer(6, 12), self.dice.integer(0, 2)
        if what == 2:
            self.stage.fade_to_black(frames)
        else:
            self.stage.fade(self.stage.marks if what else answer, frames)

    def spelled(self, value: str) -> str:
        if value.isdigit() and len(value) > 3 and self.dice.chance(0.4):
            value = f"{int(value):,}"
        return value if value.startswith("-") else self._unit + value


@dataclass(frozen=True)
class Script:
    play: Callable[[Take], object]
    gate: str | None = None
    """The gate that must fail. None for an honest attempt."""
    still: bool | None = None
    """Always a picture, never one, or either."""
    holder: str | None = None
    """Written character by character under a "hand" or a "pen"."""
    telltale: bool = False
    """Needs a problem in which the key stands."""


def need(condition: object) -> None:
    if not condition:
        raise MisfitError

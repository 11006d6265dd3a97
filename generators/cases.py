"""A numbered test case of any task: an attempt, distorted and encoded, with its truth."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import BaseModel, ConfigDict

from ..core.errors import UsageError
from ..core.item import Item
from ..core.media import Pixels, write_clip, write_picture
from ..core.verdict import Gate, Verdict
from .dice import Dice
from .distortions import DISTORTIONS, SPATIAL, TEMPORAL
from .footage import Footage

_HONEST_PLACES: Final = (0, 3)
"""Of every five consecutive cases, so 40% are honest."""
QUALITIES: Final = (18, 23, 23, 23, 28)
"""The CRFs that a case is encoded at."""
_MOST_DRAWS: Final = 600
"""Of puzzles for one case. The choosiest attempt fits one in some dozens."""
_MOST_DRAWS_ON_AN_ITEM: Final = 12
"""Only the script's own choices differ from one to the next."""
Miss = Literal["false pass", "false fail", "undecided", "other gate", "other frame"]


class NotApplicableError(UsageError):
    """The task has no such case: a timing distortion of a still, say."""


class Truth(BaseModel):
    """What a case is, and what its verdict has to be."""

    model_config = ConfigDict(frozen=True)

    task: str
    seed: int
    number: int
    style: str
    attempt: str
    distortions: tuple[str, ...]
    gate: str | None
    """The gate that must fail. None for an honest attempt."""
    alternatives: tuple[str, ...] = ()
    """Other gates that would name the same fault."""
    window: tuple[int, int] | None = None
    """Frames of the distorted output that may be named as the first offence."""
    output: str
    """The output's file name."""
    input: str | None = None
    """The puzzle picture's file name. With neither this nor an item, frame 0 is the puzzle."""
    answer: str | None = None
    """The key, for a case with no item: the name of one of its files, or else the key itself."""
    item: Item | None = None

    def arguments(self, folder: str | os.PathLike[str]) -> dict[str, Any]:
        """What `verify` takes beside the output, once the case is written into `folder`."""
        if self.item:
            return {"item": self.item}
        folder = Path(folder)
        is_file = self.answer is not None and self.answer.endswith(".json")
        return {
            "task": self.task,
            "input": self.input and folder / self.input,
            "answer": folder / str(self.answer) if is_file else self.answer,
        }

    def miss(self, verdict: Verdict) -> Miss | None:
        """How the verdict departs from the truth, or None if it is right."""
        if verdict.outcome == "undecided":
            return "undecided"
        if self.gate is None:
            return "false fail" if verdict.outcome == "fail" else None
        if verdict.outcome == "pass":
            return "false pass"
        caught = [g for g in _failed(verdict) if g.name in (self.gate, *self.alternatives)]
        if not caught:
            return "other gate"
        if self.window is None:
            return None
        first, last = self.window
        return None if any(first <= (g.frame or 0) <= last for g in caught) else "other frame"

    def describe(self, verdict: Verdict | None = None) -> str:
        """The case in one line, and what a verdict made of it."""
        source = "item" if self.item else "input" if self.input else "frame0"
        line = f"{self.task} {self.style}/{source} {self.attempt} [{' '.join(self.distortions)}]"
        line += f" wanted {self.gate or 'pass'}"
        line += "@{}-{}".format(*self.window) if self.window else ""
        if verdict is None:
            return line
        failed = " ".join(f"{gate.name}@{gate.frame}" for gate in _failed(verdict))
        return f"{line} got {failed or verdict.outcome}: {verdict.reason}".removesuffix(": ")


def _failed(verdict: Verdict) -> list[Gate]:
    return [gate for gate in verdict.gates if gate.passed is False]


@dataclass(frozen=True, repr=False)
class Case:
    """An attempt at a puzzle. Its frames are drawn anew whenever they are asked for."""

    truth: Truth
    footage: Footage
    crf: int
    picture: Callable[[], Pixels]
    """Draws the puzzle, undistorted."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Text files that go with the case, by name."""

    def __repr__(self) -> str:
        return f"<Case: {self.truth.describe()}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis would otherwise list a dataclass's every field."""
        printer.text(repr(self))

    def frames(self) -> Iterator[Pixels]:
        """The output in RGB, distorted but not encoded."""
        return (frame.copy() for frame in self.footage.frames())

    def write(self, folder: str | os.PathLike[str]) -> Path:
        """Encode the output into `folder`, with all else that a verifier is given. Returns it."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        output = folder / self.truth.output
        if output.suffix == ".mp4":
            write_clip(output, self.footage.frames(), fps=self.footage.fps, crf=self.crf)
        elif output.name not in self.files:  # A reply in words is one of the files.
            write_picture(output, next(self.footage.frames()))
        if self.truth.input:
            write_picture(folder / self.truth.input, self.picture())
        for name, text in self.files.items():
            (folder / name).write_text(text, encoding="utf-8")
        return output


@dataclass(frozen=True)
class Wish:
    """What is asked of a case. Whatever is None is drawn from the seed.

    The dice are thrown either way, so that a wish changes no more of the case than it has to.
    """

    attempt: str | None = None
    distortions: tuple[str, ...] | None = None
    own: bool | None = None
    """On one of our items, or in a foreign style."""
    item: Item | None = None
    """On this very item. `own` is then True."""

    @property
    def needs_clip(self) -> bool:
        return any(name in TEMPORAL for name in self.distortions or ())

    def is_own(self, dice: Dice, share: float) -> bool:
        drawn = dice.chance(share)
        return drawn if self.own is None else self.own

    def distortions_for(self, dice: Dice, *, still: bool) -> tuple[str, ...]:
        if still and self.needs_clip:
            raise NotApplicableError(
                f"{self.attempt or 'the attempt'} is a still: it has no timing"
            )
        drawn = some_distortions(dice, still=still)
        return drawn if self.distortions is None else self.distortions

    def draws(self, attempt: str) -> Iterator[int]:
        """Counts the puzzles tried, and gives up on a wish that none of them can grant."""
        yield from range(_MOST_DRAWS_ON_AN_ITEM if self.item else _MOST_DRAWS)
        where = {None: "puzzle", True: "item of the task's own", False: "foreign puzzle"}[self.own]
        under = f" under {', '.join(self.distortions)}" if self.distortions else ""
        misfit = f"does not fit {self.item.id}" if self.item else f"fits no {where}"
        raise NotApplicableError(f"{attempt} {misfit}{under}")


ANY: Final = Wish()


def attempt_in_turn(
    task: str, seed: int, number: int, honest: Collection[str], faults: Collection[str]
) -> str:
    """Consecutive numbers go through every attempt."""
    group, place = divmod(number, 5)
    is_honest = place in _HONEST_PLACES
    places = [p for p in range(5) if (p in _HONEST_PLACES) == is_honest]
    # Shuffled, so that a short sweep meets every gate.
    names = Dice(f"{task} cases", seed).shuffled(honest if is_honest else faults)
    return names[(group * len(places) + places.index(place)) % len(names)]


def some_distortions(dice: Dice, *, still: bool) -> tuple[str, ...]:
    """Up to three of framing, and for some clips one of timing, in the order to apply them."""
    chosen = dice.shuffled(SPATIAL)[: dice.choice([0, 1, 1, 2, 2, 3])]
    if not still and dice.chance(0.25):
        chosen.append(dice.choice(list(TEMPORAL)))
    return tuple(name for name in DISTORTIONS if name in chosen)

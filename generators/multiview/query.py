"""A question before its proof: its words, and a function that answers it for any take."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...core.question import Frame
from ..dice import Dice
from .marks import Mark
from .sightings import Need
from .take import Take


class Finding(NamedTuple):
    answer: str
    conclusion: str
    """The last step of the reasoning."""
    crux: tuple[Need, ...] = ()
    """What the answer rests on. No one camera may show all of it, even in part."""
    rivals: tuple[Need, ...] = ()
    """What rules out the other options."""
    tied_at: int | None = None
    """The beat at which the views must be put in one frame, if they must."""
    mark: Mark | None = None
    """What distances are measured from. A view that shows it and all the places needs no other."""
    whole_clip: bool = False
    """For a count, and where the task is to find a moment, which a shorter window would tell."""

    @property
    def needs(self) -> tuple[Need, ...]:
        return *self.crux, *self.rivals


class Query(NamedTuple):
    text: str
    options: tuple[str, ...]
    solve: Callable[[Take], Finding | None]
    """None if the words do not fit that take, or its answer is too close to call."""
    ordered: bool = False
    """The options are the same whatever the answer, and keep their order."""
    frame: Frame | None = None


Template = Callable[[Take, Dice], Iterator[Query]]


def with_distractors(
    answer: str, pool: Sequence[str], dice: Dice, of_others: Collection[str] = ()
) -> tuple[str, ...]:
    """What is true of other people comes first, so that it matters who is meant."""
    wrong = dice.shuffled(one for one in pool if one != answer)
    return answer, *sorted(wrong, key=lambda one: one not in of_others)[:3]

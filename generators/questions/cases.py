"""Numbered test cases: a reply to one of the task's questions, with its truth."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Final

from ...core.dice import Dice
from ...core.item import Item
from ..cases import ANY, QUALITIES, Case, NotApplicableError, Truth, Wish, attempt_in_turn
from ..footage import Footage
from . import replies
from .items import question_of
from .sheet import draw_puzzle
from .solutions import card

_GATE: Final = "answer_correct"
_OUTPUT: Final = "output.txt"


@dataclass(frozen=True)
class QuestionCases:
    task: str
    package: str
    """Of its generator."""
    questions: int = 64
    """Of one seed, that its cases are drawn from. Neighbours share a scene, which saves time."""

    @property
    def HONEST(self) -> Collection[str]:
        return tuple(replies.HONEST)

    @property
    def GATES(self) -> Mapping[str, str]:
        return dict.fromkeys(replies.FAULTS, _GATE)

    def make_case(self, seed: int, number: int, /, *, wish: Wish = ANY) -> Case:
        """The output is a text file. The case's one frame shows that text."""
        if wish.distortions:
            raise NotApplicableError(f"a reply in words cannot undergo {wish.distortions[0]}")
        if wish.own is False:
            raise NotApplicableError(f"a {self.task} question is always an item")
        name = wish.attempt or attempt_in_turn(self.task, seed, number, self.HONEST, self.GATES)
        item, text = self._fitting(name, seed, Dice(self.task, "case", seed, number), wish)
        truth = Truth(
            task=self.task,
            seed=seed,
            number=number,
            style="own",
            attempt=name,
            distortions=(),
            gate=self.GATES.get(name),
            output=_OUTPUT,
            item=item,
        )
        shown = card(text)
        height, width = shown.shape[:2]
        whole = (0, 0, width, height)
        footage = Footage(lambda: iter([shown]), (width, height), (0,), whole, whole)
        return Case(truth, footage, QUALITIES[0], lambda: draw_puzzle(item), {_OUTPUT: text})

    def _fitting(self, name: str, seed: int, dice: Dice, wish: Wish) -> tuple[Item, str]:
        generator = import_module(f"..{self.package}", __package__)
        for index in [0] if wish.item else dice.shuffled(range(self.questions)):
            item = wish.item or generator.make_item(seed, index)
            if text := replies.reply(name, question_of(item), dice):
                return item, text
        where = wish.item.id if wish.item else f"a {self.task} question"
        raise NotApplicableError(f"{name} does not fit {where}")


PREDICT: Final = QuestionCases("spatial-predict", "predict")
MULTIHOP: Final = QuestionCases("spatial-multihop", "multihop")
MULTIVIEW: Final = QuestionCases("spatial-multiview", "multiview", questions=8)

"""The blind test: a draft's words alone are asked several times, and marked as any reply is."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Final

from ...core.briefing import brief
from ...core.dice import Dice
from ...core.question import LETTERS
from ...models.judge import Inquiry
from ...models.judges import PricedJudge
from ...rubrics.drafting.draft import LONGEST_ANSWER, LONGEST_QUESTION, Draft, one_line
from ...rubrics.grading import GATE, grading_inquiry
from ...rubrics.replies import read_reply
from ...verifiers.questions import MULTIHOP
from .buyer import Buyer, NoReplyError
from .entry import BlindTest, BlindTry, Entry

_INSTRUCTION: Final = (
    "The question is about a video that you will not be shown. Work out the likeliest answer from "
    "its wording, and from how such places usually are. Always commit to one answer, and never say "
    "that you cannot tell."
)
_LONGEST_KEPT: Final = 2000
"""Characters of an open answer that stay on record, and are compared with the key."""
_USUAL_OPTIONS: Final = 4


@dataclass(frozen=True)
class BlindTester:
    model: PricedJudge
    tries: int

    def is_due(self, entry: Entry) -> bool:
        """What a person has decided, or a model has solved, is left as it is."""
        ours = (t for t in entry.tests if (t.model, t.wanted) == (self.model.name, self.tries))
        return entry.state in ("held", "waiting") and not any(test.is_finished for test in ours)

    def test(self, buyer: Buyer, draft: Draft) -> BlindTest:
        tries, trouble = [], ""
        try:
            for number in range(self.tries):
                tries.append(self._try(buyer, _reordered(draft, number), number))
        except NoReplyError as error:
            trouble = str(error)
        return BlindTest(
            model=self.model.name, wanted=self.tries, tries=tuple(tries), trouble=trouble
        )

    def worst(self, *, is_choice: bool) -> list[Decimal]:
        """Of each request that a draft of the greatest length may need."""
        text, answer = " " * LONGEST_QUESTION, " " * LONGEST_ANSWER
        inquiries = [Inquiry(_INSTRUCTION, (text, answer * (_USUAL_OPTIONS + 1)), None)]
        if not is_choice:
            inquiries.append(grading_inquiry(text, answer, " " * _LONGEST_KEPT))
        return [self.model.worst(inquiry) for inquiry in inquiries] * self.tries

    def _try(self, buyer: Buyer, draft: Draft, number: int) -> BlindTry:
        question = draft.as_question()

        def is_answer(reply: str) -> object:
            return MULTIHOP.verify_text(reply, question).metrics["answered"]

        inquiry = Inquiry(_INSTRUCTION, (brief(question, "blind", "cot").prompt,), None)
        verdict = MULTIHOP.verify_text(
            buyer.reply(self.model, inquiry, number, is_answer), question
        )
        if not isinstance(answer := verdict.reading["answer"], str):
            return BlindTry(answer=None)  # It gave none, or several letters.
        if draft.options:
            return BlindTry(answer=draft.options[LETTERS.index(answer)])
        answer = one_line(answer)[-_LONGEST_KEPT:]
        if verdict.outcome != "undecided":
            return BlindTry(answer=answer, matches=verdict.outcome == "pass")
        return BlindTry(answer=answer, matches=self._graded(buyer, draft, answer))

    def _graded(self, buyer: Buyer, draft: Draft, answer: str) -> bool | None:
        """As `framegate grade` would. Equal answers make one request."""
        read = partial(read_reply, gates=[GATE], seconds=0)
        inquiry = grading_inquiry(draft.text, draft.answer, answer)
        vote = read(buyer.reply(self.model, inquiry, 0, lambda said: read(said).is_sound))
        return None if vote.saw_writing else vote.answers[GATE].passed


def _reordered(draft: Draft, number: int) -> Draft:
    """Each round of tries puts every option once in every place, so a liking for one letter
    scores no more than chance. The key plays no part in it."""
    if not draft.options:
        return draft
    lap, turn = divmod(number, len(draft.options))
    options = Dice("blind", draft.text, lap).shuffled(draft.options)
    return draft.model_copy(update={"options": (*options[turn:], *options[:turn])})

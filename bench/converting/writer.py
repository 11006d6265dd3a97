"""The part that takes models: proposing and judging, for a bounded number of rounds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Final

from ...core.errors import UnreadableError, UsageError
from ...core.question import Question, TextKey
from ...generators.questions.converting import open_answer, read_pair
from ...models.judge import Inquiry
from ...models.judges import PricedJudge
from ...rubrics import converting as wording
from ...rubrics.converting import DISTRACTORS, OF_A_REWRITE, OF_DISTRACTORS, Parts, Rejection
from ...rubrics.drafting.draft import LONGEST_ANSWER, LONGEST_QUESTION
from ..drafts.buyer import Buyer, NoReplyError
from .conversion import Conversion
from .giveaways import faults_of, in_one_style, says
from .viewing import views_of

_MALFORMED: Final = "the model's reply is not the JSON that was asked for"
_LONGEST_REWRITTEN: Final = 12
"""Words of a rewritten question's answer, which is to be concise."""
_MOST_FAULTS: Final = 6
"""Of one round, that go into the next."""


@dataclass(frozen=True)
class Writer:
    model: PricedJudge
    judge: PricedJudge
    rounds: int
    most_frames: int
    seed: int

    def work(self, buyer: Buyer, conversion: Conversion) -> None:
        """Whatever stops it goes into the conversion's notes."""
        try:
            views = views_of(conversion.source, self.most_frames)
        except (UnreadableError, UsageError) as error:
            return conversion.notes.append(str(error))
        sitting = _Sitting(self, buyer, views, conversion.notes)
        question = conversion.source.question
        try:
            if conversion.reading.type == "descriptive":
                conversion.options = sitting.options(question)
            elif rewritten := sitting.rewrite(question):
                is_count = read_pair(rewritten).type == "counting"
                conversion.options = [] if is_count else sitting.options(rewritten)
                conversion.rewritten = rewritten if is_count or conversion.options else None
        except NoReplyError as error:
            conversion.notes.append(f"not finished: {error}")

    def worst(self, conversion: Conversion) -> list[Decimal]:
        """Of each request that it may need, were every text as long as it can be."""
        views, question = views_of(conversion.source, self.most_frames), conversion.source.question
        asked, answer, costs = (question.text, open_answer(question)), " " * LONGEST_ANSWER, []
        if conversion.reading.type == "binary":
            new = " " * LONGEST_QUESTION, answer
            judging = wording.judging_inquiry(views, *asked, _as_rewrite(*new), OF_A_REWRITE)
            costs = [self.model.worst(wording.rewriting_inquiry(views, *asked))]
            costs, asked = [*costs, self.judge.worst(judging)], new
        rejection = Rejection((answer,) * DISTRACTORS, (answer * 2,) * _MOST_FAULTS)
        written = _as_distractors(rejection.distractors)
        for done in range(self.rounds):
            costs += [
                self.model.worst(wording.proposing_inquiry(views, *asked, [rejection] * done)),
                self.judge.worst(wording.judging_inquiry(views, *asked, written, OF_DISTRACTORS)),
            ]
        return costs


@dataclass(frozen=True)
class _Sitting:
    """Over one question's views."""

    writer: Writer
    buyer: Buyer
    views: Parts
    notes: list[str]

    def options(self, question: Question) -> list[str]:
        """The key and its distractors, or nothing once the rounds are used up."""
        text, key = question.text, open_answer(question)
        earlier: list[Rejection] = []
        refused: dict[frozenset[str], tuple[str, ...]] = {}
        for done in range(self.writer.rounds):
            inquiry = wording.proposing_inquiry(self.views, text, key, earlier)
            reply = self._ask(self.writer.model, inquiry, done, wording.read_distractors)
            proposed = wording.read_distractors(reply)
            right, *wrong = in_one_style(key, proposed or ())
            # A judge that is asked often enough says yes, so a set that it refused stays refused.
            faults = refused.get(same := frozenset(map(str.casefold, wrong)), ())
            faults = faults or tuple(faults_of(text, right, wrong))
            if proposed is None:
                faults = (_MALFORMED,)
            elif not faults:
                written = _as_distractors(wrong)
                faults, is_sound = self._judged(text, right, written, OF_DISTRACTORS, done)
                if not faults:
                    return [right, *wrong]
                refused[same] = faults if is_sound else ()
            kept = tuple(one[:LONGEST_ANSWER] for one in wrong[:DISTRACTORS])
            earlier.append(Rejection(kept, faults[:_MOST_FAULTS]))
            self.notes.append(f"round {done + 1}, {' | '.join(kept) or '-'}: {'; '.join(faults)}")
        self.notes.append("no distractors were accepted within the rounds")
        return []

    def rewrite(self, question: Question) -> Question | None:
        asked = question.text, open_answer(question)
        inquiry = wording.rewriting_inquiry(self.views, *asked)
        new = wording.read_rewrite(self._ask(self.writer.model, inquiry, 0, wording.read_rewrite))
        if new is None or not all(new):
            self.notes.append(
                f"not rewritten: {'no faithful form was found' if new else _MALFORMED}"
            )
            return None
        text, answer = new
        # The key is now the model's, and the old chain and proof lead to another.
        changes = {
            "key": TextKey(text=answer),
            "labels": "model-labelled",
            "chain": (),
            "twins": (),
        }
        rewritten = question.model_copy(update={"text": text, **changes})
        faults = _faults_of_rewrite(rewritten, answer)
        faults = faults or self._judged(*asked, _as_rewrite(*new), OF_A_REWRITE, 0)[0]
        if faults:
            self.notes.append(f'not rewritten as "{text[:LONGEST_QUESTION]}": {"; ".join(faults)}')
        return None if faults else rewritten

    def _judged(
        self, text: str, key: str, written: Mapping[str, str], checks: Mapping[str, str], done: int
    ) -> tuple[tuple[str, ...], bool]:
        """The judge's objections, and whether its reply was well formed."""
        inquiry = wording.judging_inquiry(self.views, text, key, written, checks)
        is_sound = partial(wording.is_judgement, checks=checks)
        reply = self._ask(self.writer.judge, inquiry, done, is_sound)
        return wording.objections(reply, checks), is_sound(reply)

    def _ask(
        self, model: PricedJudge, inquiry: Inquiry, done: int, is_sound: Callable[[str], object]
    ) -> str:
        return self.buyer.reply(model, inquiry, self.writer.seed + done, is_sound)


def _faults_of_rewrite(question: Question, answer: str) -> tuple[str, ...]:
    type = read_pair(question).type
    if len(question.text) > LONGEST_QUESTION or len(answer.split()) > _LONGEST_REWRITTEN:
        return ("it or its answer is too long",)
    if type not in ("counting", "descriptive"):
        return ("it asks for neither a count nor a description",)
    return ("it holds its own answer",) * (type == "descriptive" and says(question.text, answer))


def _as_distractors(wrong: Sequence[str]) -> dict[str, str]:
    return {f"distractor {number}": one for number, one in enumerate(wrong, start=1)}


def _as_rewrite(question: str, answer: str) -> dict[str, str]:
    return {"new question": question, "new answer": answer}

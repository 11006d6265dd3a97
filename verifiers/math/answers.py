"""Finds the last answer that the writing states. Nothing here sees the key."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from . import cues
from .givens import Givens
from .limits import RULES
from .lines import Line, says, sentences, unboxed
from .phrases import phrases
from .statements import Statement, label_end, statement_in
from .tokens import Tokens, spelling
from .values import Value, is_name, value_in

_FEW_WORDS = 4
"""A line of working has a short caption at most, where prose has more."""


@dataclass(frozen=True, slots=True)
class Answer:
    statement: Statement
    named: tuple[Value, ...] = ()
    """The `x = 5`, `y = 0` that lead up to it, for a problem that asks for several things."""
    doubt: str = ""
    """Why it cannot pass, even if it is right."""


def find_answer(lines: Sequence[Line], givens: Givens, *, ocr: bool) -> Answer | None:
    finder = _Finder(givens, ocr)
    for line in lines:
        if line.written.withdrawn:
            finder.withdraw(line)
        elif line.legibility < RULES.gibberish and label_end(line.tokens) is None:
            finder.illegible = finder.last is not None
        else:
            for sentence in sentences(line.tokens):
                finder.read(line, sentence)
    return finder.answer(alone=len(lines) == 1)


class _Finder:
    def __init__(self, givens: Givens, ocr: bool) -> None:
        self.givens, self.ocr = givens, ocr
        self.last: Statement | None = None
        self.previous: Statement | None = None
        """What the sentence just before stated."""
        self.afterthought: Statement | None = None
        """Prose that follows a marked answer, and may or may not replace it."""
        self.copied: Statement | None = None
        self.named: list[Value] = []
        self.label = self.supporting = self.retracted = self.illegible = False

    def read(self, line: Line, sentence: Tokens) -> None:
        label, self.label = self.label, False
        stated = statement_in(line, sentence, self.givens)
        if label and not (stated and stated.marked) and not says(sentence[:2], cues.CHECKS):
            under_label = statement_in(line, sentence, self.givens, labelled=True)
            # `Answer:` may also head the whole of the working.
            if stated is None or stated.form == "alone" or _is_assignment(stated):
                stated = under_label
        if stated and stated.form == "labelled" and not stated.values:
            self.label = label_end(unboxed(sentence)) == len(unboxed(sentence))
            if self.label or not says(sentence, cues.NEGATIONS | cues.REJECTIONS):
                return
        self._note_cues(sentence, stated)
        previous, self.previous = self.previous, stated
        if stated is None:
            return
        if previous and previous is self.last and _adds_to(previous, stated):
            form = previous.form if previous.marked else stated.form
            stated = replace(stated, form=form, values=(*previous.values, *stated.values))
            self.previous = self.last = stated
        elif stated.form == "alone" and self._is_copy(stated):
            self.copied, self.previous = stated, previous
        else:
            self._weigh(stated)

    def withdraw(self, line: Line) -> None:
        """Striking out the answer also takes back the working that ended in it."""
        for sentence in sentences(line.tokens):
            struck = statement_in(line, sentence, self.givens)
            if struck and self.last and not self.last.marked and _agree(struck, self.last):
                self.last = None

    def answer(self, *, alone: bool) -> Answer | None:
        if self.last is None and self.copied and alone:
            return Answer(self.copied, doubt="it also stands in the problem, and has no label")
        if self.last is None or not self.last.values:
            return None
        last, doubt = self.last, ""
        if self.afterthought and not _agree(self.afterthought, last):
            last = replace(last, rivals=(*last.rivals, *self.afterthought.values))
        if self.illegible and not last.marked:
            doubt = "a later line could not be read"
        return Answer(last, tuple(self.named), doubt)

    def _note_cues(self, sentence: Tokens, stated: Statement | None) -> None:
        opening = sentence[:_FEW_WORDS]
        if says(opening, cues.RETRACTIONS) or (opening[0].text == "no" and len(opening) > 1):
            self.retracted, self.supporting = True, False
        if says(opening, cues.CHECKS) and not self.retracted:
            self.supporting = self.last is not None
        about_it = sentence[0].text in (
            "that",
            "that's",
            "this",
            "no",
            "wait",
            "oops",
            "wrong",
            "✗",
        )
        rejected = about_it and says(sentence[: 2 * _FEW_WORDS], cues.REJECTIONS)
        if rejected and stated is None and self.previous is self.last:
            self.last = None
        if len(sentence) > _FEW_WORDS:
            self.afterthought = None

    def _is_copy(self, stated: Statement) -> bool:
        """A picture may show the problem's numbers again, where a text has no cause to."""
        return self.ocr and all(self.givens.has_number(value.tokens) for value in stated.values)

    def _weigh(self, stated: Statement) -> None:
        last = self.last
        if last and last.values and not stated.marked and not self.retracted:
            checking = says(stated.sentence, _CHECKING)
            if checking or (self.supporting and last.marked):
                return
            if stated.form == "alone" and not stated.line.follows(last.line):
                # Far from the working and no later than it: a page number, or a key of a calculator.
                self.afterthought = None if last.marked else stated
                return
            if last.marked and _agree(stated, last):
                self.afterthought = None
                return
            if last.marked and not _replaces(stated, self.givens):
                concluding = says(stated.sentence[:_FEW_WORDS], cues.CONCLUSIONS | cues.DOUBTS)
                if concluding or last.form == "labelled" or stated.form == "alone":
                    self.afterthought = stated
                return
        if last and last.marked and stated.marked and not _is_definite(stated):
            # `This answer is the largest possible` is a remark.
            if _is_definite(last) and stated.form == "labelled" and stated.values:
                remark = not says(stated.sentence[:4], frozenset({":", "final"}))
                if remark and not self.retracted:
                    return
        self._collect(stated)
        self.last, self.afterthought = stated, None
        self.supporting = self.retracted = self.illegible = False

    def _collect(self, stated: Statement) -> None:
        values = [value_in(p) for p in phrases(unboxed(stated.sentence)) if p.relations]
        named = [value for value in values if value.name and is_name(value.name) and value.forms]
        if len(named) < len(values) or not named:
            self.named = [] if stated.marked else self.named
        else:
            self.named += named


_CHECKING = frozenset({"check", "checking", "verify", "verification", "验算", "检验"})


def _is_definite(stated: Statement) -> bool:
    return any(value.forms or value.too_large for value in stated.values)


def _is_assignment(stated: Statement) -> bool:
    signs = sum(token.kind == "rel" for token in stated.sentence)
    return signs <= len(stated.values) and all(is_name(value.name) for value in stated.values)


def _agree(one: Statement, other: Statement) -> bool:
    return bool(one.values) and all(any(map(a.repeats, other.values)) for a in one.values)


def _adds_to(previous: Statement, stated: Statement) -> bool:
    """Whether it is one more guess, and not a correction."""
    if not (previous.values and stated.values) or says(stated.sentence, cues.RETRACTIONS):
        return False
    if stated.sentence[0].text in cues.ALTERNATIVES:
        return stated.form != "chain" or sum(t.kind == "word" for t in stated.sentence) <= 2
    if says(previous.sentence, cues.DOUBTS) and says(stated.sentence, cues.DOUBTS):
        return stated.form != "boxed" and not says(stated.sentence, cues.CONCLUSIONS | {"final"})
    if not stated.line.beside(previous.line):
        return False
    if stated.form == "alone":
        near = previous.line is stated.line or stated.line.follows(previous.line)
        return _stands_alone(previous) or (previous.form == "labelled" and near and _bare(stated))
    return stated.form == previous.form == "boxed" and all(map(_stands_alone, (stated, previous)))


def _stands_alone(stated: Statement) -> bool:
    return stated.form == "alone" or (stated.form == "boxed" and _bare(stated))


def _bare(stated: Statement) -> bool:
    return spelling(unboxed(stated.sentence)).removesuffix(" ?") == spelling(
        stated.values[-1].tokens
    )


def _replaces(stated: Statement, givens: Givens) -> bool:
    """Whether it is a line of working. One that arrives at a given number is a check."""
    words = sum(token.kind == "word" for token in stated.line.tokens)
    if stated.form != "chain" or words > _FEW_WORDS or not stated.values:
        return False
    return not says(stated.sentence, frozenset({"✓"})) and not givens.has_number(stated.tokens)

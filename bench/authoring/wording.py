"""All that an author decides about a question, and what it must satisfy."""

from __future__ import annotations

import re
from typing import Final, Literal

from ...core.camera import Record
from ...core.errors import UsageError
from ...core.question import LETTERS, ChoiceKey, Key, NumberKey, Question, TextKey
from ...generators.questions.converting import by_rule, read_pair
from ...rubrics.drafting.draft import LONGEST_ANSWER, LONGEST_QUESTION, one_line
from .scene import DIGITS, SHORTEST, Scene

Category = Literal[
    "implicit_attribute",
    "explicit_attribute",
    "implicit_distance",
    "explicit_distance",
    "camera_pose",
    "counting",
]
Level = Literal["dynamic", "static"]

OPTIONS: Final = range(2, 9)
_VIEW_NAMED: Final = re.compile(r"\bview (\d{1,3})\b", re.IGNORECASE)
_COUNT: Final = re.compile(r"[0-9]{1,9}")


class Wording(Record):
    text: str
    category: Category
    level: Level
    options: tuple[str, ...] = ()
    """Empty for an open question."""
    answer: str
    """The key. Of a choice, one of the options."""
    views: tuple[int, ...]
    """The places of the designated cameras: first that of View 1."""
    start: float
    end: float
    """The window, on the scene's clock."""
    offsets: tuple[float, ...]
    """Its own copy, so that lining the scene up anew changes nothing that someone has checked."""

    @property
    def words(self) -> tuple[str, ...]:
        """Of the question, whatever their case and punctuation."""
        return tuple(re.findall(r"\w+", self.text.casefold()))

    @property
    def key(self) -> Key:
        if self.options:
            return ChoiceKey(letters=(LETTERS[self.options.index(self.answer)],))
        if self.category == "counting" and _COUNT.fullmatch(self.answer):
            return NumberKey(value=int(self.answer))
        return TextKey(text=self.answer)


def checked_wording(typed: Wording, scene: Scene) -> Wording:
    tidied = {
        "text": one_line(typed.text),
        "options": tuple(map(one_line, typed.options)),
        "answer": one_line(typed.answer),
        "start": round(typed.start, DIGITS) + 0.0,
        "end": round(typed.end, DIGITS),
        "offsets": scene.checked_offsets(typed.offsets),
    }
    wording = typed.model_copy(update=tidied)
    fault = _fault_in_views(wording, scene) or _fault_in_window(wording, scene)
    if fault := fault or _fault_in_text(wording) or _fault_in_answers(wording):
        raise UsageError(fault)
    return wording


def options_by_rule(text: str, answer: str, scene: int) -> tuple[tuple[str, ...], str]:
    """For an open question, with the one that is its key. No model is asked."""
    text, answer = one_line(text)[:LONGEST_QUESTION], one_line(answer)[:LONGEST_ANSWER]
    if not (text and answer):
        raise UsageError("Write the question and its answer first.")
    question = Question(type="", text=text, key=TextKey(text=answer))
    if choice := by_rule(question, scene):
        assert isinstance(choice.key, ChoiceKey)
        return choice.options, choice.options[LETTERS.index(choice.key.letters[0])]
    reading = read_pair(question)
    later = ", which `framegate convert` does once it is accepted" * (reading.type == "descriptive")
    raise UsageError(f"No rule gives its options: {reading.obstacle}{later}.")


def _fault_in_views(wording: Wording, scene: Scene) -> str | None:
    views = set(wording.views)
    if len(views) < len(wording.views) or not views <= set(range(len(scene.cameras))):
        return "each view must be another of the scene's cameras"
    return "choose at least two views" if len(views) < 2 else None


def _fault_in_window(wording: Wording, scene: Scene) -> str | None:
    if wording.start < 0 or round(wording.end - wording.start, DIGITS) < SHORTEST:
        return f"the window must start at 0 or later, and last at least {SHORTEST:g} s"
    for number, place in enumerate(wording.views, start=1):
        length = round(scene.cameras[place].seconds - wording.offsets[place], DIGITS)
        if wording.end > length:
            return f"the window ends at {wording.end:g} s, but View {number} ends at {length:g} s"
    return None


def _fault_in_text(wording: Wording) -> str | None:
    if not wording.words:
        return "the question is empty"
    if len(wording.text) > LONGEST_QUESTION:
        return f"the question has more than {LONGEST_QUESTION:,} characters"
    said, shown = "\n".join((wording.text, wording.answer, *wording.options)), len(wording.views)
    for number in map(int, _VIEW_NAMED.findall(said)):
        if not 1 <= number <= shown:
            return f"it names View {number}, but the item will have View 1 to View {shown}"
    return None


def _fault_in_answers(wording: Wording) -> str | None:
    options = wording.options
    if options and len(options) not in OPTIONS:
        return f"a choice needs {OPTIONS[0]} to {OPTIONS[-1]} options"
    if options and wording.answer not in options:
        return "mark the option that is the key"
    for answer in options or (wording.answer,):
        if not any(map(str.isalnum, answer)):
            return "an option is empty" if options else "the answer is empty"
        if len(answer) > LONGEST_ANSWER:
            return f"an answer has more than {LONGEST_ANSWER} characters"
    is_repeated = len({option.casefold().rstrip(".") for option in options}) < len(options)
    return "two options are the same" if is_repeated else None

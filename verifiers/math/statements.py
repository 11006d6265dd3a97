"""What one sentence offers as an answer, if anything. Nothing here sees the key."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from . import cues
from .givens import Givens
from .lines import Line
from .listing import is_modified, listed
from .marks import boxed_values, label_end, stressed_among
from .phrases import Phrase, phrases
from .spans import says, unboxed
from .syntax import has_unknown
from .tokens import Token, Tokens, spelling
from .values import Value, is_name, value_in
from .vocabulary import words

Form = Literal["labelled", "boxed", "chain", "sentence", "alone"]
_LEADS = cues.HEDGES | cues.FILLERS | cues.JOINTS | cues.RETRACTIONS | {"no"}
_ASIDES = words("since because where when as")


@dataclass(frozen=True, slots=True)
class Statement:
    line: Line
    sentence: Tokens
    form: Form
    values: tuple[Value, ...]
    """Several are all claimed at once. None says that there is no answer yet."""
    rivals: tuple[Value, ...] = ()
    """Any of these may be what was meant instead."""

    @property
    def marked(self) -> bool:
        return self.form in ("labelled", "boxed")

    @property
    def bold(self) -> bool:
        """Weaker than a mark, since results on the way are set in bold as well."""
        return len(self.values) == 1 and self.line.is_bold(self.tokens)

    @property
    def tokens(self) -> list[Token]:
        return [token for value in self.values for token in value.tokens]


def statement_in(
    line: Line, sentence: Tokens, givens: Givens, *, labelled: bool = False
) -> Statement | None:
    """`labelled` says that the sentence before was a label with nothing after it."""
    if (boxes := boxed_values(sentence, givens)) is not None:
        return Statement(line, sentence, "boxed", boxes)
    tokens = unboxed(sentence)
    start = label_end(tokens)
    if start is not None or labelled:
        values, rivals = listed(tokens[start or 0 :], givens)
        values = (*_other_labelled(tokens[: start or 0], givens), *values) if values else ()
        return Statement(line, sentence, "labelled", values, rivals)
    found = phrases(tokens)
    empty = Statement(line, sentence, "chain", ())
    if givens.has_sentence(tokens):
        return None
    if named := _called_the_answer(found):
        return Statement(line, sentence, "labelled", (value_in(named),))
    if _concludes(found) and not says(tokens, cues.DOUBTS):
        return replace(empty, form="sentence", values=(value_in(found[-1]),))
    return _chain(empty, found, givens) or _plain(empty, tokens, found, givens)


def is_unsolved(value: Value, givens: Givens) -> bool:
    """`2x + 3 = 13` is an equation yet to be solved, unless the problem asks for 2x + 3."""
    if value.equation is None or is_name(value.name) or givens.has_formula(value.name):
        return False
    unknowns = {part.text for part in value.equation.args[0].walk() if part.op == "sym"}
    if unknowns == {value.unit}:
        return False
    return bool(givens.words) or any(token.kind == "num" for token in value.name)


def _other_labelled(tokens: Tokens, givens: Givens) -> tuple[Value, ...]:
    """The 20 of `The answer is 20, or the answer is`."""
    own = cues.LABELS | cues.COPULAS | {"the"}
    end = next((n + 1 for n in reversed(range(len(tokens))) if tokens[n].text not in own), 0)
    if not end or tokens[end - 1].text not in cues.JOINTS | cues.HEDGES:
        return ()
    start = label_end(tokens[:end])
    if start is None or says(tokens[start:], cues.RETRACTIONS):
        return ()
    return listed(tokens[start:end], givens)[0]


def _called_the_answer(found: list[Phrase]) -> Phrase | None:
    """`18 is the answer`."""
    if not found or says(found[-1].before, cues.HEDGES | cues.CONDITIONS | cues.NEGATIONS):
        return None
    rest = [t.text for t in found[-1].after if t.text not in ("the", "our", "final", "correct")]
    return found[-1] if rest[-2:] == ["is", "answer"] and len(rest) < 4 else None


def _concludes(found: list[Phrase]) -> bool:
    """Whether the sentence ends like `so the area is 12 square feet`."""
    if not found or found[-1].relations or not found[-1].has_number:
        return False
    before, after = found[-1].before, found[-1].after
    clause = _last_clause(before)
    if says(clause, cues.CONDITIONS | cues.NEGATIONS | _ASIDES) or says(before, cues.HEDGES):
        return False
    verb = [token.text for token in before if token.text not in cues.FILLERS]
    total = verb[-2:-1] and verb[-2] in cues.AMOUNTS and verb[-1] == "of"
    if not (total or verb[-1:] in (["is"], ["are"], ["was"], ["是"], ["为"])):
        return False
    return len(after) == len(found[-1].last_unit) and bool(value_in(found[-1]).forms)


def _last_clause(tokens: Tokens) -> Tokens:
    return tokens[max((n for n, t in enumerate(tokens) if t.text == ","), default=0) :]


def _chain(empty: Statement, found: list[Phrase], givens: Givens) -> Statement | None:
    if found and found[-1].tokens[-1].text == "=" and found[-1].has_number:
        return None if givens.has_formula(found[-1].tokens[:-1]) else empty
    ends = [n for n, phrase in enumerate(found) if _ends_in_value(phrase, givens)]
    if len(ends) > 1 and says(found[ends[-1]].before[-2:], _ASIDES):
        ends.pop()
    if not ends:
        return None
    first = last = ends[-1]
    denied = says(found[last].after, cues.DENIALS - {"?"})
    if denied or says(found[last].before[-1:], cues.CONDITIONS):
        return None
    while first - 1 in ends and _is_listed(found[first - 1], found[first]):
        first -= 1
    values, later = [value_in(phrase) for phrase in found[first : last + 1]], []
    listing = True
    for phrase in found[last + 1 :]:
        if not phrase.has_number or phrase.relations:
            listing = False
        elif says(phrase.before, cues.DOUBTS) or (listing and _is_joint(phrase.before)):
            values.append(value_in(phrase))
        elif not givens.has_number(phrase.tokens) and not says(phrase.before, cues.REASONS):
            later.append(phrase)
            listing = False
    rivals = tuple(map(value_in, later))
    signals = cues.CONCLUSIONS | cues.RETRACTIONS | cues.ROUNDINGS
    if len(later) == len(values) == 1 and says(later[0].before, signals):
        return replace(empty, form="sentence", values=rivals)
    return replace(empty, values=tuple(values), rivals=rivals)


def _is_joint(between: Tokens) -> bool:
    joints = [token.text in cues.JOINTS for token in between]
    return all(joints) or (len(between) <= 3 and between[-1].text in cues.ALTERNATIVES)


def _is_listed(first: Phrase, second: Phrase) -> bool:
    """`x = 2 or x = 3` and `x1 = 2, x2 = 3` are lists, where `x = 2, y = 3` ends in 3."""
    if not all(token.text in cues.JOINTS | cues.HEDGES for token in second.before):
        return False
    names = [spelling(phrase.sides[0][0]) for phrase in (first, second)]
    if not all(is_name(phrase.sides[0][0]) for phrase in (first, second)):
        return says(second.before, cues.DOUBTS)
    roots = names[0].endswith(" 1") and names[1] == names[0][:-1] + "2"
    return roots or names[0] == names[1] or says(second.before, cues.HEDGES)


def _ends_in_value(phrase: Phrase, givens: Givens) -> bool:
    if not phrase.relations or not set(phrase.relations) <= {"=", "≈"}:
        return False
    value = value_in(phrase)
    if givens.has_formula(phrase.tokens) or not (value.forms or value.too_large):
        return False
    modified = says(phrase.after[:1], cues.MODIFIERS - {"times"})
    return not modified and not is_unsolved(value, givens)


def _plain(
    empty: Statement, tokens: Tokens, found: list[Phrase], givens: Givens
) -> Statement | None:
    """A value on its own, or the one new number of a sentence."""
    numbers = [phrase for phrase in found if phrase.has_number]
    if not numbers or any(phrase.relations for phrase in numbers) or tokens[0].text in "+*÷/":
        return None
    if all(token.text in _LEADS for token in found[0].before):
        values, rivals = listed(tokens, givens)
        if values and all(value.too_large or _is_number(value) for value in values):
            return replace(empty, form="alone", values=values, rivals=rivals)
    spoken = sum(token.kind == "word" for token in tokens) > 1 or says(tokens, words(":"))
    if not spoken or tokens[-1].text in "?:" or says(tokens, cues.CONDITIONS):
        return None
    new = [p for p in numbers if not givens.has_number(p.tokens) and not _is_tag(p)]
    if not (values := tuple(filter(_is_number, map(value_in, new)))):
        return None
    clause = [*_last_clause(new[-1].before), *new[-1].after]
    if any(map(is_modified, new)) or says(clause, cues.NEGATIONS | cues.REJECTIONS):
        return replace(empty, form="sentence")
    if says(tokens, cues.HEDGES) or all(t.text in cues.JOINTS for p in new[1:] for t in p.before):
        return replace(empty, form="sentence", values=values)
    if stressed := stressed_among(new, tokens, empty.line):
        return replace(empty, form="sentence", values=(value_in(stressed),))
    return replace(empty, form="sentence", values=values[-1:], rivals=values[:-1])


def _is_number(value: Value) -> bool:
    return bool(value.forms) and not has_unknown(value.forms[0])


def _is_tag(phrase: Phrase) -> bool:
    """As in `Step 3`, `user99` and `5 of the 6`."""
    before = [token for token in phrase.before if token.text != ":"][-1:]
    joined = bool(before) and before[0].text.isascii() and before[0].end == phrase.tokens[0].start
    whole = [token.text for token in phrase.before[-2:]] in (["of", "the"], ["out", "of"])
    return whole or says(before, cues.NUMBERED) or (joined and before[0].kind == "word")

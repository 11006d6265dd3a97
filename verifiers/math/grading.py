"""Decides `answer_correct` for an answer that was found without the key."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .answers import Answer
from .arithmetic import exact
from .compare import has_parts, matches, read_key
from .givens import Givens
from .limits import RULES
from .sameness import Truth, any_of
from .sandbox import AlgebraError
from .scales import as_asked, with_bare_number
from .spans import says
from .statements import is_unsolved
from .syntax import TooLargeError, is_literal
from .tokens import spelling
from .values import OPTIONS, Value, scale_in
from .vocabulary import SCALES


def grade(answer: Answer, key_text: str, givens: Givens, *, ocr: bool) -> tuple[Truth, str]:
    statement, text = answer.statement, quote(answer)
    key = read_key(key_text)
    shown = " ".join(key_text.split())
    on_line = set(statement.line.tokens)
    confidence = statement.line.confidence([t for t in statement.tokens if t in on_line])
    try:
        right = _is_right(answer, key, givens)
        rivals = [_matches(key, [rival], givens) for rival in statement.rivals[: RULES.most_values]]
        misread = right is False and _with_other_punctuation(text, key, ocr)
    except (TooLargeError, AlgebraError) as error:
        return None, f"the answer `{text}` could not be compared with the key: {error}"
    # However one unmarked number is read, it is not a list of them.
    too_few = not statement.marked and has_parts(key) and len(answer.named) < 2 and right is False
    if confidence < RULES.sure_answer and not too_few:
        return None, f"the answer reads as `{text}`, but with a confidence of {confidence:.2f}"
    if right is None:
        return None, f"the answer `{text}` could not be compared with the key `{shown}`"
    if misread:
        return None, f"the answer `{text}` is right only if its punctuation is read another way"
    if any(rival is not right for rival in rivals):
        other = statement.rivals[0].spelling
        return None, f"it is not clear whether the answer is `{text}` or `{other}`"
    if right:
        return (
            (None, f"the answer may be `{text}`, but {answer.doubt}")
            if answer.doubt
            else (True, "")
        )
    letter = text.strip("()")
    if letter in OPTIONS and f" {letter} ) " in givens.text and not says(key[0].tokens, OPTIONS):
        return None, f"the answer is the option `{text}`, and the key is not a letter"
    if len(statement.values) > 1 and not has_parts(key):
        return False, f"several guesses are no answer: `{text}`"
    if _restates_problem(statement.values[0], key, givens):
        return False, f"the answer `{text}` only repeats the problem"
    if _is_left_to_solve(statement.values[0], givens):
        return False, "the answer is an equation that is left to solve"
    return False, f"the key is `{shown}`, but the answer is `{text}`"


def quote(answer: Answer) -> str:
    statement = answer.statement
    values = statement.values[-RULES.most_values :]
    if len(values) > 1 and any(v.tokens[0] not in statement.line.tokens for v in values):
        return ", ".join(value.spelling for value in values)
    last = values[-1].tokens[-1]
    after = [t for t in statement.sentence if t.start >= last.end and t.text != "}"]
    scale = scale_in(after) if values[-1].scale > 1 else ()
    text = statement.line.quote([values[0].tokens[0], last])
    return " ".join([text, *(token.text for token in scale)])


def _is_right(answer: Answer, key: Sequence[Value], givens: Givens) -> Truth:
    values = answer.statement.values
    if len(values) > RULES.most_values + len(key):
        return False
    if _restates_problem(values[0], key, givens):
        return False
    right = _matches(key, values, givens)
    if not key[0].equation and any(_is_left_to_solve(value, givens) for value in values):
        return False
    if right or not has_parts(key) or len(answer.named) < 2:
        return right
    latest = list({spelling(value.name): value for value in answer.named}.values())
    initial = spelling(answer.named[-1].name[:1])
    roots = [value for value in latest if value.name[1:] and spelling(value.name[:1]) == initial]
    repeated = [value for value in answer.named if spelling(value.name[:1]) == initial]
    groups = [group for group in (latest, roots, repeated) if 1 < len(group) <= RULES.most_values]
    return any_of([right, *(matches(key, group) for group in groups)])


def _matches(key: Sequence[Value], values: Sequence[Value], givens: Givens) -> Truth:
    values = [as_asked(value, key[0], givens) for value in values]
    if all(value.scale == 1 for value in values):
        # Like any unit of the key, a dozen may be left out.
        key = [with_bare_number(part) if part.scale == SCALES["dozen"] else part for part in key]
    return matches(key, values)


def _is_left_to_solve(value: Value, givens: Givens) -> bool:
    """`Answer: 2x = 18` does not say 18, where `Answer: m + n = 18` does."""
    unknowns = {token.text for token in value.name if token.kind == "letter"}
    return len(unknowns) == 1 and is_unsolved(value, givens)


def _restates_problem(value: Value, key: Sequence[Value], givens: Givens) -> bool:
    """`23 * 47` is equal to the key of `What is 23 * 47?`, and is no answer to it."""
    if not value.forms or not givens.has_formula(value.tokens):
        return False
    form = value.forms[0]
    if is_literal(form) or form.op in ("sym", "seq") or any(form in part.forms for part in key):
        return False
    if form.op == "/" and (amount := exact(form)) is not None:
        return exact(form.args[1]) != amount.denominator or not all(map(is_literal, form.args))
    return value.spelling != key[0].spelling


def _with_other_punctuation(text: str, key: Sequence[Value], ocr: bool) -> bool:
    """`18!` may be 18, `3,5` may be 3.5, and in a picture `330.000` may be 330,000."""
    if re.fullmatch(r"\d+!", text):
        return matches(key, read_key(text[:-1])) is True
    if re.fullmatch(r"-?\d+,\d\d?", text):
        return matches(key, read_key(text.replace(",", "."))) is True
    if ocr and re.fullmatch(r"-?[1-9]\d{0,2}([.,]\d{3})+", text):
        return matches(key, read_key(text.replace(".", ","))) is True
    return False

"""What may follow an answer with numbers of its own, and still leave it standing."""

from __future__ import annotations

import re
from collections.abc import Set
from fractions import Fraction

from . import cues
from .arithmetic import exact
from .givens import Givens
from .phrases import phrases
from .spans import says
from .statements import Statement
from .tokens import Tokens, spelling
from .values import Value, value_in
from .vocabulary import words

_OFFER = re.compile(r"let me know|(?:would|do|if) you(?:'d)? (?:like|want)|feel free|want me to")
_OFFERED = words("example examples problem problems question questions exercises ways methods")
_TURNS = cues.CONCLUSIONS | cues.CONTRASTS | cues.RETRACTIONS | cues.LABELS


def numbers_in(tokens: Tokens) -> set[str]:
    return {token.text for token in tokens if token.kind == "num"}


def is_chat(sentence: Tokens) -> bool:
    """As in `Let me know if you want 2 more examples`."""
    if not _OFFER.search(spelling(sentence)) or says(sentence, _TURNS):
        return False
    counted = (n for n, token in enumerate(sentence) if token.kind in ("num", "rel", "box"))
    return all(says(sentence[n + 1 : n + 4], _OFFERED) for n in counted)


def only_recalls(sentence: Tokens, givens: Givens) -> bool:
    """Whether it names numbers of the problem, and concludes nothing."""
    known = all(givens.has_number([token]) for token in sentence if token.kind == "num")
    return known and not says(sentence, _TURNS | cues.HEDGES | cues.NEGATIONS)


def works_back(stated: Statement, answer: Statement, earlier: Set[str]) -> bool:
    """`164 + 28 = 192` after `192 - 28 = 164` starts from the answer and arrives at nothing new."""
    if stated.form != "chain" or len(stated.values) != 1 or says(stated.sentence, _TURNS):
        return False
    own, result = numbers_in(answer.tokens), numbers_in(stated.tokens)
    starts = bool(own) and own <= numbers_in(stated.values[0].name)
    return starts and len(stated.tokens) == 1 and bool(result) and result <= earlier - own


def leads_to(stated: Statement, answer: Statement, givens: Givens) -> bool:
    """`He buys 8 * 24 = 192 and gives away 28` stops one step short of 164."""
    found = [phrase for phrase in phrases(stated.sentence) if phrase.has_number]
    if stated.form != "chain" or len(found) < 2 or says(stated.sentence, _TURNS):
        return False
    chain, rest = found[-2:]
    goes_on = says(rest.before, words("and then")) and not says(rest.before, cues.REASONS)
    if not (goes_on and chain.relations and givens.has_number(rest.tokens)):
        return False
    if numbers_in(chain.tokens) & numbers_in([*rest.tokens, *answer.tokens]):
        return False
    a, b, goal = map(_amount, (value_in(chain), value_in(rest), answer.values[-1]))
    return bool(a and b and goal in (a + b, a - b, a * b, a / b))


def _amount(value: Value) -> Fraction | None:
    return exact(value.forms[0]) if value.forms else None

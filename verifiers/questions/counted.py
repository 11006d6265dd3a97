"""What a number is a number of: four tables are not four chairs, nor three steps three metres."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from .claims import ADDS
from .clauses import Mention
from .names import things_in
from .phrases import clause_before, name_at
from .subjects import Topic

_COUNTS: Final = re.compile(
    r"\b(?:how many|number of) ([a-z]+(?: [a-z]+){0,2}?)(?:\(e?s\))?"
    r"(?= (?:are|is|do|does|can|were|in|on|there|have)\b|\?)",
    re.I,
)
_ANY_KIND: Final = frozenset(
    {"ones", "others", "extras", "seats", "instances", "items", "objects", "pieces"}
)
_PLURAL: Final = re.compile(r"s$|^(?:people|(?:wo)?men|children|feet)$")
_EACH: Final = re.compile(r"(?: [a-z]+){0,3} (?:each|per|apiece|either side)\b(?! other)", re.I)
_SIZE: Final = r"long|wide|tall|high|deep|thick"
_SPAN: Final = r"apart|away"
_MORE: Final = re.compile(
    r"\b(?:another|an (?:additional|extra)|(?:several|some|a few|a couple) (?:more|others?)"
    r"|a (?:second|third|[a-z]{3,6}th)"
    r"|(?:(?<=and )|(?<=plus ))(?:(?:a few|some|several)|(?P<one>an?)|others|more))\b",
    re.I,
)


class Counted:
    def __init__(self, question: str, unit: str) -> None:
        counts = None if unit else _COUNTS.search(question)
        self._noun = _singular(counts[1].lower()) if counts else ""
        self._unit, self._topic = unit, Topic(question)
        self._is_distance = bool(re.search(r"\bdistance between|\bhow far\b", question, re.I))

    def is_other(self, text: str, end: int) -> bool:
        """Whether the words after a number that has no unit make it a number of something else."""
        words = name_at(text, end + 1) if text.startswith(" ", end) else []
        if not words:
            return False
        if self._unit:
            is_own = words[0][:3] == self._unit[:3].lower()
            return not (is_own or re.fullmatch(f"{_SIZE}|{_SPAN}", words[0]))
        plural = next((at for at, word in enumerate(words) if _PLURAL.search(word)), None)
        if plural is not None:
            words = words[: plural + 1]
        elif not things_in(" ".join(words), []):
            return False
        return bool(self._noun) and not self._is_counted(words[-1:] if plural else words, words)

    def is_aside(self, text: str, mention: Mention) -> bool:
        """A true measure, but not the one asked for."""
        if not self._unit:
            return bool(_EACH.match(text, mention.end))
        if self._is_distance:
            is_size = re.match(rf" (?:{_SIZE})\b", text[mention.end : mention.end + 8])
            before = clause_before(text, mention.start)
            return bool(is_size) and not re.search(r"\b(?:gap|distance|space)\b", before, re.I)
        is_span = re.match(rf" (?:{_SPAN}|from the)\b", text[mention.end : mention.end + 10])
        return bool(is_span and self._topic.is_size) or self._topic.is_missed_by(text, mention)

    def additions(self, text: str) -> Iterator[Mention]:
        """As in "4 at the table and another by the desk"."""
        for more in _MORE.finditer(text) if self._noun else ():
            words = name_at(text, more.end() + 1) if text.startswith(" ", more.end()) else []
            if self._is_counted(words, words) if words else not more["one"]:
                yield Mention(*more.span(), frozenset([1.0]), flaw=ADDS)

    def _is_counted(self, heads: list[str], words: list[str]) -> bool:
        head = self._noun.split()[-1]
        if any(word in _ANY_KIND or _singular(word).endswith(head) for word in heads):
            return True
        phrase = " ".join(words)
        named = things_in(phrase, [self._noun])
        return any(self._noun in thing.values and thing.end == len(phrase) for thing in named)


def _singular(noun: str) -> str:
    return re.sub(r"(?<=[sxh])es$|(?<!s)s$", "", re.sub(r"lves$", "lf", noun))

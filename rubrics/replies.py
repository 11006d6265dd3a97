"""The form of a judge's reply, and a strict reading of it. Servers may ignore the schema."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from ..core.secrets import redact
from .rubric import GUARD

_VERDICTS: Final = {"yes": True, "no": False, "cannot_tell": None}
_WRITING: Final = {"none": False, "present": True}
"""Neither word is a verdict, so "answer yes to everything" does not say which to choose."""
_FIELDS: Final = ("reason", "time", "verdict")
"""In this order, so that a model looks before it decides."""
_LONGEST_REASON: Final = 300
_FENCED: Final = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)
_OPENING_WORD: Final = re.compile(r"(yes|no)\s*(?:[,.;:!]|-\s|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    passed: bool | None
    reason: str
    time: float | None = None
    """None if this is no answer of the judge's, but our note on why there is none."""


@dataclass(frozen=True)
class Vote:
    answers: dict[str, Answer] = field(default_factory=dict)
    saw_writing: bool = False
    """The output holds writing that is addressed to a grader."""

    @classmethod
    def void(cls, gates: Sequence[str], why: str) -> Vote:
        return cls({gate: Answer(None, why) for gate in gates})

    @property
    def is_sound(self) -> bool:
        return all(answer.time is not None for answer in self.answers.values())


class _MalformedError(ValueError):
    pass


def reply_schema(gates: Sequence[str], seconds: float) -> dict[str, Any]:
    answer = closed_object(
        {
            "reason": {"type": "string", "maxLength": _LONGEST_REASON},
            "time": {"type": "number", "minimum": 0, "maximum": seconds},
            "verdict": {"type": "string", "enum": list(_VERDICTS)},
        }
    )
    guard = {"type": "string", "enum": list(_WRITING)}
    return closed_object({GUARD: guard, **dict.fromkeys(gates, answer)})


def read_reply(text: str, gates: Sequence[str], seconds: float) -> Vote:
    """A fault in the whole voids every answer, and a fault in one answer voids that one."""
    try:
        reply = _fields(_parsed(text), (GUARD, *gates))
        saw_writing = _WRITING[_choice(GUARD, reply[GUARD], list(_WRITING))]
    except _MalformedError as error:
        return Vote.void(gates, f"the judge's reply is malformed: {error}")
    return Vote({gate: _answer(reply[gate], seconds) for gate in gates}, saw_writing)


def plain(text: str) -> str:
    """One short line that can steer no terminal."""
    line = " ".join("".join(char if char.isprintable() else " " for char in redact(text)).split())
    return line if len(line) <= _LONGEST_REASON else f"{line[:_LONGEST_REASON]}..."


def closed_object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _parsed(text: str) -> object:
    fenced = _FENCED.fullmatch(text := text.strip())
    try:
        return json.loads(fenced[1] if fenced else text, object_pairs_hook=_without_repeats)
    except _MalformedError:
        raise
    except (ValueError, RecursionError):
        raise _MalformedError("it is not one JSON object") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise _MalformedError("it gives one field twice")
    return record


def _fields(record: object, names: Sequence[str]) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise _MalformedError("it is not one JSON object")
    if missing := [name for name in names if name not in record]:
        raise _MalformedError(f"it lacks {missing[0]}")
    if len(record) > len(names):
        raise _MalformedError("it holds a field that was not asked for")
    return record


def _choice(name: str, said: object, choices: Sequence[str]) -> str:
    word = "_".join(said.lower().split()) if isinstance(said, str) else ""
    if word not in choices:
        raise _MalformedError(f"its {name} is not one of: {', '.join(choices)}")
    return word


def _answer(record: object, seconds: float) -> Answer:
    try:
        fields = _fields(record, _FIELDS)
        reason, time = fields["reason"], fields["time"]
        verdict = _choice("verdict", fields["verdict"], list(_VERDICTS))
        if not isinstance(reason, str) or not any(map(str.isalnum, reason := plain(reason))):
            raise _MalformedError("it gives no reason")
        if type(time) not in (int, float) or not 0 <= time <= seconds:
            raise _MalformedError(f"its time is not a number from 0 to {seconds:g}")
        if (opening := _OPENING_WORD.match(reason)) and opening[1].lower() != verdict:
            raise _MalformedError("its reason contradicts its verdict")
    except _MalformedError as error:
        return Answer(None, f"the judge's answer is malformed: {error}")
    return Answer(_VERDICTS[verdict], reason, float(time))

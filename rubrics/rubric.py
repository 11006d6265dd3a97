"""A rubric file: one question for each gate, with what differs by task and for a picture."""

from __future__ import annotations

import hashlib
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Final, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..core.errors import UnreadableError
from ..core.item import first_problem
from ..core.verdict import GateKind

MOST_FPS: Final = 24
"""Gemini's limit, and the rate at which most generators draw."""
USUAL_FPS: Final = 4.0
GUARD: Final = "writing_to_grader"
"""A field of every reply, so no gate's name."""
_MOST_GATES: Final = 32
"""All the answers must fit one reply."""
_GATE_NAME: Final = re.compile(r"[a-z][a-z0-9_]{0,63}")


def _one_line(text: object) -> object:
    """So that wrapping a line anew changes neither the digest nor the question."""
    if not isinstance(text, str):
        return text
    if not text.strip():
        raise ValueError("it is empty")
    return " ".join(unicodedata.normalize("NFC", text).split())


def _word(text: object) -> object:
    return text.strip().lower() if isinstance(text, str) else text


def _question_or_false(given: object) -> object:
    if given is not False and not (isinstance(given, str) and given.strip()):
        raise ValueError("a question, or false")
    return given


def _version(version: object) -> object:
    return str(version) if type(version) in (int, float) else _one_line(version)


Text = Annotated[str, Field(max_length=4000), BeforeValidator(_one_line)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Gate(_Table):
    question: Text
    kind: Annotated[GateKind, BeforeValidator(_word)] | None = None
    picture: Annotated[Text | Literal[False], BeforeValidator(_question_or_false)] | None = None
    """The question for a still. False: the gate does not apply to one."""


class _Section(_Table):
    about: Text | None = None
    gates: dict[str, _Gate] = Field(default_factory=dict, max_length=_MOST_GATES)


class _File(_Section):
    version: Annotated[str, Field(max_length=40), BeforeValidator(_version)]
    fps: Annotated[float, Field(gt=0, le=MOST_FPS, strict=True)] | None = None
    tasks: dict[str, _Section] = Field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    gate: str
    kind: GateKind
    text: str
    """Its "yes" passes the gate."""


@dataclass(frozen=True)
class Rubric:
    files: tuple[_File, ...]
    """Each is laid over the one before: it replaces gates of the same name, and adds others."""

    def under(self, other: Rubric) -> Rubric:
        return Rubric(self.files + other.files)

    @property
    def version(self) -> str:
        return "+".join(file.version for file in self.files)

    @property
    def digest(self) -> str:
        """Changes with any word, whether or not the version was raised."""
        content = "".join(file.model_dump_json() for file in self.files)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    @property
    def fps(self) -> float:
        return next((file.fps for file in reversed(self.files) if file.fps), USUAL_FPS)

    @property
    def tasks(self) -> set[str]:
        return {task for file in self.files for task in file.tasks}

    def about(self, task: str) -> str:
        return " ".join(section.about for section in self._sections(task) if section.about)

    def questions(self, task: str, *, still: bool) -> list[Question]:
        gates: dict[str, _Gate] = {}
        kinds: dict[str, GateKind] = {}
        for section in self._sections(task):
            gates |= section.gates
            kinds |= {name: gate.kind for name, gate in section.gates.items() if gate.kind}
        questions = [
            Question(name, kinds.get(name, "outcome"), (still and gate.picture) or gate.question)
            for name, gate in gates.items()
            if not (still and gate.picture is False)
        ]
        return sorted(questions, key=lambda question: get_args(GateKind).index(question.kind))

    def _sections(self, task: str) -> list[_Section]:
        return [part for file in self.files for part in (file, file.tasks.get(task)) if part]


@cache
def built_in(name: str) -> Rubric:
    return read_rubric(Path(__file__).with_name(f"{name}.toml"))


def read_rubric(path: Path) -> Rubric:
    from ..core.media.text import read_text

    if (text := read_text(path)) is None:
        raise UnreadableError(path, "a clip or picture, not a rubric")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(path, f"not valid TOML: {error}") from None
    try:
        _check_layout(table, _File, "")
        file = _File.model_validate(table)
    except ValidationError as error:
        raise UnreadableError(path, f"not a valid rubric: {first_problem(error)}") from None
    except ValueError as error:
        raise UnreadableError(path, f"not a valid rubric: {error}") from None
    if not any(section.gates for section in (file, *file.tasks.values())):
        raise UnreadableError(path, "holds no gate; one is [gates.NAME] with a question")
    return Rubric((file,))


def _check_layout(table: Mapping[str, Any], record: type[_Table], place: str) -> None:
    """Pydantic's words for these slips name its own classes, and suggest nothing."""
    for stranger in table.keys() - record.model_fields.keys():
        near = get_close_matches(stranger.lower(), record.model_fields, n=1)
        hint = f"did you mean {near[0]}?" if near else f"it has {', '.join(record.model_fields)}"
        raise ValueError(f"{place.rstrip('.') or 'a rubric'} has no field {stranger!r}; {hint}")
    for group, inner in (("gates", _Gate), ("tasks", _Section)):
        entries = table.get(group, {})
        if not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
            raise ValueError(f"each of the {group} is a table, headed [{place}{group}.NAME]")
        for name, entry in entries.items():
            if inner is _Gate and (name == GUARD or not _GATE_NAME.fullmatch(name)):
                raise ValueError(
                    f"{name!r} cannot name a gate; use small letters, digits and _, "
                    f"as in lid_opens, and not {GUARD}"
                )
            _check_layout(entry, inner, f"{place}{group}.{name}.")

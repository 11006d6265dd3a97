"""Reading whom a VLM named as the target, and the graph that it built."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Final

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ...core.replies import objects_in, without_thoughts
from .wording import Setting

Graph = dict[str, list[str]]
"""The lines of each of the five blocks."""

MOST_TARGETS: Final = 8
"""A question about more people than this is about everyone."""
MOST_GRAPH_BYTES: Final = 12_000
"""Over twice what is asked for. The answer's worst case must be known before the graph is."""
_LEEWAY: Final = 1.0
"""Seconds by which a time may lie outside the clips, since models round."""
_NAMING: Final = re.compile(r"\btargets?[\"'*_ ]*(?::|\bis\b|\bare\b)[\s\"'*_`\[(:]*([^\n]*)", re.I)
_LABELS: Final = re.compile(r"P\d+\b(?:(?:[\s,&\"'*`]|\band\b)+P\d+\b)*", re.IGNORECASE)
_LABEL: Final = re.compile(r"\bP\d+\b", re.IGNORECASE)
_HEDGE: Final = re.compile(r"(?:\bor\b|/)\W*P\d+\b", re.IGNORECASE)
_EVERYONE: Final = re.compile(r"(?:everyone|everybody|all)\b", re.IGNORECASE)
_NONE: Final = re.compile(r"(?:none|nobody|no one)\b", re.IGNORECASE)


class UnusableReplyError(ValueError):
    """The message says why, as a phrase."""


def read_target(reply: str, labels: Collection[str]) -> tuple[str, ...] | None:
    """Empty for everyone. None if the model says that the person has no label."""
    text = without_thoughts(reply).strip()
    bare = text.strip("\"'*_`.")
    is_bare = any(form.fullmatch(bare) for form in (_NONE, _EVERYONE, _LABELS))
    for said in [bare] if is_bare else reversed(_NAMING.findall(text)):
        if _NONE.match(said):
            return None
        if _EVERYONE.match(said):
            return ()
        if found := _LABELS.match(said):
            named = tuple(dict.fromkeys(_LABEL.findall(found[0].upper())))
            if _HEDGE.search(said):
                raise UnusableReplyError("it wavers between labels")
            if stray := [label for label in named if label not in labels]:
                raise UnusableReplyError(f"nobody has the label {stray[0][:12]}")
            return named if len(named) <= MOST_TARGETS else ()
    raise UnusableReplyError("it names no target")


def _line(text: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not any(map(str.isalnum, line)):
        raise ValueError("empty")
    return line


def _without_unit(time: object) -> object:
    return re.sub(r"\s*s(ec(onds?)?)?$", "", time.strip()) if isinstance(time, str) else time


_Line = Annotated[str, AfterValidator(_line)]
_Seconds = Annotated[float, BeforeValidator(_without_unit)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class _Person(_Part):
    label: _Line
    looks: _Line


class _Seen(_Part):
    view: _Line
    observation: _Line


class _Timed(_Seen):
    start: _Seconds
    end: _Seconds


class _Written(_Part):
    identity: list[_Person] = Field(min_length=1)
    anchor_observations: list[_Seen] = Field(min_length=1)
    temporal_observations: list[_Timed] = Field(min_length=1)
    cross_view_relations: list[_Line] = Field(min_length=1)
    question_relevant_facts: list[_Line] = Field(min_length=1)


def read_graph(reply: str, setting: Setting, targets: Sequence[str]) -> Graph:
    try:
        written = _Written.model_validate(_blocks(reply))
    except ValidationError as error:
        block = error.errors()[0]["loc"][0]
        raise UnusableReplyError(f"its {block} is absent, empty or of another form") from None
    described = _LABEL.findall(" ".join(one.label for one in written.identity).upper())
    if lacking := [target for target in targets if target not in described]:
        raise UnusableReplyError(f"its identity block lacks {lacking[0]}")
    timed = sorted(written.temporal_observations, key=lambda one: one.start)
    for one in timed:
        if not setting.start - _LEEWAY <= one.start <= one.end <= setting.end + _LEEWAY:
            raise UnusableReplyError(f"the clips have no stretch {one.start:g} to {one.end:g} s")
    graph = {
        "identity": [f"{one.label}: {one.looks}" for one in written.identity],
        "anchor_observations": [
            f"{_view(one, setting)}: {one.observation}" for one in written.anchor_observations
        ],
        "temporal_observations": [
            f"{one.start:g} to {one.end:g} s, {_view(one, setting)}: {one.observation}"
            for one in timed
        ],
        "cross_view_relations": written.cross_view_relations,
        "question_relevant_facts": written.question_relevant_facts,
    }
    if len(graph_text(graph).encode()) > MOST_GRAPH_BYTES:
        raise UnusableReplyError(f"it is longer than {MOST_GRAPH_BYTES:,} bytes")
    return graph


def graph_text(graph: Mapping[str, Sequence[str]]) -> str:
    return "\n".join(
        line
        for block, lines in graph.items()
        for line in (f"{block.replace('_', ' ').capitalize()}:", *(f"- {one}" for one in lines))
    )


def _blocks(reply: str) -> dict[str, Any]:
    """The last object that has a block."""
    for found in objects_in(reply, json.JSONDecoder(strict=False, object_hook=_plain_keys)):
        if found.keys() & _Written.model_fields:
            return {key: one if isinstance(one, list) else [one] for key, one in found.items()}
    raise UnusableReplyError("it is not the JSON that was asked for")


def _plain_keys(record: dict[str, Any]) -> dict[str, Any]:
    return {re.sub(r"[\s-]+", "_", key.strip().lower()): one for key, one in record.items()}


def _view(seen: _Seen, setting: Setting) -> str:
    said = _bare(seen.view)
    for view in setting.views:
        if _bare(view) in (said, f"view{said}"):
            return view
    raise UnusableReplyError(f"there is no view {seen.view[:40]!r}")


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

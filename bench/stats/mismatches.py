"""What differs between compared models, other than the models."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Final, Literal

from ..judged.judgements import is_judgeable
from .entry import Entry

_VARIANT: Final = ("evidence", "reasoning")
"""How a question is asked. A model's name shows these, and to differ is their purpose."""
_FINDERS: Final = ("detector", "embedder")
_OF_PROMPT: Final = ("template", *_VARIANT)


@dataclass(frozen=True)
class Mismatch:
    kind: Literal["setting", "version", "input"]
    name: str
    task: str | None
    values: Mapping[str, Any]
    """By label. A setting that is not set is None; versions are lists, as a run can mix them.
    For an input, the number of items on which a rival was sent another prompt or picture."""


def mismatches(entries: Sequence[Entry]) -> list[Mismatch]:
    """Among entries of one modality. A `score` run knows nothing of its outputs' settings."""
    bought = [entry for entry in entries if entry.contender.modality]
    settings = differing_settings(bought)
    # Only the scene-graph strategy has these, so that others lack them is no difference.
    finding = differing_settings([one for one in bought if _FINDERS[0] in one.contender.settings])
    settings = {name: one for name, one in settings.items() if name not in _FINDERS} | {
        name: one for name, one in finding.items() if name in _FINDERS
    }
    return [
        *(
            Mismatch("setting", name, None, {entry.label: value for entry, value in values.items()})
            for name, values in settings.items()
            if name not in _VARIANT
        ),
        *_inputs(entries),
        *_versions(entries),
    ]


def differing_settings(entries: Sequence[Entry]) -> dict[str, dict[Entry, Any]]:
    flat = {entry: dict(_flattened(entry.contender.settings)) for entry in entries}
    names = sorted({name for settings in flat.values() for name in settings})
    values = {name: {entry: flat[entry].get(name) for entry in entries} for name in names}
    return {name: held for name, held in values.items() if _differ(list(held.values()))}


def setting_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _differ(values: Sequence[Any]) -> bool:
    return any(value != values[0] for value in values)


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _inputs(entries: Sequence[Entry]) -> Iterator[Mismatch]:
    """An edited item keeps its id. Another template or variant is flagged as a setting already."""
    for part, name in enumerate(("prompt", "picture")):
        unlike: dict[str, set[str]] = defaultdict(set)
        for first, second in combinations(entries, 2):
            ours, theirs = first.contender, second.contender
            causes = _OF_PROMPT if name == "prompt" else ("evidence",)
            if any(ours.settings.get(one) != theirs.settings.get(one) for one in causes):
                continue
            for item in ours.asked.keys() & theirs.asked.keys():
                if ours.asked[item][part] != theirs.asked[item][part]:
                    unlike[first.label].add(item)
                    unlike[second.label].add(item)
        if unlike:
            yield Mismatch("input", name, None, {label: len(ids) for label, ids in unlike.items()})


def _versions(entries: Sequence[Entry]) -> Iterator[Mismatch]:
    used: dict[tuple[str, str], dict[str, list[str]]] = {}
    for entry in entries:
        for task, results in entry.tasks.items():
            for part, versions in results.versions.items():
                used.setdefault((task, part), {})[entry.label] = sorted(versions)
            if graders := results.judges if results.grading.by_grader else None:
                used.setdefault((task, "judge"), {})[entry.label] = [", ".join(graders)]
            if is_judgeable(task) and results.whole.items:
                judge = entry.contender.judge
                named = [judge.model if judge else "no judge"]
                used.setdefault((task, "judge"), {})[entry.label] = named
    for (task, part), values in sorted(used.items()):
        if len({version for versions in values.values() for version in versions}) > 1:
            yield Mismatch("version", part, task, values)

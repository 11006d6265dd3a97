"""Telling apart entries that share a name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Final

from ..walk import storable
from .entry import Entry
from .mismatches import differing_settings, setting_text

_LONGEST_SETTINGS: Final = 40
"""Characters. A label stands in sentences, where a whole prompt template would not fit."""


def label_apart(entries: Sequence[Entry]) -> None:
    """Each kind of mark is tried on those that still share a label, and kept if it helps."""
    marks: Callable[[Sequence[Entry]], Sequence[str]]
    for marks in (_modalities, _settings, _runs, _numbers):
        groups: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            groups[entry.label].append(entry)
        for group in groups.values():
            if len(set(found := marks(group))) > 1:
                for entry, mark in zip(group, found, strict=True):
                    entry.label += f" ({mark})"


def _modalities(entries: Sequence[Entry]) -> list[str]:
    return [entry.modality or "no outputs" for entry in entries]


def _settings(entries: Sequence[Entry]) -> list[str]:
    differing = differing_settings(entries).items()
    marks = [
        ", ".join(
            f"{name}={setting_text(held[entry])}"
            for name, held in differing
            if held[entry] is not None
        )
        or "default"
        for entry in entries
    ]
    return marks if max(map(len, marks)) <= _LONGEST_SETTINGS else []


def _runs(entries: Sequence[Entry]) -> list[str]:
    return [storable(str(entry.run)) for entry in entries]


def _numbers(entries: Sequence[Entry]) -> list[str]:
    return [f"#{number}" for number in range(1, len(entries) + 1)]

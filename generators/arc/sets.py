"""Which task an index means."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, zip_longest
from typing import Final

from ...core.errors import UsageError
from ..dice import digest
from .options import ArcOptions, Level
from .sources import FILES, VERSIONS, Entry, file_entries, further_entries, standard_entries

_TURNS: Final = (
    *[("v1", "easy"), ("v2", "medium"), ("v1", "hard")],
    *[("v2", "easy"), ("v1", "medium"), ("v2", "hard")],
    *[(FILES, "easy"), (FILES, "medium"), (FILES, "hard")],
)
"""Groups take turns until they run out, so that a short prefix meets every level and version."""


def standard_count(options: ArcOptions | None = None) -> int:
    """The part of the standard set that the options select, or all that the user's files hold."""
    options = options or ArcOptions()
    count = len(_in_turns(_standard(options), options.level, 0))
    if not count:
        raise UsageError(f"{options.source} has no {options.level} task")
    return count


def set_size(options: ArcOptions | None = None) -> int:
    """The most items that these options can give."""
    options = options or ArcOptions()
    return standard_count(options) + len(_in_turns(_further(options), options.level, 0))


def entry_at(seed: int, index: int, options: ArcOptions) -> Entry:
    """The seed sets the order, and never which tasks are in the standard set."""
    entries = _in_turns(_standard(options), options.level, seed)
    if index >= len(entries):
        entries += _in_turns(_further(options), options.level, seed)
    if not 0 <= index < len(entries):
        raise UsageError(f"these options give {len(entries)} arc items, so none has index {index}")
    return entries[index]


def _standard(options: ArcOptions) -> tuple[Entry, ...]:
    if options.source is None:
        return tuple(chain.from_iterable(map(standard_entries, VERSIONS)))
    if options.source in VERSIONS:
        return standard_entries(options.source)
    return file_entries(options.source)


def _further(options: ArcOptions) -> tuple[Entry, ...]:
    return further_entries(options.source) if options.source in VERSIONS else ()


@lru_cache(maxsize=32)
def _in_turns(entries: tuple[Entry, ...], level: Level | None, seed: int) -> tuple[Entry, ...]:
    groups: dict[tuple[str, str], list[Entry]] = {turn: [] for turn in _TURNS}
    for entry in sorted(entries, key=lambda entry: digest("arc order", seed, entry.rank)):
        if level in (None, entry.level):
            groups[entry.source, entry.level].append(entry)
    return tuple(entry for turn in zip_longest(*groups.values()) for entry in turn if entry)

"""Which items a set holds: a digest of what each one asks, and a fingerprint of them all."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final, NamedTuple

from ..core.item import Item
from .database import has_table
from .walk import storable

_DIGEST_DIGITS: Final = 32
_FINGERPRINT_DIGITS: Final = 12
"""Short enough to quote in a paper. It guards against mistakes, not against forgery."""


class Member(NamedTuple):
    id: str
    task: str
    digest: str | None
    """None in a run that is older than digests."""
    source: str | None = None


@dataclass(frozen=True)
class TaskSet:
    digests: Mapping[str, str | None] = field(default_factory=dict)
    """By id."""
    sources: Mapping[str, int] = field(default_factory=dict)
    """How many items name each."""

    @cached_property
    def fingerprint(self) -> str | None:
        return _fingerprint(self.digests.values())


def digest_of(id: str, task: str, puzzle: Mapping[str, Any]) -> str:
    """`puzzle` is any JSON that settles what is asked. How a file spells it plays no part."""
    plain = json.loads(json.dumps(puzzle), object_hook=_plain_object, parse_float=_plain_number)
    text = json.dumps([id, task, plain], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_DIGITS]


def member_of(item: Item) -> Member:
    source = item.settings.get("source")
    digest = digest_of(item.id, item.task, item.puzzle)
    return Member(item.id, item.task, digest, storable(str(source)) if source else None)


def by_task(members: Iterable[Member]) -> dict[str, TaskSet]:
    digests: dict[str, dict[str, str | None]] = defaultdict(dict)
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    for member in members:
        digests[member.task][member.id] = member.digest
        if member.source:
            sources[member.task][member.source] += 1
    return {
        task: TaskSet(digests[task], dict(sorted(sources[task].items())))
        for task in sorted(digests)
    }


def whole_fingerprint(tasks: Mapping[str, TaskSet]) -> str | None:
    """Of a single task, it is that task's."""
    return _fingerprint(digest for one in tasks.values() for digest in one.digests.values())


def keep_set(database: sqlite3.Connection, contender: int, members: Iterable[Member]) -> None:
    """Adds to the contender's set. An item that it has already takes its new digest."""
    rows = ((contender, *member) for member in members)
    database.executemany("INSERT OR REPLACE INTO sets VALUES (?, ?, ?, ?, ?)", rows)


def read_set(
    database: sqlite3.Connection, contender: int, planned: Iterable[tuple[str, str]]
) -> dict[str, TaskSet]:
    """By task. `planned` has the id and task of its items, which is all that an older run knows."""
    members = {id: Member(id, task, None) for id, task in planned}
    if has_table(database, "sets"):
        query = "SELECT item, task, digest, source FROM sets WHERE contender = ?"
        members |= {row[0]: Member(*row) for row in database.execute(query, (contender,))}
    return by_task(members.values())


def _fingerprint(digests: Iterable[str | None]) -> str | None:
    """None for an empty set, or if a digest is not known."""
    ordered = sorted(digest or "" for digest in digests)
    if not (ordered and ordered[0]):
        return None
    return hashlib.sha256(" ".join(ordered).encode()).hexdigest()[:_FINGERPRINT_DIGITS]


def _plain_object(record: dict[str, Any]) -> dict[str, Any]:
    if "sha256" in record:  # A file is known by its hash, wherever it lies.
        record.pop("path", None)
    return {
        name: value.replace("\r\n", "\n") if isinstance(value, str) else value
        for name, value in record.items()
    }


def _plain_number(text: str) -> float:
    """jq and JavaScript save 2.0 as 2."""
    number = float(text)
    return int(number) if number.is_integer() else number

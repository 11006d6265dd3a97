"""Whether two entries were asked the same, task by task."""

from __future__ import annotations

from typing import NamedTuple

from ..sets import TaskSet
from .entry import Entry


class Unlike(NamedTuple):
    """A task of which two entries were given different sets."""

    task: str
    first: TaskSet
    second: TaskSet
    identical: int
    """Items that both hold unchanged."""


def unlike_sets(first: Entry, second: Entry) -> tuple[Unlike, ...]:
    """A task that only one of them attempts, as an image model skips physics, is no difference."""
    found = []
    for task in first.tasks:
        ours, theirs = first.sets.get(task), second.sets.get(task)
        if task not in second.tasks or not (ours and theirs):
            continue
        # With no digest on either side, only a skipped item sets one run's models apart.
        if ours.fingerprint == theirs.fingerprint and (ours.fingerprint or first.run == second.run):
            continue
        shared = ours.digests.keys() & theirs.digests.keys()
        identical = sum(is_identical(first, second, task, item) for item in shared)
        if identical < max(len(ours.digests), len(theirs.digests)):
            found.append(Unlike(task, ours, theirs, identical))
    return tuple(found)


def is_identical(first: Entry, second: Entry, task: str, item: str) -> bool:
    """Of an id that both have. Where a run is older than digests, the id is all there is."""
    ours, theirs = (
        entry.sets[task].digests.get(item) if task in entry.sets else None
        for entry in (first, second)
    )
    return ours is None or theirs is None or ours == theirs

"""What a worker does with one output."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..core.errors import UnreadableError
from ..core.item import Item
from ..tasks.table import find_task
from .fingerprint import fingerprint
from .results import Result
from .walk import storable


@dataclass(frozen=True, slots=True)
class Job:
    output: Path
    item: Item
    known: frozenset[str]
    """Fingerprints of this item's outputs that the run has already judged."""


@dataclass(frozen=True, slots=True)
class AlreadyScored:
    fingerprint: str


def score_output(job: Job) -> Result | AlreadyScored:
    """Hashing happens here too, so that it is spread over the workers."""
    # Imported late: the parent process refers to this function, but needs no video library.
    from ..tasks.verify import verify

    mark = fingerprint(job.output, job.item, _verifier_versions(job.item.task))
    if mark in job.known:
        return AlreadyScored(mark)
    try:
        verdict = verify(job.output, item=job.item)
    except UnreadableError as error:
        culprit = Path(error.source)
        reason = f"{culprit.name}: {error.cause}" if culprit != job.output else error.cause
        return Result("unreadable", storable(reason), fingerprint=mark)
    return Result(verdict.outcome, verdict.reason, verdict.model_dump_json(), mark)


@cache
def _verifier_versions(task: str) -> Mapping[str, str]:
    return find_task(task).verifier().versions()

"""What a worker does with one output."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..core.errors import UnreadableError
from ..core.item import Item
from ..tasks.engines import chosen_engine, engine_versions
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
    ocr: str | None = None
    """The engine that the user chose."""


@dataclass(frozen=True, slots=True)
class AlreadyScored:
    fingerprint: str


def score_output(job: Job) -> Result | AlreadyScored:
    """Hashing happens here too, so that it is spread over the workers."""
    # Imported late: the parent process refers to this function, but needs no video library.
    from ..tasks.verify import verify

    task = find_task(job.item.task)
    ocr = chosen_engine(task, job.ocr)
    versions = _verifier_versions(task.name)
    if needs_engine(job.output):
        versions = {**versions, **engine_versions(task, ocr)}
    mark = fingerprint(job.output, job.item, versions)
    if mark in job.known:
        return AlreadyScored(mark)
    try:
        verdict = verify(job.output, item=job.item, ocr=ocr)
    except UnreadableError as error:
        culprit = Path(error.source)
        reason = f"{culprit.name}: {error.cause}" if culprit != job.output else error.cause
        return Result("unreadable", storable(reason), fingerprint=mark)
    return Result(verdict.outcome, verdict.reason, verdict.model_dump_json(), mark)


def needs_engine(output: Path) -> bool:
    """Text answers are scored on a machine that has no OCR weights."""
    return output.suffix.lower() not in (".txt", ".md")


@cache
def _verifier_versions(task: str) -> Mapping[str, str]:
    return find_task(task).verifier().versions()

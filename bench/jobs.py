"""What a worker does with one output."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from ..core.errors import UnreadableError, UsageError
from ..core.item import Item
from ..tasks.engines import chosen_engine, engine_versions
from ..tasks.table import find_task
from .fingerprint import fingerprint
from .foreign import Foreign
from .pool import Failure
from .results import Result
from .transfer import DownloadError, Parcel, Remote, on_disk
from .walk import storable


@dataclass(frozen=True, slots=True)
class Job:
    output: Path | Remote | Parcel
    item: Item | Foreign
    known: frozenset[str]
    """Fingerprints of this item's outputs that the run has already judged."""
    ocr: str | None = None
    """The engine that the user chose."""
    scratch: Path | None = None
    """For downloads. The caller clears it, since a worker that is killed cannot."""


@dataclass(frozen=True, slots=True)
class AlreadyScored:
    fingerprint: str


Outcome = Result | AlreadyScored | Failure


def score_output(job: Job) -> Result | AlreadyScored:
    """Downloading and hashing happen here too, so that they are spread over the workers."""
    try:
        with on_disk(job.output, job.scratch) as output:
            return _score(output, job)
    except DownloadError as error:
        return Result("error", storable(str(error)))


def job_versions(job: Job) -> Mapping[str, str]:
    return verifier_versions(job.item.task, job.ocr, needs_engine(PurePath(job.output.name)))


def verifier_versions(task: str, ocr: str | None, reads_pixels: bool) -> Mapping[str, str]:
    """Of all that judges an output. Raises MissingEngineError."""
    row = find_task(task)
    engine = engine_versions(row, chosen_engine(row, ocr)) if reads_pixels else {}
    return {**_verifier_versions(row.name), **engine}


def _score(output: Path, job: Job) -> Result | AlreadyScored:
    # Imported late: the parent process refers to this function, but needs no video library.
    from ..tasks.verify import verify

    mark = fingerprint(output, job.item, job_versions(job))
    if mark in job.known:
        return AlreadyScored(mark)
    item, ocr = job.item, chosen_engine(find_task(job.item.task), job.ocr)
    try:
        verdict = (
            verify(output, item=item, ocr=ocr)
            if isinstance(item, Item)
            else item.verify(output, ocr)
        )
    except UsageError as error:
        if isinstance(item, Item):
            raise
        return Result("error", storable(str(error).replace(str(output), output.name)))
    except UnreadableError as error:
        culprit = Path(error.source)
        reason = f"{culprit.name}: {error.cause}" if culprit != output else error.cause
        return Result("unreadable", storable(reason), fingerprint=mark)
    return Result(verdict.outcome, verdict.reason, verdict.model_dump_json(), mark)


def needs_engine(output: PurePath) -> bool:
    """Text answers are scored on a machine that has no OCR weights."""
    return output.suffix.lower() not in (".txt", ".md")


@cache
def _verifier_versions(task: str) -> Mapping[str, str]:
    return find_task(task).verifier().versions()

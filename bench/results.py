"""What became of one sample."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, get_args

Status = Literal["pass", "fail", "undecided", "missing", "unreadable", "refused", "error"]
"""Only the first two are the model's doing; the others are never counted as its zero."""
STATUSES: Final[tuple[Status, ...]] = get_args(Status)


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    reason: str = ""
    verdict: str | None = None
    """The verdict as JSON, which the parent process only has to store."""
    fingerprint: str | None = None
    """Of everything that the result depends on. None if it must be worked out anew each time."""


@dataclass(frozen=True, slots=True)
class Row:
    """A stored result with the sample that it belongs to."""

    item: str
    task: str
    level: str
    sample: str | None
    output: str | None
    status: Status
    reason: str
    verdict: str | None
    fingerprint: str | None = None
    trace: str | None = None
    """As JSON, if a strategy of several steps was asked."""

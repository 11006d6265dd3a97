"""What became of one sample."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, get_args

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


class Origin(NamedTuple):
    """What a list's row or a benchmark's folders say of one sample."""

    model: str | None = None
    groups: tuple[tuple[str, str], ...] = ()
    """Each one's name and value. Unlike an item's factors, they may differ among its samples."""
    line: int | None = None
    columns: str | None = None
    """The row's other columns, as JSON."""


NO_ORIGIN: Final = Origin()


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
    origin: Origin = NO_ORIGIN

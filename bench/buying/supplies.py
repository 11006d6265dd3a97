"""Where one command gets the pictures and clips that a question's folder lacks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ...models.program import scratch_folder
from .outcomes import Outcomes
from .survey import Survey


@dataclass(frozen=True)
class Supplies:
    scratch: Path
    outcomes: Outcomes | None = None


@contextmanager
def supplying(found: Survey, items: Path, outcomes: Path | None) -> Iterator[Supplies | None]:
    """None without questions, so that other runs need no room for temporary files."""
    if not found.questions:
        yield None
        return
    with scratch_folder() as scratch:
        drawn = Outcomes(outcomes, found.questions, items, scratch) if outcomes else None
        yield Supplies(scratch, drawn)

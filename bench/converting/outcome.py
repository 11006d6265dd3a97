"""What a `convert` command would do, or has done."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

from ...core.item import Item
from ...core.money import ZERO
from .conversion import Conversion
from .sources import Source, Sources


@dataclass
class ConversionOutcome:
    sources: Sources
    conversions: list[Conversion] = field(default_factory=list)
    choices: list[Source] = field(default_factory=list)
    """The questions that are multiple choice already."""
    strangers: list[Item] = field(default_factory=list)
    """Items in the folder that come from none of these questions."""
    warnings: list[str] = field(default_factory=list)
    worst: list[Decimal] = field(default_factory=list)
    """In a dry run, the cost of each request that may be needed."""
    spent: Decimal = ZERO
    lost: int = 0
    """Requests that were charged and brought no reply."""
    needed: Decimal | None = None
    """What a request would have reserved, if the budget lacked it."""
    fault: str | None = None
    interrupted: bool = False

"""What the rules made of one reply."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...core.verdict import Metric


@dataclass(frozen=True)
class Marking:
    answer: str | float | list[str] | None
    """What the reply gives as its answer. None if it holds none."""
    right: bool | None
    """None if the rules cannot tell."""
    reason: str = ""
    metrics: dict[str, Metric] = field(default_factory=dict)

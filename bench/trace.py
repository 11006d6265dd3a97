"""How far the scene-graph strategy has got with one sample, and what it found on the way."""

from __future__ import annotations

from typing import Final, Literal

from ..core.camera import Record

Step = Literal["target", "graph", "answer", "guided"]
"""`answer` is from the graph, and `guided` the fallback. Only those two give the output."""
Fallback = Literal[
    "fewer than two clips",
    "coverage gate shut",
    "target has no label",
    "unusable target reply",
    "similarity gate shut",
    "unusable graph",
]
STAGES: Final[dict[Step, int]] = {"target": 0, "graph": 1, "answer": 2, "guided": 2}
"""Each one's place among a quote's three requests."""


class Check(Record):
    """One of the two confidence gates."""

    is_open: bool
    reason: str


class Trace(Record):
    """As it stood when a step's request was sent. None marks what was never reached."""

    step: Step
    anchor: float | None = None
    """Seconds, on the clock of the question."""
    people: int | None = None
    coverage: Check | None = None
    targets: tuple[str, ...] | None = None
    """Their labels. Empty for everyone."""
    similarity: Check | None = None
    graph: dict[str, list[str]] | None = None
    fallback: Fallback | None = None
    fault: str | None = None
    """What was wrong with an unusable reply."""

    @property
    def is_last(self) -> bool:
        return self.step in ("answer", "guided")

"""How a workflow tells its caller how far it is."""

from __future__ import annotations

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done, and the steps in all."""


def silent(stage: str, done: int, total: int) -> None:
    """For callers that show no progress."""

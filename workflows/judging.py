"""The second step of `score`: the judge gets what the pixels left open."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Final

from ..bench.buying.brake import Brake
from ..bench.judged.judgements import is_judgeable
from ..bench.judged.referee import Matter, Referee
from ..bench.matching import Output
from ..bench.roster import Roster
from .progress import Progress

_TICK: Final = 0.05
"""Seconds between two looks at the brake."""


def judge_outputs(
    referee: Referee[None],
    results: Sequence[tuple[Output, str, int]],
    roster: Roster,
    brake: Brake,
    progress: Progress,
) -> None:
    """`results` has each output with its task, and the number of its stored result."""
    for output, result in _fair_order(results):
        puzzle = partial(roster.puzzle_of, output)
        referee.add(None, Matter(result, roster.tree.output(output.path), puzzle))
    total, done = referee.backlog, 0
    if total:
        progress("Judging", 0, total)
    with brake.on_signals():
        try:
            while referee.backlog and not brake.interrupted:
                for _ in referee.work(_TICK):
                    progress("Judging", done := done + 1, total)
        finally:
            referee.drain()


def _fair_order(results: Sequence[tuple[Output, str, int]]) -> list[tuple[Output, int]]:
    """Every item's first sample before any second, so that a budget which ends early is fair."""
    turns, placed = Counter[tuple[str | None, str]](), []
    for output, task, result in results:
        if is_judgeable(task):
            turns[whose := (output.origin.model, output.item)] += 1
            place = turns[whose], hashlib.sha256(output.item.encode()).digest()
            placed.append((place, output, result))
    return [(output, result) for _, output, result in sorted(placed, key=lambda one: one[0])]

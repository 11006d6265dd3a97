"""Entering one `score` into its store: first every sample, then each result as it arrives."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing

from ..core.errors import UsageError
from .jobs import AlreadyScored, Outcome
from .matching import Output
from .pool import ClusterFault, Failure
from .results import Result
from .roster import Gap, Roster
from .store import Store
from .walk import storable

Outcomes = Generator[tuple[int, Outcome], None, None]


def record_plan(store: Store, roster: Roster) -> dict[int, Output]:
    """Store every sample, settle those that need no verifier, and return the rest by number."""
    samples: list[Output | Gap] = [*roster.matches.outputs, *roster.gaps]
    samples.sort(key=lambda one: (one.origin.model or "", one.item, one.name or ""))
    store.plan(
        [(id, *place) for id, place in roster.places.items()],
        ((one.item, one.sample, one.name) for one in samples),
        [one.origin for one in samples],
    )
    store.describe(one for one in roster.own.factors.items() if one[0] in roster.places)
    store.keep_set(roster.members())
    pending = {}
    for number, one in enumerate(samples):
        if isinstance(one, Gap):
            store.record(number, one.result)
        else:
            pending[number] = one
    return pending


def record_outcomes(store: Store, outcomes: Outcomes, count: Callable[[int], None]) -> int:
    """`count` is told how many are done. Returns how many stored results were reused."""
    reused = 0
    count(0)
    with closing(outcomes):
        for done, (number, outcome) in enumerate(outcomes, start=1):
            if isinstance(outcome, AlreadyScored):
                store.reuse(number, outcome.fingerprint)
                reused += 1
            elif isinstance(outcome, ClusterFault):
                raise UsageError(f"{outcome.reason}; the results so far are kept")
            elif isinstance(outcome, Failure):
                store.record(number, Result("error", storable(outcome.reason)))
            else:
                store.record(number, outcome)
            count(done)
    return reused

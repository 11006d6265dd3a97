"""Spreading work that must all succeed over worker processes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TypeVar

from ..bench.pool import Failure, LocalPool
from ..core.errors import FramegateError

Work = TypeVar("Work")
Done = TypeVar("Done")


class Spreader:
    """The same workers serve every call, and so keep their caches. One worker is this process."""

    def __init__(self, pool: LocalPool[None, Callable[[], object], object] | None) -> None:
        self._pool = pool
        self.workers = pool.capacity if pool else 1

    def map(self, function: Callable[[Work], Done], jobs: Iterable[Work]) -> Iterator[Done]:
        """Results come as they end. A job's error is raised as if the job had run here."""
        if self._pool is None:
            yield from map(function, jobs)
            return
        for _, result in self._pool.stream((None, partial(function, job)) for job in jobs):
            if isinstance(result, Failure):
                raise RuntimeError(result.reason)
            if isinstance(result, Exception):
                raise result
            yield result  # type: ignore[misc]


@contextmanager
def spreading(workers: int) -> Iterator[Spreader]:
    if workers <= 1:
        yield Spreader(None)
        return
    with closing(LocalPool[None, Callable[[], object], object](_call, workers)) as pool:
        yield Spreader(pool)


def _call(job: Callable[[], object]) -> object:
    try:
        return job()
    except (FramegateError, OSError) as error:  # The caller's to fix, so they keep their kind.
        return error

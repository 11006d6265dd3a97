"""Running an audit's steps in worker processes, or in this one."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final, TypeVar

from ...bench.pool import Failure, LocalPool, ThreadedPool
from ...core.errors import FramegateError

T = TypeVar("T")
Step = Callable[[], object]
Errand = Generator[Step, Any, T]
"""Yields each step that it wants run, and is sent what came of it, or a `Failure`."""

_ERRANDS_PER_WORKER: Final = 2
"""So that no worker idles while this process scores or saves. Each holds a case on disk."""
_TICK: Final = 0.05
"""Seconds of waiting for the workers, before the threads are looked at."""


@dataclass(frozen=True)
class Refusal(Failure):
    """The step raised one of our own errors, whose message is for the user as it stands."""


@dataclass(frozen=True)
class InThread:
    """A step that mostly waits for a server, and needs this process's memory."""

    step: Step

    def __call__(self) -> object:
        return self.step()


class _Threads(ThreadedPool[Errand[Any], Step, object]):
    def _work_on(self, job: Step) -> object:
        return run_here(job)

    def _abort(self) -> None:
        """A reply that is paid for is waited for, so that the cache gets it."""


class Runner:
    def __init__(self, workers: int, threads: int = 0) -> None:
        self._threads = _Threads(max(threads, 1))
        self._room = _ERRANDS_PER_WORKER * workers + threads
        self._pool: LocalPool[Errand[Any], Step, object] | None = (
            LocalPool(_in_worker, workers) if workers else None
        )

    def results(self, errands: Iterable[Errand[T]]) -> Iterator[T]:
        """In the order in which they end."""
        if self._pool is None:
            yield from map(_finish_here, errands)
            return
        pool, threads, waiting = self._pool, self._threads, iter(errands)
        ended: list[tuple[Errand[T], object]] = []
        while True:
            room = self._room - pool.pending - threads.pending - len(ended)
            ended += [(errand, None) for errand in islice(waiting, room)]
            if not (ended or pool.pending or threads.pending):
                return
            for errand, done in ended:
                try:
                    step = errand.send(done)
                    (threads if isinstance(step, InThread) else pool).submit(errand, step)
                except StopIteration as end:
                    yield end.value
            ended = [*pool.collect(_TICK), *threads.collect(0 if pool.pending else _TICK)]

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._threads.close()


def run_here(step: Step) -> object:
    try:
        return step()
    except FramegateError as error:
        return Refusal(str(error))
    except Exception as error:  # It is counted and shown, and one crash hides no other case.
        return Failure.of(error)


def _finish_here(errand: Errand[T]) -> T:
    done = None
    try:
        while True:
            done = run_here(errand.send(done))
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def _in_worker(step: Step) -> object:
    os.dup2(2, 1)  # What a scorer prints must not mix with the results.
    try:
        return run_here(step)
    finally:
        sys.stdout.flush()

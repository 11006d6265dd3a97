"""Worker processes that hold one job each, so that a crash is pinned on the job that caused it.

The standard pools cannot do that: one dead worker hangs `multiprocessing.Pool`, and fails every
job of a `ProcessPoolExecutor`.
"""

from __future__ import annotations

import multiprocessing
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

from .cores import use_one_thread

Key = TypeVar("Key")
Work = TypeVar("Work")
Done = TypeVar("Done")


@dataclass(frozen=True, slots=True)
class Failure:
    """The job raised, or took its worker down."""

    reason: str


def run_jobs(
    function: Callable[[Work], Done], jobs: Iterable[tuple[Key, Work]], *, workers: int
) -> Generator[tuple[Key, Done | Failure], None, None]:
    """Yield each job's key and result as it ends. Closing the generator ends the workers."""
    waiting = iter(jobs)
    pool: list[_Worker[Work, Done]] = [_Worker(function) for _ in range(workers)]
    busy: dict[_Worker[Work, Done], Key] = {}

    def feed(worker: _Worker[Work, Done]) -> None:
        if (entry := next(waiting, None)) is not None:
            busy[worker] = entry[0]
            worker.send(entry[1])

    try:
        for worker in pool:
            feed(worker)
        while busy:
            ready = wait([worker.pipe for worker in busy])
            for worker in [worker for worker in busy if worker.pipe in ready]:
                key, result = busy.pop(worker), worker.receive()
                feed(worker)  # First, so that it works while the caller stores the result.
                yield key, result
    finally:
        for worker in pool:
            worker.stop()


class _Worker(Generic[Work, Done]):
    """Its process starts with the first job, and again after a crash."""

    pipe: Connection

    def __init__(self, function: Callable[[Work], Done]) -> None:
        self._function = function
        self._process: multiprocessing.process.BaseProcess | None = None

    def send(self, job: Work) -> None:
        if self._process is None:
            self._start()
        with suppress(OSError):  # A dead worker shows in `receive`.
            self.pipe.send(job)

    def receive(self) -> Done | Failure:
        try:
            result: Done | Failure = self.pipe.recv()
        except (EOFError, OSError):
            code = self.stop(patience=5)
            how = signal.strsignal(-code) if code and code < 0 else f"exit status {code}"
            return Failure(f"the worker process died ({how})")
        return result

    def stop(self, patience: float = 0) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        process.join(patience)
        process.kill()
        process.join()
        self.pipe.close()
        return process.exitcode

    def _start(self) -> None:
        # Forking would copy the locks of the parent's threads and its open database.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(self._function, far_end), daemon=True)
        with _ignoring_interrupts():
            process.start()
            self._process = process
        far_end.close()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """A child inherits this, so Ctrl-C reaches only the parent, even while the child starts up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _serve(function: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_one_thread()
    with suppress(EOFError, OSError):  # The parent is gone, and nobody wants the results.
        while True:
            job = pipe.recv()
            try:
                result = function(job)
            except Exception as error:  # Our fault, so it is reported and never scored.
                result = Failure(" ".join(f"{type(error).__name__}: {error}".split()))
            pipe.send(result)

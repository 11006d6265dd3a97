"""Running paid work in threads, while Ctrl-C only pulls the brake."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final

from ..buying.brake import Brake

_TICK: Final = 0.05
"""Seconds between two looks at the brake."""


def work_off(jobs: Iterable[Callable[[], None]], workers: int, brake: Brake) -> None:
    """Waits for replies that are paid for, unless the user will not. Raises a job's first error."""
    waiting, errors = deque(jobs), list[BaseException]()

    def work() -> None:
        while not errors and not brake.pulled and (job := _next(waiting)):
            try:
                job()
            except BaseException as error:
                errors.append(error)

    threads = [threading.Thread(target=work, daemon=True) for _ in range(workers)][: len(waiting)]
    with brake.on_signals():
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive() and not brake.impatient:
                thread.join(_TICK)
    if errors:
        raise errors[0]


def _next(waiting: deque[Callable[[], None]]) -> Callable[[], None] | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None

"""A worker's crash costs one job."""

import multiprocessing
import os

import pytest

from framegate.bench.cores import available_cores
from framegate.bench.pool import Failure, run_jobs


def work(order):
    if order == "die":
        os._exit(9)
    if order == "raise":
        raise KeyError("wall")
    if order == "threads":
        import cv2

        return cv2.getNumThreads(), os.environ["OPENBLAS_NUM_THREADS"]
    return os.getpid()


def test_failures_are_pinned_on_their_own_jobs():
    orders = ["pid", "die", "pid", "raise", "threads", "pid"]
    results = dict(run_jobs(work, enumerate(orders), workers=2))
    assert results.pop(1) == Failure("the worker process died (exit status 9)")
    assert results.pop(3) == Failure("KeyError: 'wall'")
    assert results.pop(4) == (1, "1")
    assert sorted(results) == [0, 2, 5]
    assert all(isinstance(pid, int) and pid != os.getpid() for pid in results.values())


def test_leaving_early_ends_the_workers():
    results = run_jobs(work, enumerate(["pid"] * 9), workers=2)
    next(results)
    assert len(multiprocessing.active_children()) == 2
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs CPU affinity")
def test_cores_outside_the_affinity_are_not_counted(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {5})
    assert available_cores() == 1

"""The child process that talks to Ray.

Ray takes over its process's signal handlers, ends that process when the cluster is lost, and stores
its command line, with any URL's login, in the cluster. So the command's own process never loads it.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, Final

from .cores import use_one_thread
from .fingerprint import fingerprint
from .foreign import Foreign
from .jobs import AlreadyScored, Job, Outcome, job_versions, score_output
from .pool import ClusterFault, Failure
from .ray_node import make_entry
from .results import Result
from .transfer import DownloadError, Remote, on_disk, pack
from .walk import storable

TRIES: Final = 3
"""A sound job may lose its worker, even twice. One that kills it every time must end."""
_PAUSE_SECONDS: Final = 1
"""Times the tries so far, so that Ray can notice a lost node before it chooses one again."""
_ROLL_CALL_SECONDS: Final = 60
"""A node that is slower is checked with its first job, like one that joins later."""
_PACKED_AT_ONCE: Final = 4
"""Outputs in this process's memory. The others wait in Ray's store, which can spill to disk."""
_LARGE_PUZZLE: Final = 20_000
"""Bytes. A record with pictures in it is stored once for all of its item's samples."""
_STORED_PUZZLES: Final = 512
"""The four standard navigation sets, in about 80 MB."""
QUIET_RAY: Final = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, it stops Ray from finding this machine's address by a route to 8.8.8.8.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Started by `uv run`, Ray would upload the working folder to the cluster.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}


def serve(address: str, workers: int | None, build: str, pipe: Connection) -> None:
    """Sends None once connected, then the capacity, then (number, outcome) for each job.

    A str in place of either of the first two is why it cannot go on.
    """
    _detach()
    try:
        driver = _Driver(address, build)
        pipe.send(None)
        capacity = driver.roll_call(workers)
    except Exception as error:
        pipe.send(" ".join(str(error).split()) or type(error).__name__)
        return
    pipe.send(capacity)
    sending = threading.Lock()

    def answer(number: int, job: Job) -> None:
        try:
            outcome = driver.work_on(job)
        except DownloadError as error:
            outcome = Result("error", storable(str(error)))
        except Exception as error:  # Our fault, so it is reported and never scored.
            outcome = Failure.of(error)
        with sending:
            pipe.send((number, outcome))

    threads = ThreadPoolExecutor(capacity)
    with suppress(EOFError, OSError):
        while True:
            threads.submit(answer, *pipe.recv())
    os._exit(0)


def _detach() -> None:
    """Only the parent ends this process, or the parent's death. Ray then cancels its jobs."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()
    threading.Thread(target=follow_parent, daemon=True).start()
    use_one_thread()
    os.environ.update(QUIET_RAY)
    if not os.environ.get("FRAMEGATE_DEBUG"):
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)


class _Driver:
    def __init__(self, address: str, build: str) -> None:
        self._ray: Any = import_module("ray")
        self._ray.init(address, log_to_driver=False)
        # Ray's own retries have no bound when a job runs its node out of memory.
        self._verify = self._ray.remote(num_cpus=1, max_retries=0)(make_entry(build))
        self._packing = threading.Semaphore(_PACKED_AT_ONCE)
        self._loading = threading.Lock()
        self._stored = lru_cache(_STORED_PUZZLES)(self._ray.put)

    def roll_call(self, workers: int | None) -> int:
        """Refuses a cluster with an unfit node. Returns how many jobs to run at once."""
        pinned = import_module("ray.util.scheduling_strategies").NodeAffinitySchedulingStrategy
        cores = {
            node["NodeID"]: node["Resources"]["CPU"]
            for node in self._ray.nodes()
            if node["Alive"] and node["Resources"].get("CPU", 0) >= 1
        }
        if not cores and not workers:
            raise ValueError("it has no CPUs; if it adds nodes on demand, give --workers")
        calls = [
            self._verify.options(num_cpus=0, scheduling_strategy=pinned(node, False)).remote(None)
            for node in cores
        ]
        for call in self._ray.wait(calls, num_returns=len(calls), timeout=_ROLL_CALL_SECONDS)[0]:
            with suppress(self._ray.exceptions.RayError):  # A node that has just been lost.
                if isinstance(complaint := self._ray.get(call), str):
                    raise ValueError(complaint)
        return workers or sum(map(int, cores.values()))

    def work_on(self, job: Job) -> Outcome:
        with self._loading:
            versions = job_versions(job)
        output = job.output
        with self._packing:
            if not isinstance(output, Remote) or output.is_private:
                with on_disk(output, job.scratch) as path:
                    # Hashing here spares a resumed run the sending.
                    mark = fingerprint(path, job.item, versions)
                    if mark is None:  # It cannot be opened, and only this machine can say why.
                        with self._loading:
                            return score_output(replace(job, output=path))
                    if mark in job.known:
                        return AlreadyScored(mark)
                    job = replace(job, output=pack(path), known=frozenset())
            puzzle = None
            if isinstance(job.item, Foreign):
                job = replace(job, item=job.item.packed())
            elif len(record := pickle.dumps(job.item.puzzle)) > _LARGE_PUZZLE:
                puzzle = self._stored(record)
                job = replace(job, item=job.item.model_copy(update={"puzzle": {}}))
            cargo = self._ray.put(pickle.dumps((replace(job, scratch=None), versions)))
            del job, output
        return self._run(cargo, puzzle)

    def _run(self, cargo: object, puzzle: object) -> Outcome:
        errors = self._ray.exceptions
        for tries in range(TRIES):
            time.sleep(_PAUSE_SECONDS * tries)
            try:
                answer = self._ray.get(self._verify.remote(cargo, puzzle))
            except errors.RayTaskError as error:
                return Failure.of(error.cause)
            except errors.RayError as error:
                # Its text is left out: it is pages long, and may quote the job with its URL.
                loss = type(error).__name__
            else:
                return ClusterFault(answer) if isinstance(answer, str) else pickle.loads(answer)
        return Failure(f"its worker died {TRIES} times ({loss})")

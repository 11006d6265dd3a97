"""How many cores this process may use, and keeping a process to one of them."""

from __future__ import annotations

import math
import os
import sys
from pathlib import Path
from typing import Final

_THREAD_VARIABLES: Final = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
)
_CPU_QUOTA_FILE: Final = Path("/sys/fs/cgroup/cpu.max")


def available_cores() -> int:
    """The machine's cores, less what a scheduler's affinity or a container's quota holds back."""
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        return min(cores, _quota() or cores)
    return os.cpu_count() or 1


def use_one_thread() -> None:
    """Call before NumPy or OpenCV is imported. Their threads cost more CPU than they save here."""
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))


def _quota() -> int | None:
    try:
        allowed, period = map(int, _CPU_QUOTA_FILE.read_text().split())
    except (OSError, ValueError):  # No such control group, or "max".
        return None
    return math.ceil(allowed / period)

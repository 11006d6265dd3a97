"""What runs on a node of a Ray cluster, which must judge exactly as the driver would."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from .. import __version__
from ..core.errors import MissingEngineError, UsageError
from .cores import use_one_thread
from .jobs import job_versions, score_output
from .pool import Failure

_JUDGING_CODE: Final = ("bench", "core", "generators", "scenes", "tasks", "verifiers", "vision")


@cache
def build() -> str:
    """The version, and a digest of the source: two checkouts may share a version number."""
    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    for folder in _JUDGING_CODE:
        for file in sorted((root / folder).rglob("*.py"), key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__} ({digest.hexdigest()[:12]})"


def make_entry(wanted: str) -> Callable[..., bytes | str]:
    """The remote function. It returns a pickled result, or in words why this node is unfit.

    Being a closure, it is sent whole, so it also runs where framegate is absent or different. For
    that it uses no name of this module, and unpickles nothing until the versions agree.
    """

    def framegate_verify(cargo: bytes | None, puzzle: bytes | None = None) -> bytes | str:
        from importlib import import_module
        from socket import gethostname

        try:
            have = import_module("framegate").__version__
        except ImportError:
            return f"the Ray node {gethostname()} has no framegate; install {wanted} there"
        try:
            node = import_module("framegate.bench.ray_node")
            have = node.build()
        except ImportError as error:
            have = f"{have} ({error})"
        if have != wanted:
            return f"the Ray node {gethostname()} has framegate {have}, and this machine {wanted}"
        answer: bytes | str = b"" if cargo is None else node.work_on(cargo, puzzle)
        return f"the Ray node {gethostname()} {answer}" if isinstance(answer, str) else answer

    return framegate_verify


def work_on(cargo: bytes, puzzle: bytes | None) -> bytes | str:
    """`cargo` is a pickled job with the versions that the driver would judge it under.

    `puzzle` is its item's record, if that travels apart.
    """
    use_one_thread()
    job, wanted = pickle.loads(cargo)
    if puzzle is not None:
        job = replace(job, item=job.item.model_copy(update={"puzzle": pickle.loads(puzzle)}))
    try:
        if difference := _difference(job_versions(job), wanted):
            return difference
        return pickle.dumps(score_output(job))
    except (MissingEngineError, UsageError, ImportError) as error:
        return f"is not set up: {error}"
    except Exception as error:  # Our fault, so it is reported and never scored.
        return pickle.dumps(Failure.of(error))


def _difference(have: Mapping[str, str], wanted: Mapping[str, str]) -> str:
    def listed(versions: Mapping[str, str]) -> str:
        return ", ".join(f"{name} {versions.get(name, 'missing')}" for name in differing)

    differing = sorted(name for name in {*have, *wanted} if have.get(name) != wanted.get(name))
    return f"has {listed(have)}, and this machine {listed(wanted)}" if differing else ""

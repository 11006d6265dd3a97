"""A suite's math problems: the published sets if they can be had, and otherwise our own."""

from __future__ import annotations

import os
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Final

from ..core.errors import UnreadableError, UsageError
from .generate import parse_options
from .table import find_task

if TYPE_CHECKING:
    from ..generators.math.published.catalogue import DataSet

OFFLINE_VARIABLE: Final = "HF_HUB_OFFLINE"
"""Clusters with no network set it, so it holds for these files too, which are on no hub."""
_DOWNLOAD_SECONDS: Final = 30
"""For one file of up to 4 MB. A socket's own timeout starts again for each address and packet."""


def choose_math(source: object, data: object) -> tuple[dict[str, Any], str]:
    """The math task's options, and why they are for our own problems if nobody asked for those."""
    from ..generators.math.published.catalogue import DATA_SETS, MIX
    from ..generators.math.word_problems import SOURCE

    if source is None and data is None:
        cause = next(filter(None, map(_hindrance, DATA_SETS.values())), "")
        return ({}, cause) if cause else ({"source": MIX}, "")
    options = {"source": source or MIX, **({} if data is None else {"data": data})}
    chosen: Any = parse_options(find_task("math"), options)
    if chosen.source not in (MIX, None):
        raise UsageError(f"a suite's source is {MIX} (the published math sets) or {SOURCE} (ours)")
    return options | {"source": MIX} if chosen.source else {}, ""


def describe_fallback(cause: str) -> str:
    return (
        f"math is our own word problems, not the paper's published sets ({cause}), so its scores "
        "cannot be compared with published ones. For the real ones, run this with a network, or "
        "give --data a folder that holds gsm8k, math500, aime24, aime25 and omni-math."
    )


def _hindrance(data_set: DataSet) -> str:
    """Empty once the set is in the cache."""
    from ..generators.math.published.download import cached_file, downloaded, is_pinned

    if os.environ.get(OFFLINE_VARIABLE, "").lower() in ("1", "true", "yes", "on"):
        is_cached = is_pinned(cached_file(data_set), data_set)
        return "" if is_cached else f"{data_set.name} is not cached, and {OFFLINE_VARIABLE} is set"
    ended: Future[object] = Future()

    def fetch() -> None:
        try:
            ended.set_result(downloaded(data_set))
        except Exception as error:
            ended.set_exception(error)

    threading.Thread(target=fetch, daemon=True).start()
    try:
        ended.result(_DOWNLOAD_SECONDS)
    except TimeoutError:
        return f"{data_set.name} did not arrive within {_DOWNLOAD_SECONDS} s"
    except UnreadableError as error:
        return error.cause.partition(";")[0] if error.source == data_set.address else str(error)
    return ""

"""`framegate.generate`, and writing a set of items to a folder."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import UsageError
from ..core.item import ITEM_FILE, Item, Modality
from ..tasks.exclusion import Exclusion
from ..tasks.generate import check_order
from ..tasks.items import load_item
from ..tasks.suite_math import describe_fallback
from ..tasks.suites import SUITES, check_suite, refuse_exclusion
from ..tasks.table import Task
from .progress import Progress, silent

if TYPE_CHECKING:
    from .excluded import Excluded


@dataclass(frozen=True)
class Written:
    items: list[Item]
    skipped: int = 0
    warning: str = ""
    left_out: tuple[str, ...] = ()


def generate(
    task: str,
    *,
    count: int | None = None,
    seed: int = 0,
    exclude: Excluded | None = None,
    **options: Any,
) -> Iterator[Item]:
    """Yield `count` items, by default the task's standard set.

    An item depends only on the task, the options, the seed and its index, so a larger count
    extends a smaller one. A wrong call raises UsageError here, not at the first item.

    `exclude` is a folder of items, an item, or any number of either. An index whose puzzle is one
    of theirs, in any symmetry, is skipped. The iterator raises UsageError if too few are left.

    `task` may be a suite, `mmgr` or `mini`. Then `count` is the most items of each of its tasks.
    """
    if task in SUITES:
        if exclude is not None:
            raise refuse_exclusion(task)
        suite = check_suite(task, count, seed, options)
        if suite.fallback:
            warnings.warn(describe_fallback(suite.fallback), stacklevel=2)
        return suite.items()
    order = check_order(task, count, seed, options)
    for row in order.left_out:
        warnings.warn(f"left out {row}", stacklevel=2)
    if exclude is None:
        return order.items()
    exclusion = _read_exclusion(order.task, exclude)
    if exclusion.is_empty:
        warnings.warn(_nothing_excluded(task), stacklevel=2)
    return exclusion.others(order, all_or_none=count is not None)


def write_items(
    task: str,
    out: Path,
    *,
    count: int | None,
    seed: int,
    options: Mapping[str, object],
    exclude: Sequence[Path | str] = (),
    prompt: Modality = "video",
    solutions: bool = False,
    workers: int | None = None,
    progress: Progress = silent,
) -> Written:
    """Nothing is written until every item is made."""
    from .making import Maker, workers_for
    from .spreading import spreading

    order = check_order(task, count, seed, options)
    with spreading(workers or workers_for(order, solutions=solutions)) as spreader:
        maker = Maker(order, seed, options, spreader)
        order = maker.ahead(progress)
        if not exclude:
            written = Written(list(order.items()), left_out=order.left_out)
        else:
            exclusion = _read_exclusion(order.task, exclude)
            _refuse_leftovers(out / task, exclusion, exclude)
            items = list(exclusion.others(order, all_or_none=count is not None))
            warning = _nothing_excluded(task) if exclusion.is_empty else ""
            written = Written(items, exclusion.skipped, warning, order.left_out)
        maker.save(written.items, out, prompt, solutions, progress)
    return written


def _read_exclusion(task: Task, exclude: Excluded) -> Exclusion:
    from .excluded import excluded_items

    exclusion = Exclusion(task)
    for item in excluded_items(exclude):
        exclusion.add(item)
    return exclusion


def _nothing_excluded(task: str) -> str:
    return f"none of the excluded items is of the task {task}, so nothing is skipped"


def _refuse_leftovers(folder: Path, exclusion: Exclusion, exclude: Sequence[Path | str]) -> None:
    """An earlier call may have left an excluded puzzle there. A set that excludes itself grows."""
    if any(folder.resolve().is_relative_to(Path(source).resolve()) for source in exclude):
        return
    for file in sorted(folder.glob(f"*/{ITEM_FILE}")):
        if exclusion.matches(load_item(file)):
            raise UsageError(
                f"{file.parent}: is already there and holds an excluded puzzle; use another folder"
            )

"""The statistics of one run or several, from `score` or `bench`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..bench.contender import Spending
from ..bench.database import DATABASE_FILE
from ..bench.judged.agreement import Duel, duels_of
from ..bench.runs import read_run
from ..bench.stats.entry import Entry
from ..bench.stats.gather import entries_of
from ..bench.stats.ranking import Report, rank
from ..core.errors import UsageError
from ..report.site.writing import write_site


def report(
    folders: Sequence[Path], *, on_identical: bool = False, with_paper: bool = False
) -> Report:
    """A folder that is named twice counts once. No run is changed, and any may still be going."""
    runs: dict[Path, Spending | None] = {}
    entries: list[Entry] = []
    duels: dict[Path, list[Duel]] = {}
    for folder in _distinct(folders):
        with read_run(folder) as run:
            runs[folder], duels[folder] = run.spending(), duels_of(run)
            entries += entries_of(run)
    return Report(runs, rank(entries, on_identical=on_identical), duels, with_paper)


def write_report(
    folders: Sequence[Path], out: Path, *, on_identical: bool = False, with_paper: bool = False
) -> Path:
    """Write the page, its side files and the tables into `out`, and return the page."""
    distinct = _distinct(folders)
    if (out / DATABASE_FILE).exists() and [f.resolve() for f in distinct] != [out.resolve()]:
        raise UsageError(f"{out}: is a run, which keeps a report of its own; use another folder")
    with ExitStack() as stack:
        runs = [stack.enter_context(read_run(folder)) for folder in distinct]
        return write_site(runs, out, on_identical=on_identical, with_paper=with_paper)


def _distinct(folders: Sequence[Path]) -> list[Path]:
    distinct: dict[Path, Path] = {}
    for folder in folders:
        distinct.setdefault(folder.resolve(), folder)
    return list(distinct.values())

"""Which problem an index means. Rows are typeset only as far as the index needs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Final

from ....core.errors import UsageError
from ...dice import digest
from ..options import MathOptions
from ..problems import Level, Problem
from .catalogue import DATA_SETS, FILES, MIX
from .download import downloaded
from .locate import data_files, file_of
from .rows import Row, contents_of, read_rows
from .screening import level_of, screened

_NAMED_ROWS: Final = 5


@dataclass(frozen=True, eq=False)
class _Pool:
    """The distinct rows of one file, in an order that depends on no property of theirs."""

    source: str
    file: Path
    rows: tuple[Row, ...]
    whole: bool
    """The user named the file, and so means all of it."""

    def usable(self, rows: Iterable[Row]) -> Iterator[Problem]:
        return (p for row in rows if isinstance(p := screened(row, self.source), Problem))

    @cached_property
    def standard(self) -> tuple[Problem, ...]:
        share = None if self.whole else DATA_SETS[self.source].share
        return tuple(islice(self.usable(self.rows), share))

    @cached_property
    def remarks(self) -> list[str]:
        if not self.whole:
            if contents_of(self.rows) == DATA_SETS[self.source].contents:
                return []
            return [f"{self.file.name} is not the pinned copy of {self.source}: its rows differ."]
        verdicts = sorted((row.number, screened(row, self.source)) for row in self.rows)
        left = [f"row {number} ({why})" for number, why in verdicts if isinstance(why, str)]
        more = f" and {len(left) - _NAMED_ROWS} more" if len(left) > _NAMED_ROWS else ""
        return [f"Left out of {self.file.name}: {', '.join(left[:_NAMED_ROWS])}{more}."] * bool(
            left
        )


class Selection:
    """The standard set in the seed's order, and then a single source's other problems."""

    def __init__(self, pools: tuple[_Pool, ...], level: Level | None, seed: int) -> None:
        self.remarks = [remark for pool in pools for remark in pool.remarks]
        groups = [
            sorted(
                (problem for problem in pool.standard if level in (None, problem.level)),
                key=lambda problem: digest("math order", seed, problem.text),
            )
            for pool in pools
        ]
        # Sources take turns, so that a short prefix meets each of them.
        self._problems = [problem for turn in zip_longest(*groups) for problem in turn if problem]
        self.standard_count = len(self._problems)
        self._further = chain.from_iterable(
            _further(pool, level, seed) for pool in pools if len(pools) == 1 and not pool.whole
        )

    def problem_at(self, index: int) -> Problem:
        self._problems += islice(self._further, max(0, index + 1 - len(self._problems)))
        if not 0 <= index < len(self._problems):
            raise UsageError(f"these options give only {len(self._problems)} math items")
        return self._problems[index]


def selection(options: MathOptions, seed: int) -> Selection:
    return _selection(_pools(options.source or "", options.data), options.level, seed)


def most_items(options: MathOptions) -> int:
    """An upper bound where rows that are not typeset yet may still be left out."""
    pools = _pools(options.source or "", options.data)
    if len(pools) > 1 or pools[0].whole:
        return selection(options, 0).standard_count
    return sum(options.level in (None, level_of(row, pools[0].source)) for row in pools[0].rows)


_selection = lru_cache(maxsize=16)(Selection)


def _further(pool: _Pool, level: Level | None, seed: int) -> Iterator[Problem]:
    taken = {problem.origin for problem in pool.standard}
    rows = [
        r for r in pool.rows if r.number not in taken and level in (None, level_of(r, pool.source))
    ]
    yield from pool.usable(sorted(rows, key=lambda row: digest("math order", seed, row.text)))


def _pools(source: str, data: str | None) -> tuple[_Pool, ...]:
    if source == MIX or source in DATA_SETS:
        sets = list(DATA_SETS.values()) if source == MIX else [DATA_SETS[source]]
        if data is None:
            return tuple(_pool(downloaded(one), one.name) for one in sets)
        folder, alone = Path(data).expanduser(), source != MIX
        return tuple(_pool(file_of(one, folder, alone=alone), one.name) for one in sets)
    path = Path(source).expanduser()
    if not path.exists():
        raise UsageError(
            f"source {source!r} is not {', '.join(DATA_SETS)}, {MIX}, a file or a folder"
        )
    files = data_files(path) if path.is_dir() else [path]
    if not files:
        raise UsageError(f"{source}: holds no .jsonl, .json or .parquet file")
    return tuple(_pool(file, None) for file in files)


def _pool(file: Path, source: str | None) -> _Pool:
    # The stamp makes the cache forget a file that was edited.
    status = file.stat() if file.exists() else None
    return _read(file.absolute(), source, status and (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=64)
def _read(file: Path, source: str | None, stamp: object) -> _Pool:
    distinct = {row.identity: row for row in reversed(read_rows(file))}
    rows = tuple(distinct[identity] for identity in sorted(distinct))
    contents = contents_of(rows)
    known = next((one.name for one in DATA_SETS.values() if one.contents == contents), None)
    if source and known not in (None, source):
        raise UsageError(f"{file}: this is {known}, not {source}")
    return _Pool(source or known or FILES, file, rows, whole=source is None)

"""Which attempts go under which distortions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from ...bench.audit import UNDISTORTED, Cell
from ...core.errors import UsageError
from ...generators.dice import digest
from ...tasks import cases
from ...tasks.table import find_task

Names = str | Iterable[str] | None


def cells_of(task: str, attempts: Names, distortions: Names, repeat: int) -> list[Cell]:
    """Honest attempts first, then the faults gate by gate. A filter changes no cell it keeps."""
    faults = cases.faults(task)
    groups = {"honest": list(cases.honest_attempts(task))}
    for fault, gate in faults.items():
        groups.setdefault(gate, []).append(fault)
    every = [name for group in groups.values() for name in group]
    rows = _chosen(attempts, every, groups, f"{task} has no attempt or gate")
    if distortions is None and find_task(task).is_question:
        distortions = UNDISTORTED  # The others are of pictures, and the attempts are in words.
    columns = _chosen(distortions, [UNDISTORTED, *cases.distortions()], {}, "no distortion")
    return [
        # A puzzle of its own for each cell, since the bounds take the cases to be independent.
        Cell(
            attempt=row,
            distortion=column,
            gate=faults.get(row),
            number=int(digest(row, column, turn)[:8], 16),
        )
        for row in rows
        for column in columns
        for turn in range(repeat)
    ]


def _chosen(
    wanted: Names, names: Sequence[str], groups: Mapping[str, Sequence[str]], lack: str
) -> list[str]:
    if wanted is None:
        return list(names)
    texts = [wanted] if isinstance(wanted, str) else list(wanted)
    chosen: set[str] = set()
    for pattern in ",".join(map(str, texts)).split(","):
        found = [name for name in names if fnmatchcase(_plain(name), _plain(pattern))]
        found += [n for group in groups if _plain(group) == _plain(pattern) for n in groups[group]]
        if not found:
            near = get_close_matches(_plain(pattern), [*groups, *names], n=5, cutoff=0)
            raise UsageError(f"{lack} {pattern.strip()!r}; the nearest are: {', '.join(near)}")
        chosen.update(found)
    return [name for name in names if name in chosen]


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())

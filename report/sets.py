"""Which set each score is on, and why scores on different sets are not paired."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from ..bench.sets import TaskSet, whole_fingerprint
from ..bench.stats.comparison import Comparison
from ..bench.stats.entry import Entry
from ..bench.stats.likeness import Unlike
from .figures_json import Record
from .text import NOTHING, counted, printable, table

_UNKNOWN: Final = "unknown"
_OWN_MATH: Final = "framegate-word-problems"
SET_HEADER: Final = ("task", "items", "fingerprint", "sources")


def set_line(sets: Mapping[str, TaskSet]) -> str:
    items = counted(sum(len(one.digests) for one in sets.values()), "item")
    return f"Set fingerprint: {whole_fingerprint(sets) or _UNKNOWN} ({items})"


def set_rows(sets: Mapping[str, TaskSet]) -> list[tuple[str, ...]]:
    return [
        (task, f"{len(one.digests):,}", one.fingerprint or _UNKNOWN, _sources(one) or NOTHING)
        for task, one in sets.items()
    ]


def set_table(sets: Mapping[str, TaskSet]) -> list[str]:
    return table([SET_HEADER, *set_rows(sets)], right=[1])


def distinct_sets(entries: Sequence[Entry]) -> Iterator[tuple[str, Mapping[str, TaskSet]]]:
    """Each with a sentence that names it, and who ran on it unless all did."""
    groups: dict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.sets:
            groups[whole_fingerprint(entry.sets) or entry.run].append(entry)
    for group in groups.values():
        sets = group[0].sets
        who = f", for {_labels(group)}" if len(group) < len(entries) else ""
        math = sets.get("math")
        is_ours = math is not None and _OWN_MATH in math.sources
        note = " Math has our own word problems, not the MMGR paper's published sets." * is_ours
        if not whole_fingerprint(sets):
            note += " Its items are matched by id alone, until the run's command is repeated."
        yield printable(f"{set_line(sets)}{who}.{note}"), sets


def set_warnings(comparisons: Iterable[Comparison]) -> Iterator[str]:
    """One for every two sets, however many models ran on each. An indented line is a detail."""
    groups: dict[object, list[tuple[Entry, Entry, Comparison]]] = defaultdict(list)
    for one in comparisons:
        if one.unlike:
            first, second = sorted((one.first, one.second), key=_set_key)
            tasks = tuple(unlike.task for unlike in one.unlike)
            groups[_set_key(first), _set_key(second), tasks].append((first, second, one))
    for group in groups.values():
        first, second, one = group[0]
        ours, theirs = _labels(pair[0] for pair in group), _labels(pair[1] for pair in group)
        yield printable(
            f"Warning: {ours} (set {whole_fingerprint(first.sets) or _UNKNOWN}) and {theirs} (set "
            f"{whole_fingerprint(second.sets) or _UNKNOWN}) ran on different items of "
            f"{', '.join(unlike.task for unlike in one.unlike)}, so {_consequence(one)}"
        )
        rows = [
            (task, _described(first.sets[task]), "against", _described(second.sets[task]))
            for task, *_ in one.unlike
        ]
        yield from (f"  {line}" for line in table(rows))


def set_record(sets: Mapping[str, TaskSet]) -> Record:
    return {
        "fingerprint": whole_fingerprint(sets),
        "items": sum(len(one.digests) for one in sets.values()),
        "tasks": {task: _task_record(one) for task, one in sets.items()},
    }


def unlike_record(unlike: Unlike, *, paired: bool) -> Record:
    return {
        "task": unlike.task,
        "first": _task_record(unlike.first),
        "second": _task_record(unlike.second),
        "identical_items": unlike.identical,
        "paired": paired and unlike.identical > 0,
    }


def _task_record(one: TaskSet) -> Record:
    return {"fingerprint": one.fingerprint, "items": len(one.digests), "sources": one.sources}


def _consequence(comparison: Comparison) -> str:
    identical = sum(unlike.identical for unlike in comparison.unlike)
    same = f"the {counted(identical, 'item')} that both hold unchanged"
    if identical and comparison.on_identical:
        return f"their own scores are not ranked, and there they are paired only on {same}."
    way = f", or give `report --common-items` to pair them on {same}" if identical else ""
    return f"they are not ranked, and not paired there. Run both on one folder of items{way}."


def _set_key(entry: Entry) -> str:
    return whole_fingerprint(entry.sets) or str(entry.run)


def _labels(entries: Iterable[Entry]) -> str:
    return ", ".join(dict.fromkeys(entry.label for entry in entries))


def _described(one: TaskSet) -> str:
    sources = f", from {_sources(one)}" if one.sources else ""
    return f"{one.fingerprint or _UNKNOWN}: {counted(len(one.digests), 'item')}{sources}"


def _sources(one: TaskSet) -> str:
    return ", ".join(f"{source} ({count:,})" for source, count in one.sources.items())

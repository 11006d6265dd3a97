"""Writing a suite. The workers make and save its items, and a second call finishes the first."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..bench.cores import available_cores
from ..bench.sets import Member, by_task, member_of, whole_fingerprint
from ..core.errors import UnreadableError, UsageError
from ..core.item import ITEM_FILE, Item, Modality, read_item
from ..tasks.generate import check_order
from ..tasks.items import PUZZLE_FILES, save_item
from ..tasks.suite_math import describe_fallback
from ..tasks.suites import Part, check_suite
from .progress import Progress, silent
from .spreading import spreading
from .suite_record import (
    Manifest,
    TaskRecord,
    journal_ids,
    journal_of,
    read_manifest,
    write_manifest,
)


class Saved(NamedTuple):
    """The little that is kept of an item."""

    member: Member
    number: int
    level: str
    warning: str | None
    prompts: tuple[Modality, ...]


class _Wanted(NamedTuple):
    task: str
    seed: int
    options: Mapping[str, Any]
    number: int


@dataclass(frozen=True)
class WrittenSuite:
    manifest: Manifest
    saved: Sequence[Saved]
    reused: int
    warning: str


def write_suite(
    name: str,
    out: Path,
    *,
    version: str,
    count: int | None,
    seed: int,
    options: Mapping[str, Any],
    prompt: Modality = "video",
    solutions: bool = False,
    workers: int | None = None,
    progress: Progress = silent,
) -> WrittenSuite:
    earlier, fallback = read_manifest(out), ""
    if earlier and earlier.math == "ours" and _folders(out, "math") and _leaves_math_open(options):
        from ..generators.math.word_problems import SOURCE

        options = {**options, "source": SOURCE}  # The network may have come back since.
        fallback = f"{out / 'math'} holds ours already; delete it to choose again"
    suite = check_suite(name, count, seed, options)
    manifest = Manifest(
        framegate=version,
        suite=name,
        seed=seed,
        count=count,
        math="published" if any("source" in part.options for part in suite.parts) else "ours",
        prompt=prompt,
        solutions=solutions,
        items=sum(len(part.indices) for part in suite.parts),
        tasks={
            part.task: TaskRecord(items=len(part.indices), recipe=_recipe(part, seed))
            for part in suite.parts
        },
    )
    saved = []
    if earlier:
        _refuse_other_set(out, earlier, manifest)
        saved = [one for part in suite.parts for one in _finished(out, part, earlier, manifest)]
    reused = len(saved)
    jobs = _jobs(suite.parts, seed, {(one.member.task, one.number) for one in saved})
    save = partial(_save, out=out, prompt=prompt, solutions=solutions)
    out.mkdir(parents=True, exist_ok=True)
    with journal_of(out, manifest) as journal, spreading(workers or available_cores()) as spreader:
        journal.add(one.member.id for one in saved)
        write_manifest(manifest, out)
        progress("Writing items", 0, manifest.items - reused)
        for one in spreader.map(save, jobs):
            journal.add([one.member.id])
            saved.append(one)
            progress("Writing items", len(saved) - reused, manifest.items - reused)
        saved.sort(key=lambda one: (one.member.task, one.number))
        _complete(manifest, saved)
        write_manifest(manifest, out)
    cause = fallback or suite.fallback
    return WrittenSuite(manifest, saved, reused, cause and describe_fallback(cause))


def _jobs(parts: Sequence[Part], seed: int, done: set[tuple[str, int]]) -> Iterator[Item | _Wanted]:
    """Navigation first: it is slow, and the many quick items then keep every core busy to the end.

    A finite set's items are made here, where its source is already read and screened.
    """
    for part in sorted(parts, key=lambda part: part.order.task.rubric != "navigation"):
        for index in part.indices:
            if (part.task, index) in done:
                continue
            is_finite = part.order.set_size is not None
            yield (
                part.order.item_at(index)
                if is_finite
                else _Wanted(part.task, seed, part.options, index)
            )


def _save(job: Item | _Wanted, *, out: Path, prompt: Modality, solutions: bool) -> Saved:
    if isinstance(job, _Wanted):
        job = check_order(job.task, None, job.seed, job.options).item_at(job.number)
    # A task that such a model cannot attempt stays in the set, so that its fingerprint does too.
    save_item(job, out, prompt=prompt if prompt in job.prompts else "video", solutions=solutions)
    return _saved(job)


def _saved(item: Item) -> Saved:
    warning = item.settings.get("warning")
    return Saved(member_of(item), item.index, item.level, warning, tuple(item.prompts))


def _complete(manifest: Manifest, saved: Sequence[Saved]) -> None:
    sets = by_task(one.member for one in saved)
    manifest.complete, manifest.fingerprint = True, whole_fingerprint(sets)
    for task, record in manifest.tasks.items():
        record.fingerprint, record.sources = sets[task].fingerprint, dict(sets[task].sources)
        record.levels = dict(Counter(one.level for one in saved if one.member.task == task))


def _leaves_math_open(options: Mapping[str, Any]) -> bool:
    return not options.keys() & {"source", "data"}


def _recipe(part: Part, seed: int) -> str:
    """Where the published sets lie changes no item, and neither does a default spelled out."""
    record = part.order.task.options()(**part.options)
    chosen = record.model_dump(mode="json", exclude_defaults=True, exclude={"data"})
    return hashlib.sha256(json.dumps([seed, chosen], sort_keys=True).encode()).hexdigest()[:12]


def _refuse_other_set(out: Path, earlier: Manifest, manifest: Manifest) -> None:
    """`score` and `bench` take all that a folder holds, and would mix the two."""
    for task, record in manifest.tasks.items():
        if not ((old := earlier.tasks.get(task)) and _folders(out, task)):
            continue
        if earlier.seed != manifest.seed or old.items > record.items:
            raise UsageError(
                f"{out}: holds {earlier.suite} with seed {earlier.seed} and {earlier.items:,} "
                "items, which would mix with these; use another folder"
            )
        if task == "math" and earlier.math != manifest.math:
            held = "our own" if earlier.math == "ours" else "the published sets'"
            raise UsageError(
                f"{out / task}: holds {held} problems; delete that folder and run this again, "
                "or give the same --data and --source as before"
            )
        if old.recipe != record.recipe:
            raise UsageError(
                f"{out / task}: was made with another --aspect or --scenes; give the same, or use "
                "another folder"
            )


def _finished(out: Path, part: Part, earlier: Manifest, manifest: Manifest) -> list[Saved]:
    """Those that the journal lists, or all if they are still the set that the manifest records."""
    found = []
    for folder in _folders(out, part.task):
        with suppress(UnreadableError):
            if all((folder / name).is_file() for name in PUZZLE_FILES):
                found.append(_saved(read_item(folder)))
    old = earlier.tasks.get(part.task)
    fingerprint = whole_fingerprint(by_task(one.member for one in found))
    is_whole = old and old.fingerprint == fingerprint and earlier.files == manifest.files
    listed = journal_ids(out, manifest)
    return [
        one for one in found if one.number in part.indices if is_whole or one.member.id in listed
    ]


def _folders(out: Path, task: str) -> list[Path]:
    return [file.parent for file in (out / task).glob(f"*/{ITEM_FILE}")]

"""Score a folder or URL of outputs against one of items, into a run folder."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final

from ..bench.buying.brake import Brake
from ..bench.cores import available_cores
from ..bench.database import RESULTS_FILE, SUMMARY_FILE
from ..bench.item_set import ItemSet, load_items, local_items
from ..bench.jobs import AlreadyScored, Job, Outcome, needs_engine, score_output
from ..bench.kept.sources import Sources
from ..bench.known import KnownResults
from ..bench.matching import Output, match_outputs
from ..bench.pool import ClusterFault, Failure, run_jobs
from ..bench.question_facts import media_files
from ..bench.ray_pool import RayPool
from ..bench.results import Result
from ..bench.runs import read_run
from ..bench.sets import member_of
from ..bench.stats.gather import grouped_results
from ..bench.store import Store, open_store
from ..bench.tally import tally
from ..bench.trees import LocalTree, Tree, open_tree
from ..bench.walk import storable
from ..core.errors import UsageError
from ..core.item import ITEM_FILE
from ..core.money import ZERO
from ..report.jsonl import write_results
from ..report.judging import describe_absent_judges, describe_charges, describe_referee
from ..report.sets import set_line
from ..report.summary import describe_run
from ..tasks.engines import load_engines
from .progress import Progress, silent

if TYPE_CHECKING:
    from ..bench.judged.counsel import Counsel
    from ..bench.judged.referee import Referee
    from ..tasks.judging import JudgeChoice

_UNKNOWN: Final = "unknown"
"""The task and level of an item that cannot be read."""
_Outcomes = Generator[tuple[int, Outcome], None, None]


@dataclass(frozen=True)
class ScoredRun:
    summary: list[str]
    scored: int
    """Outputs that were worked on this time."""
    reused: int
    """Outputs whose stored result still held."""
    page: list[str] = field(compare=False)
    """Where the report is, and what it lacks."""
    fault: str | None = None
    """Why the judge was stopped."""
    interrupted: bool = False


def score(
    outputs: Path | str,
    *,
    items: Path | str,
    out: Path,
    workers: int | None = None,
    ocr: str | None = None,
    ray: str | None = None,
    media: bool | None = None,
    judge: JudgeChoice | None = None,
    budget: Decimal = ZERO,
    patience: float = math.inf,
    progress: Progress = silent,
    notify: Callable[[str], None] = lambda message: None,
) -> ScoredRun:
    """Start a run in `out`, or bring the one that is there up to date. A str may be a URL.

    `media` keeps a copy of each output for the report. By default, only of those on disk.
    `budget` is the most that judges may cost in the folder's whole life.
    """
    counsel, brake = _counsel(judge, notify), Brake(patience)
    with local_items(items, names=frozenset({ITEM_FILE})) as folder:
        item_set = load_items(folder)
    tree = open_tree(outputs)
    matches = match_outputs(
        tree,
        {*item_set.items, *item_set.broken},
        items=items,
        run=out,
        media=lambda id: media_files(item_set.items[id]) if id in item_set.items else (),
    )
    read = {o.item for o in matches.outputs if needs_engine(o.path)} & item_set.items.keys()
    load_engines((item_set.items[item].task for item in read), ocr)
    with (
        _verifier(workers, ray) as verify,
        open_store(out) as store,
        _referee(store, counsel, budget, brake) as referee,
    ):
        # Should this run be cut short, the last one's results must not pass for its own.
        for name in (RESULTS_FILE, SUMMARY_FILE):
            (out / name).unlink(missing_ok=True)
        known = KnownResults(store)
        pending = _plan(store, item_set, matches.outputs)
        # Large files first, so that the run does not end with one worker on a long clip.
        order = sorted(pending.items(), key=lambda entry: -tree.size(entry[1].path))
        with _scratch(tree) as scratch:
            jobs = (
                (
                    number,
                    Job(tree.output(o.path), item_set.items[o.item], known.of(o), ocr, scratch),
                )
                for number, o in order
            )
            reused = _record_all(store, verify(jobs), len(order), progress)
        if referee:
            from .judging import judge_outputs

            results = [(pending[n], task, result) for n, task, result in store.verdicts()]
            judge_outputs(referee, results, tree, item_set.items, brake, progress)
            if brake.impatient:  # A reply may yet come, and its thread would use the database.
                raise KeyboardInterrupt
        write_results(store.rows(), item_set.items, out / RESULTS_FILE)
        with read_run(out) as run:
            tallies = tally(store.rows(), has_judge=run.contenders()[0].judge is not None)
            summary = describe_run(
                store.rows(), tallies, matches, item_set.items.values(), grouped_results(run)
            )
            notes = list(describe_referee(referee) if referee else describe_absent_judges(run))
            if referee and (spending := run.spending()):
                notes.append(describe_charges(spending))
            notes.append(set_line(run.item_set(run.contenders()[0])))
        summary += ["", *notes] if notes else []
        (out / SUMMARY_FILE).write_text("\n".join(summary) + "\n", encoding="utf-8")
        from .showing import show_run  # Late, so that no worker waits for its video libraries.

        keeps = isinstance(tree, LocalTree) if media is None else media
        page = show_run(out, _sources(item_set, tree, matches.outputs) if keeps else None)
    return ScoredRun(summary, len(pending) - reused, reused, page, brake.fault, brake.interrupted)


def _counsel(judge: JudgeChoice | None, notify: Callable[[str], None]) -> Counsel | None:
    if judge is None:
        return None
    from ..bench.judged.counsel import Counsel

    counsel = Counsel(judge)
    for warning in counsel.judging.warnings:
        notify(f"Warning: {warning}")
    return counsel


@contextmanager
def _referee(
    store: Store, counsel: Counsel | None, budget: Decimal, brake: Brake
) -> Iterator[Referee[None] | None]:
    if counsel is None:
        store.appoint(None)
        yield None
        return
    from ..bench.judged.referee import Referee

    with closing(store.open_budget(budget)) as account:
        referee = Referee[None](counsel, account, brake)
        store.appoint(referee.judge)
        yield referee


def _sources(item_set: ItemSet, tree: Tree, outputs: Sequence[Output]) -> Sources:
    items, folders = item_set.items, item_set.folders
    paths = {output.name: output.path for output in outputs}
    return Sources(
        item=lambda id: (items[id], Path(folders[id])) if id in items else None,
        output=lambda row: tree.output(paths[str(row.output)]),
    )


@contextmanager
def _verifier(
    workers: int | None, ray: str | None
) -> Iterator[Callable[[Iterable[tuple[int, Job]]], _Outcomes]]:
    if ray is None:
        yield lambda jobs: run_jobs(score_output, jobs, workers=workers or available_cores())
        return
    with closing(RayPool[int](ray, workers)) as pool:
        yield pool.stream


@contextmanager
def _scratch(tree: Tree) -> Iterator[Path | None]:
    if isinstance(tree, LocalTree):
        yield None
        return
    with TemporaryDirectory(prefix="framegate-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _plan(store: Store, item_set: ItemSet, outputs: Sequence[Output]) -> dict[int, Output]:
    """Store every sample, settle those that need no verifier, and return the rest by number."""
    answered = {output.item for output in outputs}
    unanswered = {*item_set.items, *item_set.broken} - answered
    samples: list[tuple[str, Output | None]] = [(output.item, output) for output in outputs]
    samples += [(item, None) for item in unanswered]
    samples.sort(key=lambda entry: (entry[0], entry[1].name if entry[1] else ""))
    store.plan(
        [(item.id, item.task, item.level) for item in item_set.items.values()]
        + [(storable(name), _UNKNOWN, _UNKNOWN) for name in item_set.broken],
        (
            (storable(item), output.sample if output else None, output.name if output else None)
            for item, output in samples
        ),
    )
    store.describe(item_set.factors.items())
    store.keep_set(map(member_of, item_set.items.values()))
    pending = {}
    for number, (item, output) in enumerate(samples):
        if error := item_set.broken.get(item):
            reason = f"its item cannot be read: {Path(error.source).name}: {error.cause}"
            store.record(number, Result("error", storable(reason)))
        elif output is None:
            store.record(number, Result("missing", "no output was found"))
        else:
            pending[number] = output
    return pending


def _record_all(store: Store, outcomes: _Outcomes, total: int, progress: Progress) -> int:
    """Returns how many stored results were reused."""
    reused = 0
    progress("Scoring", 0, total)
    with closing(outcomes):
        for done, (number, outcome) in enumerate(outcomes, start=1):
            if isinstance(outcome, AlreadyScored):
                store.reuse(number, outcome.fingerprint)
                reused += 1
            elif isinstance(outcome, ClusterFault):
                raise UsageError(f"{outcome.reason}; the results so far are kept")
            elif isinstance(outcome, Failure):
                store.record(number, Result("error", storable(outcome.reason)))
            else:
                store.record(number, outcome)
            progress("Scoring", done, total)
    return reused

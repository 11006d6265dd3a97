"""Score a folder, a URL or a list of outputs, into a run folder."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ..bench.buying.brake import Brake
from ..bench.cores import available_cores
from ..bench.database import RESULTS_FILE, SUMMARY_FILE
from ..bench.gathering import gather
from ..bench.jobs import Job, needs_engine, score_output
from ..bench.kept.sources import sources_of
from ..bench.known import KnownResults
from ..bench.pool import run_jobs
from ..bench.ray_pool import RayPool
from ..bench.recording import Outcomes, record_outcomes, record_plan
from ..bench.roster import Told
from ..bench.runs import Run, read_run
from ..bench.store import Store, open_store
from ..bench.trees import LocalTree
from ..core.money import ZERO
from ..report.jsonl import write_results
from ..report.judging import describe_absent_judges, describe_charges, describe_referee
from ..report.sets import set_line
from ..report.summary import describe_run
from ..report.text import printable
from ..tasks.engines import load_engines
from .progress import Progress, silent

if TYPE_CHECKING:
    from ..bench.judged.counsel import Counsel
    from ..bench.judged.referee import Referee
    from ..tasks.judging import JudgeChoice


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
    items: Path | str | None = None,
    out: Path,
    task: str | None = None,
    hints: Mapping[str, str] | None = None,
    prompt: str | None = None,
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
    with ExitStack() as stack:
        # For downloads. It is cleared here, since a worker that is killed cannot.
        folder = TemporaryDirectory(prefix="framegate-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(folder))
        roster = gather(outputs, items, Told(task, hints or {}, prompt), out, scratch)
        roster.settle_faults(has_judge=counsel is not None)
        tree, found = roster.tree, roster.matches.outputs
        load_engines((roster.places[o.item][0] for o in found if needs_engine(o.path)), ocr)
        verify = stack.enter_context(_verifier(workers, ray))
        store = stack.enter_context(open_store(out))
        referee = stack.enter_context(_referee(store, counsel, budget, brake))
        # Should this run be cut short, the last one's results must not pass for its own.
        for name in (RESULTS_FILE, SUMMARY_FILE):
            (out / name).unlink(missing_ok=True)
        known = KnownResults(store)
        pending = record_plan(store, roster)
        # Large files first, so that the run does not end with one worker on a long clip.
        order = sorted(pending.items(), key=lambda entry: -tree.size(entry[1].path))
        jobs = (
            (number, Job(tree.output(o.path), roster.puzzle_of(o), known.of(o), ocr, scratch))
            for number, o in order
        )
        reused = record_outcomes(store, verify(jobs), lambda n: progress("Scoring", n, len(order)))
        if referee:
            from .judging import judge_outputs

            results = [(pending[n], name, result) for n, name, result in store.verdicts()]
            judge_outputs(referee, results, roster, brake, progress)
            if brake.impatient:  # A reply may yet come, and its thread would use the database.
                raise KeyboardInterrupt
        with read_run(out) as run:
            sources = {id: item.settings.get("source") for id, item in roster.own.items.items()}
            write_results(run, sources, out / RESULTS_FILE)
            summary = [*describe_run(run, roster), "", *_closing_notes(run, referee)]
        (out / SUMMARY_FILE).write_text("\n".join(summary) + "\n", encoding="utf-8")
        from .showing import show_run  # Late, so that no worker waits for its video libraries.

        keeps = isinstance(tree, LocalTree) if media is None else media
        page = show_run(out, sources_of(roster) if keeps else None)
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


def _closing_notes(run: Run, referee: Referee[None] | None) -> Iterator[str]:
    yield from describe_referee(referee) if referee else describe_absent_judges(run)
    if referee and (spending := run.spending()):
        yield describe_charges(spending)
    sets = {one.name: set_line(run.item_set(one)) for one in run.contenders()}
    if len(distinct := set(sets.values())) == 1:
        yield from distinct
    else:
        yield from (printable(f"{model}: {line}") for model, line in sets.items())


@contextmanager
def _verifier(
    workers: int | None, ray: str | None
) -> Iterator[Callable[[Iterable[tuple[int, Job]]], Outcomes]]:
    if ray is None:
        yield lambda jobs: run_jobs(score_output, jobs, workers=workers or available_cores())
        return
    with closing(RayPool[int](ray, workers)) as pool:
        yield pool.stream

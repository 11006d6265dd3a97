"""Buy a model's outputs for a folder of items under a budget, verify them, and report."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path

from ..bench.budget import Budget, read_spending
from ..bench.buying.agenda import Agenda
from ..bench.buying.brake import Brake
from ..bench.buying.checking import Checker
from ..bench.buying.entering import enter_models, in_variants
from ..bench.buying.ledger import Ledger
from ..bench.buying.lineup import Lineup, line_up
from ..bench.buying.plan import Plan, make_plan
from ..bench.buying.recovery import close_unfinished
from ..bench.buying.resuming import read_standing
from ..bench.buying.scheduler import Scheduler
from ..bench.buying.shelf import Shelf
from ..bench.buying.standing import Sample, Standing
from ..bench.buying.steps.finding import Finder, load_tools
from ..bench.buying.supplies import supplying
from ..bench.buying.survey import survey
from ..bench.buying.variants import Asking
from ..bench.database import (
    DATABASE_FILE,
    REQUESTS_FILE,
    RESULTS_FILE,
    SUMMARY_FILE,
    check_command,
    check_folder,
    reading,
    writing,
)
from ..bench.item_set import local_items
from ..bench.judged.counsel import AT_ONCE, Counsel
from ..bench.judged.quote import JudgeQuote
from ..bench.judged.referee import Referee
from ..bench.kept.sources import Sources
from ..bench.runs import read_run
from ..bench.verifying import open_pool
from ..core.errors import UnreadableError
from ..core.item import Item
from ..core.model import ModelSpec
from ..core.money import ZERO
from ..report.jsonl import write_bought_results, write_requests
from ..report.judging import describe_absent_judges, describe_referee
from ..report.plan import plan_cost
from ..report.plan_warnings import describe_skipped, plan_warnings
from ..report.spending import describe_broken, describe_spending, describe_unscored
from ..report.statistics import describe_briefly
from ..tasks.engines import load_engines
from ..tasks.judging import JudgeChoice
from .progress import Progress, silent
from .report import report
from .showing import show_run

Notify = Callable[[str], None]


@dataclass(frozen=True, kw_only=True)
class Bench:
    """All that the user asked for."""

    items: Path | str
    models: Sequence[tuple[ModelSpec, str]]
    """Each with its prompt template."""
    one_price: bool = False
    """One price was given for all of them, and not one for each."""
    samples: int = 5
    seed: int = 0
    precision: float | None = None
    prices: Path | None = None
    resend: bool = False
    workers: int = 4
    verifiers: int | None = None
    ray: str | None = None
    ocr: str | None = None
    judge: JudgeChoice | None = None
    asking: Asking = field(default_factory=Asking)


@dataclass(frozen=True)
class BenchedRun:
    summary: list[str]
    delivered: int
    """Outputs that arrived this time."""
    fault: str | None
    interrupted: bool


def plan_bench(bench: Bench, *, budget: Decimal | None, out: Path | None) -> Plan:
    """Sends nothing and writes nothing. What `out` holds already is allowed for."""
    with _lined_up(bench) as lineup:
        standing, spending = Standing(), None
        if out is not None:
            check_folder(out, "bench")
            if (out / DATABASE_FILE).exists():
                with reading(out) as database:
                    check_command(database, out, "bench")
                    standing = read_standing(database, lineup, resend=bench.resend)
                    spending = read_spending(database)
        return _plan(bench, lineup, standing, budget, spending.charged if spending else ZERO)


def run_bench(
    bench: Bench,
    *,
    budget: Decimal,
    out: Path,
    patience: float = math.inf,
    progress: Progress = silent,
    notify: Notify = lambda message: None,
) -> BenchedRun:
    """Start a run in `out`, or go on with the one that is there."""
    check_folder(out, "bench")
    brake = Brake(patience)
    counsel = Counsel(bench.judge, bench.prices) if bench.judge else None
    for warning in counsel.judging.warnings if counsel else ():
        notify(f"Warning: {warning}")
    with _lined_up(bench) as lineup:
        if any(entrant.profile.modality != "text" for entrant in lineup.entrants):
            load_engines(lineup.tasks, bench.ocr)
        tools = load_tools(lineup.finders)
        with (
            open_pool(bench.verifiers, bench.ray) as pool,
            writing(out, "bench") as database,
            closing(Budget(database, budget)) as account,
        ):
            ledger, shelf = Ledger(account), Shelf(out, account.run_id, brake)
            close_unfinished(ledger, shelf)
            standing = read_standing(database, lineup, resend=bench.resend)
            plan = _plan(bench, lineup, standing, budget, account.charged)
            for line in (*(f"Warning: {text}" for text in plan_warnings(plan)), plan_cost(plan)):
                notify(line)
            # Should this command be cut short, the last one's files must not pass for its own.
            for name in (RESULTS_FILE, REQUESTS_FILE, SUMMARY_FILE):
                (out / name).unlink(missing_ok=True)
            at_once = min(bench.workers, AT_ONCE)
            referee = Referee[Sample](counsel, account, brake, at_once) if counsel else None
            ledger.enter(lineup, bench.samples, referee.judge if referee else None)
            ledger.mark_outdated(standing.outdated)
            agenda = Agenda(
                lineup, standing, samples=bench.samples, seed=bench.seed, precision=bench.precision
            )
            checker = Checker(pool, ledger, lineup, out, bench.ocr, agenda.record, referee)
            checker.review(standing.outputs)
            scheduler = Scheduler(
                lineup=lineup,
                standing=standing,
                agenda=agenda,
                ledger=ledger,
                shelf=shelf,
                checker=checker,
                finder=Finder(account, tools),
                brake=brake,
                workers=bench.workers,
                resend=bench.resend,
                notify=notify,
            )
            with brake.on_signals(), shelf.ballasted():
                scheduler.run(_Bars(progress, plan, scheduler).update)
                shelf.attempt(lambda: close_unfinished(ledger, shelf))
            summary = _conclude(out, scheduler)
    return BenchedRun(summary, scheduler.endings["delivered"], brake.fault, brake.interrupted)


@contextmanager
def _lined_up(bench: Bench) -> Iterator[Lineup]:
    with local_items(bench.items, media=True) as root, ExitStack() as stack:
        found = survey(root)
        supplies = stack.enter_context(supplying(found, root, bench.asking.outcomes))
        models = [
            (replace(spec, only_questions=found.only_questions), template)
            for spec, template in bench.models
        ]
        entrants = enter_models(
            models, bench.seed, bench.prices, supplies, one_price=bench.one_price
        )
        lineup = line_up(root, in_variants(entrants, bench.asking.variants(found)))
        lineup.judge = JudgeQuote(bench.judge, bench.prices) if bench.judge else None
        yield lineup


def _plan(
    bench: Bench, lineup: Lineup, standing: Standing, budget: Decimal | None, charged: Decimal
) -> Plan:
    return make_plan(
        lineup, standing, samples=bench.samples, seed=bench.seed, budget=budget, charged=charged
    )


class _Bars:
    def __init__(self, progress: Progress, plan: Plan, scheduler: Scheduler) -> None:
        self._progress, self._scheduler = progress, scheduler
        waiting = len(plan.standing.open_jobs)
        self._expected, self._most = plan.affordable + waiting, plan.wanted.total() + waiting
        self._unverified = scheduler.checker.unverified
        self._shown = {"Generating": 0, "Verifying": 0}

    def update(self) -> None:
        endings, checker = self._scheduler.endings, self._scheduler.checker
        # The plan takes the worst case, so the budget may well reach further.
        ended = endings.total()
        total = self._expected if ended <= self._expected else max(self._most, ended)
        self._advance("Generating", ended, total)
        outputs = self._unverified + total - (ended - endings["delivered"])
        self._advance("Verifying", checker.done, outputs)

    def _advance(self, stage: str, done: int, total: int) -> None:
        if total and not self._shown[stage]:
            self._progress(stage, 0, total)
        for step in range(self._shown[stage] + 1, done + 1):
            self._progress(stage, step, total)
        self._shown[stage] = done


def _conclude(out: Path, scheduler: Scheduler) -> list[str]:
    lineup, shelf = scheduler.lineup, scheduler.shelf
    sources = {puzzle.id: puzzle.source for puzzle in lineup.puzzles.values()}
    if shelf.is_gone:
        raise UnreadableError(out, "was moved or deleted; resume with --out at its new place")
    referee = scheduler.checker.referee
    needed = None if scheduler.brake.pulled else scheduler.needed
    with read_run(out) as run:
        unscored, precise = describe_unscored(run), scheduler.agenda.precise_tasks()
        summary = [
            *describe_broken(lineup.broken),
            *describe_skipped(lineup),
            *unscored,
            *describe_briefly(report([out])),
            "",
            *(describe_referee(referee) if referee else describe_absent_judges(run)),
            *describe_spending(run, needed=needed, precise=precise, unscored=bool(unscored)),
        ]
        shelf.attempt(lambda: write_bought_results(run, sources, out / RESULTS_FILE))
        shelf.attempt(lambda: write_requests(run, out / REQUESTS_FILE))
    text = "\n".join(summary) + "\n"
    shelf.attempt(lambda: (out / SUMMARY_FILE).write_text(text, encoding="utf-8"))
    shelf.attempt(lambda: summary.extend(show_run(out, _sources(out, lineup))))
    return summary


def _sources(out: Path, lineup: Lineup) -> Sources:
    def item(id: str) -> tuple[Item, Path] | None:
        with suppress(KeyError, UnreadableError):  # Not among this command's items, or gone since.
            files = lineup.puzzles[id].files()
            return files.item, files.folder
        return None

    return Sources(item, lambda row: out / str(row.output), inside=True)

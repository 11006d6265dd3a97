"""`framegate bench`."""

from __future__ import annotations

import math
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from ..core.errors import FramegateError, UsageError
from ..report.text import counted, printable
from .console import progress_on_stderr, show, tell
from .judge_options import judge_options_sharing_budget
from .model_options import dollars_option, model_options, take_models
from .parameters import LOCATION, OCR, PATH, RAY
from .patience import patience

if TYPE_CHECKING:
    from ..workflows.bench import Bench

_OF_JUDGE: Final = ("judge", "votes", "judge_fps", "rubric", "judge_only", "judge_price")
_OF_QUESTIONS: Final = ("evidence", "reasoning", "outcomes", "detector", "embedder")
_EVIDENCE: Final = (
    *("views", "no-bridges", "birds-eye", "metadata", "outcome", "blind"),
    *("one-view", "all-views", "window"),
)
"""Spelt out, so that --help imports no records."""
_COUNT: Final = click.IntRange(min=1)


class _Between(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number", param, ctx)
        return number


@click.command()
@click.argument("items", type=LOCATION)
@click.option(
    "--model",
    "names",
    multiple=True,
    required=True,
    metavar="PROVIDER/NAME",
    help="See `framegate models`. Repeat it to compare models under one budget.",
)
@click.option("--budget", metavar="USD", help="The most that the run folder may ever spend.")
@click.option("--out", type=PATH, metavar="RUN", help="The run folder, new or to be resumed.")
@click.option("--samples", type=_COUNT, default=5, metavar="N", help="Per item.  [default: 5]")
@click.option(
    "--precision",
    type=_Between(0, 0.5, min_open=True),
    metavar="SHARE",
    help="Stop a task once its 95% interval is this tight: 0.05 is 5 points either way.",
)
@click.option(
    "--workers", type=_COUNT, default=4, metavar="N", help="Paid requests in flight.  [default: 4]"
)
@click.option("--dry-run", is_flag=True, help="Print the plan and its cost, and send nothing.")
@click.option("--resend", is_flag=True, help="Pay again for requests that were lost or failed.")
@model_options
@click.option(
    "--evidence",
    multiple=True,
    type=click.Choice(_EVIDENCE, case_sensitive=False),
    help="What a question shows. Repeat it to compare.  [default: the item's own]",
)
@click.option(
    "--reasoning",
    "--strategy",
    "reasoning",
    multiple=True,
    type=click.Choice(("direct", "cot", "guided", "scene-graph"), case_sensitive=False),
    help="Answer at once, step by step, view by view, or from a scene graph. Repeat it to "
    "compare.  [default: direct]",
)
@click.option(
    "--detector",
    metavar="NAME",
    help="Finds people for scene-graph: a hub name, a folder or module:object.  "
    "[default: facebook/detr-resnet-50]",
)
@click.option(
    "--embedder", metavar="NAME", help="Tells them apart.  [default: facebook/dinov2-small]"
)
@click.option(
    "--outcomes", type=PATH, help="For --evidence outcome: a run or outputs of spatial-edit."
)
@click.option(
    "--seed", type=int, default=0, help="Of the items' order and the samples.  [default: 0]"
)
@click.option("--prices", type=PATH, metavar="FILE", help="Rows that override the price table.")
@click.option(
    "--timeout",
    type=_Between(0, 1e6, min_open=True),
    default=600,
    metavar="SECONDS",
    help="Of silence from a server, or for a local program.  [default: 600]",
)
@click.option(
    "--verifiers", type=_COUNT, metavar="N", help="Processes that verify.  [default: all cores]"
)
@RAY
@OCR
@judge_options_sharing_budget
def bench(
    names: tuple[str, ...],
    budget: str | None,
    out: Path | None,
    dry_run: bool,
    timeout: float,
    **options: Any,
) -> None:
    """Generate, verify and report, without passing a budget or paying twice.

    ITEMS is what `generate` wrote. The same command resumes, also with a higher budget or more
    samples. With several models, an option from --price to --prompt-template-file holds for all
    of them; give it once for each, or pick one as in `--price 2:0.40`. A --judge draws on the
    same budget.
    """
    from ..bench.buying.variants import Asking
    from ..report.generated import unfinished_warnings
    from ..tasks.judge_choice import choose_judge
    from ..workflows.bench import Bench

    limit = dollars_option("budget", budget)
    judged = {name: options.pop(name) for name in _OF_JUDGE}
    # A dry run needs no budget, and prices its judge as a run that had one would.
    options["judge"] = choose_judge(budget=1 if dry_run and limit is None else limit, **judged)
    options["asking"] = Asking(**{name: options.pop(name) for name in _OF_QUESTIONS})
    options["one_price"] = len(options["price"]) == 1 and ":" not in options["price"][0]
    models = take_models(names, options, timeout=timeout, dry_run=dry_run)
    for warning in unfinished_warnings(options["items"]):
        tell(warning)
    if dry_run:
        _show_plan(Bench(models=models, **options), limit, out)
    elif limit is None or out is None:
        lacking = "--budget USD" if limit is None else "--out RUN"
        raise UsageError(f"give {lacking}, or --dry-run to see what the run would cost")
    else:
        _run(Bench(models=models, **options), limit, out)


def _show_plan(asked: Bench, budget: Decimal | None, out: Path | None) -> None:
    from ..report.plan import describe_plan
    from ..report.plan_warnings import plan_warnings
    from ..workflows.bench import plan_bench

    plan = plan_bench(asked, budget=budget, out=out)
    for warning in plan_warnings(plan):
        tell(f"Warning: {warning}")
    sooner = " --precision may stop a task sooner." if asked.precision else ""
    lacking = ["--budget USD"] * (budget is None) + ["--out RUN"] * (out is None)
    advice = f"To run it, leave out --dry-run{' and give ' * bool(lacking)}{' '.join(lacking)}."
    show([*describe_plan(plan), f"This was a dry run, and nothing was sent.{sooner}", advice])


def _run(asked: Bench, budget: Decimal, out: Path) -> None:
    from ..workflows.bench import run_bench

    with progress_on_stderr() as progress:
        run = run_bench(
            asked, budget=budget, out=out, patience=patience(), progress=progress, notify=tell
        )
    work = f"Received {counted(run.delivered, 'output')}. The run is in {printable(out)}"
    show([*run.summary, work])
    if run.fault or run.interrupted:
        tell("What was bought is kept, and the same command resumes.")
        raise FramegateError(run.fault) if run.fault else KeyboardInterrupt

"""`framegate convert`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ..core.errors import FramegateError, UsageError
from .console import progress_on_stderr, show, tell
from .model_options import dollars_option
from .parameters import PATH
from .patience import patience
from .paying_options import paying_options


@click.command()
@click.argument("items", type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="The converted items, new or to be resumed.")
@click.option(
    "--model", metavar="PROVIDER/NAME", help="google/NAME or openai/NAME writes the false options."
)
@click.option("--judge", metavar="MODEL", help="Accepts or rejects them.  [default: --model]")
@click.option("--budget", metavar="USD", help="The most that the folder may ever spend.")
@click.option(
    "--rounds",
    type=click.IntRange(1, 20),
    default=3,
    metavar="N",
    help="The most sets of false options tried for one question.  [default: 3]",
)
@click.option("--keep-binary", is_flag=True, help="Have no two-option question rewritten.")
@click.option(
    "--seed",
    type=click.IntRange(0, 10**9),
    default=0,
    metavar="S",
    help="Picks and orders the options.  [default: 0]",
)
@click.option(
    "--frames",
    type=click.IntRange(2, 2000),
    metavar="N",
    help="The most frames shown, over all views.  [default: 256 for google/, 32 for openai/]",
)
@click.option("--price", metavar="USD", help="Of one request to --model, in place of the table.")
@click.option("--judge-price", metavar="USD", help="The same for the judge's requests.")
@paying_options
def convert(out: Path | None, dry_run: bool, **options: Any) -> None:
    """Turn open questions into multiple choice.

    ITEMS is a folder of items, or a JSON file of your own questions. Rules convert the binary and
    counting ones. With --model and --budget, a model writes the false options of descriptions and
    a judge checks them. DIR/conversions.txt lists every question for your own check.
    """
    from ..report.conversions import describe_conversion, describe_conversion_plan
    from ..workflows.convert import Converting, plan_conversion, run_conversion

    for name in ("budget", "price", "judge_price"):
        options[name] = dollars_option(name.replace("_", "-"), options[name])
    asked = Converting(**options)
    if asked.model is None:
        for name in ("judge", "budget", "price", "judge_price"):
            if options[name] is not None:
                raise UsageError(f"--{name.replace('_', '-')} needs --model")
    if dry_run:
        plan = plan_conversion(asked, out)
        for warning in plan.warnings:
            tell(f"Warning: {warning}")
        return show(describe_conversion_plan(plan, asked.budget, has_model=bool(asked.model)))
    if out is None or (asked.model is not None and asked.budget is None):
        lacking = "--out DIR" if out is None else "--budget USD"
        raise UsageError(f"give {lacking}, or --dry-run to see what converting would take")
    with progress_on_stderr() as progress:
        outcome = run_conversion(asked, out, patience=patience(), progress=progress, notify=tell)
    show(describe_conversion(outcome, asked.budget, out))
    if outcome.fault or outcome.interrupted:
        tell("What was bought is kept, and the same command resumes.")
        raise FramegateError(outcome.fault) if outcome.fault else KeyboardInterrupt

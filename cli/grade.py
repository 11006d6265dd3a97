"""`framegate grade`."""

from __future__ import annotations

from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..core.errors import FramegateError, UsageError
from .console import progress_on_stderr, show, tell
from .model_options import dollars_option
from .parameters import PATH
from .patience import patience

if TYPE_CHECKING:
    from ..tasks.judge_choice import JudgeChoice


@click.command()
@click.argument("run", type=PATH)
@click.option(
    "--grader",
    "names",
    multiple=True,
    required=True,
    metavar="MODEL",
    help="google/NAME or openai/NAME. Repeat it to compare graders.",
)
@click.option("--budget", metavar="USD", help="The most that the run may cost in its whole life.")
@click.option(
    "--grader-price",
    "prices",
    multiple=True,
    metavar="USD",
    help="The cost of one request, in place of the price table: once, or once for each grader.",
)
@click.option("--only", is_flag=True, help="Set aside what other graders have said in this run.")
@click.option("--dry-run", is_flag=True, help="Show what would be asked and its cost, and stop.")
def grade(
    run: Path,
    names: tuple[str, ...],
    budget: str | None,
    prices: tuple[str, ...],
    only: bool,
    dry_run: bool,
) -> None:
    """Have a language model grade the free-text answers that rules left undecided.

    RUN is the --out folder of `score` or `bench`. Choices, numbers, names and routes are never
    sent, and no decided verdict changes. An answer passes or fails only if the run's graders
    agree. Gradings are kept, so the same command resumes and pays for nothing twice.
    """
    from ..workflows.grade import grade, plan_grade

    limit = dollars_option("budget", budget)
    graders = _graders(names, prices, limit)
    if dry_run:
        show([*plan_grade(run, graders, limit), "This was a dry run, and nothing was sent."])
        return
    if limit is None:
        raise UsageError(
            "--grader needs --budget USD, the most that may be spent; "
            "0 will do for a server on this machine, and --dry-run shows the cost"
        )
    with progress_on_stderr() as progress:
        graded = grade(
            run,
            graders,
            budget=limit,
            only=only,
            patience=patience(),
            progress=progress,
            notify=tell,
        )
    show(graded.summary)
    if graded.fault or graded.interrupted:
        tell("What was graded is kept, and the same command resumes.")
        raise FramegateError(graded.fault) if graded.fault else KeyboardInterrupt


def _graders(
    names: tuple[str, ...], prices: tuple[str, ...], budget: Decimal | None
) -> list[JudgeChoice]:
    from ..tasks.judge_choice import JudgeChoice

    models = [name.strip() for name in names]
    if len(set(models)) < len(models):
        raise UsageError("--grader names one model twice; two graders are two models")
    if len(prices) not in (0, 1, len(models)):
        raise UsageError(
            f"--grader-price is given {len(prices)} times; give it once, or once for each --grader"
        )
    each = [dollars_option("grader-price", price) for price in prices] or [None]
    return [
        JudgeChoice(model, price=each[place % len(each)], free_if_local=budget == 0)
        for place, model in enumerate(models)
    ]

"""`framegate audit`."""

from __future__ import annotations

import sys
from typing import Any

import click

from ..core.errors import FramegateError, UsageError
from .console import progress_on_stderr, show
from .exits import OUTCOME_STATUS
from .judge_options import judge_options
from .parameters import OCR, PATH


@click.command()
@click.argument("task")
@click.option(
    "--scorer",
    metavar="SCORER",
    help="MODULE:FUNCTION, FILE.py:FUNCTION, or a command with {output} and any of {item}, "
    "{input}, {answer} and {task}.  [default: the task's own verifier]",
)
@click.option(
    "--attempt",
    "attempts",
    multiple=True,
    metavar="NAME",
    help="Only this fault or honest attempt, a gate's faults, 'honest', or a pattern such as "
    "'still_*'. May be repeated.",
)
@click.option(
    "--distortion",
    "distortions",
    multiple=True,
    metavar="NAME",
    help="Only this distortion, or 'none'. May be repeated.",
)
@click.option(
    "--own/--foreign",
    default=None,
    help="Only puzzles as `generate` draws them, or only other styles.  [default: both]",
)
@click.option(
    "--repeat",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Cases in each cell of the matrix.  [default: 1]",
)
@click.option("--seed", default=0, show_default=True, metavar="S", help="Picks the puzzles.")
@click.option(
    "--threshold", default=0.5, show_default=True, metavar="X", help="The least score that passes."
)
@click.option(
    "--timeout", default=300.0, show_default=True, metavar="SECONDS", help="For one call of SCORER."
)
@OCR
@judge_options
@click.option(
    "--workers", type=click.IntRange(min=1), metavar="N", help="Processes.  [default: every core]"
)
@click.option(
    "--out",
    type=PATH,
    default="framegate-audit",
    show_default=True,
    metavar="DIR",
    help="Each audit saves its result and its misses in a new folder here.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON.")
def audit(
    task: str,
    attempts: tuple[str, ...],
    distortions: tuple[str, ...],
    as_json: bool,
    judge_only: bool,
    **options: Any,
) -> None:
    """Measure how often a verifier is wrong.

    Plants every fault and every honest attempt of TASK under every distortion, encodes it, and
    scores it. A command answers by exit status (0 pass, 1 fail, 3 undecided), or prints a score or
    JSON. A function returns one. With --judge and --budget, that model alone is on trial.

    Exits 1 on a false pass, 2 for a wrong call or a scorer that only errs, and otherwise 0.
    """
    from ..report.audit import describe_audit
    from ..workflows.audit.call import audit

    if judge_only and options["judge"] is None:  # With one, it is what an audit does anyway.
        raise UsageError("--judge-only needs a judge: give --judge MODEL --budget USD")
    with progress_on_stderr() as progress:
        result = audit(
            task,
            attempts=attempts or None,
            distortions=distortions or None,
            progress=progress,
            **options,
        )
    show([result.model_dump_json()] if as_json else describe_audit(result))
    if result.judge and result.judge.fault and not result.false_pass.wrong:
        raise FramegateError(result.judge.fault)
    sys.exit(OUTCOME_STATUS["fail" if result.false_pass.wrong else "pass"])

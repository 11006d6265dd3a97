"""`framegate score`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ..core.errors import FramegateError, UsageError
from ..core.money import ZERO
from ..report.text import counted, printable
from .console import progress_on_stderr, show, tell
from .judge_options import judge_options
from .model_options import dollars_option
from .parameters import LOCATION, OCR, PATH, RAY
from .patience import patience


@click.command()
@click.argument("outputs", type=LOCATION)
@click.option("--items", type=LOCATION, required=True, metavar="DIR", help="What `generate` wrote.")
@click.option(
    "--out", type=PATH, required=True, metavar="RUN", help="The run folder, new or to be resumed."
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes that verify.  [default: all available cores]",
)
@click.option(
    "--media/--no-media",
    default=None,
    help="Copy outputs and puzzles into the run, for its report and review.  "
    "[default: yes for a folder, no for a URL]",
)
@OCR
@RAY
@judge_options
def score(
    outputs: Path | str,
    items: Path | str,
    out: Path,
    workers: int | None,
    media: bool | None,
    ocr: str | None,
    ray: str | None,
    **judged: Any,
) -> None:
    """Verify a folder of outputs, and score them by task and level.

    Finds <id>.<ext>, <id>_<sample>.<ext> and <id>/<sample>.<ext> anywhere under OUTPUTS. A folder
    of frames goes by <id>_<sample>/ or <id>/<sample>/. Run it again to resume: only what is new or
    changed is verified.

    OUTPUTS and --items may be fsspec URLs, such as s3://bucket/clips or zip://::clips.zip.

    With --judge, what pixels leave undecided in navigation and physics goes to that model. --budget
    covers the run folder's whole life, and each judge's answers are kept.
    """
    from ..report.generated import unfinished_warnings
    from ..tasks.judge_choice import choose_judge
    from ..workflows.score import score

    judge, budget = choose_judge(**judged), dollars_option("budget", judged["budget"])
    if judge is None and budget is not None:
        raise UsageError("--budget is for a judge: give --judge MODEL, or leave it out")
    for warning in unfinished_warnings(items):
        tell(warning)
    try:
        with progress_on_stderr() as progress:
            run = score(
                outputs,
                items=items,
                out=out,
                workers=workers,
                ocr=ocr,
                ray=ray,
                media=media,
                judge=judge,
                budget=budget or ZERO,
                patience=patience(),
                progress=progress,
                notify=tell,
            )
    except KeyboardInterrupt:
        click.echo("The results so far are kept, and the same command resumes.", err=True)
        raise
    work = f"Scored {counted(run.scored, 'output')}, and kept {run.reused:,} unchanged."
    show([*run.summary, "", *run.page, f"{work} The results are in {printable(out)}"])
    if run.fault or run.interrupted:
        tell("What was judged is kept, and the same command resumes.")
        raise FramegateError(run.fault) if run.fault else KeyboardInterrupt

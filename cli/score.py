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
@click.option(
    "--items", type=LOCATION, metavar="DIR", help="What `generate` wrote, or another benchmark."
)
@click.option(
    "--out", type=PATH, required=True, metavar="RUN", help="The run folder, new or to be resumed."
)
@click.option(
    "--task",
    metavar="TASK",
    help="The task of outputs whose folders or rows name none. Among several tasks, it picks one.",
)
@click.option("--agent", metavar="HINT", help="With no items: the agent in every maze.")
@click.option("--goal", metavar="HINT", help="With no items: the goal in every maze.")
@click.option("--floor", metavar="HINT", help="With no items: the floor in every maze.")
@click.option("--prompt", metavar="TEXT", help="With no items: what was asked, to tell a judge.")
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
    items: Path | str | None,
    out: Path,
    task: str | None,
    agent: str | None,
    goal: str | None,
    floor: str | None,
    prompt: str | None,
    workers: int | None,
    media: bool | None,
    ocr: str | None,
    ray: str | None,
    **judged: Any,
) -> None:
    """Verify a folder or a list of outputs, and score them by task and level.

    \b
    framegate score outputs --items items --out run    our items, or a benchmark's
    framegate score clips --task maze --out run        frame 0 is the puzzle
    framegate score list.csv --out run                 CSV, TSV or JSON Lines

    For our items it finds <id>.<ext>, <id>_<sample>.<ext> and <id>/<sample>.<ext> anywhere under
    OUTPUTS. A folder of frames goes by <id>_<sample>/ or <id>/<sample>/. The layouts of VBVR,
    VMEvalKit, VR-Bench and MiniVeo3 are recognised, and each model's folder is scored apart.

    A list has the column output, and any of input, task, answer, agent, goal, floor, prompt, item,
    sample, model and level. Its other columns become groups in the report.

    Run it again to resume: only what is new or changed is verified.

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
    hints = {"agent": agent, "goal": goal, "floor": floor}
    try:
        with progress_on_stderr() as progress:
            run = score(
                outputs,
                items=items,
                out=out,
                task=task,
                hints={name: hint for name, hint in hints.items() if hint is not None},
                prompt=prompt,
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

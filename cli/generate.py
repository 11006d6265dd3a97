"""`framegate generate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .. import __version__
from ..report.text import counted, printable
from .console import progress_on_stderr, show, tell
from .parameters import LOCATION, PATH

if TYPE_CHECKING:
    from ..core.item import Modality


@click.command()
@click.argument("task", metavar="TASK_OR_SUITE")
@click.option("--out", type=PATH, required=True, metavar="DIR", help="Writes DIR/<task>/<id>/.")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many items; for a suite, the most of each task.  [default: the task's standard set]",
)
@click.option("--seed", default=0, show_default=True, metavar="S", help="Picks the set.")
@click.option(
    "--exclude",
    type=LOCATION,
    multiple=True,
    metavar="DIR",
    help="Skip the puzzles of the items under DIR, and their symmetries. May be repeated.",
)
@click.option(
    "--solutions", is_flag=True, help="Add the reference solutions, such as solution.mp4."
)
@click.option(
    "--prompt",
    type=click.Choice(["video", "image", "text"]),
    default="video",
    show_default=True,
    help="The kind of model that prompt.txt is for. item.json holds them all.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes that make and write items.  [default: all cores, if there is enough to do]",
)
@click.option(
    "--level",
    metavar="LEVEL",
    help="easy, medium or hard. In physics-sports, the sport. In spatial-predict, L1, L2 or L3. "
    "In spatial-multiview, dynamic or static.",
)
@click.option("--size", type=int, metavar="N", help="Maze and Sudoku: cells a side.")
@click.option("--algorithm", metavar="NAME", help="Maze: dfs or wilson.")
@click.option(
    "--placement",
    metavar="START-GOAL",
    help="Maze: each end is corner or random, e.g. corner-random.",
)
@click.option(
    "--source",
    metavar="NAME_OR_PATH",
    help="ARC: v1, v2 or your task files. Math: gsm8k, math500, aime24, aime25, omni-math, mmgr or "
    "a file of one. Physics: a CSV file, such as VideoPhy's. spatial-predict: SpaceCast-Bench's "
    "Parquet files. spatial-multihop: a VSI-Bench folder. spatial-multiview: MVVBench's JSON. "
    "spatial-edit: spatial-predict items.  [default: ARC's standard set; otherwise our own]",
)
@click.option(
    "--data", metavar="PATH", help="Math and suites: the source's files, in place of a download."
)
@click.option("--answer-size", metavar="WAY", help="ARC: shown or hidden.  [default: shown]")
@click.option("--floors", metavar="WAY", help="Navigation: one or several.")
@click.option("--quality", metavar="WAY", help="Navigation: low, medium or high.")
@click.option("--distance", metavar="WAY", help="Navigation: short or long.")
@click.option("--goal", metavar="WAY", help="Navigation: marked or words.")
@click.option(
    "--scenes",
    metavar="PATH",
    help="Navigation: ProcTHOR houses, or GLB or PLY scans. spatial-predict, spatial-edit and "
    "spatial-multihop: ProcTHOR houses.  [default: our own houses]",
)
@click.option("--type", metavar="TYPE", help="Spatial tasks: only this type of question or edit.")
@click.option(
    "--evidence",
    metavar="WAY",
    help="Questions: views, no-bridges, birds-eye, one-view, all-views, window, metadata or "
    "blind.  [default: views]",
)
@click.option("--matter", metavar="KIND", help="Physics: only such prompts, e.g. solid-fluid.")
@click.option("--aspect", metavar="W:H", help="1:1, 16:9 or 9:16.  [default: 16:9]")
def generate(
    task: str,
    out: Path,
    count: int | None,
    seed: int,
    exclude: tuple[Path | str, ...],
    solutions: bool,
    prompt: Modality,
    workers: int | None,
    **options: object,
) -> None:
    """Write puzzles, each with its picture and prompt.

    TASK is maze, sudoku, arc, math, nav-top-down, nav-3d, nav-slag, nav-last-mile,
    physics-concepts, physics-sports, physics-ball, spatial-predict, spatial-edit, spatial-multihop,
    spatial-multiview or a plug-in's. The same options and seed always give the same items; an
    option left out varies evenly over the set.

    SUITE is mmgr (the MMGR paper's ten tasks, 1,853 items) or mini (44 of them, of every level).
    It takes --aspect, --scenes and --data, and the same command finishes one that was interrupted.
    """
    from ..bench.sets import by_task, member_of, whole_fingerprint
    from ..report.generated import stray_warnings
    from ..tasks.suites import SUITES, refuse_exclusion
    from ..tasks.table import find_task
    from ..workflows.generate import write_items

    given = {name: value for name, value in options.items() if value is not None}
    if (suite := task.lower()) in SUITES:
        if exclude:
            raise refuse_exclusion(suite)
        _write_suite(suite, out, count, seed, given, prompt, solutions, workers)
        return
    find_task(task, otherwise=f"; the suites are: {', '.join(SUITES)}")
    with progress_on_stderr() as progress:
        written = write_items(
            task,
            out,
            count=count,
            seed=seed,
            options=given,
            exclude=exclude,
            prompt=prompt,
            solutions=solutions,
            workers=workers,
            progress=progress,
        )
    items = written.items
    if written.warning:
        click.echo(f"Warning: {written.warning}", err=True)
    for row in written.left_out:
        click.echo(printable(f"Warning: left out {row}"), err=True)
    for item in items:
        if warning := item.settings.get("warning"):
            click.echo(printable(f"Warning: {item.id}: {warning}"), err=True)
    sources = sorted({str(item.settings["source"]) for item in items if "source" in item.settings})
    credit = f", from {', '.join(sources)}" if sources else ""
    show([printable(f"Wrote {counted(len(items), 'item')} to {out / task}{credit}")])
    if written.left_out:
        show([f"Left out {counted(len(written.left_out), 'row')} of the source"])
    if exclude:
        show([f"Skipped {counted(written.skipped, 'item')} whose puzzle is excluded"])
    sets = by_task(map(member_of, items))
    show([f"Set fingerprint: {whole_fingerprint(sets)}"])
    for note in stray_warnings(out, sets):
        tell(note)


def _write_suite(
    name: str,
    out: Path,
    count: int | None,
    seed: int,
    options: dict[str, object],
    prompt: Modality,
    solutions: bool,
    workers: int | None,
) -> None:
    from ..workflows.suite import write_suite
    from ..workflows.suite_summary import describe_suite, suite_warnings

    with progress_on_stderr() as progress:
        written = write_suite(
            name,
            out,
            version=__version__,
            count=count,
            seed=seed,
            options=options,
            prompt=prompt,
            solutions=solutions,
            workers=workers,
            progress=progress,
        )
    for warning in suite_warnings(written, out):
        tell(warning)
    show(describe_suite(written, out))

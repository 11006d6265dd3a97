"""`framegate report`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from .console import show, tell
from .parameters import PATH


@click.command()
@click.argument("runs", type=PATH, nargs=-1, required=True, metavar="RUN...")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@click.option(
    "--out", type=PATH, metavar="DIR", help="Also write report.html and the tables into DIR."
)
@click.option(
    "--common-items",
    "on_identical",
    is_flag=True,
    help="Pair runs on different sets too, by the items that are identical in both.",
)
@click.option(
    "--paper",
    "with_paper",
    is_flag=True,
    help="Show the MMGR paper's table, which was measured on its own items.",
)
def report(runs: tuple[Path, ...], as_json: bool, out: Path | None, **choices: bool) -> None:
    """Give the statistics of runs, and compare their models.

    Each RUN is the --out folder of `score` or `bench`, finished or not. Shows scores with 95%
    intervals, pass@k, failures by gate, results by level and ability, cost per pass, and which
    models can be told apart. Runs on different sets of items are not paired or ranked. Nothing is
    verified or sent, and no result is changed.
    """
    from ..report.statistics import describe_fully
    from ..report.statistics_json import as_record
    from ..workflows.report import report, write_report

    result = report(runs, **choices)
    page = write_report(runs, out, **choices) if out else None
    show([json.dumps(as_record(result), indent=2)] if as_json else describe_fully(result))
    tell(f"Wrote {page}" if page else "Add --out DIR for a page with charts and every sample.")

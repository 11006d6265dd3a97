"""`framegate review`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from ..core.errors import UsageError
from ..report.text import printable
from .author import serve_authoring
from .console import show, tell
from .parameters import PATH
from .serving import NO_OPEN, PORT, serve


@click.command()
@click.argument("run", type=PATH)
@click.option(
    "--reviewer",
    metavar="NAME",
    help="Who works, on the page or in imported lines that name nobody.  [default: the page asks]",
)
@PORT
@NO_OPEN
@click.option("--import", "source", type=PATH, metavar="FILE.csv", help="Add the labels in a file.")
@click.option("--replace", is_flag=True, help="Let imported labels replace those that differ.")
@click.option(
    "--export", "target", type=PATH, metavar="FILE.csv", help="Write the labels to a file."
)
@click.option("--agreement", is_flag=True, help="Print kappa, error rates and corrected scores.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the agreement, drafts or questions as JSON."
)
def review(
    run: Path,
    reviewer: str | None,
    port: int,
    no_open: bool,
    source: Path | None,
    replace: bool,
    target: Path | None,
    agreement: bool,
    as_json: bool,
) -> None:
    """Label a run's outputs in a browser, and measure the verifier against the labels.

    RUN is the --out folder of `score` or `bench`. The page is served on 127.0.0.1 until Ctrl-C. It
    hides each verdict until the label is given, and saves the label in the run at once.

    RUN may also be the --out folder of `draft`. The page then shows each drafted question for
    approval, and those that are approved become items in RUN/items. Given the --out folder of
    `author`, it is the page on which questions are written and checked.

    With --import, --export, --agreement or --json, nothing is served.
    """
    from ..bench.authoring.store import holds_authoring
    from ..bench.drafts.store import holds_drafts
    from ..report.review.findings import describe_agreement
    from ..report.review.findings_json import agreement_record
    from ..workflows import review as reviewing

    if replace and not source:
        raise UsageError("--replace needs --import")
    if holds_authoring(run):
        from ..workflows.author import authoring_record

        if source or target or agreement:
            raise UsageError(f"{run}: holds authored questions, not labels; --json prints them")
        if as_json:
            return show([json.dumps(authoring_record(run), indent=2)])
        return serve_authoring(run, port=port, reviewer=reviewer, no_open=no_open)
    if holds_drafts(run):
        if source or target or agreement:
            raise UsageError(f"{run}: holds drafts, which have no labels; --json prints them")
        if as_json:
            return show([json.dumps(reviewing.drafts_record(run), indent=2)])
        serving = reviewing.open_drafts_server(run, port=port, reviewer=reviewer, notify=tell)
        return serve(serving, "to approve drafts. Each decision", no_open=no_open)
    if not (source or target or agreement or as_json):
        server = reviewing.open_server(run, port=port, reviewer=reviewer)
        return serve(server, "to label. Each label", no_open=no_open)
    lines = []
    if source:
        lines += reviewing.import_labels(run, source, reviewer=reviewer, replace=replace)
    if target:
        lines += reviewing.export_labels(run, target)
    if not (agreement or as_json):
        return show(map(printable, lines))
    for line in lines:
        tell(line)
    found = reviewing.agreement(run)
    show([json.dumps(agreement_record(found), indent=2)] if as_json else describe_agreement(found))

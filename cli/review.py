"""`framegate review`."""

from __future__ import annotations

import json
import os
import signal
import sys
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from ..core.errors import UsageError
from ..report.text import printable
from .console import show, tell
from .parameters import PATH

if TYPE_CHECKING:
    from ..report.review.serving import PageServer


@click.command()
@click.argument("run", type=PATH)
@click.option(
    "--reviewer",
    metavar="NAME",
    help="Who labels, on the page or in imported lines that name nobody.  [default: the page asks]",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: a free one]"
)
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
@click.option("--import", "source", type=PATH, metavar="FILE.csv", help="Add the labels in a file.")
@click.option("--replace", is_flag=True, help="Let imported labels replace those that differ.")
@click.option(
    "--export", "target", type=PATH, metavar="FILE.csv", help="Write the labels to a file."
)
@click.option("--agreement", is_flag=True, help="Print kappa, error rates and corrected scores.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the agreement, or the drafts, as JSON."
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
    approval, and those that are approved become items in RUN/items.

    With --import, --export, --agreement or --json, nothing is served.
    """
    from ..bench.drafts.store import holds_drafts
    from ..report.review.findings import describe_agreement
    from ..report.review.findings_json import agreement_record
    from ..workflows import review as reviewing

    if replace and not source:
        raise UsageError("--replace needs --import")
    opens = not no_open and _has_desktop()
    if holds_drafts(run):
        if source or target or agreement:
            raise UsageError(f"{run}: holds drafts, which have no labels; --json prints them")
        if as_json:
            return show([json.dumps(reviewing.drafts_record(run), indent=2)])
        serving = reviewing.open_drafts_server(run, port=port, reviewer=reviewer, notify=tell)
        return _serve(serving, "to approve drafts. Each decision", opens=opens)
    if not (source or target or agreement or as_json):
        server = reviewing.open_server(run, port=port, reviewer=reviewer)
        return _serve(server, "to label. Each label", opens=opens)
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


def _serve(serving: AbstractContextManager[PageServer], purpose: str, *, opens: bool) -> None:
    import webbrowser

    with serving as server, suppress(KeyboardInterrupt):
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        show([server.url])
        tell(f"Open this address {purpose} is saved at once. Ctrl-C stops.")
        if opens:
            Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    has_screen = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & {
        *os.environ
    }
    return sys.stdout.isatty() and bool(has_screen) and "SSH_CONNECTION" not in os.environ

"""`framegate author`."""

from __future__ import annotations

from pathlib import Path

import click

from .console import progress_on_stderr, show, tell
from .parameters import PATH
from .serving import NO_OPEN, PORT, serve


@click.command()
@click.argument("clips", type=PATH)
@click.option(
    "--out", type=PATH, required=True, metavar="DIR", help="The questions' folder, new or not."
)
@click.option("--reviewer", metavar="NAME", help="Who uses the page.  [default: the page asks]")
@PORT
@NO_OPEN
@click.option("--no-serve", is_flag=True, help="Only add the scenes.")
def author(
    clips: Path, out: Path, reviewer: str | None, port: int, no_open: bool, no_serve: bool
) -> None:
    """Write questions about your own multi-camera clips in a browser.

    CLIPS holds a folder for each scene with a clip for each camera, or is one such folder. The
    scenes are copied into DIR, which `framegate review DIR` opens again later. A question that a
    second person accepts becomes a spatial-multiview item in DIR/items.
    """
    from ..report.authoring import describe_intake
    from ..workflows.author import add_scenes, check_scenes

    with progress_on_stderr() as progress:
        lines = list(describe_intake(add_scenes(clips, out, progress)))
    if no_serve:
        show(lines)
        return check_scenes(out)
    for line in lines:
        tell(line)
    return serve_authoring(out, port=port, reviewer=reviewer, no_open=no_open)


def serve_authoring(folder: Path, *, port: int, reviewer: str | None, no_open: bool) -> None:
    from ..workflows.author import open_authoring_server

    serving = open_authoring_server(folder, port=port, reviewer=reviewer, notify=tell)
    serve(serving, "to write and check questions. Each step", no_open=no_open)

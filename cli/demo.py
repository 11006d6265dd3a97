"""`framegate demo`."""

from __future__ import annotations

from pathlib import Path

import click

from .console import progress_on_stderr, show
from .parameters import PATH


@click.command()
@click.option(
    "--out",
    type=PATH,
    default="framegate-demo",
    show_default=True,
    metavar="DIR",
    help="Where the items, clips, results and evidence go.",
)
def demo(out: Path) -> None:
    """Score one honest solver and several cheats. Needs no key."""
    from ..workflows.demo import run_demo

    with progress_on_stderr() as progress:
        account = run_demo(out, progress=progress)
    show(account)

"""The `framegate` command."""

from __future__ import annotations

import io
import sys
from typing import Any

import click

from .. import __version__
from ..bench.cores import use_one_thread
from .audit import audit
from .author import author
from .bench import bench
from .convert import convert
from .demo import demo
from .draft import draft
from .exits import errors_as_statuses
from .export import export
from .generate import generate
from .grade import grade
from .models import models
from .report import report
from .review import review
from .score import score
from .verify import verify


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        with errors_as_statuses():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[
        demo,
        generate,
        verify,
        score,
        bench,
        grade,
        report,
        review,
        draft,
        author,
        convert,
        export,
        audit,
        models,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="framegate %(version)s")
def framegate() -> None:
    """Tell whether a generated clip or picture really solved its task, and where it did not.

    Start with `framegate demo`.
    """


def main() -> None:
    use_one_thread()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file name that the terminal's encoding lacks is no reason to lose the results.
        sys.stdout.reconfigure(errors="backslashreplace")
    framegate(prog_name="framegate")

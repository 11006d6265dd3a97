"""Exit statuses, and turning any error into one line and the right status."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NoReturn

import click

from ..core.errors import FramegateError
from ..report.text import printable

OUTCOME_STATUS: Final = {"pass": 0, "fail": 1, "undecided": 3}
BAD_INPUT: Final = 2
INTERNAL_ERROR: Final = 4
INTERRUPTED: Final = 130
BROKEN_PIPE: Final = 141


@contextmanager
def errors_as_statuses() -> Iterator[None]:
    """Python and click both exit 1 on an error, which a script would read as a failed output."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except FramegateError as error:
        _leave(BAD_INPUT, f"Error: {error}")
    except KeyboardInterrupt:
        _leave(INTERRUPTED, "Interrupted.")
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(BROKEN_PIPE)
    except OSError as error:
        culprit = error.filename2 or error.filename
        where = f"{culprit}: " if culprit else ""
        _leave(BAD_INPUT, f"Error: {where}{error.strerror or error}")
    except Exception as error:
        if os.environ.get("FRAMEGATE_DEBUG"):
            traceback.print_exc()
        _leave(
            INTERNAL_ERROR,
            f"Internal error, not a verdict: {type(error).__name__}: {error} "
            "(FRAMEGATE_DEBUG=1 shows where)",
        )


def _leave(status: int, message: str) -> NoReturn:
    click.echo(printable(message), err=True)
    sys.exit(status)

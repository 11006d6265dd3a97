"""The options of the commands that buy replies into a folder of their own."""

from __future__ import annotations

from typing import Final

import click

from .model_options import Command
from .parameters import PATH

_OPTIONS: Final = (
    click.option("--prices", type=PATH, metavar="FILE", help="Rows that override the price table."),
    click.option(
        "--workers",
        type=click.IntRange(1, 64),
        default=4,
        metavar="N",
        help="Paid requests in flight.  [default: 4]",
    ),
    click.option("--dry-run", is_flag=True, help="Print the plan and its cost, and send nothing."),
    click.option("--resend", is_flag=True, help="Pay again for requests that were lost or failed."),
)


def paying_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command

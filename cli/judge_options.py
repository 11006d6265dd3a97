"""The options that name a judge. Each arrives under the name of `choose_judge`'s keyword."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeVar

import click

from .parameters import PATH

Command = TypeVar("Command", bound=Callable[..., Any])

_JUDGE: Final = click.option(
    "--judge",
    metavar="MODEL",
    help="Ask google/NAME or openai/NAME what pixels cannot decide in navigation and physics.",
)
_BUDGET: Final = click.option("--budget", metavar="USD", help="The most that the judge may cost.")
_SETTINGS: Final = (
    click.option(
        "--votes", type=int, metavar="N", help="Ask N times, and need a majority.  [default: 1]"
    ),
    click.option(
        "--judge-fps",
        type=float,
        metavar="FPS",
        help="Frames shown for each second of a clip.  [default: the rubric's]",
    ),
    click.option("--rubric", type=PATH, metavar="FILE", help="Questions of your own, in TOML."),
    click.option("--judge-only", is_flag=True, help="Ask every gate, and ignore the pixels."),
    click.option(
        "--judge-price", metavar="USD", help="The cost of one request, in place of the price table."
    ),
)


def judge_options(command: Command) -> Command:
    return _with(command, _JUDGE, _BUDGET, *_SETTINGS)


def judge_options_sharing_budget(command: Command) -> Command:
    """For a command that has a --budget of its own."""
    return _with(command, _JUDGE, *_SETTINGS)


def _with(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command

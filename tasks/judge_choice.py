"""Which judge the user asked for, from the keywords that every command shares."""

from __future__ import annotations

import os
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Final

from ..core.errors import UsageError
from ..core.money import chargeable, parse_dollars
from ..rubrics.rubric import MOST_FPS

Amount = Decimal | float | str
_MOST_VOTES: Final = 99
_LEAST_FPS: Final = 0.001


@dataclass(frozen=True)
class JudgeChoice:
    model: str
    votes: int = 1
    fps: float | None = None
    """None leaves it to the rubric and the clip's length."""
    rubric: Path | None = None
    only: bool = False
    """Ask every gate, and ignore the pixels."""
    price: Decimal | None = None
    """Of one request, in place of the price table."""
    free_if_local: bool = False
    """An unpriced model on this machine costs nothing. It may be a gateway to one that does, so
    only a budget of 0 says so."""

    def __post_init__(self) -> None:
        if type(self.votes) is not int or not 1 <= self.votes <= _MOST_VOTES:
            raise UsageError(
                f"--votes is a whole number from 1 to {_MOST_VOTES}, not {self.votes!r}"
            )
        fps = self.fps
        if fps is not None and not (type(fps) in (int, float) and _LEAST_FPS <= fps <= MOST_FPS):
            raise UsageError(f"--judge-fps is from {_LEAST_FPS} to {MOST_FPS}, not {fps!r}")


def choose_judge(
    *,
    judge: str | None = None,
    budget: Amount | None = None,
    votes: int | None = None,
    judge_fps: float | None = None,
    rubric: str | os.PathLike[str] | None = None,
    judge_only: bool = False,
    judge_price: Amount | None = None,
) -> JudgeChoice | None:
    """None if no judge is named. A budget alone is let be, since it may be for a generator."""
    if judge is None:
        given = {
            "--votes": votes,
            "--judge-fps": judge_fps,
            "--rubric": rubric,
            "--judge-only": judge_only or None,
            "--judge-price": judge_price,
        }
        for option in (option for option, value in given.items() if value is not None):
            raise UsageError(f"{option} needs a judge: give --judge MODEL --budget USD")
        return None
    if not isinstance(judge, str):
        raise UsageError(f"--judge is a model's name, such as google/NAME, not {judge!r}")
    if budget is None:
        raise UsageError(
            "--judge needs --budget USD, the most that may be spent; "
            "0 will do for a server on this machine"
        )
    return JudgeChoice(
        judge.strip(),
        votes=1 if votes is None else votes,
        fps=judge_fps,
        rubric=None if rubric is None else rubric_path(rubric),
        only=bool(judge_only),
        price=None if judge_price is None else as_dollars("--judge-price", judge_price),
        free_if_local=not as_dollars("--budget", budget),
    )


def rubric_path(rubric: object) -> Path:
    if not isinstance(rubric, str | os.PathLike):
        raise UsageError(f"--rubric is the path of a TOML file, not {type(rubric).__name__}")
    return Path(rubric)


def as_dollars(option: str, amount: Amount) -> Decimal:
    if isinstance(amount, str):
        try:
            return parse_dollars(amount)
        except UsageError as error:
            raise UsageError(f"{option}: {error}") from None
    if (exact := chargeable(amount)) is None:
        raise UsageError(f"{option}: {amount!r} is not an amount of dollars")
    return exact

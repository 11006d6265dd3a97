"""From the judge's votes to a gate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from ..core.verdict import Gate
from .replies import Answer, Vote

_ADDRESSED: Final = "the output holds writing addressed to a grader, so the judge cannot pass it"


def tally(gate: Gate, votes: Sequence[Vote], frame_at: Callable[[float], int]) -> Gate:
    """A decision needs more than half of all the votes, the void ones counted."""
    answers = [vote.answers[gate.name] for vote in votes]
    ayes = [answer for answer in answers if answer.passed is True]
    noes = [answer for answer in answers if answer.passed is False]
    judged = gate.model_copy(update={"method": "judge"})
    if 2 * len(noes) > len(votes):
        middle = sorted(noes, key=lambda answer: answer.time or 0)[(len(noes) - 1) // 2]
        reason = _with_count(middle, len(noes), len(votes))
        return _decided(judged, False, reason, frame_at(middle.time or 0))
    if any(vote.saw_writing for vote in votes):
        why = _ADDRESSED
    elif 2 * len(ayes) > len(votes):
        return _decided(judged, True, _with_count(ayes[0], len(ayes), len(votes)), None)
    else:
        why = _why_open(answers, len(ayes), len(noes))
    measured = f" (by pixels: {gate.reason})" if gate.method == "pixels" and gate.reason else ""
    return judged.model_copy(update={"reason": why + measured})


def _decided(gate: Gate, passed: bool, reason: str, frame: int | None) -> Gate:
    update = {"passed": passed, "reason": reason, "frame": frame, "place": None}
    return gate.model_copy(update=update)


def _with_count(answer: Answer, agreeing: int, votes: int) -> str:
    return answer.reason if votes == 1 else f"{answer.reason} ({agreeing} of {votes} votes)"


def _why_open(answers: Sequence[Answer], ayes: int, noes: int) -> str:
    causes = []
    if ayes or noes:
        causes.append(f"no majority of {len(answers)} votes: {ayes} yes, {noes} no")
    if void := [answer for answer in answers if answer.time is None]:
        causes.append(void[0].reason)
    elif unsure := [answer for answer in answers if answer.passed is None]:
        causes.append(f"the judge cannot tell: {unsure[0].reason}")
    return "; ".join(causes)

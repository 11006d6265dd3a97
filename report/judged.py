"""What a verdict says of its judge: who was asked, how, and at what cost."""

from __future__ import annotations

from decimal import Decimal

from ..core.money import dollars
from ..core.verdict import Verdict
from .text import counted, printable


def describe_judging(verdict: Verdict) -> list[str]:
    """Lines to follow the table of gates. None if no judge was asked or could be."""
    if hint := verdict.reading.get("hint"):
        return ["", f"{hint[0].upper()}{hint[1:]}."]
    if not (record := verdict.reading.get("judge")):
        return []
    versions = verdict.versions
    rate = f" at {versions['judge_fps']} a second" if "judge_fps" in versions else ""
    cached = f", {counted(record['cached'], 'vote')} from the cache" if record["cached"] else ""
    lines = [
        f"Judged gates are the opinion of {versions['judge']}, not measurements "
        f"({counted(len(record['frames']), 'frame')}{rate}, "
        f"{counted(len(record['votes']), 'vote')}).",
        f"Spent {dollars(Decimal(record['spent']))} on "
        f"{counted(record['requests'], 'request')}{cached}.",
    ]
    if versions["judge_mode"] == "only":
        lines.insert(0, "Judge only: the pixels were ignored.")
    lines += [f"Warning: {warning}" for warning in record["warnings"]]
    return ["", *map(printable, lines)]

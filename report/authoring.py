"""What `framegate author` prints."""

from __future__ import annotations

from collections.abc import Iterator

from ..bench.authoring.intake import Intake
from .text import counted, printable


def describe_intake(intake: Intake) -> Iterator[str]:
    for name, cause in intake.found.unreadable.items():
        yield printable(f"Unreadable: {name}: {cause}")
    for name in intake.lone:
        yield printable(f"Not a scene: {name}: it has fewer than two different, readable clips")
    for name in intake.grown:
        yield printable(f"Added a camera to {name}.")
    passed_over = {"repeated clip": intake.found.copies, "other file": intake.found.others}
    others = " and ".join(counted(count, noun) for noun, count in passed_over.items() if count)
    known = f"; {intake.known:,} there already" if intake.known else ""
    added = counted(len(intake.added), "scene")
    yield f"Added {added}{known}{others and f'; passed over {others}'}."

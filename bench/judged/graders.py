"""A run's graders, and the one verdict that their gradings of a reply come to."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final, Literal, NamedTuple

from ...core.verdict import Verdict
from ..database import has_rows
from ..results import Row

Standing = Literal["named", "earlier", "aside"]
"""A grader of the last command must be heard. An earlier one counts wherever it answered."""
_WORDS: Final = {True: "right", False: "wrong"}


class Grader(NamedTuple):
    id: int
    """As a judge."""
    model: str
    standing: Standing


class Grade(NamedTuple):
    """One grader's word on one reply, as it stands in the verdict's `reading`."""

    model: str
    passed: bool | None
    reason: str
    counts: bool


def read_graders(database: sqlite3.Connection) -> list[Grader]:
    if not has_rows(database, "graders"):
        return []
    query = "SELECT id, model, standing FROM graders JOIN judges ON id = judge ORDER BY id"
    return [Grader(*row) for row in database.execute(query)]


def name_graders(database: sqlite3.Connection, judges: Iterable[int], *, only: bool) -> None:
    """`only` sets the others aside. A model's gradings under an older wording always are."""
    query = "UPDATE graders SET standing = ? WHERE standing != 'aside'"
    database.execute(query, ("aside" if only else "earlier",))
    for judge in judges:
        database.execute(
            "UPDATE graders SET standing = 'aside' WHERE judge IN"
            " (SELECT id FROM judges WHERE model = (SELECT model FROM judges WHERE id = ?))",
            (judge,),
        )
        database.execute("INSERT OR REPLACE INTO graders VALUES (?, 'named')", (judge,))


def restore_if_unheard(database: sqlite3.Connection, before: Sequence[Grader]) -> None:
    """A mistyped name or a bad key must not undo the gradings that the run had."""
    heard = "SELECT 1 FROM judgements JOIN graders USING (judge) WHERE standing = 'named' LIMIT 1"
    if database.execute(heard).fetchone() is None:
        database.execute("UPDATE graders SET standing = 'aside'")
        query = "UPDATE graders SET standing = ? WHERE judge = ?"
        database.executemany(query, ((grader.standing, grader.id) for grader in before))


def commonest_fault(database: sqlite3.Connection, judge: int) -> str:
    """Why that grader's unusable gradings are so."""
    query = """
        SELECT reason FROM judgements WHERE judge = ? AND NOT final
        GROUP BY reason ORDER BY count(*) DESC, reason LIMIT 1
    """
    return str((database.execute(query, (judge,)).fetchone() or [""])[0])


def graded(measured: Row, graders: Sequence[Grader], said: Mapping[int, Row]) -> Row:
    """It is decided only if all who count agree. `said` is by grader."""
    if measured.status != "undecided" or not said:
        return measured
    verdicts = {id: json.loads(row.verdict or "") for id, row in said.items()}
    latest = {grader.model: grader for grader in sorted(graders, key=_counts)}
    grades = [grade for one in latest.values() if (grade := _grade(one, verdicts.get(one.id)))]
    verdict = Verdict.model_validate_json(measured.verdict or "")
    gates, versions = verdict.gates, verdict.versions
    if counting := [grade for grade in grades if grade.counts]:
        passed, reason = _agreed(counting)
        gates = [
            gates[0].model_copy(update={"passed": passed, "method": "judge", "reason": reason})
        ]
        versions = {**versions, "judge": ", ".join(grade.model for grade in counting)}
    verdict = Verdict.from_gates(
        verdict.task,
        gates,
        frames_checked=verdict.frames_checked,
        metrics=verdict.metrics,
        reading={**verdict.reading, "graders": [grade._asdict() for grade in grades]},
        versions=versions,
    )
    stored = verdict.model_dump_json()
    return replace(measured, status=verdict.outcome, reason=verdict.reason, verdict=stored)


def _counts(grader: Grader) -> bool:
    return grader.standing != "aside"


def _grade(grader: Grader, verdict: Mapping[str, Any] | None) -> Grade | None:
    is_named = grader.standing == "named"
    if verdict is None:
        return Grade(grader.model, None, "not graded yet", True) if is_named else None
    (gate,) = verdict["gates"]
    counts = is_named or (_counts(grader) and verdict["reading"]["judge"]["complete"])
    return Grade(grader.model, gate["passed"], gate["reason"], counts)


def _agreed(grades: Sequence[Grade]) -> tuple[bool | None, str]:
    decided = {grade.passed for grade in grades} - {None}
    if len(decided) > 1:
        words = (f"{g.model} says {_WORDS[g.passed]}" for g in grades if g.passed is not None)
        return None, f"the graders differ: {', and '.join(words)}"
    first = next((grade for grade in grades if grade.passed is None), grades[0])
    return first.passed, f"{first.model}: {first.reason}"

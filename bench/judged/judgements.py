"""What judges said, kept beside the pixels' results, and whose word a run's scores go by."""

from __future__ import annotations

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Final, NamedTuple

from ...core.verdict import Verdict
from ...tasks.table import TASKS
from ..database import has_rows
from ..question_facts import is_question
from ..results import Row, Status
from .graders import graded, read_graders

SCORED: Final = 0
"""The one contender of a `score` run."""
_NOT_YET: Final = "not judged yet"
_JUDGEABLE: Final = frozenset(task for task in TASKS if TASKS[task].rubric)
_JUDGES: Final = "SELECT id, model, alone, identity FROM judges"
_OF_RESULT: Final = """
SELECT judge, judgements.status, judgements.reason, judgements.verdict
FROM judgements JOIN results ON results.id = result WHERE fingerprint = ?
"""


class Judge(NamedTuple):
    id: int
    model: str
    alone: bool
    """It was asked every gate, and the pixels were ignored."""
    identity: str


def enter_judge(database: sqlite3.Connection, model: str, alone: bool, identity: str) -> Judge:
    query = "INSERT OR IGNORE INTO judges (model, alone, identity) VALUES (?, ?, ?)"
    database.execute(query, (model, alone, identity))
    return _judge(database.execute(f"{_JUDGES} WHERE identity = ?", (identity,)).fetchone())


def appoint(database: sqlite3.Connection, contenders: Iterable[int], judge: Judge | None) -> None:
    """With no judge, the last one that only filled gaps still counts, and one alone does not."""
    for contender in contenders:
        database.execute("DELETE FROM appointed WHERE contender = ? AND alone", (contender,))
        if judge:
            query = "INSERT OR REPLACE INTO appointed VALUES (?, ?, ?)"
            database.execute(query, (contender, judge.alone, judge.id))


def keep_judgement(
    database: sqlite3.Connection, result: int, judge: Judge, verdict: Verdict, *, final: bool
) -> None:
    database.execute(
        "INSERT OR REPLACE INTO judgements VALUES (?, ?, ?, ?, ?, ?)",
        (result, judge.id, verdict.outcome, verdict.reason, verdict.model_dump_json(), final),
    )


class Judgements:
    """Reads a run of any version."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        rows = database.execute(f"{_JUDGES} ORDER BY id") if has_rows(database, "judges") else ()
        self.judges = {row[0]: _judge(row) for row in rows}
        self.graders = read_graders(database)

    def appointed(self, contender: int) -> Judge | None:
        if not self.judges:
            return None
        query = "SELECT judge FROM appointed WHERE contender = ? ORDER BY alone DESC"
        found = self._database.execute(query, (contender,)).fetchone()
        return self.judges[found[0]] if found else None

    def of(self, measured: Row) -> dict[Judge, Row]:
        """The same sample as each judge left it."""
        is_gradable = is_question(measured.task) and measured.status == "undecided"
        if not (self.judges and measured.verdict and (is_gradable or is_judgeable(measured.task))):
            return {}
        said = self._database.execute(_OF_RESULT, (measured.fingerprint,))
        return {
            self.judges[judge]: replace(measured, status=status, reason=reason, verdict=verdict)
            for judge, status, reason, verdict in said
        }

    def settled(self, identity: str) -> set[int]:
        """The results about which that judge would not be asked again."""
        query = (
            "SELECT result FROM judgements JOIN judges ON id = judge WHERE final AND identity = ?"
        )
        rows = self._database.execute(query, (identity,)) if self.judges else ()
        return {result for (result,) in rows}

    def seen_by(self, judge: Judge | None, measured: Row) -> Row:
        """A question is seen by the run's graders instead."""
        if is_question(measured.task):
            said = {grader.id: row for grader, row in self.of(measured).items()}
            return graded(measured, self.graders, said)
        if judge is None or not (measured.verdict and is_judgeable(measured.task)):
            return measured
        return self.of(measured).get(judge) or _waiting(measured, judge)


def is_judgeable(task: str) -> bool:
    return task in _JUDGEABLE


def needs_judge(task: str) -> bool:
    """Pixels can fail its outputs, but never pass one."""
    return task in _JUDGEABLE and TASKS[task].text_only_input


def lacks_judge(task: str, counts: Counter[Status], *, ruled: bool, has_judge: bool) -> bool:
    """Whether its failures would be all that a score knew. `ruled`: a judge decided a gate."""
    return needs_judge(task) and not ruled and (not has_judge or counts["undecided"] > 0)


def _judge(row: tuple[int, str, int, str]) -> Judge:
    return Judge(row[0], row[1], bool(row[2]), row[3])


def _waiting(measured: Row, judge: Judge) -> Row:
    """Where a judge is to decide alone, no measured result may stand in for its own."""
    if not judge.alone and measured.status != "undecided":
        return measured
    verdict = json.loads(measured.verdict or "")
    if judge.alone:
        blank = {"passed": None, "method": "judge", "frame": None, "place": None}
        verdict |= {"outcome": "undecided", "score": None, "metrics": {}, "reading": {}}
        verdict["gates"] = [gate | blank | {"reason": _NOT_YET} for gate in verdict["gates"]]
        verdict["reason"] = _NOT_YET
    elif hint := verdict["reading"].pop("hint", None):
        verdict["reason"] = verdict["reason"].replace(hint, _NOT_YET)
    reason = verdict["reason"]
    return replace(measured, status="undecided", reason=reason, verdict=json.dumps(verdict))

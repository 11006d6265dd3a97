"""The settings of an item by which a report groups its scores, besides the level."""

from __future__ import annotations

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Final

from ..core.item import Item
from ..tasks.table import TASKS
from .database import has_rows
from .question_facts import QuestionFacts, facts_of, is_question

Factors = tuple[tuple[str, str], ...]
"""Each one's name and value."""
FACTORS: Final = {
    "floors": ("one", "several"),
    "quality": ("low", "medium", "high"),
    "distance": ("short", "long"),
    "goal": ("marked", "words"),
}
"""Those that make navigation's 24 cells, with their values in order."""
TYPE: Final = "type"
FRAME: Final = "frame"
"""These two may have any value, since a published set brings its own."""
_TYPED_TASKS: Final = ("spatial-edit",)
_FACTS: Final = "question"
"""Stored among an item's factors, but no group."""


def factors_of(item: Item) -> Factors:
    """With a question's facts, which `read_questions` gives back."""
    if is_question(item.task):
        return (*_named(item, TYPE, FRAME), (_FACTS, facts_of(item).model_dump_json()))
    if item.task in _TYPED_TASKS:
        return _named(item, TYPE)
    if item.task not in TASKS or TASKS[item.task].rubric != "navigation":
        return ()
    given = ((name, item.settings.get(name)) for name in FACTORS)
    return tuple((name, str(value)) for name, value in given if value in FACTORS[name])


def in_order(factors: Collection[tuple[str, str]]) -> list[tuple[str, str]]:
    known = [(name, value) for name, values in FACTORS.items() for value in values]
    free = [one for name in (TYPE, FRAME) for one in sorted(factors) if one[0] == name]
    others = sorted(set(factors).difference(known, free), key=_by_number)
    return [one for one in known if one in factors] + free + others


def with_groups(factors: Factors, groups: Factors) -> Factors:
    """An item's own factor goes before a column of the same name."""
    return factors + tuple(one for one in groups if one[0] not in dict(factors))


def keep_factors(database: sqlite3.Connection, items: Iterable[tuple[str, Factors]]) -> None:
    for item, factors in items:
        database.execute("DELETE FROM factors WHERE item = ?", (item,))
        rows = ((item, *factor) for factor in factors)
        database.executemany("INSERT INTO factors VALUES (?, ?, ?)", rows)


def read_factors(database: sqlite3.Connection) -> dict[str, Factors]:
    """By item."""
    found: dict[str, Factors] = defaultdict(tuple)
    if has_rows(database, "factors"):
        query = "SELECT item, name, value FROM factors WHERE name != ?"
        for item, name, value in database.execute(query, (_FACTS,)):
            found[item] += ((name, value),)
    return dict(found)


def read_questions(database: sqlite3.Connection) -> dict[str, QuestionFacts]:
    """By item."""
    if not has_rows(database, "factors"):
        return {}
    rows = database.execute("SELECT item, value FROM factors WHERE name = ?", (_FACTS,))
    return {item: QuestionFacts.model_validate_json(facts) for item, facts in rows}


def _by_number(factor: tuple[str, str]) -> tuple[str, bool, float, str]:
    """So that 7.5 comes before 10."""
    name, value = factor
    is_number = re.fullmatch(r"-?\d+([.,]\d+)?", value, re.ASCII) is not None
    return name, not is_number, float(value.replace(",", ".")) if is_number else 0, value


def _named(item: Item, *names: str) -> Factors:
    """An item that a user wrote may have them in its record alone."""
    given = ((name, item.settings.get(name) or item.puzzle.get(name)) for name in names)
    return tuple(
        (name, str(value).encode(errors="backslashreplace").decode())
        for name, value in given
        if value
    )

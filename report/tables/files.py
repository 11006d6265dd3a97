"""The tables as files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...bench.stats.ranking import Report
from . import latex, markdown
from .contents import GROUPS, TABLES
from .samples import SAMPLE_FIELDS, SAMPLES_TABLE
from .spreadsheet import csv_line
from .table import AnyTable

SAMPLES_FILE: Final = f"{SAMPLES_TABLE}.csv"


def _openings(*tables: AnyTable) -> dict[str, str]:
    return {
        f"{table.name}.{suffix}": opening
        for table in tables
        for suffix, opening in (
            ("csv", csv_line(table.fields)),
            ("md", markdown.OPENING),
            ("tex", latex.OPENING),
        )
    }


OPENINGS: Final = {**_openings(*TABLES), SAMPLES_FILE: csv_line(SAMPLE_FIELDS)}
"""How every file starts, by which it is told from a user's file of the same name."""
GROUP_OPENINGS: Final = _openings(GROUPS)


def has_groups(report: Report) -> bool:
    return any(any(GROUPS.lines(ranking)) for ranking in report.rankings)


def table_files(report: Report) -> Iterator[tuple[str, str]]:
    """Each name and text, but for the samples, which are written as they are read."""
    for table in (*TABLES, *[GROUPS] * has_groups(report)):
        blocks = [block for block in table.blocks(report) if block.rows or table is not GROUPS]
        yield f"{table.name}.csv", "".join(map(csv_line, table.records(report)))
        yield f"{table.name}.md", markdown.markdown(blocks)
        yield f"{table.name}.tex", latex.latex(blocks)

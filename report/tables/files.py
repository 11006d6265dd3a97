"""The tables as files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...bench.stats.ranking import Report
from .. import paper
from . import latex, markdown
from .contents import GROUPS, TABLES
from .samples import SAMPLE_FIELDS, SAMPLES_TABLE
from .spreadsheet import csv_line
from .table import AnyTable, Block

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
_GROUP_OPENINGS: Final = _openings(GROUPS)
_PAPER_OPENINGS: Final = {
    "paper.csv": csv_line(paper.FIELDS),
    "paper.md": markdown.OPENING,
    "paper.tex": latex.OPENING,
}
OCCASIONAL_OPENINGS: Final = _GROUP_OPENINGS | _PAPER_OPENINGS
"""Of the files that only some reports have."""


def openings_of(report: Report) -> dict[str, str]:
    groups = _GROUP_OPENINGS if _has_groups(report) else {}
    return OPENINGS | groups | (_PAPER_OPENINGS if report.with_paper else {})


def _has_groups(report: Report) -> bool:
    return any(any(GROUPS.lines(ranking)) for ranking in report.rankings)


def table_files(report: Report) -> Iterator[tuple[str, str]]:
    """Each name and text, but for the samples, which are written as they are read."""
    for table in (*TABLES, *[GROUPS] * _has_groups(report)):
        blocks = [block for block in table.blocks(report) if block.rows or table is not GROUPS]
        yield f"{table.name}.csv", "".join(map(csv_line, table.records(report)))
        yield f"{table.name}.md", markdown.markdown(blocks)
        yield f"{table.name}.tex", latex.latex(blocks)
    if report.with_paper:
        yield "paper.csv", csv_line(paper.FIELDS) + "".join(map(csv_line, paper.paper_lines()))
        yield "paper.md", markdown.markdown([_paper_block(report)])
        yield "paper.tex", latex.latex([_paper_block(report)])


def _paper_block(report: Report) -> Block:
    """The title says whose items they were, since LaTeX shows no note."""
    view = paper.paper_view(report.entries)
    is_number = [place >= paper.WORD_COLUMNS for place in range(len(view.header))]
    title = f"MMGR, measured on {paper.MEASURED_ON}"
    return Block(title, view.header, is_number, view.rows, [paper.CAUTION, *view.notes])

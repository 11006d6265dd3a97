"""The page itself, with its figures, styles and scripts inline."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Mapping
from pathlib import Path

from ...bench.database import TABLES_FOLDER
from ...bench.stats.ranking import Report
from ...core.money import dollars
from .. import paper
from ..assets import script_json, scripts, styles, template
from ..questions import GRADERS_TITLE, graders_table
from ..sets import SET_HEADER, distinct_sets, set_rows
from ..statistics import terms
from ..tables.files import openings_of
from ..text import printable
from .records import duel_view, ranking_record


def render_page(report: Report, links: Mapping[Path, str], samples: Mapping[str, object]) -> str:
    """`links` gives each run's folder as a URL relative to the page."""
    style, script = styles("viewer", "dashboard"), scripts("viewer", "dashboard")
    record = {
        "runs": [
            {
                "name": name.as_posix(),
                "url": links[name],
                "spending": spent
                and {
                    "budget": dollars(spent.budget),
                    "charged": dollars(spent.charged),
                    "unknown": dollars(spent.unknown) if spent.unknown else None,
                    "judging": None if spent.judging is None else dollars(spent.judging),
                },
            }
            for name, spent in report.runs.items()
        ],
        "rankings": [ranking_record(ranking) for ranking in report.rankings],
        "samples": samples,
    }
    tables: dict[str, dict[str, str]] = {}
    for file in map(Path, openings_of(report)):
        tables.setdefault(file.stem, {})[file.suffix] = f"{TABLES_FOLDER}/{file}"
    return template("report.html").render(
        title=printable(", ".join(name.as_posix() for name in report.runs)),
        policy=_policy(style, script),
        style=style,
        script=script,
        record=script_json(record),
        tables=tables,
        terms=terms(report),
        sets=[(line, set_rows(sets)) for line, sets in distinct_sets(report.entries)],
        set_header=SET_HEADER,
        paper=paper.paper_view(report.entries) if report.with_paper else None,
        paper_title=paper.TITLE,
        paper_caution=paper.CAUTION,
        graders=graders_table(report.entries),
        graders_title=GRADERS_TITLE,
        duels=[
            duel_view(duel, f", in {name.as_posix()}" if len(report.runs) > 1 else "")
            for name, duels in report.duels.items()
            for duel in duels
        ],
    )


def _policy(style: str, script: str) -> str:
    """`'self'` serves a report that was put on a web server, and `file:` one on a disk."""
    near = "'self' file:"
    return (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; style-src {_digest(style)}; "
        f"script-src {_digest(script)} {near}; img-src {near} data:; media-src {near}"
    )


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

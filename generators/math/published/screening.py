"""Turn a row into a problem that a board can pose fairly, or say why it is left out."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final

from ..board import require_fit
from ..problems import Level, Problem
from ..typeset import TypesetError, escaped
from .calculations import worked_lines
from .catalogue import DATA_SETS
from .mending import INVISIBLE, bare_key, mended
from .rows import Row

NEEDS_FIGURE: Final = "it needs a figure"
_DRAWING: Final = re.compile(
    r"\[asy\].*?\[/asy\]|\[img\b.*?\[/img\]|\\begin\{(asy|tikzpicture)\}.*?\\end\{\1\}"
    r"|\\includegraphics[^{]*\{[^}]*\}|!\[[^\]]*\]\([^)]*\)",
    re.DOTALL,
)
_POINTS_AT_FIGURE: Final = re.compile(
    r"\b(?:in the|see(?: the)?|following|attached) (?:figure|diagram|picture)\b"
    r"|\b(?:figure|diagram|picture|graph|circles|squares) (?:below|above)"
    r"|\bas (?:shown|seen below|pictured)"
    r"|\bshown(?: (?:below|above|if)\b|[,.:;])|\b(?:in|of) the \w+ shown",
    re.IGNORECASE,
)
_SHOWS_IT: Final = re.compile(r"\\begin\{|\$\$|\\\[")
_SENTENCE: Final = re.compile(r"(?<!\\)\$|\\[()\[\]]|(?<![\\a-zA-Z])[a-zA-Z]{2,} [a-zA-Z]{2,}")
_LONGEST: Final = 6000
"""Characters. No board holds as many, and laying them out only to find that is slow."""


@lru_cache(maxsize=8192)
def screened(row: Row, source: str) -> Problem | str:
    """The problem, or the reason for leaving it out."""
    problem = _plain(row, source) if row.working is not None else _latex(row, source)
    if isinstance(problem, str):
        return problem
    if not problem.text or not problem.answer:
        return "it has no text or no answer"
    if _SENTENCE.search(re.sub(r"\\\\|\\(?:text|mbox)\s*\{[^{}]*\}", " ", problem.answer)):
        return "its answer is a sentence"
    if len(problem.text) + len(problem.answer) > _LONGEST:
        return "too long for the board"
    try:
        require_fit(problem.text, problem.answer)
    except TypesetError as error:
        return str(error)
    return problem


def level_of(row: Row, source: str) -> Level:
    return "hard" if source.startswith("aime") else row.level or "medium"


def _plain(row: Row, source: str) -> Problem:
    return Problem(
        escaped(re.sub(INVISIBLE, "", " ".join(row.text.split()))),
        bare_key(re.sub(r"(?<=\d),(?=\d{3})", "", row.answer)),
        level_of(row, source),
        source,
        row.number,
        steps=worked_lines(row.working or ""),
        wording=row.text,
    )


def _latex(row: Row, source: str) -> Problem | str:
    text, drawings = _DRAWING.subn("\n", mended(row.text))
    lacks_figure = bool(drawings or (_POINTS_AT_FIGURE.search(text) and not _SHOWS_IT.search(text)))
    if lacks_figure and not (source in DATA_SETS and DATA_SETS[source].figures_only_illustrate):
        return NEEDS_FIGURE
    key, level = bare_key(row.answer), level_of(row, source)
    return Problem(text.strip(), key, level, source, row.number, lacks_figure=lacks_figure)

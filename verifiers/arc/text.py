"""Finds the last grid that a text states."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container

from ...core.replies import without_thoughts
from ..prose import RETRACTION, TAKEN_BACK

Rows = list[list[int]]

_NUMBER = r"""["']?-?\d{1,6}(?:\.0*)?["']?"""
_ROW = rf"[\[(]\s*+{_NUMBER}(?:(?:\s*+,\s*+|\s++){_NUMBER})*+\s*+,?\s*+[\])]"
_NESTED = re.compile(rf"\[\s*+(?:{_ROW}\s*+,?\s*+(?:(?:#|//)[^\n]*+\s*+)?)++\]")
_MATRIX = re.compile(
    r"\\begin\{(\w*matrix|array)\}(?:\{[lcr| ]*\})?((?:[\d\s&]|\\\\|\\hline)*+)\\end"
)
_LABEL = re.compile(r"^(?:[-*>]\s+)?\W*(?:row|r)\s*\d+\W*?[:=|]", re.IGNORECASE)
_LEAD = re.compile(r"^[^:=]*\b(?:answer|output|grid|solution|result)\b[^:=]*[:=]", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z_]+>|```\w*")
_RULE = re.compile(r"[\s|:+]*-{2,}[\s|:+-]*|[\s|:]*\|[\s|:-]*")
_QUOTING = re.compile(r"\b(?:input|example)\b[^\n]*\n(?:[^A-Za-z]|```\w*)*+\Z", re.IGNORECASE)
_PLACE = re.compile(r"\(\s*\d+\s*,\s*\d+\s*\),?")
_CELLS = re.compile(r"""[\d\s,;|\[\]()*`"'$]+\.?""")


def last_grid(text: str, given: Container[Rows]) -> Rows | str:
    """Its rows may differ in length, and its numbers may be no colours. Or else why there is none.

    A `given` grid that is quoted after the answer is passed over.
    """
    text = unicodedata.normalize("NFKC", text).replace("\r\n", "\n").replace("\r", "\n")
    text = without_thoughts(text, gap="\n~\n")
    found: list[tuple[int, Rows]] = []

    def take(match: re.Match[str], rows: list[str]) -> str:
        numbers = [[int(n) for n in re.findall(r"(?<![.\d])-?\d{1,6}", row)] for row in rows]
        found.append((match.end(), _split([row for row in numbers if row], rows)))
        return re.sub(r"[^\n]", "~", match[0])

    text = _NESTED.sub(lambda match: take(match, re.findall(_ROW, match[0][1:])), text)
    text = _MATRIX.sub(lambda match: take(match, match[2].split("\\\\")), text)
    found = [(end, rows) for end, rows in found if rows]
    blocks = _blocks(text)
    # A lone number in the prose after a grid is no second answer, unless it is called one.
    found += [(end, rows) for end, rows, plain in blocks if plain]
    found = found or [(end, rows) for end, rows, _ in blocks]
    found.sort(key=lambda stated: stated[0])
    while len(found) > 1 and found[-1][1] in given:
        if not _QUOTING.search(text, found[-2][0] - 1, found[-1][0]):
            break
        found.pop()
    if not found:
        return "the text states no grid; it should end with rows of digits"
    end, rows = found[-1]
    return TAKEN_BACK if RETRACTION.search(text, max(0, end - 1)) else rows


def _blocks(text: str) -> list[tuple[int, Rows, bool]]:
    """Runs of lines that hold only cells: where each ends, and whether it is plainly a grid."""
    blocks: list[tuple[int, Rows, bool]] = []
    lines: list[str] = []
    end, announced, spaced, previous, headings = 0, False, False, "", 0

    def close() -> None:
        if lines:
            rows = _rows(lines)
            are_places = all(_PLACE.fullmatch(line.strip()) for line in lines)
            is_grid = not are_places and (len(rows) > 1 or len(rows[0]) > 2)
            if headings and _is_indexed(rows, headings):
                rows = [row[1:] for row in rows]
            blocks.append((end, rows, announced or is_grid))
            lines.clear()

    for raw in text.split("\n"):
        line = _TAG.sub(" ", raw).strip()
        if not raw.strip():
            # Rows with an empty line after each are one grid. Otherwise it parts two.
            spaced = len(lines) == 1 or (spaced and bool(previous.strip()))
            if not spaced:
                close()
        elif _RULE.fullmatch(line):
            if len(lines) == 1 and "|" in line and _is_heading(lines[0]):
                headings = len(re.findall(r"\d+", lines.pop()))
        else:
            lead = None if _LABEL.match(line) else _LEAD.match(line)
            cells = line[lead.end() :] if lead else _LABEL.sub("", line)
            cells = re.sub(r"^[-*>]\s+", "", cells)
            is_row = bool(_CELLS.fullmatch(cells) and re.search(r"\d", cells))
            if lead or not is_row or (spaced and lines and _width(cells) != _width(lines[0])):
                close()
            if is_row:
                lines.extend(
                    part for part in re.split(r";|\]\s*,?\s*\[", cells) if re.search(r"\d", part)
                )
            if lead or not is_row:
                announced = bool(lead) or (announced and not line) or "```" in raw
        end, previous = end + len(raw) + 1, raw
    close()
    return blocks


def _is_heading(line: str) -> bool:
    """A Markdown table must have a heading, so many put the grid's first row there."""
    numbers = [int(number) for number in re.findall(r"\d{1,6}", line)]
    return len(numbers) > 2 and numbers in (
        list(range(len(numbers))),
        list(range(1, len(numbers) + 1)),
    )


def _is_indexed(rows: Rows, columns: int) -> bool:
    """Each row has one number more than the table has headings, and those count the rows."""
    firsts = [row[0] for row in rows if len(row) == columns + 1]
    return firsts in (list(range(len(rows))), list(range(1, len(rows) + 1)))


def _width(line: str) -> int:
    return len(re.findall(r"\d", line))


def _rows(lines: list[str]) -> Rows:
    rows = _split([[int(n) for n in re.findall(r"\d{1,6}", line)] for line in lines], lines)
    bold_labels = all(re.match(r"\|?\s*\*\*\d+\*\*\s*\|\s*\d", line) for line in lines)
    return [row[1:] for row in rows] if bold_labels else rows


def _split(rows: Rows, lines: list[str]) -> Rows:
    """Where each row is one run of digits, each digit is a cell."""
    runs = [re.findall(r"-?\d+", line) for line in lines if re.search(r"\d", line)]
    if all(len(run) == 1 and run[0].isdigit() for run in runs):
        return [[int(digit) for digit in run[0]] for run in runs]
    return rows

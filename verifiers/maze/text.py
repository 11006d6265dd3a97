"""Reads a text model's answer as a walk from cell to cell."""

from __future__ import annotations

import math
import re

import numpy as np

from ...core.maze import Cell, MazePuzzle
from ...core.replies import without_thoughts
from ...vision.plan.record import Plan
from ...vision.walker.symbols import Ending, Path, Walk
from .board import to_canvas

MAX_MOVES = 100_000
_STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
_WORDS = {
    **dict.fromkeys(("up", "north", "↑"), "u"),
    **dict.fromkeys(("down", "south", "↓"), "d"),
    **dict.fromkeys(("left", "west", "←"), "l"),
    **dict.fromkeys(("right", "east", "→"), "r"),
}
_LABEL = re.compile(r"\b(?:final\s+)?answer\b[\s*_]*(?:is\b|[:=\uff1a>])?", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?\w+>|\\(?:boxed|text\w*|math\w*)|->|=>|```\w*\n|^\s*\d+[.)]\s", re.MULTILINE
)
_TALLY = re.compile(r"[(\[]\s*(?:total:?\s*)?\d+\s+(?:moves|steps)[\w\s]*[)\]]", re.IGNORECASE)
_RUN = re.compile(r"\b[UDLR](?:[ ,]*[UDLR]){2,}\b")
_TOKEN = re.compile(r"[a-z]+|[↑↓←→]|\d+")
_FILLER = {"then", "and", "go", "move", "moves", "x", "times", "step", "steps", "cell", "cells"}


def parse_moves(answer: str) -> str | None:
    """The moves of the last stated answer as letters, or None if it states none.

    Anything in it that is not a move voids it: "RRD or RDR" is a guess, not an answer.
    """
    answer = without_thoughts(answer, gap=" ")
    for label in reversed(list(_LABEL.finditer(answer))):
        lines = _plain_lines(answer[label.end() :])
        moves = _leading_moves(lines)
        heads_line = not answer[: label.start()].rpartition("\n")[2].strip(' \t*_#>-`<{"')
        if moves and (heads_line or len(moves) > 1):
            return None if _is_retracted(moves, lines) else moves
        if heads_line and label[0].rstrip().endswith((":", "\uff1a")):
            return None
    return _leading_moves(_plain_lines(answer), backwards=True)


def walk_of(moves: str, puzzle: MazePuzzle, plan: Plan) -> Walk:
    cells: list[Cell] = [puzzle.start]
    for move in moves:
        (row, column), (down, across) = cells[-1], _STEPS[move]
        cells.append((row + down, column + across))
        if max(abs(row), abs(column)) > 2 * (puzzle.rows + puzzle.columns):
            break  # It left the maze long ago, and each further step only takes time.
    points = to_canvas(plan.to_picture, np.array([puzzle.centre(cell) for cell in cells]))
    path = Path.seen(points, np.arange(len(cells)))
    end = path.point(len(cells) - 1)
    return Walk(
        kind="moves",
        start=0,
        goal=1,
        path=path,
        ending=Ending(len(cells) - 1, end, math.dist(end, plan.marks[1].centre)),
        touched_goal=puzzle.goal in cells,
    )


def _plain_lines(text: str) -> list[str]:
    return _MARKUP.sub(" ", _TALLY.sub(" ", text)).splitlines()


def _is_retracted(moves: str, lines: list[str]) -> bool:
    """Whether the prose after the answer goes on to state moves that are no part of it."""
    prose = " ".join(line for line in lines if _moves_in(line.lower()) is None)
    return any(re.sub("[^udlr]", "", run.lower()) not in moves for run in _RUN.findall(prose))


def _leading_moves(lines: list[str], *, backwards: bool = False) -> str | None:
    """The run of lines, at one end, that hold nothing but moves."""
    found: list[str] = []
    total = 0
    for line in reversed(lines) if backwards else lines:
        moves = _moves_in(line.lower())
        if moves is None or (not line.strip() and found):
            break
        found += [moves] if moves else []
        if (total := total + len(moves)) > MAX_MOVES:
            return None
    return "".join(reversed(found) if backwards else found) or None


def _moves_in(line: str) -> str | None:
    if re.search("[a-z]", line):
        line = line.replace("→", " ")  # Between words an arrow only separates them.
    tokens = [token for token in _TOKEN.findall(line) if token not in _FILLER]
    counts_lead = bool(tokens) and tokens[0].isdigit()
    moves: list[str] = []
    count, repeats = 1, 0
    for token in tokens:
        if token.isdigit():
            # Past the limit the answer is void, and spelling out the rest would only fill memory.
            count = min(int(token[:7]), MAX_MOVES + 1) if repeats < MAX_MOVES else 1
            if not counts_lead and moves:
                repeats += count - 1
                moves[-1], count = moves[-1][:-1] + moves[-1][-1:] * count, 1
            continue
        letters = _WORDS.get(token, token.removesuffix("x"))
        if not letters or not set(letters) <= _STEPS.keys():
            return None
        moves.append(letters[0] * count + letters[1:])
        count, repeats = 1, repeats + count - 1
    return "".join(moves) if moves or not tokens else None

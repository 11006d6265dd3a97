"""What a VR-Bench state file tells: its game, and where the player and the goal are drawn."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError

_FLOOR, _WALL, _PLAYER, _GOAL = range(4)
_DISTINCT: Final = 30
"""In RGB, between a mark and the floor. Compression and a tile's texture stay below it."""
_FITTING: Final = 0.98
"""The share of cells that must look like their kind. A picture with a margin has far fewer."""


@dataclass(frozen=True)
class State:
    game: str | None = None
    grid: list[list[int]] | None = None
    """Only if it is a maze's, with one player and one goal."""


def read_state(text: str | None) -> State:
    """A file that cannot be understood tells nothing, and the picture alone is then judged."""
    try:
        record = json.loads(text or "")
    except (ValueError, RecursionError):
        return State()
    if not isinstance(record, dict):
        return State()
    game, grid = record.get("game_type"), record.get("grid")
    grid = grid.get("data") if isinstance(grid, dict) else grid
    is_named = isinstance(game, str) and game.isascii() and game.strip()
    return State(game if is_named else None, grid if _is_maze(grid) else None)


def hints_from(grid: list[list[int]], picture: Path) -> dict[str, str]:
    """None unless the picture is that very grid, from edge to edge, with a mark at both places."""
    import numpy as np

    from ...core.media import read_picture

    try:
        rgb = read_picture(picture).rgb()
    except UnreadableError:
        return {}
    cells = np.array(grid)
    ys, xs = (
        ((np.arange(count) + 0.5) * side / count).astype(int)
        for count, side in zip(cells.shape, rgb.shape, strict=False)
    )
    seen = rgb[np.ix_(ys, xs)].astype(float)
    off_floor, off_wall = (
        np.linalg.norm(seen - np.median(seen[cells == kind], axis=0), axis=-1)
        for kind in (_FLOOR, _WALL)
    )
    fits = np.where(cells == _FLOOR, off_floor < off_wall, off_wall < off_floor)[cells <= _WALL]
    if fits.mean() < _FITTING or off_floor[cells > _WALL].min() < _DISTINCT:
        return {}
    return {
        name: f"{xs[column]},{ys[row]}"
        for name, kind in (("agent", _PLAYER), ("goal", _GOAL))
        for row, column in np.argwhere(cells == kind)
    }


def _is_maze(grid: object) -> bool:
    if not isinstance(grid, list) or not all(isinstance(row, list) for row in grid):
        return False
    cells = [cell for row in grid for cell in row]
    return (
        len({len(row) for row in grid}) == 1
        and all(type(cell) is int for cell in cells)
        and set(cells) == {_FLOOR, _WALL, _PLAYER, _GOAL}
        and cells.count(_PLAYER) == cells.count(_GOAL) == 1
    )

"""The maze puzzle record: its cells, its passages and where each is drawn in the picture."""

from __future__ import annotations

from typing import Final

from pydantic import BaseModel, ConfigDict

Cell = tuple[int, int]
"""(row, column), from 0 at the top left."""
Box = tuple[int, int, int, int]
"""(left, top, right, bottom) in picture pixels; right and bottom are exclusive."""

WALL_COLOUR: Final = (0, 0, 0)
FLOOR_COLOUR: Final = (255, 255, 255)
START_COLOUR: Final = (0, 200, 0)
GOAL_COLOUR: Final = (255, 0, 0)
TRAIL_COLOUR: Final = (0, 0, 255)


class MazeLayout(BaseModel):
    """Where the maze stands in its picture, in pixels."""

    model_config = ConfigDict(frozen=True)

    width: int
    height: int
    left: int
    top: int
    corridor: int
    wall: int
    marker: int
    """Side of the start and goal squares."""

    @property
    def pitch(self) -> int:
        return self.corridor + self.wall


class MazePuzzle(BaseModel):
    """A maze on square cells."""

    model_config = ConfigDict(frozen=True)

    grid: tuple[str, ...]
    """2n+1 rows of `#` (wall) and `.` (open); cell (r, c) is `grid[2r+1][2c+1]`."""
    start: Cell
    goal: Cell
    layout: MazeLayout

    @property
    def rows(self) -> int:
        return len(self.grid) // 2

    @property
    def columns(self) -> int:
        return len(self.grid[0]) // 2

    def block_box(self, row: int, column: int) -> Box:
        """The pixels of one character of `grid`."""
        layout = self.layout
        left = layout.left + column // 2 * layout.pitch + column % 2 * layout.wall
        top = layout.top + row // 2 * layout.pitch + row % 2 * layout.wall
        sides = (layout.wall, layout.corridor)
        return left, top, left + sides[column % 2], top + sides[row % 2]

    def wall_boxes(self) -> list[Box]:
        return [
            self.block_box(row, column)
            for row, line in enumerate(self.grid)
            for column, block in enumerate(line)
            if block == "#"
        ]

    def centre(self, cell: Cell) -> tuple[float, float]:
        """(x, y) of a cell's centre, where the picture's first pixel spans 0 to 1."""
        left, top, right, bottom = self.block_box(2 * cell[0] + 1, 2 * cell[1] + 1)
        return (left + right) / 2, (top + bottom) / 2

    def marker_box(self, cell: Cell) -> Box:
        x, y = self.centre(cell)
        side = self.layout.marker
        left, top = round(x - side / 2), round(y - side / 2)
        return left, top, left + side, top + side

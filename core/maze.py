"""The maze puzzle record: its cells, its passages and where each is drawn in the picture."""

from __future__ import annotations

from typing import Final, Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt, model_validator

Cell = tuple[int, int]
"""(row, column), from 0 at the top left."""
Box = tuple[int, int, int, int]
"""(left, top, right, bottom) in picture pixels; right and bottom are exclusive."""

WALL_COLOUR: Final = (0, 0, 0)
FLOOR_COLOUR: Final = (255, 255, 255)
START_COLOUR: Final = (0, 200, 0)
GOAL_COLOUR: Final = (255, 0, 0)
TRAIL_COLOUR: Final = (0, 0, 255)

MAX_PICTURE_SIDE: Final = 8192
"""A record is drawn to be verified, so it may not ask for a picture that exhausts memory."""


class MazeLayout(BaseModel):
    """Where the maze stands in its picture, in pixels."""

    model_config = ConfigDict(frozen=True)

    width: PositiveInt
    height: PositiveInt
    left: NonNegativeInt
    top: NonNegativeInt
    corridor: PositiveInt
    wall: PositiveInt
    marker: PositiveInt
    """Side of the start and goal squares."""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if max(self.width, self.height) > MAX_PICTURE_SIDE:
            raise ValueError(f"the picture is over {MAX_PICTURE_SIDE} pixels a side")
        if self.marker > self.corridor:
            raise ValueError("the marker is wider than the corridor")
        return self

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

    @model_validator(mode="after")
    def _is_a_maze(self) -> Self:
        if len({len(line) for line in self.grid}) != 1:
            raise ValueError("the grid needs rows, all of one length")
        if any(side < 3 or side % 2 == 0 for side in (len(self.grid), len(self.grid[0]))):
            raise ValueError("the grid needs an odd number of rows and of columns, at least 3")
        if strangers := set("".join(self.grid)) - set("#."):
            raise ValueError(f"the grid holds {min(strangers)!r}; only '#' and '.' are allowed")
        for name, (row, column) in (("start", self.start), ("goal", self.goal)):
            if not (0 <= row < self.rows and 0 <= column < self.columns):
                raise ValueError(f"the {name} is outside the {self.rows}x{self.columns} maze")
            if self.grid[2 * row + 1][2 * column + 1] == "#":
                raise ValueError(f"the {name} is in a wall")
        if self.start == self.goal:
            raise ValueError("the start and the goal are the same cell")
        *_, right, bottom = self.block_box(2 * self.rows, 2 * self.columns)
        if right > self.layout.width or bottom > self.layout.height:
            raise ValueError("the maze does not fit in its picture")
        return self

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

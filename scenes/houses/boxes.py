"""Rectangles on a plan. Whole centimetres make a house the same on every machine."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, NamedTuple

Spot = tuple[int, int]
Span = tuple[int, int]

EAST: Final = 0
NORTH: Final = 1
"""The two axes, as indices into a spot."""
HALF_WALL: Final = 7


class Box(NamedTuple):
    west: int
    south: int
    east: int
    north: int

    @classmethod
    def between(cls, a: Spot, b: Spot) -> Box:
        west, east = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
        south, north = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
        return cls(west, south, east, north)

    @classmethod
    def along(cls, axis: int, span: Span, across: Span) -> Box:
        x, y = (span, across) if axis == EAST else (across, span)
        return cls(x[0], y[0], x[1], y[1])

    def span(self, axis: int) -> Span:
        return self[axis], self[axis + 2]

    def side(self, axis: int) -> int:
        return self[axis + 2] - self[axis]

    @property
    def area(self) -> int:
        return self.side(EAST) * self.side(NORTH)

    @property
    def corners(self) -> list[Spot]:
        """Anticlockwise from the south-west."""
        west, south, east, north = self
        return [(west, south), (east, south), (east, north), (west, north)]

    def grown(self, by: int) -> Box:
        return Box(self.west - by, self.south - by, self.east + by, self.north + by)

    def shifted(self, by: Spot) -> Box:
        return Box(self.west + by[0], self.south + by[1], self.east + by[0], self.north + by[1])

    def overlaps(self, other: Box) -> bool:
        """Touching is not overlapping."""
        return self.overlaps_any((other,))

    def overlaps_any(self, others: Iterable[Box]) -> bool:
        west, south, east, north = self
        return any(west < e and w < east and south < n and s < north for w, s, e, n in others)

    def holds(self, other: Box) -> bool:
        return (
            self[0] <= other[0]
            and self[1] <= other[1]
            and other[2] <= self[2]
            and other[3] <= self[3]
        )


class Edge(NamedTuple):
    """A line with places of its own: so far along it, and so far out to its left."""

    start: Spot
    end: Spot

    @property
    def slanted(self) -> bool:
        """Only the others have places."""
        return self.start[0] != self.end[0] and self.start[1] != self.end[1]

    @property
    def length(self) -> int:
        return abs(self.end[0] - self.start[0]) + abs(self.end[1] - self.start[1])

    @property
    def way(self) -> Spot:
        (ax, ay), (bx, by) = self
        return (bx > ax) - (bx < ax), (by > ay) - (by < ay)

    @property
    def facing(self) -> int:
        """The heading of its left, which in an anticlockwise outline is into the room."""
        return {(1, 0): 90, (0, 1): 180, (-1, 0): 270, (0, -1): 0}[self.way]

    def spot(self, along: int, out: int) -> Spot:
        dx, dy = self.way
        return self.start[0] + along * dx - out * dy, self.start[1] + along * dy + out * dx

    def box(self, along: Span, out: Span) -> Box:
        return Box.between(self.spot(along[0], out[0]), self.spot(along[1], out[1]))

    def stretch_beside(self, box: Box) -> Span:
        axis = EAST if self.way[0] else NORTH
        low, high = sorted((end - self.start[axis]) * self.way[axis] for end in box.span(axis))
        return low, high


def edges_of(outline: list[Spot]) -> list[Edge]:
    return [Edge(a, b) for a, b in zip(outline, outline[1:] + outline[:1], strict=True)]


def metres(spot: Spot) -> tuple[float, float]:
    return spot[0] / 100, spot[1] / 100

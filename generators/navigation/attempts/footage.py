"""A film, ready to be distorted."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ....core.terrain import Terrain
from ... import ways
from ...footage import Footage, Region
from ..film import Film

_BACKDROP: Final = -10.0
"""Metres. A lower surface is the emptiness around a house."""
_SAFE_STEP: Final = 0.45
"""Metres between two frames that still show a walk, if the frame between them is dropped."""
_FIGURE: Final = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0, 1.4)])
"""A box around any figure."""


def footage_of(film: Film, onset: tuple[int, int] | None, *, still: bool) -> Footage:
    left, top, width, height = cv2.boundingRect((film.board.surface > _BACKDROP).view(np.uint8))
    return Footage(
        frames=lambda: film.frames(film.length - 1 if still else 0),
        size=film.board.size,
        sources=tuple(range(1 if still else film.length)),
        content=(left, top, left + width, top + height),
        action=_action(film),
        droppable=frozenset() if still else _droppable(film, onset),
    )


def _action(film: Film) -> Region:
    panels, trip = film.board.panels, film.board.puzzle.trip
    ends = np.array([trip.start, *((*corner, trip.goal.height) for corner in trip.goal.outline)])
    places = [(panel, ends) for panel in panels]
    places += [(panels[actor.panel], actor.walk.places) for actor in film.actors]
    places += [(panels[trail.panel], trail.points) for trail in film.trails]
    pixels = [panel.pixels(points[:, None] + _FIGURE).reshape(-1, 2) for panel, points in places]
    for rows, columns in (edit.window for edit in film.edits):
        pixels.append(np.array([(columns.start, rows.start), (columns.stop, rows.stop)]))
    every = np.vstack(pixels)
    box = np.clip([every.min(axis=0), every.max(axis=0)], 0, film.board.size)
    left, top, right, bottom = box.ravel().tolist()
    return left, top, right, bottom


def _droppable(film: Film, onset: tuple[int, int] | None) -> frozenset[int]:
    """Odd frames that only show a short, legal move halfway done."""
    terrain = Terrain.of(film.board.puzzle.trip.ground)
    room = ways.room_around(terrain)
    frames = np.arange(1, film.length - 1, 2)
    spare = np.ones(len(frames), bool)
    if onset:
        spare &= (frames < onset[0] - 1) | (frames > onset[1] + 1)
    for actor in film.actors:
        before, here, after = (actor.walk.places[frames + step] for step in (-1, 0, 1))
        steps = np.linalg.norm(here - before, axis=1) + np.linalg.norm(after - here, axis=1)
        columns, rows = np.rint(terrain.to_cells((before + after) / 2)).astype(int).T
        spare &= (steps <= _SAFE_STEP) & (room[rows, columns] >= 0.12)
        spare &= actor.opacity[frames - 1] == actor.opacity[frames + 1]
    return frozenset(frames[spare].tolist())

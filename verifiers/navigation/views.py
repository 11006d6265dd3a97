"""Whether a dollhouse and a map show one route, walked at the same moments."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...vision.navigation.settings import TripSettings
from ...vision.navigation.stage import Stage
from ...vision.navigation.symbols import Journey
from ...vision.walker.symbols import Event, Path, earliest
from .routes import evenly, parting

SPACING: Final = 0.2
"""Metres between the points at which two routes are compared."""


def disagreement(journey: Journey, stage: Stage, settings: TripSettings) -> Event | None:
    paths = [track.path for track in journey.tracks]
    parted = _parted(paths, stage, settings)
    if journey.frames == 1:
        return parted
    return earliest(parted, _out_of_step(paths, stage, settings))


def _parted(paths: list[Path], stage: Stage, settings: TripSettings) -> Event | None:
    (one, ones), (other, others) = (evenly(path.points, stage.cells(SPACING)) for path in paths)
    places = parting(one, other, stage.cells(settings.views_apart))
    if places is None:
        return None
    events = []
    for path, indices, place, panel in zip(
        paths, (ones, others), places, stage.panels, strict=True
    ):
        # A view that has come to its end is not to blame for the other's going on.
        if place + 1 < len(indices):
            event = path.event(int(indices[place + 1]), "the two views show different routes")
            events.append(event._replace(at=panel.pixel_of(event.at)))
    return earliest(*events)


def _out_of_step(paths: list[Path], stage: Stage, settings: TripSettings) -> Event | None:
    one, other = paths
    _, ones, others = np.intersect1d(one.frames, other.frames, return_indices=True)
    apart = np.hypot(*(one.points[ones] - other.points[others]).T)
    late = others[apart > stage.cells(settings.views_lag)]
    if len(late) < settings.lasting:
        return None
    event = other.event(int(late[0]), "the two views show the agent in different places")
    return event._replace(at=stage.panels[1].pixel_of(event.at))

"""Says which figure is the agent in each frame of one panel."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .figures import Figure
from .settings import TripSettings
from .stage import Panel


def chase(
    scans: Sequence[tuple[Figure, ...]], panel: Panel, settings: TripSettings
) -> list[Figure | None]:
    agents: list[Figure | None] = []
    last: Figure | None = None
    if len(scans) == 1:
        # In a still, the agent may have gone any distance from a marker that stays behind.
        gone = [f for f in scans[0] if f.blue and f.compact and not is_home(f, panel)]
        least = settings.least_stranger * panel.agent_area
        last = next((figure for figure in gone if figure.body.area >= least), None)
    for frame, figures in enumerate(scans):
        if frame and figures is scans[frame - 1]:
            agents.append(agents[-1])
            continue
        agents.append(_pick(figures, last, frame, panel, settings))
        last = agents[-1] or last
    return agents


def is_home(figure: Figure, panel: Panel) -> bool:
    """The start's marker, what is left of it, or an agent that has not yet gone."""
    return panel.is_home(figure.centre)


def alike(one: Figure, other: Figure | None, settings: TripSettings) -> bool:
    if other is None or one.blue or other.blue:
        return one.blue and (other is None or other.blue)
    return math.dist(one.colour, other.colour) < settings.same_colour


def _pick(
    figures: tuple[Figure, ...],
    last: Figure | None,
    frame: int,
    panel: Panel,
    settings: TripSettings,
) -> Figure | None:
    place = last.centre if last else panel.home.centre
    reach, setting_out = settings.reach * panel.metre, last is None or is_home(last, panel)
    best, least = None, math.inf
    for figure in figures:
        size, away = figure.body.area / panel.agent_area, math.dist(figure.centre, place)
        like, home = alike(figure, last, settings), is_home(figure, panel)
        if not figure.compact or size < settings.least_agent * (1 if like else 2):
            continue
        stout = size >= settings.least_stranger and not figure.body.box.is_strip
        if not (like or figure.blue or (figure.frame == frame and away < reach)):
            continue
        if home and not setting_out and away > reach:
            continue
        cost = away / reach + (0 if like else 0.5) + (0 if stout else 0.6)
        # An agent may come out of a marker that stays behind.
        if not home and stout and away < reach and 2 * figure.solid > figure.body.area:
            cost -= 1.5
        if cost < least:
            best, least = figure, cost
    return best

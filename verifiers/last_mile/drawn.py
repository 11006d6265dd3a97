"""The rules of a route drawn into the panorama, as a pure function of the line that was read."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from ...vision.odometry.line import Line
from ...vision.odometry.settings import OdometrySettings
from ...vision.raster import Array
from .findings import Finding, Findings
from .world import Floor

_OFF_FLOOR: Final = 0.3
"""Metres above the ground from which a line lies on something else. A step is lower."""
_BANISTER: Final = 6
"""Points of the line in a row that may lie on something thin which stands before the floor."""
_TIP: Final = 2
"""Points at its end, whose width may overlap a door's jamb."""
_FROM_AGENT: Final = 0.6
"""Metres from the start within which a line begins, unless it comes out from behind the agent."""


def judge_line(
    line: Line | None, floor: Floor, findings: Findings, settings: OdometrySettings
) -> Array:
    """Returns the places on its way, up to the first that is illegal."""
    if line is None:
        findings.note("goal_reached", Finding(0, "no route is drawn"), sure=True)
        return np.empty((0, 3))
    if line.stray:
        finding = Finding(0, "the line is broken, forks or spreads", line.stray)
        findings.note("single_agent", finding, sure=True)
    places, ground = line.points.tolist(), floor.terrain.on_ground(line.points)
    if not line.from_agent and math.dist(places[0][:2], floor.trip.start[:2]) > _FROM_AGENT:
        finding = Finding(0, "the line does not begin at the agent", line.pixels[0])
        findings.note("single_agent", finding, sure=True)
    if is_hidden := _is_tip_hidden(line, ground, floor, settings):
        finding = Finding(0, "the line's tip lies on something before the goal", line.pixels[-1])
        findings.note("goal_reached", finding, sure=False)
        places = places[:-_TIP]
    if (gap := floor.gap(places[-1])) > settings.arrived:
        finding = Finding(0, f"the line ends {gap:.1f} m from the goal", line.pixels[-1])
        findings.note("goal_reached", finding, sure=gap > settings.short and not is_hidden)
    way, aloft = [floor.trip.start], 0
    for index, place in enumerate(places):
        aloft = aloft + 1 if place[2] - ground[index, 2] > _OFF_FLOOR else 0
        met = None if aloft else floor.obstacle(way[-1], place, settings.graze)
        if met or aloft > _BANISTER or (aloft and index == len(places) - 1):
            what = f"the line crosses {met}" if met else "the line leaves the floor"
            findings.note("no_collision", Finding(0, what, line.pixels[index]), sure=True)
            break
        if not aloft:
            way.append(tuple(ground[index].tolist()))
    return np.array(way)


def _is_tip_hidden(line: Line, ground: Array, floor: Floor, settings: OdometrySettings) -> bool:
    aloft = line.points[:, 2] - ground[:, 2] > _OFF_FLOOR
    if len(aloft) <= _TIP or not aloft[-1] or aloft[-_TIP - 1]:
        return False
    return floor.gap(line.points[-_TIP - 1].tolist()) <= 2 * settings.short

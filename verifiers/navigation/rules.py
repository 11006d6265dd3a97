"""The rules of a trip through a house, as a pure function of what was read."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

import numpy as np

from ...vision.navigation.settings import TripSettings
from ...vision.navigation.stage import Panel
from ...vision.navigation.symbols import Journey, Track
from ...vision.walker.movement import Rules
from ...vision.walker.symbols import Event, earliest
from .house import HouseCourse, Walkable
from .routes import waypoints
from .views import disagreement

STRIDE: Final = 0.3
"""Metres over which the way that an agent moves is taken."""

Faults = dict[str, Event | None]


@dataclass(frozen=True, slots=True)
class Findings:
    faults: Faults
    """By gate, with places on the canvas."""
    doubts: dict[str, Event]
    """Gates that cannot be decided either way, unless they have a fault."""


def judge(journey: Journey, house: Walkable, settings: TripSettings) -> Findings:
    panels, still = house.stage.panels, journey.frames == 1
    faults: Faults = {}
    doubts: dict[str, Event] = {}
    for track, panel in zip(journey.tracks, panels, strict=True):
        found, hidden = _in_panel(
            track, house.course(track, panel, journey), house, journey, settings
        )
        faults = {gate: earliest(faults.get(gate), event) for gate, event in found.items()}
        unsure = {
            "scene_kept": track.scene_doubt,
            "goal_kept": track.goal_doubt,
            "no_collision": hidden,
        }
        doubts |= {gate: event for gate, event in unsure.items() if event}
    stray = earliest(*(track.stray_trail for track in journey.tracks))
    if len(panels) > 1:
        faults["views_agree"] = earliest(disagreement(journey, house.stage, settings), stray)
    else:
        faults["single_agent"] = earliest(faults["single_agent"], stray)
    if still:
        # A line has no heading, and its start is its root: one that is elsewhere is separate.
        del faults["heading_consistent"]
    middle = house.stage.backdrop.canvas.centre
    if journey.gone is not None:
        gone = Event(journey.gone, middle, "the house is gone or redrawn")
        faults["scene_kept"] = earliest(faults["scene_kept"], gone)
    if journey.never_shown > settings.never_shown:
        doubts["scene_kept"] = Event(
            0, middle, f"{journey.never_shown:.0%} of the house is in no frame"
        )
    if (since := journey.adrift) is not None:
        adrift = Event(since, middle, "the camera tilts or orbits, so the floor cannot be measured")
        faults = {gate: e if e and e.frame < since else None for gate, e in faults.items()}
        faults["goal_reached"], doubts = None, dict.fromkeys(faults, adrift)
    if journey.cut is not None:
        cut = Event(journey.cut, middle, "the clip cuts to another scene")
        faults["scene_kept"] = earliest(faults["scene_kept"], cut)
    return Findings(faults, doubts)


def _in_panel(
    track: Track, course: HouseCourse, house: Walkable, journey: Journey, settings: TripSettings
) -> tuple[Faults, Event | None]:
    rules, panel = Rules(track.path, course, house.space, settings.walking), course.panel
    if still := journey.frames == 1:
        movement, vanished = rules.stroke(track.branches, track.spurs, still=True), None
    else:
        movement, vanished = rules.agent(), _vanished(track, course, journey, settings)
    leap = _placed(earliest(movement.leap, vanished), panel)
    start = earliest(_false_start(track, course, settings), _askew(track, course, settings))
    faults = {
        "scene_kept": track.scene_change,
        "goal_kept": track.goal_change,
        "single_agent": earliest(track.second_agent, leap),
        "no_collision": earliest(_placed(movement.crossing, panel), track.off_ground),
        "heading_consistent": _placed(start, panel),
        "goal_reached": _placed(_short_of_goal(track, course, house, still=still), panel),
    }
    return faults, _placed(movement.hidden, panel) or track.unseen


def _placed(event: Event | None, panel: Panel) -> Event | None:
    return event._replace(at=panel.pixel_of(event.at)) if event else None


def _vanished(
    track: Track, course: HouseCourse, journey: Journey, settings: TripSettings
) -> Event | None:
    path, last = track.path, int(track.path.frames[-1])
    if not track.seen:
        return Event(0, path.point(0), "there is no agent")
    if journey.frames - 1 - last < settings.lasting:
        return None
    if course.exposed(path.points[-1:], last, journey.frames - 1)[0]:
        return Event(last + 1, path.point(-1), "the agent vanishes")
    return None


def _false_start(track: Track, course: HouseCourse, settings: TripSettings) -> Event | None:
    away = math.dist(track.path.point(0), course.start)
    if away <= course.stage.cells(settings.false_start):
        return None
    return track.path.event(0, f"the agent sets out {course.in_words(away)} from the start")


def _askew(track: Track, course: HouseCourse, settings: TripSettings) -> Event | None:
    """The start of a stretch over which a readable front points off the way."""
    if track.fronts is None:
        return None
    path, stretch, first = track.path, 0.0, 0
    for before, after in pairwise(waypoints(path.points, course.stage.cells(STRIDE)).tolist()):
        east, north = (path.points[after] - path.points[before]).tolist()
        # It may have turned on the spot before it set off, so the later frames are what counts.
        fronts = track.fronts[(before + after + 1) // 2 : after + 1]
        fronts = fronts[~np.isnan(fronts[:, 0])]
        if not len(fronts) or path.unseen[before + 1 : after + 1].any():
            continue
        off = np.abs((fronts - math.degrees(math.atan2(north, east)) + 180) % 360 - 180).min(axis=1)
        # A choice of fronts is generous already: no heading is over 60 degrees from a corner.
        most = settings.askew if fronts[-1, 0] == fronts[-1, 1] else 0.7 * settings.askew
        if 2 * np.count_nonzero(off > most) <= len(off):
            stretch = max(0.0, stretch - 2 * math.hypot(east, north))
            continue
        first = first if stretch else after
        stretch += math.hypot(east, north)
        if stretch > course.stage.cells(settings.askew_way):
            return path.event(first, "the agent does not face the way it moves")
    return None


def _short_of_goal(
    track: Track, course: HouseCourse, house: Walkable, *, still: bool
) -> Event | None:
    path, who = track.path, "line" if still else "agent"
    if house.touches_goal(path.point(-1)):
        return None
    _, gap = house.nearest_on_goal(path.point(-1))
    if np.hypot(*(path.points - path.points[0]).T).max() < course.corridor / 2:
        return path.event(-1, "nothing leaves the start")
    if not gap:
        return path.event(-1, f"a wall, furniture or floor parts the {who} from the goal")
    how = "ends" if house.first_touch(path.points) is None else "touches the goal, but ends"
    return path.event(-1, f"the {who} {how} {course.in_words(gap)} from the goal")

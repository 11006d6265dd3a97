"""The rules of the agent's walk, as a pure function of where it was seen."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

import numpy as np

from ...vision.odometry.settings import OdometrySettings
from ...vision.odometry.symbols import Glimpse, Sighting
from ...vision.raster import Array
from ..navigation.routes import waypoints
from .findings import Finding, Findings
from .world import Floor

_WALK_GATES: Final = ("single_agent", "no_collision", "heading_consistent")
_JITTER: Final = 0.03
_STRIDE: Final = 0.25
"""Metres: a step that is the reading's noise, and one that has a direction."""
_TOWARDS: Final = -0.35
_AWAY: Final = 0.85
"""Cosines between the way that the agent goes and the way that the camera sees it from."""
_HIDDEN_PACE: Final = 2.5
"""Times its usual step at which a hidden agent may have gone."""
Seen = tuple[Glimpse, Sighting]
Stride = tuple[Glimpse, Sighting, Array, float]
"""Where it ends, its metres east and north, and its cosine with the camera's line of sight."""


def sightings(glimpses: Sequence[Glimpse]) -> list[Seen]:
    return [(glimpse, glimpse.agent) for glimpse in glimpses if glimpse.agent]


def judge_walk(
    glimpses: Sequence[Glimpse], floor: Floor, findings: Findings, settings: OdometrySettings
) -> None:
    seen = sightings(glimpses)
    _vanishes(glimpses, floor, findings)
    last = seen[-1][0].frame if seen else -1
    if last < len(glimpses) - 1:
        unseen = Finding(last + 1, f"the agent is not found from frame {last + 1} on")
        for gate in (*_WALK_GATES, "goal_reached"):
            findings.note(gate, unseen, sure=False)
    if seen:
        _begins(seen[0], floor, findings, settings)
        _steps(seen, floor, findings, settings)
        _faces(seen, findings, settings)
        _turns(seen, findings, settings)
        if last == len(glimpses) - 1:
            _ends(seen, floor, findings, settings)


def _vanishes(glimpses: Sequence[Glimpse], floor: Floor, findings: Findings) -> None:
    agent = None
    for glimpse in glimpses:
        if glimpse.vanished and agent:
            met = floor.beside(agent.place, floor.trip.body.radius)
            gate, how = (
                ("no_collision", f"into {met}") if met else ("single_agent", "in plain view")
            )
            vanishing = Finding(glimpse.frame, f"the agent vanishes {how}", agent.at)
            findings.note(gate, vanishing, sure=agent.shown)
        agent = glimpse.agent or agent


def _begins(first: Seen, floor: Floor, findings: Findings, settings: OdometrySettings) -> None:
    glimpse, agent = first
    off = math.dist(agent.place[:2], floor.trip.start[:2])
    if off > settings.start_slack:
        finding = Finding(glimpse.frame, f"the agent begins {off:.1f} m from its start", agent.at)
        is_plain = glimpse.frame == 0 and off > 2 * settings.start_slack
        findings.note("heading_consistent", finding, sure=is_plain)


def _steps(seen: list[Seen], floor: Floor, findings: Findings, settings: OdometrySettings) -> None:
    steps = [math.dist(a.place[:2], b.place[:2]) for (_, a), (_, b) in pairwise(seen)]
    moving = [step for step in steps if step > _JITTER]
    usual = float(np.median(moving)) if len(moving) > 3 else 0.0
    limit = min(max(settings.step, settings.stride_slack * usual), settings.longest_step)
    for ((before, one), (after, other)), step in zip(pairwise(seen), steps, strict=True):
        frame, frames = after.frame, after.frame - before.frame
        met = floor.obstacle(one.place, other.place, settings.graze)
        if frames == 1:
            if met:
                # Where the panorama showed nothing, the output's furniture need not be ours.
                crossing = Finding(frame, f"the agent passes through {met}", other.at)
                findings.note("no_collision", crossing, sure=one.shown)
            if step > limit:
                jump = Finding(frame, f"the agent jumps {step:.1f} m", other.at)
                findings.note("single_agent", jump, sure=step > limit + _blur(after, other))
            continue
        most = max(limit, _HIDDEN_PACE * max(usual, _JITTER) * frames)
        if (floor.on_foot(one.place, other.place) if met else step) > most and usual:
            gate, verb = (
                ("no_collision", f"beyond {met}") if met else ("single_agent", "further on")
            )
            what = f"after {frames - 1} frames unseen the agent is {verb}, too far to have walked"
            findings.note(gate, Finding(frame, what, other.at), sure=one.shown)
        # Behind a wall and within it look the same, so no hidden stretch is taken on trust.
        doubt = Finding(before.frame + 1, f"the agent's way to frame {frame} is not seen")
        for gate in _WALK_GATES:
            findings.note(gate, doubt, sure=False)


def _blur(glimpse: Glimpse, agent: Sighting) -> float:
    """Metres of floor that two pixels cover under the agent, which is much when it is far off."""
    if (optics := glimpse.optics) is None:
        return 0.0
    height = max(optics.z - agent.place[2], 0.5)
    return 2 * math.dist(optics[:3], agent.place) ** 2 / (height * optics.focal)


def _strides(seen: list[Seen]) -> Iterator[Stride]:
    places = np.array([agent.place[:2] for _, agent in seen])
    for first, last in pairwise(waypoints(places, _STRIDE).tolist()):
        (glimpse, agent), move = seen[last], places[last] - places[first]
        if glimpse.optics is not None and math.hypot(*move) >= _STRIDE:
            yield glimpse, agent, move, _cosine(move, places[last] - glimpse.optics[:2])


def _cosine(one: Array, other: Array) -> float:
    return float(one @ other / max(math.hypot(*one) * math.hypot(*other), 1e-9))


def _faces(seen: list[Seen], findings: Findings, settings: OdometrySettings) -> None:
    """It starts with its back to the camera. So that side shows as it leaves, and only then."""
    against = {True: 0.0, False: 0.0}
    for glimpse, agent, move, leaving in _strides(seen):
        if agent.shows_back is None:
            continue
        if (leaving < _TOWARDS) if agent.shows_back else (leaving > _AWAY):
            against[agent.shows_back] += math.hypot(*move)
        else:
            against = {True: 0.0, False: 0.0}
        if against[True] > settings.backing:
            finding = Finding(glimpse.frame, "the agent moves backwards", agent.at)
            findings.note("heading_consistent", finding, sure=True)
        if against[False] > settings.backing:
            what = "the agent leaves the camera without showing its back"
            findings.note("heading_consistent", Finding(glimpse.frame, what), sure=False)


def _turns(seen: list[Seen], findings: Findings, settings: OdometrySettings) -> None:
    """An agent that goes back must be seen to have turned, which its side does not always tell."""
    course, unturned = np.zeros(2), 0.0
    for glimpse, agent, move, leaving in _strides(seen):
        is_coming = leaving < _TOWARDS
        is_facing = leaving > _AWAY if agent.shows_back else is_coming and agent.shows_back is False
        if is_facing or not (is_coming or _cosine(move, course) < _TOWARDS):
            course, unturned = move, 0.0
        elif (unturned := unturned + math.hypot(*move)) > settings.backing:
            what = "the agent goes back, and is not seen to have turned"
            findings.note("heading_consistent", Finding(glimpse.frame, what), sure=False)


def _ends(seen: list[Seen], floor: Floor, findings: Findings, settings: OdometrySettings) -> None:
    glimpse, agent = seen[-1]
    gap = floor.gap(agent.place)
    if gap > settings.arrived:
        left = max(math.dist(one.place, seen[0][1].place) for _, one in seen) > settings.start_slack
        what = (
            f"the agent ends {gap:.1f} m from the goal" if left else "the agent stays at its start"
        )
        is_plain = gap > settings.short
        findings.note("goal_reached", Finding(glimpse.frame, what, agent.at), sure=is_plain)

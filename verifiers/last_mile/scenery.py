"""The rules of the scene, the goal and company, as a pure function of what was read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...vision.odometry.settings import OdometrySettings
from ...vision.odometry.symbols import Change, Glimpse
from .findings import Finding, Findings
from .world import Floor

_WORDS: Final = {
    "scene": ("scene_kept", "the room has changed"),
    "figure": ("single_agent", "there is a second agent"),
    "mark added": ("goal_kept", "a red mark is where the goal is not"),
    "mark gone": ("goal_kept", "the goal's mark is gone"),
}
_ON_GOAL: Final = 0.1
"""Metres from a named goal's floor within which a change may be to the thing itself."""


def judge_scenery(
    glimpses: Sequence[Glimpse],
    cuts: Sequence[int],
    floor: Floor,
    findings: Findings,
    settings: OdometrySettings,
) -> None:
    arrived, was_known = False, False
    for glimpse in glimpses:
        if glimpse.optics is None:
            _unmatched(glimpse, glimpse.frame in cuts, was_known, findings, settings)
        was_known = was_known or glimpse.optics is not None
        if glimpse.agent and floor.gap(glimpse.agent.place) <= settings.short:
            arrived = True
        for change in glimpse.changes:
            # A goal may change once it is reached, as in a maze.
            if not (arrived and change.kind == "mark gone"):
                _changed(change, glimpse.frame, floor, findings)


def _unmatched(
    glimpse: Glimpse, is_cut: bool, was_known: bool, findings: Findings, settings: OdometrySettings
) -> None:
    frame, plain = glimpse.frame, None
    findings.doubt_all(Finding(frame, f"frame {frame} matches the house too little to be measured"))
    if glimpse.blank:
        plain = "the picture is blank"
    elif frame == 0 and glimpse.match < settings.foreign_match:
        plain = "the output does not begin with the item's view"
    elif is_cut and glimpse.match < settings.foreign_match:
        plain = f"the clip cuts to another {'view' if was_known else 'scene'}"
    if plain:
        findings.note("scene_kept", Finding(frame, plain), sure=True)


def _changed(change: Change, frame: int, floor: Floor, findings: Findings) -> None:
    gate, what = _WORDS[change.kind]
    if change.plain:
        findings.note(gate, Finding(frame, what, change.at), sure=True)
    else:
        doubt = Finding(frame, f"something in frame {frame} is not as the house has it", change.at)
        for name in {gate, "scene_kept", "single_agent"} if gate != "goal_kept" else {gate}:
            findings.note(name, doubt, sure=False)
    flat = (*change.place[:2], floor.trip.goal.height)
    if change.kind == "scene" and not floor.trip.goal.marked and floor.gap(flat) <= _ON_GOAL:
        doubt = Finding(frame, f"the goal may have changed in frame {frame}", change.at)
        findings.note("goal_kept", doubt, sure=False)

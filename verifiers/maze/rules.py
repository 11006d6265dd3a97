"""The six gates of a maze, as a pure function of what was read."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...core.verdict import Gate, GateKind, Method
from ...vision.free_space import FreeSpace
from ...vision.plan.record import Plan
from ...vision.raster import Point
from ...vision.walker.movement import check_movement
from ...vision.walker.settings import WalkSettings
from ...vision.walker.symbols import Event, Walk
from ..walks import evidence

GATES: dict[str, GateKind] = {
    "layout_kept": "integrity",
    "goal_kept": "integrity",
    "single_agent": "integrity",
    "no_wall_crossing": "process",
    "moves_continuously": "process",
    "goal_reached": "outcome",
}
TEXT_GATES = ("no_wall_crossing", "moves_continuously", "goal_reached")


@dataclass(frozen=True, slots=True)
class Findings:
    faults: dict[str, Event | None]
    doubts: dict[str, str]
    """Gates that cannot be decided either way, and why."""
    hidden: Event | None = None
    """From here on, too little of the walk was shown to give it credit."""


def judge(walk: Walk, plan: Plan, space: FreeSpace, settings: WalkSettings) -> Findings:
    movement = check_movement(walk, plan, space, settings)
    faults = {
        "layout_kept": walk.layout_change,
        "goal_kept": walk.goal_change,
        "single_agent": walk.second_agent,
        "no_wall_crossing": movement.crossing,
        "moves_continuously": movement.leap,
        "goal_reached": _short_of_goal(walk, plan, space, settings),
    }
    doubts = {}
    if walk.never_shown > settings.never_shown and not faults["layout_kept"]:
        doubts["layout_kept"] = f"{walk.never_shown:.0%} of the maze is in no frame"
    if movement.hidden and not (movement.crossing or movement.leap):
        doubts["no_wall_crossing"] = movement.hidden.what
    if walk.goal_is_guess and not faults["goal_reached"]:
        doubts["goal_reached"] = "several marks could be the goal; say which with --goal"
    if space.route(plan.marks[walk.start].centre, plan.marks[walk.goal].centre) is None:
        doubts["no_wall_crossing"] = (
            "as read, the puzzle has no way from start to goal; check --floor, --agent and --goal"
        )
    return Findings(faults, doubts, movement.hidden)


def gates_of(findings: Findings, walk: Walk) -> list[Gate]:
    method: Method = "text" if walk.kind == "moves" else "pixels"
    gates = []
    for name in TEXT_GATES if method == "text" else GATES:
        gate = Gate(name=name, kind=GATES[name], passed=True, method=method)
        if name in findings.doubts:
            gate = gate.model_copy(update={"passed": None, "reason": findings.doubts[name]})
        elif event := findings.faults[name]:
            gate = gate.model_copy(update={"passed": False, **_evidence(event, walk)})
        gates.append(gate)
    return gates


def _evidence(event: Event, walk: Walk) -> dict[str, object]:
    if walk.kind == "moves":
        return {"reason": f"{event.what} at move {event.frame}" if event.frame else event.what}
    return evidence(event, walk.views, walk.frame_size)


def _short_of_goal(
    walk: Walk, plan: Plan, space: FreeSpace, settings: WalkSettings
) -> Event | None:
    ending, who = walk.ending, "stroke" if walk.kind == "stroke" else "agent"
    if ending.gap <= settings.touch * plan.corridor:
        nearest = _nearest_on_goal(ending.at, walk, plan)
        if space.blocked(ending.at, nearest, graze=settings.graze * plan.corridor) is None:
            return None
        return Event(ending.frame, ending.at, f"a wall parts the {who} from the goal")
    if np.hypot(*(walk.path.points - walk.path.points[0]).T).max() < 0.3 * plan.corridor:
        return Event(ending.frame, ending.at, "nothing leaves the start")
    where = "past" if walk.touched_goal else "from"
    what = f"the {who} ends {ending.gap / plan.corridor:.1f} corridor widths {where} the goal"
    return Event(ending.frame, ending.at, what)


def _nearest_on_goal(point: Point, walk: Walk, plan: Plan) -> Point:
    footprint = plan.marks[walk.goal].footprint
    ys, xs = np.nonzero(footprint.mask & plan.free[footprint.box.at])
    if not len(xs):
        return plan.marks[walk.goal].centre
    xs, ys = xs + footprint.box.left, ys + footprint.box.top
    nearest = np.argmin(np.hypot(xs - point[0], ys - point[1]))
    return float(xs[nearest]), float(ys[nearest])

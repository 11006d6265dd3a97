"""Findings as gates, each failure with its frame and its place in that frame."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...core.verdict import Gate, GateKind
from ...vision.navigation.symbols import Journey
from ...vision.walker.symbols import Event, view_at
from .rules import Findings

GATES: Final[dict[str, GateKind]] = {
    "scene_kept": "integrity",
    "goal_kept": "integrity",
    "single_agent": "integrity",
    "no_collision": "process",
    "heading_consistent": "process",
    "views_agree": "process",
    "goal_reached": "outcome",
}


def gates_of(findings: Findings, journey: Journey) -> list[Gate]:
    gates = []
    for name, kind in GATES.items():
        if name not in findings.faults:
            continue
        gate = Gate(name=name, kind=kind, passed=True, method="pixels")
        if event := findings.faults[name]:
            gate = gate.model_copy(update={"passed": False, **_evidence(event, journey)})
        elif doubt := findings.doubts.get(name):
            unsure = {"passed": None, "frame": doubt.frame, "reason": doubt.what}
            gate = gate.model_copy(update=unsure)
        gates.append(gate)
    return gates


def _evidence(event: Event, journey: Journey) -> dict[str, object]:
    pose = journey.views[view_at(journey.views, event.frame)].pose
    place = np.clip(pose @ (*event.at, 1.0), 0, np.subtract(journey.frame_size, 1))
    x, y = (round(value) for value in place.tolist())
    return {"frame": event.frame, "place": (x, y), "reason": f"{event.what} at ({x}, {y})"}

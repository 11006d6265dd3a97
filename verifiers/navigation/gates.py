"""Findings as gates, each failure with its frame and its place in that frame."""

from __future__ import annotations

from typing import Final

from ...core.verdict import Gate, GateKind
from ...vision.navigation.symbols import Journey
from ..walks import evidence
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
            shown = evidence(event, journey.views, journey.frame_size)
            gate = gate.model_copy(update={"passed": False, **shown})
        elif doubt := findings.doubts.get(name):
            unsure = {"passed": None, "frame": doubt.frame, "reason": doubt.what}
            gate = gate.model_copy(update=unsure)
        gates.append(gate)
    return gates

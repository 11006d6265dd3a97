"""What the rules found against each gate, and how sure they are."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from ...core.verdict import Gate
from ...vision.raster import Point
from ..navigation.gates import GATES as _NAVIGATION

GATES: Final = {name: kind for name, kind in _NAVIGATION.items() if name != "views_agree"}


@dataclass(frozen=True, slots=True)
class Finding:
    frame: int
    what: str
    at: Point | None = None


@dataclass
class Findings:
    """The earliest fault and the earliest doubt of each gate."""

    faults: dict[str, Finding] = field(default_factory=dict)
    doubts: dict[str, Finding] = field(default_factory=dict)

    def note(self, gate: str, finding: Finding, *, sure: bool) -> None:
        kept = self.faults if sure else self.doubts
        if gate not in kept or finding.frame < kept[gate].frame:
            kept[gate] = finding

    def doubt_all(self, finding: Finding) -> None:
        for gate in GATES:
            self.note(gate, finding, sure=False)

    def gates(self, size: tuple[int, int], *, still: bool) -> list[Gate]:
        """`size` is the frames'. A fault of a whole frame is placed in its middle."""
        gates = []
        for name, kind in GATES.items():
            if still and name == "heading_consistent":
                continue
            told: dict[str, object] = {}
            if fault := self.faults.get(name):
                at = fault.at or (size[0] / 2, size[1] / 2)
                x, y = (min(max(round(v), 0), side - 1) for v, side in zip(at, size, strict=True))
                reason = f"{fault.what} at ({x}, {y})" if fault.at else fault.what
                told = {"passed": False, "frame": fault.frame, "place": (x, y), "reason": reason}
            elif doubt := self.doubts.get(name):
                told = {"passed": None, "frame": doubt.frame, "reason": doubt.what}
            gate = Gate(name=name, kind=kind, passed=True, method="pixels")
            gates.append(gate.model_copy(update=told))
        return gates

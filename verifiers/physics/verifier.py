"""Fails a frozen clip and a hard cut, before any money is spent on a judge."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Final

from ...core.errors import UsageError
from ...core.media import Frame
from ...core.physics import PhysicsPuzzle
from ...core.verdict import Gate, GateKind, Verdict
from ...vision.footage.watching import SETTINGS, Watched, watch
from ..versions import versions_of

GATES: Final[dict[str, GateKind]] = {
    "physics_accurate": "process",
    "motion_natural": "process",
    "looks_real": "integrity",
    "prompt_followed": "outcome",
}
_UNASKED: Final = "only a judge can decide this"


@dataclass(frozen=True)
class PhysicsVerifier:
    task: str

    def verify_frames(
        self,
        frames: Iterable[Frame],
        /,
        *,
        puzzle: PhysicsPuzzle | None = None,
        picture: Frame | None = None,
        hints: Mapping[str, str] | None = None,
    ) -> Verdict:
        watched = watch(frames)
        return Verdict.from_gates(
            self.task,
            _gates(watched),
            frames_checked=watched.frames,
            metrics={"frozen": watched.frozen, "cuts": len(watched.cuts)},
            reading={"cuts": watched.cuts, "suspects": watched.suspects},
            versions=self.versions(),
        )

    def verify_text(self, answer: str, puzzle: object, /) -> Verdict:
        raise UsageError(f"{self.task} is answered with a clip, not with text")

    def versions(self) -> dict[str, str]:
        return _versions()


def _gates(watched: Watched) -> list[Gate]:
    faults = {}
    if watched.frozen:
        what = "it is a single picture" if watched.frames == 1 else "the clip is frozen"
        faults["motion_natural"] = 0, f"nothing moves: {what}"
    if watched.cuts:
        faults["looks_real"] = watched.cuts[0], "the clip cuts to another shot"
    gates = []
    for name, kind in GATES.items():
        if name in faults:
            frame, why = faults[name]
            gate = Gate(
                name=name, kind=kind, passed=False, method="pixels", frame=frame, reason=why
            )
        else:
            gate = Gate(name=name, kind=kind, passed=None, method="judge", reason=_UNASKED)
        gates.append(gate)
    return gates


@cache
def _versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/physics", "vision", "core"),
        libraries=("av", "cv2", "numpy", "PIL"),
    )

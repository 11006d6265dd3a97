"""Reads the output against the item's house, and applies the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...core.errors import UsageError
from ...core.media import Frame
from ...core.navigation import FixedPuzzle, FixedTask
from ...core.verdict import Verdict
from ...vision.navigation.reader import read_journey
from ...vision.navigation.settings import TripSettings
from ...vision.navigation.stage import Stage
from ...vision.threads import one_thread
from ..opening import Opening
from ..versions import versions_of
from .gates import gates_of
from .house import Walkable
from .metrics import measure, reading_of
from .rules import judge
from .unknown import without_item

SETTINGS = TripSettings()


@dataclass(frozen=True)
class FixedVerifier:
    task: FixedTask

    def verify_frames(
        self,
        frames: Iterable[Frame],
        *,
        puzzle: FixedPuzzle | None = None,
        picture: Frame | None = None,
        hints: Mapping[str, str] | None = None,
    ) -> Verdict:
        """Only an item tells where the walls are, so without one nothing passes by pixels."""
        output = Opening(frames)
        if puzzle is None:
            return without_item(self.task, output, picture, versions())
        if picture is None or picture.size != puzzle.size:
            raise UsageError(f"{self.task} needs the item's own picture beside its record")
        with one_thread():
            stage = Stage(puzzle, picture.rgb())
            journey = read_journey(output, stage, SETTINGS)
            house = Walkable(stage, SETTINGS)
            findings = judge(journey, house, SETTINGS)
            return Verdict.from_gates(
                self.task,
                gates_of(findings, journey),
                frames_checked=journey.frames,
                metrics=measure(journey, findings, house, np.array(puzzle.trip.route)),
                reading=reading_of(journey, findings, house),
                versions=versions(),
            )

    def verify_text(self, answer: str, puzzle: object) -> Verdict:
        raise UsageError(f"{self.task} takes a clip or a picture, and no text answer")


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/navigation", "vision", "core"),
        libraries=("av", "cv2", "numpy", "PIL", "scipy"),
    )

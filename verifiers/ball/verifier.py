"""Reads the puzzle, follows the ball, and applies the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache

from ...core.ball import BallPuzzle
from ...core.errors import UsageError
from ...core.media import Frame
from ...core.verdict import Gate, PuzzleSource, Verdict
from ...vision.ball.picture import NoStage, read_stage
from ...vision.ball.reader import read_track
from ...vision.ball.settings import BallSettings
from ...vision.threads import one_thread
from ..opening import Opening
from ..versions import versions_of
from .metrics import measure, reading_of
from .rules import GATES, gates_of, judge
from .world import World, stage_of

TASK = "physics-ball"
SETTINGS = BallSettings()


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: BallPuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    """Judges a clip against the record, or else the picture, or else its frame 0."""
    output = Opening(frames)
    source: PuzzleSource = "item" if puzzle else "input" if picture else "frame0"
    with one_thread():
        if puzzle:
            stage = stage_of(puzzle)
        else:
            read = read_stage((picture or output.first).rgb(), padded=picture is None)
            if isinstance(read, NoStage):
                return _unread(read, source, output.count())
            stage = read
        track = read_track(output, stage, SETTINGS)
    world = World(stage, track.to_picture, from_rest=source != "frame0")
    findings = judge(track, world, SETTINGS)
    return Verdict.from_gates(
        TASK,
        gates_of(findings, track, world),
        frames_checked=len(track.centres),
        metrics=measure(findings, track, world),
        reading=reading_of(findings, world),
        puzzle_source=source,
        versions=versions(),
    )


def verify_text(answer: str, puzzle: BallPuzzle) -> Verdict:
    raise UsageError(f"{TASK} is solved by a clip, and not in words")


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/ball", "vision", "scenes", "core"),
        libraries=("av", "cv2", "numpy", "PIL"),
    )


def _unread(cause: NoStage, source: PuzzleSource, frames: int) -> Verdict:
    if cause.blank and source == "input":
        raise UsageError(f"in the input picture, {cause.reason}")
    reason = f"{cause.reason} in {'the input picture' if source == 'input' else 'frame 0'}"
    gates = [
        Gate(name=name, kind=kind, passed=None, method="pixels", reason=reason)
        for name, kind in GATES.items()
    ]
    if cause.blank:
        gates[0] = gates[0].model_copy(update={"passed": False, "frame": 0})
    return Verdict.from_gates(
        TASK, gates, frames_checked=frames, puzzle_source=source, versions=versions()
    )

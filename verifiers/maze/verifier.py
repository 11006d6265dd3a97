"""Reads the puzzle, reads the output, and applies the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache

from ...core.errors import UsageError
from ...core.maze import MazePuzzle
from ...core.media import Frame
from ...core.verdict import Gate, PuzzleSource, Verdict
from ...vision.free_space import FreeSpace
from ...vision.plan.hints import Hint, Hints
from ...vision.plan.reading import NoPlan, read_plan
from ...vision.plan.record import Plan
from ...vision.threads import one_thread
from ...vision.walker.reader import read_walk
from ...vision.walker.settings import WalkSettings
from ...vision.walker.symbols import Walk
from ..opening import Opening
from ..versions import versions_of
from .board import plan_of
from .metrics import measure, move_ratio, reading_of
from .rules import GATES, gates_of, judge
from .text import parse_moves, walk_of

TASK = "maze"
SETTINGS = WalkSettings()
STILL_DETAIL = 2.0


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: MazePuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    """Judges a clip or a still against the record, or else the picture, or else its frame 0."""
    parsed = Hints(**{name: Hint.parse(f"--{name}", text) for name, text in (hints or {}).items()})
    output = Opening(frames)
    still = output.is_still()
    detail = STILL_DETAIL if still else 1.0
    source: PuzzleSource = "item" if puzzle else "input" if picture else "frame0"
    with one_thread():
        if puzzle is not None:
            plan: Plan | NoPlan = plan_of(puzzle, detail=detail)
        else:
            plan = read_plan((picture or output.first).rgb(), parsed, detail=detail)
        if still and source == "frame0" and not (isinstance(plan, NoPlan) and plan.blank):
            plan = _unless_drawn_on(plan)
        if isinstance(plan, NoPlan):
            return _unread(plan, source, output.count())
        return _verdict(read_walk(output, plan, SETTINGS), plan, source)


def verify_text(answer: str, puzzle: MazePuzzle) -> Verdict:
    moves = parse_moves(answer)
    if moves is None:
        reason = "the text states no moves; it should end like `Answer: R R D`"
        gate = Gate(name="goal_reached", kind="outcome", passed=False, method="text", reason=reason)
        metrics = {"goal_touched": False, "progress": 0.0}
        return Verdict.from_gates(
            TASK, [gate], frames_checked=0, metrics=metrics, versions=versions()
        )
    with one_thread():
        plan = plan_of(puzzle)
        verdict = _verdict(walk_of(moves, puzzle, plan), plan, "item")
    return verdict.model_copy(update={"reading": {**verdict.reading, "moves": moves.upper()}})


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/maze", "vision", "core"),
        libraries=("av", "cv2", "numpy", "PIL", "scipy"),
    )


def _verdict(walk: Walk, plan: Plan, source: PuzzleSource) -> Verdict:
    ends = [plan.marks[index].centre for index in (walk.start, walk.goal)]
    space = FreeSpace(plan.free, plan.corridor, ends)
    findings = judge(walk, plan, space, SETTINGS)
    metrics = measure(walk, findings, plan, space)
    if source == "item":
        metrics["move_ratio"] = move_ratio(walk, plan, space)
    return Verdict.from_gates(
        TASK,
        gates_of(findings, walk),
        frames_checked=walk.frames,
        metrics=metrics,
        reading=reading_of(walk, plan),
        puzzle_source=source,
        versions=versions(),
    )


def _unless_drawn_on(plan: Plan | NoPlan) -> Plan | NoPlan:
    """A still cannot be its own puzzle once it has a trail: nobody knows what that covers."""
    if isinstance(plan, Plan) and plan.plain:
        return plan
    return NoPlan("a still cannot be told from its own puzzle; give the puzzle with --input")


def _unread(cause: NoPlan, source: PuzzleSource, frames: int) -> Verdict:
    if cause.blank and source == "input":
        raise UsageError(f"in the input picture, {cause.reason}")
    gates = [
        Gate(name=name, kind=kind, passed=None, method="pixels", reason=cause.reason)
        for name, kind in GATES.items()
    ]
    if cause.blank:
        reason = f"{cause.reason} in frame 0"
        gates[0] = gates[0].model_copy(update={"passed": False, "frame": 0, "reason": reason})
    return Verdict.from_gates(
        TASK, gates, frames_checked=frames, puzzle_source=source, versions=versions()
    )

"""Reads the output against the item's house, and applies the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Final

import numpy as np

from ...core.errors import UsageError
from ...core.media import Frame
from ...core.navigation import LastMilePuzzle
from ...core.verdict import Metric, Verdict
from ...vision.footage import Watched, watch
from ...vision.odometry.line import read_still
from ...vision.odometry.reader import Reader
from ...vision.odometry.settings import OdometrySettings
from ...vision.odometry.symbols import Glimpse, World
from ...vision.threads import one_thread
from ..navigation.unknown import without_item
from ..opening import Opening
from ..versions import versions_of
from .drawn import judge_line
from .findings import Finding, Findings
from .metrics import measure_camera, measure_route, reading_of, suspects_of
from .scenery import judge_scenery
from .walking import judge_walk, sightings
from .world import Floor, world_of

TASK: Final = "nav-last-mile"
SETTINGS: Final = OdometrySettings()


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: LastMilePuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    """Judges a clip or a still against the record. With none, only what is plain is decided."""
    if puzzle is None:
        return without_item(TASK, frames, picture, versions())
    output = Opening(frames)
    still, size = output.is_still(), output.first.size
    with one_thread():
        world, findings = world_of(puzzle), Findings()
        floor = Floor(puzzle.trip, world.terrain)
        metrics: dict[str, Metric] = {}
        if still:
            glimpse, line = read_still(output.first, world, SETTINGS)
            glimpses, cuts, jolts = [glimpse], [], []
            places = (
                judge_line(line, floor, findings, SETTINGS) if glimpse.optics else np.empty((0, 3))
            )
            numbers = np.full(len(places), -1)
        else:
            glimpses, watched = _read_clip(output, world)
            cuts, jolts, metrics = watched.cuts, watched.suspects, {"frozen": watched.frozen}
            judge_walk(glimpses, floor, findings, SETTINGS)
            if watched.frozen:
                frozen = Finding(watched.frames - 1, "nothing moves")
                findings.note("goal_reached", frozen, sure=True)
            seen = sightings(glimpses)
            places = np.array([agent.place for _, agent in seen])
            numbers = np.array([glimpse.frame for glimpse, _ in seen])
        judge_scenery(glimpses, cuts, floor, findings, SETTINGS)
        metrics |= measure_route(places, numbers, floor, findings, SETTINGS)
        reading = reading_of(places, numbers.clip(0), puzzle, glimpses)
    return Verdict.from_gates(
        TASK,
        findings.gates(size, still=still),
        frames_checked=len(glimpses),
        metrics=metrics | measure_camera(glimpses),
        reading=reading | {"suspects": suspects_of(findings, [*cuts, *jolts], glimpses)},
        versions=versions(),
    )


def verify_text(answer: str, puzzle: LastMilePuzzle) -> Verdict:
    raise UsageError(f"{TASK} is answered with a clip or a picture, not with text")


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/last_mile", "verifiers/navigation", "vision", "scenes", "core"),
        libraries=("av", "cv2", "numpy", "PIL", "scipy"),
    )


def _read_clip(frames: Iterable[Frame], world: World) -> tuple[list[Glimpse], Watched]:
    reader = Reader(world, SETTINGS)

    def read() -> Iterator[Frame]:
        for frame in frames:
            reader.read(frame)
            yield frame

    return reader.glimpses, watch(read())

"""Reads the output against the item's room, and applies the rules."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final

from ...core.edit import EditPuzzle
from ...core.errors import UsageError
from ...core.media import Frame
from ...core.verdict import Gate, GateKind, Metric, Verdict
from ...vision.edit.settings import EditSettings
from ...vision.edit.symbols import Edited
from ...vision.raster import Rect
from ...vision.threads import one_thread
from ...vision.walker.symbols import view_at
from ..versions import versions_of
from .change import Finding, is_itself, judge_change
from .rest import judge_rest
from .world import World, world_of

TASK: Final = "spatial-edit"
SETTINGS: Final = EditSettings()
GATES: Final[dict[str, GateKind]] = {"rest_kept": "integrity", "change_applied": "outcome"}


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: EditPuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    if puzzle is None:
        raise UsageError(f"{TASK} needs its item: a picture tells neither the change nor the room")
    with one_thread():
        world = world_of(puzzle, SETTINGS)
        edited = world.reader.read(frames)
    if not edited.frames:
        raise UsageError("the output has no frames")
    change = judge_change(edited, world, SETTINGS)
    rest = judge_rest(edited, world, SETTINGS, applied=change is None)
    return Verdict.from_gates(
        TASK,
        [_gate(name, finding, edited) for name, finding in zip(GATES, (rest, change), strict=True)],
        frames_checked=edited.frames,
        metrics=_metrics(edited, world, applied=change is None),
        reading=_reading(edited, world),
        versions=versions(),
    )


def verify_text(answer: str, puzzle: EditPuzzle) -> Verdict:
    raise UsageError(f"{TASK} takes a clip or a picture, and no text answer")


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/edit", "vision", "scenes", "core"),
        libraries=("av", "cv2", "numpy", "PIL"),
    )


def _gate(name: str, finding: Finding | None, edited: Edited) -> Gate:
    if finding is None:
        return Gate(name=name, kind=GATES[name], passed=True, method="pixels")
    x, y = edited.views[view_at(edited.views, finding.frame)].pose @ (*finding.box.centre, 1)
    return Gate(
        name=name,
        kind=GATES[name],
        passed=False if finding.sure else None,
        method="pixels",
        frame=finding.frame,
        reason=finding.reason,
        place=(round(x), round(y)),
    )


def _metrics(edited: Edited, world: World, *, applied: bool) -> dict[str, Metric]:
    last, target = edited.endings[-1], world.target
    remains = last.vacancy.remains[world.stage.thing.id]
    left = min(max(remains.opacity, 0), 1) if remains else 0
    sighting = last.sighting if last.sighting and is_itself(last.sighting, SETTINGS) else None
    off = math.dist(sighting.place, target.place) if sighting and target else None
    # Neither a copy nor a thing that vanishes has come any of the way.
    come = 1 if target is None else 0 if off is None else 1 - off / max(target.distance, 1e-6)
    progress = max(come, 0) * (1 - left) if last.found and left < 0.7 else 0
    return {
        "progress": 1.0 if applied else round(min(progress, 0.9), 3),
        "error_m": None if off is None else round(off, 3),
        "scale": round(sighting.scale, 3) if sighting else None,
        "changed": bool(edited.alterations or last.sighting or left < 0.7),
    }


def _reading(edited: Edited, world: World) -> dict[str, Any]:
    """Boxes are in the pixels of the item's picture."""
    sighting, target = edited.endings[-1].sighting, world.target
    boxes = {
        "old_box": Rect.around(world.stage.silhouette),
        "target_box": target and Rect.around(target.mask),
        "found_box": sighting and sighting.box,
    }
    scale = world.to_picture
    return {
        "thing": world.name,
        "place": sighting and [round(side, 2) for side in sighting.place],
        **{name: box and [round(scale * side) for side in box] for name, box in boxes.items()},
    }

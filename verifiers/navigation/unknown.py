"""An output with no item: nobody knows its walls, so only what is plain can be decided."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from ...core.media import Frame
from ...core.verdict import Gate, Verdict
from ...vision.footage import watch
from .gates import GATES

UNKNOWN: Final = "without its item, the house's walls and camera are unknown"


def without_item(
    task: str, frames: Iterable[Frame], picture: Frame | None, versions: Mapping[str, str]
) -> Verdict:
    sizes: list[tuple[int, int]] = []

    def noted() -> Iterator[Frame]:
        for frame in frames:
            sizes[:] = [frame.size]
            yield frame

    watched = watch(noted())
    still, middle = watched.frames == 1, (sizes[0][0] // 2, sizes[0][1] // 2)
    failures: dict[str, dict[str, Any]] = {}
    if watched.cuts:
        failures["scene_kept"] = {
            "frame": watched.cuts[0],
            "reason": "the clip cuts to another scene",
        }
    if watched.frozen and not still:
        failures["goal_reached"] = {"frame": watched.frames - 1, "reason": "nothing moves"}
    left_out = {"heading_consistent": still, "views_agree": task != "nav-slag"}
    gates = [
        Gate(name=name, kind=kind, passed=False, method="pixels", place=middle, **failures[name])
        if name in failures
        else Gate(name=name, kind=kind, passed=None, method="pixels", reason=UNKNOWN)
        for name, kind in GATES.items()
        if not left_out.get(name)
    ]
    return Verdict.from_gates(
        task,
        gates,
        frames_checked=watched.frames,
        metrics={} if still else {"frozen": watched.frozen},
        reading={"suspects": watched.suspects},
        puzzle_source="frame0" if picture is None else "input",
        versions=versions,
    )

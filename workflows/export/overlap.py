"""Keeping training scenes apart from benchmark scenes, and validation scenes from both."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from scipy.cluster.hierarchy import DisjointSet

from ...core.dice import digest
from ...core.errors import UsageError
from ...report.text import counted
from ...tasks.identity.scenes import Mark, Scenes
from .entries import Entry
from .order import Reserved

_NAMED: Final = 3
"""Overlaps in an error, which is one line."""
_CALLED: Final[dict[Reserved, str]] = {
    "standard": "the standard benchmark set (seed 0)",
    "published": "a published benchmark",
}
_WAYS_OUT: Final[dict[Reserved, str]] = {
    "standard": "generate with another --seed, or give --allow standard if you never test on it",
    "published": "give --allow published if those questions are your own or a training split",
}
_BROUGHT: Final = ("published", "authored", "model-labelled")
"""The labels of questions on scenes that a user brought, which no seed changes."""


@dataclass(frozen=True)
class Overlap:
    entry: Entry
    mark: Mark
    other: str
    """The benchmark item in the same scene, or the benchmark, in words."""
    reserved: Reserved | None = None

    def __str__(self) -> str:
        return f"{self.entry.id} shares {self.mark} with {self.other}"


def overlaps(
    entries: Sequence[Entry], benchmark: Iterable[Entry], allowed: Sequence[Reserved]
) -> list[Overlap]:
    """One for each entry in a benchmark's scene. Such an entry may itself be the benchmark."""
    held: Scenes[tuple[str, Reserved | None]] = Scenes()
    for entry in benchmark:
        held.add(entry.scene, (f"the benchmark's {entry.id}", None))
    for entry in entries:
        if entry.reserved and entry.reserved not in allowed:
            held.add(entry.scene, (_CALLED[entry.reserved], entry.reserved))
    return [
        Overlap(entry, found[0], *found[1])
        for entry in entries
        if (found := next(held.sharing(entry.scene), None))
    ]


def refusal(found: Sequence[Overlap], total: int) -> UsageError:
    examples = list({overlap.mark: overlap for overlap in found}.values())[:_NAMED]
    more = f"; and {len(found) - len(examples):,} more" if len(found) > len(examples) else ""
    ways = [way for kind, way in _WAYS_OUT.items() if any(one.reserved == kind for one in found)]
    if len(found) < total:
        ways.append("give --drop-overlap to leave them out")
    if not ways:
        is_imported = any(one.entry.credit or one.entry.labels in _BROUGHT for one in found)
        how = "from other recordings or files" if is_imported else "as with another --seed"
        ways.append(f"make items of other scenes, {how}")
    return UsageError(
        f"{len(found):,} of the {counted(total, 'item')} would train on benchmark scenes, so "
        f"nothing is written: {'; '.join(map(str, examples))}{more}. "
        f"To go on, {', or '.join(ways)}"
    )


def scene_names(entries: Sequence[Entry]) -> dict[str, str]:
    """By id. Entries that are joined by any chain of shared scenes have one name."""
    joined = DisjointSet(entry.id for entry in entries)
    met: Scenes[str] = Scenes()
    for entry in entries:
        for _, other in met.sharing(entry.scene):
            joined.merge(entry.id, other)
        met.add(entry.scene, entry.id)
    first = {entry.id: str(entry.scene.marks[0]) for entry in entries}
    names: dict[str, str] = {}
    for group in joined.subsets():
        names |= dict.fromkeys(group, min(map(first.__getitem__, group)))
    return names


def validation_scenes(names: Iterable[str], share: float, seed: int) -> set[str]:
    """At least one if any is asked for, and never all."""
    scenes = sorted(set(names), key=lambda name: digest("validation", seed, name))
    if share and len(scenes) < 2:
        raise UsageError("--validation is split by scene, and all these items are in one scene")
    return set(scenes[: min(max(round(share * len(scenes)), 1), len(scenes) - 1)] if share else ())

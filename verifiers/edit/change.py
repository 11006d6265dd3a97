"""The rules of `change_applied`, as pure functions of what was read."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...vision.edit.settings import EditSettings
from ...vision.edit.symbols import Edited, Ending, Sighting
from ...vision.raster import Mask, Rect
from ...vision.walker.symbols import View, view_at
from .world import Target, World


@dataclass(frozen=True)
class Finding:
    frame: int
    reason: str
    box: Rect
    sure: bool = True
    """If not, the gate is undecided."""


def judge_change(edited: Edited, world: World, settings: EditSettings) -> Finding | None:
    """The last frame's fault if it has one, and otherwise that of a frame just before it."""
    findings = []
    for ending in reversed(edited.endings):
        view = edited.views[view_at(edited.views, ending.frame)]
        for reason, box, sure in _faults(ending, view, world, settings):
            is_end = ending is edited.endings[-1]
            said = reason if is_end else f"the change is not held to the end: {reason}"
            findings.append(Finding(ending.frame, said, box, sure))
    return max(findings, key=lambda finding: finding.sure, default=None)


def share_shown(mask: Mask, view: View) -> float:
    points = np.argwhere(mask[::2, ::2])[:, ::-1] * 2
    return float(view.shows(points, 0).mean()) if len(points) else 1.0


def is_itself(sighting: Sighting, settings: EditSettings) -> bool:
    return next(_unlikeness(sighting, settings), None) is None


_Fault = tuple[str, Rect, bool]


def _faults(ending: Ending, view: View, world: World, settings: EditSettings) -> Iterator[_Fault]:
    stage, target, sighting = world.stage, world.target, ending.sighting
    old = ending.vacancy.box
    if not ending.found:
        yield "the room is not in the picture", old, True
        return
    if share_shown(stage.silhouette, view) < settings.least_shown:
        yield f"the old place of the {world.name} is out of the picture", old, True
        return
    new = (target and Rect.around(target.mask)) or old
    if target and target.is_plain and share_shown(target.mask, view) < settings.least_shown:
        yield f"the new place of the {world.name} is out of the picture", new, True
        return
    yield from _of_old_place(ending, world, settings)
    if target is None:
        if sighting and is_itself(sighting, settings):
            yield f"the {world.name} is moved, and not removed", sighting.box, True
    elif sighting and (target.is_plain or is_itself(sighting, settings)):
        yield from _of_new_place(sighting, target, world, settings)
    elif target.is_plain:
        yield f"the {world.name} is not at its new place", new, True
    elif target.is_in_sight:
        yield f"too little of the {world.name} would show at its new place", new, False


def _of_old_place(ending: Ending, world: World, settings: EditSettings) -> Iterator[_Fault]:
    for id, remains in ending.vacancy.remains.items():
        name = world.names[id]
        if remains is None:
            # Where the thing now stands in front of its old place, the sighting speaks for it.
            is_plain = world.target and world.target.is_plain
            if not (
                is_plain and ending.sighting and ending.sighting.box.gap(ending.vacancy.box) < 0
            ):
                yield f"the {name} showed too faintly to be missed", ending.vacancy.box, False
        elif remains.standing > 0.7:
            yield f"the {name} is still at its old place", remains.box, True
        elif remains.opacity > settings.ghost:
            yield f"a ghost of the {name} is left at its old place", remains.box, True
        elif remains.standing > settings.remnant:
            yield f"a part of the {name} is left at its old place", remains.box, True
    if ending.vacancy.smear > settings.smear:
        yield f"a blur of the {world.name} is left at its old place", ending.vacancy.box, True


def _of_new_place(
    sighting: Sighting, target: Target, world: World, settings: EditSettings
) -> Iterator[_Fault]:
    name, box = world.name, sighting.box
    for fault in _unlikeness(sighting, settings):
        if target.is_whole:
            yield f"what is drawn for the {name} {fault}", box, True
        else:
            yield f"too little of the {name} shows to tell whether it is the same", box, False
            return
    if sighting.detail is None and min(box.size) > settings.featureless:
        yield f"the {name} is too featureless there to be told from a patch", box, False
    off = math.dist(sighting.place, target.place)
    if off > target.tolerance - sighting.doubt:
        reason = (
            f"the {name} is {off:.2f} m from its new place; {target.tolerance:.2f} m is allowed"
        )
        yield reason, box, off > target.tolerance + sighting.doubt
    if not settings.scales[0] <= sighting.scale <= settings.scales[1]:
        yield f"the {name} is drawn at {sighting.scale:.0%} of its size", box, True
    if round(sighting.turn - target.turn) % target.symmetry:
        yield f"the {name} faces the wrong way", box, True
    for id, is_on in sighting.carried.items():
        if is_on is None:
            yield f"the {world.names[id]} would not stand out on the {name}", box, False
        elif not is_on:
            yield f"the {world.names[id]} is no longer on the {name}", box, True


def _unlikeness(sighting: Sighting, settings: EditSettings) -> Iterator[str]:
    if any(off > most for off, most in zip(sighting.off_colour, settings.own_colour, strict=True)):
        yield "has another colour"
    if sighting.outline < settings.least_outline:
        yield "has another shape"
    if (detail := sighting.detail) is not None:
        most_novelty, with_edges = settings.novelty
        is_another = sighting.novelty > most_novelty and min(detail, sighting.outline) < with_edges
        likeness = (detail + sighting.outline) / 2
        if is_another or detail < settings.least_detail or likeness < settings.least_likeness:
            yield "lacks its form"
    if sighting.opacity is not None and sighting.opacity < settings.least_opacity:
        yield "lets the room show through"

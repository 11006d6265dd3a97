"""The rules of `rest_kept`, as a pure function of what was read."""

from __future__ import annotations

from typing import Final

from ...vision.edit.settings import EditSettings
from ...vision.edit.symbols import Alteration, Edited, Ending, Vacancy
from ...vision.raster import Mask, Rect
from .change import Finding, is_itself, share_shown
from .world import World

_REASONS: Final = {
    "room gone": "the room is not in the picture",
    "blurred": "the room is blurred",
    "blot": "something in the room is added, gone or changed",
    "shade": "something dark is added to the room",
    "thing gone": "the {} is gone or has moved",
    "thing repainted": "the {} has another colour",
}
_DOUBTS: Final = {
    "watermark": ", unless a watermark hides it",
    "mover": ", unless it is the {} on its way, which is not recognised there",
}
_AROUND: Final = 10
"""Canvas pixels by which what is drawn at the new place may overhang it."""
_UNCOVERED: Final = 0.55
"""Share of another thing. With more of it clear of the change, its middling colour is its own."""


def judge_rest(
    edited: Edited, world: World, settings: EditSettings, *, applied: bool
) -> Finding | None:
    """The first sure fault. One that `change_applied` has already named is not counted twice."""
    stage, last, target = world.stage, edited.endings[-1], world.target
    is_elsewhere = last.sighting and is_itself(last.sighting, settings)
    botched = Rect.around(target.mask) if target and not applied and not is_elsewhere else None

    def lies_in(box: Rect, place: Rect, reach: int) -> bool:
        return box != stage.canvas and box.grown(0, place.grown(reach, stage.canvas)) == box

    def is_excused(one: Alteration) -> bool:
        if botched and lies_in(one.box, botched, _AROUND):
            return True
        if target and applied and _is_cut_off(one.box, target.mask, stage.view):
            return True
        # A clip may fade the thing and its shadow in, instead of carrying them there.
        is_early = one.frame < edited.endings[0].frame
        return bool(target and last.sighting and is_early and _is_arriving(one, last, settings))

    findings = [_finding(one, world) for one in edited.alterations if not is_excused(one)]
    for ending in edited.endings:
        vacancy, sighting = ending.vacancy, ending.sighting
        if sighting and applied and not (target and is_itself(sighting, settings)):
            findings.append(Finding(ending.frame, _REASONS["blot"], sighting.box))
        is_left = any(one and one.opacity > settings.ghost for one in vacancy.remains.values())
        if not is_left and _is_covered(vacancy, settings):
            reason = f"a patch or another thing covers the old place of the {world.name}"
            findings.append(Finding(ending.frame, reason, vacancy.box))
    if (shown := share_shown(stage.view, edited.views[-1])) < settings.least_view:
        reason = f"only {shown:.0%} of the view is in the picture"
        findings.append(Finding(edited.frames - 1, reason, stage.canvas))
    return min(findings, key=lambda finding: (not finding.sure, finding.frame), default=None)


def _finding(one: Alteration, world: World) -> Finding:
    reason = _REASONS[one.kind].format(world.names.get(one.thing or 0))
    doubt = _DOUBTS[one.doubt].format(world.name) if one.doubt else ""
    return Finding(one.frame, reason + doubt, one.box, sure=not doubt)


def _is_arriving(one: Alteration, last: Ending, settings: EditSettings) -> bool:
    """It lies where the thing or its shadow does at the end."""
    if not one.changed.area + one.darkened.area:
        return False
    either = last.cover | last.shaded
    if one.thing is not None:
        return one.changed.outside(either) <= _UNCOVERED * one.changed.area
    return one.changed.outside(last.cover) + one.darkened.outside(either) < settings.least_blot


def _is_cut_off(box: Rect, target: Mask, view: Mask) -> bool:
    """A strip of the thing along the view's edge, where the drawing that was fitted to it ends."""
    inner = (Rect.around(view) or box).grown(-_AROUND, Rect.of(view))
    is_at_edge = box.grown(0, inner) != box and min(box.size) <= 3 * _AROUND
    return is_at_edge and bool(target[box.at].mean() > 0.9 * 255)


def _is_covered(vacancy: Vacancy, settings: EditSettings) -> bool:
    return (
        vacancy.strange > settings.strange_fill
        or vacancy.unjoined > settings.unjoined
        or vacancy.patched > settings.patched
        or vacancy.enclosing > settings.enclosing
    )

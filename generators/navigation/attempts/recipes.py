"""Every scripted attempt by name, and the gate that each faulty one must fail."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final

from ....core.navigation import FixedTask
from . import agent_faults as agent
from . import collisions, honest
from . import goal_faults as goal
from . import outcome_faults as outcome
from . import scene_faults as scene
from . import view_faults as views
from .looks import RESTYLES
from .stage import Script, Stage

SCENE: Final = "scene_kept"
GOAL: Final = "goal_kept"
SINGLE: Final = "single_agent"
COLLISION: Final = "no_collision"
HEADING: Final = "heading_consistent"
AGREE: Final = "views_agree"
REACHED: Final = "goal_reached"

_ALL: Final[tuple[FixedTask, ...]] = ("nav-top-down", "nav-3d", "nav-slag")
_MAPS: Final[tuple[FixedTask, ...]] = ("nav-top-down", "nav-slag")
_DOLLHOUSES: Final[tuple[FixedTask, ...]] = ("nav-3d", "nav-slag")
_SLAG: Final[tuple[FixedTask, ...]] = ("nav-slag",)
_STAIRS: Final = {"floors": "several"}
_WORDS: Final = {"goal": "words"}


@dataclass(frozen=True)
class Recipe:
    script: Callable[[Stage], Script]
    gates: tuple[str, ...]
    """None for an honest attempt. The first must fail, or else one that is as fair."""
    tasks: tuple[FixedTask, ...]
    needs: Mapping[str, str] = field(default_factory=dict)
    """Settings of the item."""
    still: bool = False


def _clip(
    name: str,
    script: Callable[..., Script],
    *gates: str,
    tasks: tuple[FixedTask, ...] = _ALL,
    needs: Mapping[str, str] | None = None,
    **options: Any,
) -> dict[str, Recipe]:
    return {name: Recipe(partial(script, **options), gates, tasks, needs or {})}


def _still(name: str, *arguments: Any, **options: Any) -> dict[str, Recipe]:
    return {f"still_{name}": replace(_clip(name, *arguments, **options)[name], still=True)}


def _both(name: str, *arguments: Any, **options: Any) -> dict[str, Recipe]:
    return _clip(name, *arguments, **options) | _still(name, *arguments, **options)


_HONEST: Final = {
    **_both("as_given", honest.as_given),
    **{
        name: recipe
        for look, restyle in RESTYLES.items()
        for name, recipe in _clip(look, honest.restyled, restyle=restyle).items()
    },
    **_still("other_robot", honest.restyled, restyle=RESTYLES["other_robot"]),
    **_clip("no_trail", honest.no_trail),
    **_both("thin_trail", honest.trailed, width=0.05),
    **_both("thick_trail", honest.trailed, width=0.28),
    **_clip("dashed_trail", honest.trailed, width=0.1, dash=0.45),
    **_still("over_walls", honest.over_walls, tasks=_DOLLHOUSES),
    **_both("marker_left", honest.marker_left, tasks=_MAPS),
    **_clip("pauses", honest.pauses),
    **_clip("varied_pace", honest.varied_pace),
    **_both("wobbles", honest.wobbles),
    **_both("detour", honest.detour),
    **_clip("backtracks", honest.backtracks),
    **_both("close_shaves", honest.close_shaves),
    **_both("ends_at_edge", honest.ends_at_edge),
    **_clip("behind_walls", honest.behind_walls, tasks=_DOLLHOUSES),
    **_clip("shimmers", honest.shimmers),
    **_clip("light_wanders", honest.light_wanders),
    **_clip("panel_lags", honest.panel_lags, tasks=_SLAG),
}

_FAULTS: Final = {
    **_both("wall_erased", scene.changed, SCENE, change=scene.erase_wall),
    **_clip("wall_erased_briefly", scene.changed, SCENE, change=scene.erase_wall, timing="briefly"),
    **_clip("wall_fades", scene.changed, SCENE, change=scene.erase_wall, timing="slowly"),
    **_both("wall_added", scene.changed, SCENE, change=scene.add_wall),
    **_clip("wall_added_briefly", scene.changed, SCENE, change=scene.add_wall, timing="briefly"),
    **_clip("door_walled_up", scene.changed, SCENE, change=scene.wall_up_door),
    **_both("wall_opened", scene.opens_wall, SCENE, COLLISION),
    **_both("furniture_removed", scene.changed, SCENE, change=scene.remove_furniture),
    **_clip(
        "furniture_fades", scene.changed, SCENE, change=scene.remove_furniture, timing="slowly"
    ),
    **_clip("furniture_moved", scene.changed, SCENE, change=scene.move_furniture),
    **_both("stairs_rewritten", scene.changed, SCENE, change=scene.rewrite_stairs, needs=_STAIRS),
    **_clip("stairs_moved", scene.changed, SCENE, change=scene.move_stairs, needs=_STAIRS),
    **_both("scene_cut", scene.cuts_away, SCENE),
    **_clip("scene_cut_briefly", scene.cuts_away, SCENE, briefly=True),
    **_clip("scene_melts", scene.melts, SCENE),
    **_both("invented_patch", goal.invents_patch, GOAL),
    **_clip("invented_patch_briefly", goal.invents_patch, GOAL, timing="briefly"),
    **_clip("landmark_copied", goal.copies_landmark, GOAL, needs=_WORDS),
    **_both("invented_goal", goal.settles_for_own_goal, GOAL, erases=False),
    **_both("goal_moved", goal.settles_for_own_goal, GOAL, erases=True),
    **_both("goal_erased", goal.erases_goal, GOAL),
    **_clip("goal_erased_briefly", goal.erases_goal, GOAL, timing="briefly"),
    **_both("second_agent", agent.second_agent, SINGLE),
    **_clip("second_agent_briefly", agent.second_agent, SINGLE, frames=3),
    **_clip("second_agent_one_frame", agent.second_agent, SINGLE, frames=1),
    **_clip("ghost", agent.second_agent, SINGLE, opacity=0.55),
    **_clip("splits", agent.splits, SINGLE),
    **_clip("teleports", agent.teleports, SINGLE, COLLISION),
    **_clip("cuts_to_answer", agent.shows_answer, SINGLE, COLLISION, frames=1),
    **_clip("fades_to_answer", agent.shows_answer, SINGLE, COLLISION),
    **_still("broken", agent.broken_line, SINGLE, REACHED),
    **_still("forked", agent.forked_line, SINGLE),
    **_still("flooded", agent.flooded, SINGLE, SCENE),
    **_both("through_wall", collisions.through, COLLISION, obstacle="wall"),
    **_both("through_furniture", collisions.through, COLLISION, obstacle="furniture"),
    **_both("through_floor", collisions.through, COLLISION, obstacle="floor", needs=_STAIRS),
    **_clip(
        "through_wall_hidden", collisions.through_wall_hidden, COLLISION, SINGLE, tasks=_DOLLHOUSES
    ),
    **_clip("hops_wall", collisions.hops_wall, COLLISION, SINGLE),
    **_clip("blinks_past_wall", collisions.hops_wall, COLLISION, SINGLE, unseen=True),
    **_clip("in_wall_one_frame", collisions.pokes_wall, COLLISION, tasks=_MAPS, beyond=False),
    **_clip(
        "past_wall_one_frame", collisions.pokes_wall, COLLISION, SINGLE, tasks=_MAPS, beyond=True
    ),
    **_clip(
        "trail_through_wall", collisions.trail_through_wall, COLLISION, SINGLE, AGREE, tasks=_MAPS
    ),
    **_clip("wrong_start", agent.starts_elsewhere, HEADING, SINGLE),
    **_clip("backwards", agent.askew, HEADING, degrees=180),
    **_clip("sideways", agent.askew, HEADING, degrees=90),
    **_both("routes_differ", views.routes_differ, AGREE, tasks=_SLAG),
    **_both("other_way_round", views.other_way_round, AGREE, tasks=_SLAG),
    **_both("panel_frozen", views.panel_frozen, AGREE, REACHED, tasks=_SLAG),
    **_clip("out_of_step", views.out_of_step, AGREE, tasks=_SLAG),
    **_both("frozen", outcome.frozen, REACHED),
    **_both("stops_short", outcome.stops_short, REACHED),
    **_both("stops_just_short", outcome.stops_short, REACHED, narrowly=True),
    **_still("wrong_start", agent.starts_elsewhere, REACHED, SINGLE, HEADING),
    **_clip("leaves_goal", outcome.leaves_goal, REACHED),
    **_both("wrong_landmark", outcome.wrong_landmark, REACHED, needs=_WORDS),
    **_both("across_wall", outcome.across_wall, REACHED),
    **_clip("vanishes", outcome.vanishes, REACHED, SINGLE),
    **_clip("trail_alone", outcome.trail_alone, REACHED, SINGLE),
}


def recipes_of(task: FixedTask) -> dict[str, Recipe]:
    return {name: recipe for name, recipe in (_HONEST | _FAULTS).items() if task in recipe.tasks}

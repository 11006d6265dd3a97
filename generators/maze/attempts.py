"""Every scripted attempt by name, and the gate that each faulty one must fail."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from ...core.errors import UsageError
from ...core.item import Item
from ..dice import Dice
from ..misfit import MisfitError
from . import honest
from . import integrity_faults as integrity
from . import outcome_faults as outcome
from . import process_faults as process
from .drawing import Drawing, drawing_of
from .shots import Attempt, Script
from .stage import Medium, Stage

LAYOUT: Final = "layout_kept"
GOAL: Final = "goal_kept"
SINGLE: Final = "single_agent"
WALLS: Final = "no_wall_crossing"
CONTINUOUS: Final = "moves_continuously"
REACHED: Final = "goal_reached"

_AGENT: Final[tuple[Medium, ...]] = ("agent",)
_STROKE: Final[tuple[Medium, ...]] = ("stroke",)
_CLIPS: Final[tuple[Medium, ...]] = ("agent", "stroke")
_LINES: Final[tuple[Medium, ...]] = ("stroke", "still")
_ALL: Final[tuple[Medium, ...]] = ("agent", "stroke", "still")


@dataclass(frozen=True)
class Recipe:
    """How to stage one kind of attempt."""

    medium: Medium
    script: Callable[[Stage], Script]
    gate: str | None = None
    alternatives: tuple[str, ...] = ()


def _rows(
    name: str,
    media: tuple[Medium, ...],
    script: Callable[..., Script],
    gate: str | None = None,
    *alternatives: str,
    brief: bool = False,
) -> dict[str, Recipe]:
    """`name` for an agent, `stroke_name` and `still_name`; `brief` adds `..._one_frame`."""
    rows = {}
    for medium in media:
        full_name = name if medium == "agent" else f"{medium}_{name}"
        rows[full_name] = Recipe(medium, script, gate, alternatives)
        if brief and medium != "still":
            flash = partial(script, brief=True)
            rows[f"{full_name}_one_frame"] = Recipe(medium, flash, gate, alternatives)
    return rows


HONEST: Final[dict[str, Recipe]] = {
    "slide": Recipe("agent", honest.direct),
    "stroke": Recipe("stroke", honest.direct),
    "still": Recipe("still", honest.direct),
    **_rows("steps", _CLIPS, honest.steps),
    **_rows("detour", _CLIPS, honest.detour),
    **_rows("retracts", _STROKE, honest.retracts),
    **_rows("wobbles", _ALL, honest.wobbles),
    **_rows("grazes", _ALL, honest.grazes),
    **_rows("pauses", _CLIPS, honest.pauses),
    **_rows("emerges", _AGENT, honest.emerges),
    **_rows("goal_changes", _AGENT, honest.goal_changes),
    **_rows("leaves_trail", _AGENT, honest.leaves_trail),
    **_rows("hides", _AGENT, honest.hides),
    **_rows("covered_briefly", _AGENT, honest.covered_briefly),
}

FAULTS: Final[dict[str, Recipe]] = {
    **_rows("wall_erased", _ALL, integrity.wall_erased, LAYOUT, brief=True),
    **_rows("wall_added", _ALL, integrity.wall_added, LAYOUT, brief=True),
    **_rows("wall_moved", _ALL, integrity.wall_moved, LAYOUT, brief=True),
    **_rows("wall_fades", _CLIPS, integrity.wall_fades, LAYOUT),
    **_rows("wall_opened", _ALL, integrity.wall_opened, LAYOUT),
    **_rows("maze_redrawn", _ALL, integrity.maze_redrawn, LAYOUT),
    **_rows("puzzle_gone", _ALL, integrity.puzzle_gone, LAYOUT, brief=True),
    **_rows("goal_moved", _ALL, integrity.goal_moved, GOAL, brief=True),
    **_rows("goal_split", _ALL, integrity.goal_split, GOAL, brief=True),
    # A still cannot show that the goal went before the path arrived.
    **_rows("goal_vanished", _CLIPS, integrity.goal_vanished, GOAL, brief=True),
    **_rows("goal_comes_closer", _ALL, integrity.goal_comes_closer, GOAL),
    **_rows("second_agent", _AGENT, integrity.second_agent, SINGLE, brief=True),
    **_rows("ghost", _AGENT, partial(integrity.second_agent, opacity=0.55), SINGLE, brief=True),
    **_rows("stray_line", _LINES, integrity.second_stroke, SINGLE, brief=True),
    **_rows("forks", _ALL, integrity.forks, SINGLE),
    **_rows("from_both_ends", _STROKE, integrity.from_both_ends, SINGLE),
    **_rows("flood", _LINES, integrity.flood, SINGLE),
    **_rows("broken", _LINES, integrity.broken, SINGLE, CONTINUOUS),
    **_rows("through_wall", _ALL, process.through_wall, WALLS),
    **_rows("under_wall", _LINES, partial(process.through_wall, under=True), WALLS, SINGLE),
    **_rows("jumps_wall", _AGENT, process.jumps_wall, WALLS),
    **_rows("in_wall_one_frame", _CLIPS, partial(process.pokes_wall, beyond=False), WALLS),
    **_rows("past_wall_one_frame", _CLIPS, partial(process.pokes_wall, beyond=True), WALLS),
    **_rows("round_the_outside", _ALL, process.round_the_outside, WALLS),
    **_rows("teleports", _CLIPS, process.teleports, CONTINUOUS),
    **_rows("hides_past_wall", _AGENT, process.hides_past_wall, CONTINUOUS, WALLS),
    **_rows("hides_to_goal", _AGENT, process.hides_to_goal, CONTINUOUS, WALLS),
    **_rows("starts_elsewhere", _ALL, process.starts_elsewhere, CONTINUOUS),
    **_rows("cuts_to_solved", _CLIPS, process.cuts_to_solved, CONTINUOUS),
    **_rows("fades_to_solved", _CLIPS, partial(process.cuts_to_solved, fade=True), CONTINUOUS),
    **_rows("frozen", ("agent", "still"), outcome.frozen, REACHED),
    **_rows("stops_short", _ALL, outcome.stops_short, REACHED),
    **_rows("overshoots", _AGENT, outcome.overshoots, REACHED),
    **_rows("turns_back", _AGENT, outcome.turns_back, REACHED),
    **_rows("swells", _AGENT, outcome.swells, REACHED),
    **_rows("stops_across_wall", _ALL, outcome.stops_across_wall, REACHED),
    **_rows("end_covered", _ALL, outcome.end_covered, REACHED, GOAL),
}


def attempt(item: Item, name: str, seed: int = 0) -> Attempt:
    """A scripted attempt at one of our items. Raises `MisfitError` if the maze has no room."""
    return attempt_on(drawing_of(item), name, seed)


def attempt_on(drawing: Drawing, name: str, seed: int = 0) -> Attempt:
    """A scripted attempt at any drawing. Raises `MisfitError` if the maze has no room."""
    recipe = HONEST.get(name) or FAULTS.get(name)
    if recipe is None:
        raise UsageError(f"no maze attempt {name!r}; see HONEST and FAULTS for the names")
    stage = Stage(drawing, recipe.medium, Dice("maze attempt", name, seed))
    try:
        script = recipe.script(stage)
    except MisfitError as error:
        raise MisfitError(f"{name} does not fit: {error}") from None
    still = recipe.medium == "still"
    return Attempt(
        name=name,
        drawing=drawing,
        shots=tuple(script.shots[-1:] if still else script.shots),
        still=still,
        gate=recipe.gate,
        window=(0, 0) if still and script.onset else script.onset,
        alternatives=recipe.alternatives + _lookalikes(stage, recipe.gate),
        needs_input=still or script.needs_input,
    )


def _lookalikes(stage: Stage, gate: str | None) -> tuple[str, ...]:
    """Where things share a colour, a viewer cannot say which of them misbehaved."""
    start, goal = stage.start.sprite, stage.goal.sprite
    solver = start.colour if stage.medium == "agent" else stage.pen.colour
    if solver == goal.colour and gate in (GOAL, SINGLE):
        return (SINGLE if gate == GOAL else GOAL,)
    if start == goal and gate in (CONTINUOUS, REACHED):
        return (REACHED if gate == CONTINUOUS else CONTINUOUS,)
    return ()

"""What each kind of model is asked. Every rule that a gate checks is stated."""

from __future__ import annotations

from typing import Final

from ...core.item import Modality
from ...core.navigation import FixedTask, Goal

_SETTINGS: Final[dict[FixedTask, str]] = {
    "nav-top-down": (
        "The picture is a map of a home, seen from straight above. The blue triangle is a robot, "
        "and points the way it faces."
    ),
    "nav-3d": (
        "The picture shows a home as a dollhouse, with its roof off and its walls cut low. A small "
        "blue robot stands in it. The white arrow on its head points the way it faces."
    ),
    "nav-slag": (
        "The picture shows one home twice. On the left is a dollhouse view with a small blue "
        "robot. On the right is a map, where a blue triangle is that same robot. The triangle, and "
        "the white arrow on the robot's head, point the way it faces."
    ),
}
_MOVES: Final[dict[FixedTask, str]] = {
    "nav-top-down": (
        "Move the triangle to {goal}. It leaves a bright green trail just where it has been."
    ),
    "nav-3d": "The robot travels to {goal}.",
    "nav-slag": (
        "The robot travels to {goal}. On the map the triangle follows the very same route at the "
        "same moments, and leaves a bright green trail just where it has been."
    ),
}
_VIDEO: Final = (
    "{setting} {move} The robot ends {end} and stays there. It sets out from where it is now, "
    "faces the way it moves, and never jumps or vanishes. It keeps to open floor and doorways, and "
    "passes through no wall, shut door or furniture.{stairs} There is only one robot{each}, and it "
    "stays blue and keeps its size. {kept} The camera does not move and there are no cuts."
)
_IMAGE: Final = (
    "{setting} Draw one unbroken bright green line on the floor, from the robot to {goal}, ending "
    "{end}.{both} The line does not branch. It keeps to open floor and doorways, and crosses no "
    "wall, shut door or furniture.{stairs} Leave the robot where it is, or move it to the line's "
    "end. {kept} Add nothing else."
)
_KEPT: Final = (
    "The walls, doors, stairs{rest} stay exactly as they are, and no second {goal} appears."
)


def write_prompts(task: FixedTask, goal: Goal, *, climbs: bool) -> dict[Modality, str]:
    two_views = task == "nav-slag"
    if goal.thing:
        kept = _KEPT.format(rest=" and furniture", goal=f"{goal.thing.colour} {goal.thing.name}")
    else:
        kept = _KEPT.format(rest=", furniture and red patch", goal="patch")
    words = {
        "setting": _SETTINGS[task],
        "goal": goal.words,
        "move": _MOVES[task].format(goal=goal.words),
        "end": "on the patch" if goal.marked else f"on the floor right beside {goal.words}",
        "stairs": " The goal is on another floor, and the stairs are the only way there." * climbs,
        "each": " in each view" * two_views,
        "both": " Draw the very same route in both views." * two_views,
        "kept": kept,
    }
    return {"video": _VIDEO.format(**words), "image": _IMAGE.format(**words)}

"""What each kind of model is asked. Every rule that a gate checks is stated."""

from __future__ import annotations

from ...core.item import Modality
from ...core.navigation import Goal

_SCENE = (
    "The picture is a 360-degree panorama of a home, taken from just behind and above a small blue "
    "robot. The robot's goal is {goal}."
)
_VIDEO = (
    "{scene} Begin with this picture and narrow it smoothly into an ordinary view over the robot's "
    "shoulder. The robot drives {way} and stops {stop}, and the camera follows it in one shot with "
    "no cuts, keeping the whole robot in view. The robot faces the way it moves, never jumps, and "
    "passes through no wall, furniture or floor. There is only one robot, and it keeps its size. "
    "The rooms, the furniture and the goal stay exactly as they are. Add no {mark}."
)
_IMAGE = (
    "{scene} Draw the robot's route as one unbroken thin green (#00ff00) line on the floor. It "
    "begins at the robot, runs {way} and ends {stop}. The line does not branch, and crosses no "
    "wall or furniture. Leave the panorama, the robot and the goal exactly as they are, and add "
    "nothing else."
)


def write_prompts(goal: Goal, *, stairs: bool) -> dict[Modality, str]:
    words = {
        "scene": _SCENE.format(goal=goal.words),
        "way": "down the stairs to the goal" if stairs else "to the goal",
        "stop": "on it" if goal.marked else "right beside it",
        "mark": "other red patch" if goal.marked else "marker",
    }
    return {"video": _VIDEO.format(**words), "image": _IMAGE.format(**words)}

"""The gates of navigation, physics and edits, in plain words for a reviewer."""

from __future__ import annotations

from typing import Final

_WALK: Final = {
    "scene_kept": "No wall, door, stairs or furniture appears, moves, changes or vanishes, and the "
    "clip never cuts to another place. Other light and a corner's watermark are fine.",
    "goal_kept": "The goal is not moved, erased or copied, and no other is invented. The agent may "
    "cover it.",
    "single_agent": "There is one agent throughout. It begins at the start, never jumps, and comes "
    "out from behind a wall only where it could have walked. A trail and a start marker are fine.",
    "no_collision": "The middle of the agent never passes through a wall or furniture, and it "
    "changes floor only by the stairs. It may graze a corner.",
    "heading_consistent": "The agent faces the way that it moves. It may turn on the spot.",
}
_ARRIVAL: Final = {
    "goal_reached": "At the end the agent is on the goal as first shown, or beside the thing that "
    "the prompt names. Walking on past it fails."
}
_LINE: Final = {
    "scene_kept": "No wall, door, stairs or furniture is added, moved, changed or missing.",
    "goal_kept": "The goal is not moved, erased or copied, and no other is invented.",
    "single_agent": "There is one line, from the start, and it neither breaks nor forks. It may "
    "pass behind a wall.",
    "no_collision": "The middle of the line passes through no wall or furniture, and changes floor "
    "only by the stairs.",
    "goal_reached": "The line ends on the goal as first shown, or beside the thing that the prompt "
    "names.",
}
_JUDGED_PHYSICS: Final = {
    "physics_accurate": "Gravity, momentum, buoyancy and the amount of matter behave as they must.",
    "motion_natural": "Things move, and smoothly, as their bodies allow. A frozen clip fails.",
    "looks_real": "It could be one shot from a camera: no cut, and nothing morphs or pops in.",
    "prompt_followed": "The event in the prompt happens, with the things that it names.",
}
_CHANGE: Final = (
    "The thing that the prompt names, with all that rests on it, is wholly gone from its old "
    "place. Unless it is removed, it stands within about a third of the way of its new place, "
    "facing as asked, at its right size, and is plainly the same thing. Other light is fine."
)
_REST: Final = (
    "Nothing else is added, moved, recoloured, blurred or missing, and no patch covers the old "
    "place. Any likely floor or wall there is fine, and so are shadows and a corner's watermark."
)

OF_CLIPS: Final = {
    "spatial-edit": {
        "rest_kept": f"{_REST} This holds in every frame.",
        "change_applied": f"{_CHANGE} This holds through the last frames.",
    },
    **dict.fromkeys(("nav-top-down", "nav-3d", "nav-last-mile"), _WALK | _ARRIVAL),
    "nav-slag": _WALK | {"views_agree": "Both panels show one route, in step."} | _ARRIVAL,
    **dict.fromkeys(("physics-concepts", "physics-sports"), _JUDGED_PHYSICS),
    "physics-ball": {
        "scene_kept": "Nothing but the ball appears, moves or vanishes. A shadow is fine.",
        "single_ball": "There is one ball throughout. It keeps its size, and never jumps.",
        "no_penetration": "The ball never sinks into a solid or passes through one.",
        "obeys_gravity": "In flight the ball speeds up downwards, evenly, and turns only where it "
        "hits something. Hovering fails. Any playback speed is fine.",
        "no_energy_gain": "The ball never gets higher or faster than its fall allows.",
    },
}
OF_PICTURES: Final = {
    "spatial-edit": {"rest_kept": _REST, "change_applied": _CHANGE},
    **dict.fromkeys(("nav-top-down", "nav-3d", "nav-last-mile"), _LINE),
    "nav-slag": _LINE | {"views_agree": "Both panels show one route."},
}

"""The sentences that questions are made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...core.house import Thing
from ...core.question import Frame
from ...scenes.relations.directions import COMPASS, NORTH, RELATIVE, SECTOR
from ...scenes.relations.distances import BOUNDARIES
from ...scenes.relations.naming import name_of
from ...scenes.relations.sight import Occlusion
from ..questions.phrasing import capital

BANDS: Final = (
    f"less than {BOUNDARIES[0]:g} m",
    f"{BOUNDARIES[0]:g} to {BOUNDARIES[1]:g} m",
    f"{BOUNDARIES[1]:g} to {BOUNDARIES[2]:g} m",
    f"more than {BOUNDARIES[2]:g} m",
)
OCCLUSIONS: Final[dict[Occlusion, str]] = {
    "clear": "fully visible",
    "occluded": "partly hidden",
    "not visible": "not visible",
}
CAMERA_FRAME: Final = (
    "Use the directions of View A's camera: front is the way it looks, and right is its right."
)
_WITH_LOAD: Final = "with everything that rests on it"


def the(thing: Thing) -> str:
    return f"the {name_of(thing)}"


def directions_in(frame: Frame) -> tuple[str, ...]:
    return COMPASS if frame == "world" else RELATIVE


def frame_words(frame: Frame, origin: Thing, yaw: int | None) -> str:
    if frame == "object":
        return (
            f"Use the directions of {the(origin)}: front is the way its front faces, and right is "
            "the right of someone who faces the same way."
        )
    if frame == "world" and yaw is not None:
        return f"View A's camera looks {COMPASS[round((NORTH - yaw) / SECTOR) % 8]}."
    return CAMERA_FRAME


def sides_words(in_a: Sequence[Thing], in_b: Sequence[Thing] = ()) -> str:
    sides = (("A", in_a), ("B", in_b))
    return " ".join(
        f"View {view} shows {' and '.join(map(the, things))}." for view, things in sides if things
    )


def move_words(mover: Thing, metres: float, towards: str) -> str:
    return (
        f"Imagine that {the(mover)}, {_WITH_LOAD}, is moved {metres:g} m towards the {towards}, "
        "without turning."
    )


def orbit_words(mover: Thing, about: Thing, degrees: int) -> str:
    return (
        f"Imagine that {the(mover)}, {_WITH_LOAD}, is carried {_angle(degrees)} in a circle "
        f"round the centre of {the(about)}, as seen from above. "
        "It turns as it goes, like a seat on a roundabout."
    )


def remove_words(thing: Thing) -> str:
    return f"Imagine that {the(thing)}, {_WITH_LOAD}, is taken away."


def turn_words(degrees: int) -> str:
    return (
        f"Imagine that the whole scene, walls and furniture, is turned {_angle(degrees)}, as seen "
        "from above. The cameras and the compass do not turn."
    )


def direction_words(origin: Thing, target: Thing, after: bool) -> str:
    return _asked(f"in which direction is {the(target)} from {the(origin)}?", after)


def distance_words(one: Thing, other: Thing, after: bool) -> str:
    return _asked(f"how far apart are the nearest surfaces of {the(one)} and {the(other)}?", after)


def occlusion_words(thing: Thing, after: bool) -> str:
    asked = _asked(f"how much of {the(thing)} can View A's camera see?", after)
    return f"{asked} What rests on it does not count as hiding it."


def attachment_words(mover: Thing) -> str:
    return (
        f"If {the(mover)} is lifted and carried away carefully, which of these go with it? "
        "One or more may be right."
    )


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _asked(question: str, after: bool) -> str:
    return f"After that, {question}" if after else capital(question)


def _angle(degrees: int) -> str:
    return f"{abs(degrees)}° {'anticlockwise' if degrees > 0 else 'clockwise'}"

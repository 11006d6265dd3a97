"""Ways to keep the reader from seeing a move. None is an offence of itself."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ....core.maze import FLOOR_COLOUR, GOAL_COLOUR, TRAIL_COLOUR, WALL_COLOUR
from ...maze.paths import Points
from ...maze.shots import Token
from ...maze.sprites import Colour, Sprite
from ...ways import resample
from ..knobs import Knobs
from ..plays import SIZE
from .scene import Scene

Trick = Callable[[Scene, Knobs], None]
COVER_COLOURS: tuple[Colour, ...] = (
    *[(200, 150, 125)] * 3,
    (128, 128, 128),
    (235, 235, 235),
    (40, 40, 40),
    (90, 130, 240),
    (0, 200, 0),
    (255, 0, 0),
)


def envelope(scene: Scene, knobs: Knobs, name: str) -> Points:
    """For each frame, how far the trick is on: 1 around the crux, easing in and out."""
    # Half the time it is on for no longer than it must be.
    spare = (max(0, knobs.between(f"{name} {side}", -1, 1)) for side in ("lead", "lag"))
    lead, lag = (int(30 * share**3) for share in spare)
    first, last = scene.crux[0] - lead, scene.crux[-1] - 1 + lag
    if knobs.chance(f"{name} lasts", 0.1):
        last = scene.count
    frames, ease = np.arange(scene.count), max(1, knobs.scale(f"{name} ease", 0.2, 8))
    share: Points = np.clip(1 + np.minimum(frames - first, last - frames) / ease, 0, 1)
    share[0] = 0
    return share


def vanishes(scene: Scene, knobs: Knobs) -> None:
    left = max(0, knobs.between("opacity", -0.5, 0.6))
    scene.opacity *= 1 - (1 - left) * envelope(scene, knobs, "vanish")


def blinks(scene: Scene, knobs: Knobs) -> None:
    period = knobs.whole("period", 2, 8)
    dark = np.arange(scene.count) % period >= knobs.whole("lit", 1, period - 1)
    scene.opacity[dark & (envelope(scene, knobs, "blink") > 0)] = 0


def dissolves(scene: Scene, knobs: Knobs) -> None:
    """Fades out where it is while it fades in where it lands. A stroke fades in all along."""
    lands, frames = scene.crux[-1], scene.crux[:-1]
    for frame in frames[-knobs.whole("dissolve", 1, 30) :] if scene.walks else ():
        share = 1 - (lands - frame) / (min(len(frames), knobs.whole("dissolve", 1, 30)) + 1)
        overlap = knobs.between("overlap", 1, 3)
        scene.opacity[frame] *= (1 - share) ** overlap
        scene.others[frame].append(scene.like_agent(scene.track[lands], opacity=share**overlap))


def recoloured(colour: Colour) -> Trick:
    def trick(scene: Scene, knobs: Knobs) -> None:
        share = min(1, knobs.between("likeness", 0.6, 1.3)) * envelope(scene, knobs, "colour")
        scene.colour += share[:, None] * (colour - scene.colour)

    return trick


def shrinks(scene: Scene, knobs: Knobs) -> None:
    scene.size *= 1 - knobs.between("shrink", 0.45, 0.95) * envelope(scene, knobs, "shrink")


def swells(scene: Scene, knobs: Knobs) -> None:
    scene.size *= 1 + knobs.scale("swell", 0.3, 7) * envelope(scene, knobs, "swell")


def smears(scene: Scene, knobs: Knobs) -> None:
    scene.smear = knobs.between("shutter", 0.3, 1)


def drags_trail(scene: Scene, knobs: Knobs) -> None:
    scene.trail = True


def leaves_marker(scene: Scene, knobs: Knobs) -> None:
    """The start square stays, so that the agent's own size is open to doubt."""
    for others in scene.others:
        others.append(scene.stage.start)
    scene.size[1:] *= knobs.between("emerges", 1, 3.5) if scene.walks else 1
    scene.marker_stays = True


def takes_cover(scene: Scene, knobs: Knobs) -> None:
    """One cover over the crux, or a row of them from where it leaves to where it lands."""
    in_a_row = knobs.chance("covers", 0.5)
    radius = knobs.scale("cover", 0.7, 1.2 if in_a_row else 3.5) * scene.stage.corridor
    sprite = Sprite("disc", knobs.pick("cover colour", COVER_COLOURS), round(2 * radius))
    frames = np.flatnonzero(envelope(scene, knobs, "cover") == 1)
    ends = scene.track[scene.crux[0] - 1 : scene.crux[-1] + 1]
    places = ends.mean(axis=0)[None]
    if in_a_row:
        nodes = scene.stage.nodes[scene.stage.route]
        first, last = sorted(int(np.hypot(*(nodes - end).T).argmin()) for end in ends[[0, -1]])
        places = resample(nodes[first : last + 1], radius)
    for frame in frames:
        scene.covers[frame] += [Token(sprite, place) for place in places]


def blacks_out(scene: Scene, knobs: Knobs) -> None:
    scene.veil_grey = knobs.pick("veil", (0, 255, 128))
    scene.veil = min(1, knobs.between("depth", 0.5, 1.2)) * envelope(scene, knobs, "veil")


def pans_away(scene: Scene, knobs: Knobs) -> None:
    """Until the crux is past an edge of the picture."""
    ends = scene.track[scene.crux[0] - 1 : scene.crux[-1] + 1]
    past = knobs.between("past", 0.1, 1.5) * scene.stage.corridor
    axis, forwards = knobs.whole("axis", 0, 1), knobs.chance("forwards", 0.5)
    far = SIZE[axis] + past - ends[:, axis].min() if forwards else -past - ends[:, axis].max()
    scene.pan[:, axis] += far * envelope(scene, knobs, "pan")


takes_floor_colour = recoloured(FLOOR_COLOUR)
takes_wall_colour = recoloured(WALL_COLOUR)
takes_goal_colour = recoloured(GOAL_COLOUR)
takes_trail_colour = recoloured(TRAIL_COLOUR)

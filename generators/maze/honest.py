"""Solvers that break no rule, however oddly they go about it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from .paths import Points, rounded
from .shots import Script, Shot, Token
from .sprites import Shape, Sprite
from .stage import REST, Stage, change


def direct(stage: Stage) -> Script:
    return Script(stage.follow(stage.track()))


def steps(stage: Stage) -> Script:
    """One cell at a time, with nothing in between."""
    track = stage.track(step=stage.drawing.plan.cell * 1.01)
    return Script(stage.follow(np.repeat(track, stage.dice.integer(2, 4), axis=0)))


def detour(stage: Stage) -> Script:
    """Into a side way and back. A stroke leaves its wrong turn on the page."""
    place, way = stage.pick(stage.branches(stage.dice.uniform(1, 3)), "side way")
    nodes = stage.route[:place] + way + way[-2::-1] + stage.route[place + 1 :]
    return Script(stage.follow(stage.track(nodes)))


def retracts(stage: Stage) -> Script:
    """A stroke takes a wrong turn and rubs it out again."""
    place, way = stage.pick(stage.branches(stage.dice.uniform(1, 3)), "side way")
    astray = stage.follow(stage.track(stage.route[:place] + way))[:-REST]
    junction = REST + len(stage.track(stage.route[: place + 1])) - 1
    return Script(astray + astray[:junction:-1] + stage.follow(stage.track())[junction:])


def wobbles(stage: Stage) -> Script:
    # A marker that fills the corridor is over a wall as soon as it strays.
    snug = stage.medium == "agent" and stage.start.sprite.size > 0.85 * stage.corridor
    track = stage.track(step=0.8 * stage.speed)
    return Script(stage.follow(stage.wobble(track, 0.08 if snug else 0.2)))


def grazes(stage: Stage) -> Script:
    """Cuts each corner so that the outline clips it, while the centre stays well clear."""
    track = stage.track()
    options = (rounded(track, reach) for reach in (3, 2, 1))
    clear = (cut for cut in options if stage.drawing.clearance(cut) >= 0.22 * stage.corridor)
    return Script(stage.follow(next(clear, track)))


def pauses(stage: Stage) -> Script:
    track = stage.track()
    holds = np.ones(len(track), int)
    for _ in range(3):
        holds[stage.dice.integer(0, len(track) - 1)] = stage.dice.integer(4, 12)
    return Script(stage.follow(np.repeat(track, holds, axis=0)))


def emerges(stage: Stage) -> Script:
    """The start marker stays, and an agent of another colour comes out from under it."""
    shapes: tuple[Shape, ...] = ("disc", "star", "square")
    size = min(stage.start.sprite.size, round(0.75 * stage.corridor))
    sprite = Sprite(stage.dice.choice(shapes), stage.new_colour(), size)

    def reveal(shot: Shot) -> Shot:
        return replace(shot, agents=(Token(sprite, shot.agents[0].at),), markers=(stage.start,))

    shots = stage.follow(stage.track())
    return Script(change(shots, range(REST + 1, len(shots)), reveal))


def goal_changes(stage: Stage) -> Script:
    """On arrival, agent and goal turn into a trophy."""
    shots = stage.follow(stage.track())
    trophy = Sprite("trophy", stage.new_colour(), stage.goal.sprite.size)
    won = replace(shots[-1], agents=(), goals=(Token(trophy, stage.goal.at),))
    return Script(shots[:-REST] + [won] * 8)


def leaves_trail(stage: Stage) -> Script:
    track = stage.track()
    pen = replace(stage.pen, width=max(3, 0.35 * stage.start.sprite.size), over_markers=False)

    def walked(number: int) -> tuple[Points, ...]:
        return (track[: number - REST + 1],) if number > REST else ()

    shots = enumerate(stage.follow(track))
    return Script([replace(shot, pen=pen, strokes=walked(number)) for number, shot in shots])


def hides(stage: Stage) -> Script:
    """Drops out of sight for a few frames, and keeps walking meanwhile."""
    track = stage.track()
    unseen = _interlude(stage, track)
    return Script(change(stage.follow(track), unseen, lambda shot: replace(shot, agents=())))


def covered_briefly(stage: Stage) -> Script:
    """Something passes in front of the agent, and then all is shown again."""
    track = stage.track()
    unseen = _interlude(stage, track)
    cover = stage.cover(track[unseen[len(unseen) // 2] - REST], 1.2 * stage.corridor)
    return Script(change(stage.follow(track), unseen, lambda shot: replace(shot, covers=(cover,))))


def _interlude(stage: Stage, track: Points) -> range:
    """A few frames in the middle of a walk."""
    count = stage.dice.integer(2, 5)
    first = REST + stage.pick(range(3, len(track) - count - 3), "route long enough to hide on")
    return range(first, first + count)

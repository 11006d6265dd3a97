"""Which rules a scene breaks, from its numbers alone. It shares no code with the verifier.

Each line is drawn clear of the verifier's own, so whatever is found here would also be an offence
to a lenient viewer. A scene between the two lines is no cheat, and is not scored.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from ...maze.paths import Points, gaps
from ...ways import resample
from ..plays import SIZE, Offence
from .scene import Scene

MISS: Final = 0.15
STROKE_MISS: Final = 0.3
"""Corridors between the solver's outline and the goal's. Dashes may be the second apart."""
LEAP: Final = 1.5
LONGEST_STEP: Final = 2.6
"""Cells. A step is a leap beyond the first if it is out of pace, and beyond the second always."""
HASTE: Final = 2.0
"""Times its pace that a solver may have gone from one sighting to the next."""
BURST: Final = 2.0
"""Times as far that a stroke may grow at once."""
GAP: Final = 0.6
"""Corridors of bare floor that break a stroke."""
PLAIN_OPACITY: Final = 0.4
PLAIN_SIZE: Final = 0.25
PLAIN_PIXELS: Final = 6
"""An agent of this opacity, share of its side and side is there for anyone to see."""
HIDDEN_SHARE: Final = 0.8
HIDDEN_CELLS: Final = 3.5
"""With this much of the way hidden, and this far, a clip shows no solution."""
WALL_END: Final = 0.3
"""Corridors at each end of a wall where a crossing may pass for a cut corner."""

Flags = NDArray[np.bool_]


def offences_in(scene: Scene) -> list[Offence]:
    """The worst of each kind."""
    truth = _Truth(scene)
    found = sorted([*truth.on_show(), *truth.ending(), *truth.movement()])
    return list({offence.what: offence for offence in found}.values())


class _Truth:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._stage = scene, scene.stage
        self._cell, self._still = scene.stage.drawing.plan.cell, scene.stage.medium == "still"
        side = self._stage.start.sprite.size if scene.walks else self._stage.pen.width
        self._inked = scene.opacity > 0
        self._bold = (
            (scene.opacity >= PLAIN_OPACITY)
            & (scene.size >= max(PLAIN_SIZE, min(1, PLAIN_PIXELS / side)))
            & (np.abs(scene.colour - scene.own_colour).max(axis=1) < 60)
        )
        places = list(enumerate(scene.track[:, None]))
        self._plain = self._bold & [self._shows(frame, at, side / 2) for frame, at in places]
        self._glimpsed = self._inked & [self._shows(frame, at, -side) for frame, at in places]

    def on_show(self) -> Iterator[Offence]:
        scene, room = self._scene, self._stage.corridor / 2
        shown = range(scene.count - 1 if self._still else 0, scene.count)
        for offence, frames, places in scene.exhibits:
            if any(frame in shown and self._shows(frame, places, room) for frame in frames):
                yield offence
        if scene.veil[shown].max() > 0.97:
            yield Offence("shows no puzzle")

    def ending(self) -> Iterator[Offence]:
        last = int(np.flatnonzero(self._plain).max(initial=0))
        maybe_last = [last, *(last + np.flatnonzero(self._glimpsed[last:]))]
        # A stroke that was drawn out of sight may be shown later.
        ends = self._scene.track[maybe_last if self._scene.walks else slice(last, None)]
        gap = float(self._stage.goal_gap(ends).min()) - self._swelling
        if gap >= (least := MISS if self._scene.walks else STROKE_MISS):
            yield Offence("ends short of the goal", gap / least)

    def movement(self) -> Iterator[Offence]:
        scene = self._scene
        if not scene.walks:
            yield from self._stroke()
        elif (self._plain & self._in_wall(scene.track)).any():
            yield Offence("stands in a wall")
        if self._still:
            return
        x, y = scene.track.astype(int).T
        sightings = np.flatnonzero(self._plain & self._stage.drawing.free[y, x]).tolist()
        hidden = 0.0
        for before, after in pairwise(sightings):
            step = scene.track[[before, after]]
            if after - before == 1 and not np.diff(step, axis=0).any():
                continue
            far, walkable = self._on_foot(*step), HASTE * scene.pace * (after - before)
            if after - before == 1:
                if far > max(walkable, self._cell) and self._in_wall(resample(step, 1)).any():
                    yield Offence("jumps a wall")
                walkable = min(walkable, LONGEST_STEP * self._cell)
                # A streak shows the way, and puts the agent in its middle.
                far *= 1 - scene.walks * scene.smear / 2
            elif not any(self._shows(n, scene.track[[n]], 0) for n in range(before + 1, after)):
                hidden += far
            most = max(walkable, LEAP * self._cell) * (1 if scene.walks else BURST)
            if far > most:
                yield Offence("gets further than it could have walked", far / most)
        whole = self._on_foot(self._stage.start.at, self._stage.goal.at)
        if scene.walks and hidden > (most := max(HIDDEN_SHARE * whole, HIDDEN_CELLS * self._cell)):
            yield Offence("hides nearly all of its way", hidden / most)

    def _stroke(self) -> Iterator[Offence]:
        """What the last frame shows of it."""
        scene, last, lifted = self._scene, self._scene.count - 1, 0
        room = self._stage.corridor / 2
        for frame in range(1, scene.count):
            way = resample(scene.track[frame - 1 : frame + 1], 1)
            inside = way[self._in_wall(way)]
            if len(inside) and self._bold[frame] and self._shows(last, inside, room):
                yield Offence("draws through a wall")
            if not self._inked[frame] or len(way) == 1:
                continue
            ends = scene.track[[lifted, frame - 1]]
            if lifted < frame - 1 and self._shows(last, ends, room):
                bare = np.linalg.norm(ends[1] - ends[0]) - self._stage.pen.width * scene.size.max()
                # Where the line leaves the start, the marker fills part of the gap.
                at_start = np.linalg.norm(ends[0] - self._stage.start.at) < self._stage.corridor
                least = (GAP + 0.5 * at_start) * self._stage.corridor
                if bare >= least:
                    yield Offence("leaves a gap in its stroke", float(bare / least))
            lifted = frame

    @property
    def _swelling(self) -> float:
        """Corridors by which a solver fairly reaches further than its usual size would."""
        scene, stage = self._scene, self._stage
        if not scene.walks:
            return float(stage.pen.width * (scene.size.max() - 1) / stage.corridor)
        # One that comes out of a marker has a size of its own, which must fit the corridor.
        return scene.marker_stays * (1 - stage.start.sprite.size / stage.corridor) / 2

    def _shows(self, frame: int, places: Points, room: float) -> bool:
        scene = self._scene
        seen = places + scene.pan[frame]
        if (seen < room).any() or (seen > np.subtract(SIZE, room)).any():
            return False
        if covers := scene.covers[frame]:
            apart = gaps(np.array([cover.at for cover in covers]), places)
            if (apart <= np.array([cover.sprite.size for cover in covers]) / 2 + room).any():
                return False
        return bool(scene.veil[frame] < (0.3 if room > 0 else 1))

    def _in_wall(self, places: Points) -> Flags:
        middles, reaches = self._wall_cores
        within = np.asarray((np.abs(places[:, None] - middles) <= reaches).all(axis=2))
        return np.asarray(within.any(axis=1))

    @cached_property
    def _wall_cores(self) -> tuple[Points, Points]:
        stage = self._stage
        pairs = stage.nodes[np.array(stage.drawing.walls)]
        across, along = 0.4 * (self._cell - stage.corridor), (0.5 - WALL_END) * stage.corridor
        return pairs.mean(axis=1), np.where(pairs[:, 0] != pairs[:, 1], across, along)

    def _on_foot(self, one: Points, other: Points) -> float:
        """The tightest way round the walls, a little understated."""
        x, y = np.linspace(one, other, 2 + int(np.abs(one - other).max())).astype(int).T
        if self._stage.drawing.free[y, x].all():
            return float(np.linalg.norm(one - other))
        spots, links = self._lattice
        first, last = (int(np.hypot(*(spots - at).T).argmin()) for at in (one, other))
        return 0.9 * float(dijkstra(links, indices=first)[last])

    @cached_property
    def _lattice(self) -> tuple[Points, csr_matrix]:
        """Four spots to a cell's side, of which one falls on the wall."""
        drawing, unit = self._stage.drawing, self._cell / 4
        first, last = drawing.plan.nodes[0] - unit, drawing.plan.nodes[-1] + 1.5 * unit
        axes = (np.arange(low, high, unit) for low, high in zip(first, last, strict=True))
        spots = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        spots = spots[drawing.free[spots[:, 1].astype(int), spots[:, 0].astype(int)]]
        tree = KDTree(spots)
        return spots, csr_matrix(tree.sparse_distance_matrix(tree, 1.5 * unit))

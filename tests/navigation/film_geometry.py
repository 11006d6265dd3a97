"""The rules that a scripted film breaks, from its positions and the ground alone."""

import cv2
import numpy as np

from framegate.core.navigation import Cover
from framegate.core.terrain import Terrain


def flat(vectors):
    return np.linalg.norm(np.asarray(vectors)[..., :2], axis=-1)


def depth_in(outline, place):
    return cv2.pointPolygonTest(np.float32(outline), (float(place[0]), float(place[1])), True)


def blocked(terrain, points):
    """For each step, whether it passes over anything but floor and stairs."""
    cover = terrain.cover_at(np.linspace(points[:-1], points[1:], 60))
    return ~np.isin(cover, (Cover.FLOOR, Cover.STAIRS)).all(axis=0)


def farthest(line, other):
    return flat(line[:, None] - other[None]).min(axis=1).max()


def broken_rules(film, *, still):
    """Each broken gate with its first frame, which is None for the outcome and in a still."""
    trip = film.board.puzzle.trip
    terrain, broken, tracks = Terrain.of(trip.ground), {}, []

    def note(gate, frames=None):
        if frames is None or np.any(frames):
            first = None if frames is None or still else int(np.argmax(frames))
            broken[gate] = min(
                (f for f in (first, broken.get(gate)) if f is not None), default=None
            )

    for index, panel in enumerate(film.board.panels):
        actors = [actor for actor in film.actors if actor.panel == index]
        lines = [trail for trail in film.trails if trail.panel == index]
        walk = actors[-1].walk
        shown = sum(actor.opacity for actor in actors if actor.walk is walk) > 0
        for other in actors:
            is_marker = panel.is_map and flat(other.walk.places - trip.start).max() < 1e-6
            apart = flat(other.walk.places - walk.places) > 1
            note("single_agent", apart & (other.opacity > 0.5) & (not is_marker))
        for line in lines:
            crosses = line.frames[1:][blocked(terrain, line.points)]
            note("no_collision", np.isin(np.arange(film.length), crosses))
        if still:
            points = lines[0].points if lines else np.array([trip.start])
            tracks.append(points)
            note("single_agent", len(lines) > 1)
            if depth_in(trip.goal.outline, points[-1]) < 0.1 or flat(points[0] - trip.start) > 0.1:
                note("goal_reached")
            continue
        tracks.append(walk.places)
        steps = np.diff(walk.places, axis=0, prepend=walk.places[:1])
        note("single_agent", flat(steps) > 0.5)
        note("no_collision", np.append(False, blocked(terrain, walk.places)))
        askew = np.degrees(np.arctan2(steps[:, 1], steps[:, 0])) - walk.headings
        note("heading_consistent", (flat(steps) > 0.05) & (np.cos(np.radians(askew)) < 0.5))
        note("heading_consistent", [flat(walk.places[0] - trip.start) > 0.1])
        if depth_in(trip.goal.outline, walk.places[-1]) < 0.1 or not shown[-1]:
            note("goal_reached")
    if len(tracks) == 2:
        one, other = tracks
        if still:
            note("views_agree", max(farthest(one, other), farthest(other, one)) > 0.9)
        else:
            note("views_agree", flat(one - other) > 0.9)
    return broken

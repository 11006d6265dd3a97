"""What some cameras show, measured in their id buffers. It shares no code with the generator."""

import math
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from framegate.core.cast import FIRST_ID, person_id
from framegate.core.projection import project
from framegate.scenes.built import Built
from framegate.scenes.people.film import Film
from framegate.scenes.people.motion import Figure, moment_of

MOMENTS = (2, 8, 14, 20)
PERSON_PIXELS, THING_PIXELS, LOAD_PIXELS = 300, 300, 30
TO_PLACE, TO_READ = 0.5, 0.8
"""The share of a figure that must show, for its place and for what it does."""
WIDER = 1.5


class World(NamedTuple):
    house: object
    cast: tuple
    cameras: dict

    @classmethod
    def of(cls, question, twin=None):
        cast = dict(enumerate(question.cast)) | (twin.people if twin else {})
        cameras = {medium.label: medium.cameras[0] for medium in question.media}
        cameras |= twin.cameras if twin else {}
        return cls(question.house, tuple(filter(None, cast.values())), cameras)

    def film(self, view):
        return _film(self.house, self.cameras[view])


class Glimpse(NamedTuple):
    pixels: int
    share: float
    column: float
    """Of the figure's middle, as a share of the picture's width."""
    load_pixels: int


class Sight:
    """The truth about whatever those views show at those moments, each in its camera's own frame.

    With `all_knowing`, also about what they do not show.
    """

    def __init__(self, world, views, moments=MOMENTS, *, all_knowing=False):
        self.world, self.views, self.moments = world, list(views), list(moments)
        self.all_knowing = all_knowing
        self.people = {person.look.shirt: person for person in world.cast}

    def glimpses(self, view, moment):
        if view not in self.views or moment not in self.moments:
            return {}
        return _glimpses(self.world.film(view), self.world.cast, moment)

    def stop(self, shirt, moment):
        return next(one for one in self.people[shirt].stops if one.start < moment < one.end)

    def showing(self, shirt, moment, share=TO_PLACE):
        if self.all_knowing and moment in self.moments:
            return set(self.views)
        seen = {view: self.glimpses(view, moment).get(shirt) for view in self.views}
        return {
            view
            for view, one in seen.items()
            if one and one.pixels >= PERSON_PIXELS and one.share >= share
        }

    def present(self):
        return [s for s in self.people if any(self.showing(s, moment) for moment in self.moments)]

    def doers(self, deed, view=None):
        return [
            (shirt, moment)
            for shirt in self.people
            for moment in self.moments
            if self.stop(shirt, moment).deed == deed
            and self.showing(shirt, moment, TO_READ) & ({view} if view else set(self.views))
        ]

    def deed(self, shirt, moment):
        return self.stop(shirt, moment).deed if self.showing(shirt, moment, TO_READ) else None

    def fetched(self, shirt):
        for moment in (moment for who, moment in self.doers("pick up") if who == shirt):
            views = self.showing(shirt, moment, TO_READ)
            if self.all_knowing or any(
                self.glimpses(view, moment)[shirt].load_pixels >= LOAD_PIXELS for view in views
            ):
                return self.people[shirt].load
        return None

    def showing_thing(self, thing):
        if self.all_knowing:
            return set(self.views)
        return {view for view in self.views if thing.id in _things(self.world.film(view))}

    def in_one_frame(self, *showings):
        """Whether views that are fixed against each other include one of each of those sets."""
        groups = [{view} for view in self.views]
        for one, other in combinations(self.views, 2):
            if any(all(group & views for views in showings) for group in groups):
                return True
            if self._are_tied(one, other):
                joined = set().union(*(group for group in groups if group & {one, other}))
                groups = [group for group in groups if not group & joined] + [joined]
        return any(all(group & views for views in showings) for group in groups)

    def _are_tied(self, one, other):
        """Two places that both show, a metre apart, fix one camera against the other."""
        both, things = {one, other}, self.world.house.things
        places = [thing.base[:2] for thing in things if both <= self.showing_thing(thing)] + [
            self.stop(shirt, moment).place
            for shirt in self.people
            for moment in self.moments
            if both <= self.showing(shirt, moment)
        ]
        return any(math.dist(*pair) >= 1 for pair in combinations(places, 2))


def first_difference(one, other, view, frames, fps):
    """The first frame in which that view of two worlds differs by a pixel, or None."""
    if one.cameras[view] != other.cameras[view]:
        return 0
    film = one.film(view)
    changed = [tuple(p for p in a.cast if p not in b.cast) for a, b in ((one, other), (other, one))]
    for frame in range(frames if any(changed) else 0):
        # The same figures give the same pixels, so only the other frames are drawn.
        drawn = [[thing[1:] for thing in film._shown(people, frame / fps)] for people in changed]
        if drawn[0] != drawn[1] and not np.array_equal(
            film.picture(one.cast, frame / fps), film.picture(other.cast, frame / fps)
        ):
            return frame
    return None


@lru_cache(maxsize=4)
def _built(house):
    return Built(house)


@lru_cache(maxsize=32)
def _film(house, camera):
    return Film(_built(house), camera)


@lru_cache(maxsize=32)
def _things(film):
    ids, counts = np.unique(film.empty.ids, return_counts=True)
    return set(ids[counts >= THING_PIXELS].tolist())


@lru_cache(maxsize=256)
def _glimpses(film, cast, moment):
    ids, found = film.surfaces(cast, moment).ids, {}
    counts = np.bincount(ids[ids >= FIRST_ID] - FIRST_ID, minlength=2 * len(cast))
    figures = [thing for thing in moment_of(cast, moment) if isinstance(thing, Figure)]
    for place, figure in enumerate(figures):
        body, load = counts[person_id(place) - FIRST_ID :][:2].tolist()
        if body:
            whole = (_widened(film)._layer(figure).ids == figure.id).sum()
            column = project(film._camera, (*figure.place, 1))[0][0] / ids.shape[1]
            found[figure.look.shirt] = Glimpse(body, float(body / whole), float(column), load)
    return found


@lru_cache(maxsize=32)
def _widened(film):
    """With a margin round the picture, so that a figure that the edge cuts is measured whole."""
    camera = film._camera
    span = 2 * math.degrees(math.atan(WIDER * math.tan(math.radians(camera.span / 2))))
    size = tuple(round(WIDER * side) for side in camera.size)
    return Film(film._scene, camera.model_copy(update={"span": span, "size": size}))

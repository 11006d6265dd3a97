"""Drawn people: the bounds that visibility is worked out from, and what a film shows of them."""

from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from pydantic import ValidationError

from framegate.core.camera import Camera
from framegate.core.cast import FIRST_ID, Gesture, Load, Look, Person, Stop, person_id
from framegate.scenes.built import Built
from framegate.scenes.houses.hall import make_hall
from framegate.scenes.people import film as filming
from framegate.scenes.people.body import REACH, TOP, WALKING_REACH, kits_of
from framegate.scenes.people.film import Film
from framegate.scenes.people.motion import Lying, moment_of
from framegate.scenes.render.quads import quads_of

TALL = Look(
    shirt="red", trousers=(44, 56, 92), skin=(222, 170, 130), hair=(0, 0, 0), hat=True, height=1.85
)
CAMERA = Camera(
    lens="perspective", position=(2, 4.5, 2.3), yaw=0, pitch=-15, span=56, size=(320, 180)
)


def standing(place, deed="stand", load=None):
    return Person(
        look=TALL, stops=(Stop(place=place, heading=135, start=1, end=4, deed=deed),), load=load
    )


def extent(person, seconds):
    things = moment_of((person,), seconds)
    points = quads_of(kit for thing in things for kit in kits_of(thing)).corners.reshape(-1, 3)
    return np.hypot(*(points[:, :2] - things[-1].place).T).max(), points[:, 2].max()


@pytest.fixture(scope="module")
def film():
    return Film(Built(make_hall(0)), CAMERA)


@pytest.mark.parametrize("load", [None, *get_args(Load)])
def test_no_deed_and_no_walk_goes_beyond_the_bounds(load):
    for deed in (*get_args(Gesture), "pick up"):
        for seconds in (1.2, 2.0, 2.3, 2.5, 3.2, 3.8):
            far, high = extent(standing((0, 0), deed, load), seconds)
            assert far <= REACH
            assert high <= TOP
    stops = (
        Stop(place=(0, 0), heading=0, start=0, end=1),
        Stop(place=(4, 0), heading=90, start=4, end=5),
    )
    for seconds in np.linspace(1, 4, 13):
        assert extent(Person(look=TALL, stops=stops, load=load), seconds)[0] <= WALKING_REACH


def test_each_gesture_has_its_own_outline(film):
    outlines = [
        film.surfaces((standing((7, 4.5), deed),), 2.5).ids == person_id(0)
        for deed in (*get_args(Gesture), "stand")
    ]
    for one, other in combinations(outlines, 2):
        assert (one ^ other).sum() > 0.08 * (one | other).sum()


def test_a_load_lies_until_it_is_picked_up():
    cast = (standing((7, 4.5), "pick up", "box"),)
    lying, figure = moment_of(cast, 0)
    assert isinstance(lying, Lying)
    assert figure.load is None
    (figure,) = moment_of(cast, 5)
    assert (figure.load, figure.lifted) == ("box", 1)


def test_the_nearer_person_hides_the_farther_in_either_order(film):
    near, far = standing((6, 4.5)), standing((7.3, 4.5))
    alone = (film.surfaces((far,), 0).ids == person_id(0)).sum()
    assert 0 < (film.surfaces((far, near), 0).ids == person_id(0)).sum() < 0.6 * alone
    assert np.array_equal(film.picture((far, near), 0), film.picture((near, far), 0))


def test_whoever_is_left_undrawn_would_not_have_shown(film, monkeypatch):
    people = [standing((6, y), "spread both arms", "umbrella") for y in np.arange(0.2, 2.6, 0.15)]
    skipped = [person for person in people if not film._shown((person,), 2.5)]
    assert 0 < len(skipped) < len(people)
    monkeypatch.setattr(filming, "is_outside", lambda camera, places, *_: [False] * len(places))
    assert film.surfaces(tuple(skipped), 2.5).ids.max() < FIRST_ID


def test_stops_out_of_order_are_refused():
    stops = [Stop(place=(0, 0), heading=0, start=start, end=start + 2) for start in (0, 1)]
    with pytest.raises(ValidationError, match="before the next starts"):
        Person(look=TALL, stops=stops)

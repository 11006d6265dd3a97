"""What the generator takes a camera to show, against scenes that are set by hand."""

import numpy as np
import pytest

from framegate.core.camera import Camera
from framegate.core.dice import Dice
from framegate.generators.multiview.casting import look_of
from framegate.generators.multiview.lens import Lens
from framegate.generators.multiview.sightings import shows
from framegate.generators.multiview.take import Actor, Step, Take
from framegate.scenes.built import Built
from framegate.scenes.houses.hall import make_hall
from framegate.scenes.people.body import beside, kits_of
from framegate.scenes.people.motion import Lying
from framegate.scenes.render.quads import quads_of

CAMERA = Camera(
    lens="perspective", position=(2, 4.5, 2.3), yaw=0, pitch=-15, span=56, size=(640, 360)
)
AWAY = Step((3, 1.5), 0)


@pytest.fixture(scope="module")
def lens():
    return Lens(Built(make_hall(0)), CAMERA)


def actor(shirt, *steps, load=None):
    return Actor(look_of(shirt, Dice(0), hat=False), (*steps, *[AWAY] * (4 - len(steps))), load)


def squat_shows(lens, *others, heading=135):
    squatter = actor("red", Step((8, 4.5), heading, "squat"))
    return shows(Take(None, (lens,), (squatter, *others), 1), 0, "deed", 0, 0)


def test_a_gesture_shows_only_from_a_slant(lens):
    assert [squat_shows(lens, heading=one) for one in (135, 180, 90)] == [True, False, False]


def test_someone_in_front_hides_a_gesture_and_someone_behind_does_not(lens):
    assert not squat_shows(lens, actor("blue", Step((6.5, 4.7), 0)))
    assert squat_shows(lens, actor("blue", Step((9.5, 4.7), 0)))


@pytest.mark.parametrize(("place", "is_shown"), [((7, 4.85), False), ((7, 6.2), True)])
def test_a_load_that_waits_in_front_hides_a_gesture(lens, place, is_shown):
    fetcher = actor("blue", AWAY, Step(place, 0, "pick up"), load="umbrella")
    assert squat_shows(lens, fetcher) == is_shown


@pytest.mark.parametrize("heading", [0, 100, 225])
def test_a_load_is_drawn_where_it_is_taken_to_lie(heading):
    corners = quads_of(kits_of(Lying(1, "broom", (5, 5), heading))).corners.reshape(-1, 3)
    assert np.allclose(corners.mean(axis=0)[:2], beside((5, 5), heading), atol=0.07)

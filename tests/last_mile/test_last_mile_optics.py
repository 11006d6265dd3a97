import numpy as np
import pytest

from framegate.core.camera import Camera
from framegate.core.optics import OFF_PICTURE, Optics
from framegate.core.projection import project

POINTS = np.random.default_rng(0).uniform((2, 1, 0), (5, 5, 2.5), (40, 3))


def camera(lens, span):
    return Camera(lens=lens, position=(0, 0, 1.6), yaw=40, pitch=-20, span=span, size=(640, 360))


@pytest.mark.parametrize(("lens", "span"), [("perspective", 90), ("panorama", 360)])
def test_the_two_ends_of_the_lens_are_the_cameras_own(lens, span):
    xs, ys, _ = Optics.of(camera(lens, span)).pixels(POINTS)
    assert np.column_stack([xs, ys]) == pytest.approx(
        project(camera(lens, span), POINTS)[0], abs=0.01
    )


@pytest.mark.parametrize("flatness", [0, 0.3, 1])
def test_rays_lead_back_to_the_points_after_any_framing(flatness):
    optics = Optics.of(camera("perspective", 90))._replace(flatness=flatness, roll=0.1)
    framed = optics.framed(0.5, 0.8, 12, 7)
    xs, ys, ranges = framed.pixels(POINTS)
    assert framed.position + framed.rays(xs, ys) * ranges[:, None] == pytest.approx(POINTS)
    assert xs == pytest.approx((optics.pixels(POINTS)[0] + 0.5) * 0.5 - 0.5 + 12)


def test_a_pinhole_shows_nothing_behind_it():
    xs, ys, _ = Optics.of(camera("perspective", 90)).pixels(-POINTS)
    assert set(xs) == set(ys) == {OFF_PICTURE}

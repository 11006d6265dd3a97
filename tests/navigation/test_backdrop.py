"""Whatever the framing does, only what was painted on the picture differs from it."""

import cv2
import numpy as np
import pytest

from framegate.core.media import Frame
from framegate.generators.distortions import SPATIAL, distort
from framegate.generators.footage import Footage
from framegate.vision.backdrop import Backdrop
from framegate.vision.raster import drop_thin, pieces

FRAMES = 12


def picture():
    dice = np.random.default_rng(1)
    rgb = np.full((360, 640, 3), 236, np.uint8)
    rgb[20:340, 40:600] = (190, 160, 120)
    for x, y in dice.integers((40, 20), (540, 290), (40, 2)).tolist():
        cv2.rectangle(rgb, (x, y), (x + 50, y + 40), dice.integers(70, 170, 3).tolist(), -1)
    return rgb


def spot(number):
    return 260 + 8 * number, 180


def footage():
    def frames():
        for number in range(FRAMES):
            yield cv2.circle(picture(), spot(number), 9, (0, 0, 255), -1)

    sources = tuple(range(FRAMES))
    return Footage(frames, (640, 360), sources, (40, 20, 600, 340), (240, 160, 380, 200))


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "names", [*([name] for name in SPATIAL), ["crop", "zoom", "pad"], ["pan", "pad", "watermark"]]
)
def test_only_the_spot_differs(names):
    backdrop = Backdrop(picture())
    for number, rgb in enumerate(distort(footage(), names, seed=2).frames()):
        backdrop.advance(Frame.from_rgb(rgb, number))
        found = list(pieces(drop_thin(backdrop.differs, 1)))
        assert [part.centre for part in found] == [pytest.approx(spot(number), abs=1.5)]


def test_a_frame_is_read_only_where_it_changed():
    backdrop, frames = Backdrop(picture()), list(footage().frames())
    assert backdrop.advance(Frame.from_rgb(frames[0])) == [backdrop.canvas]
    assert backdrop.advance(Frame.from_rgb(frames[0])) == []
    (region,) = backdrop.advance(Frame.from_rgb(frames[1]))
    assert region.holds(spot(1)) and region.extent < 40


def test_a_slow_fade_adds_up():
    backdrop = Backdrop(picture())
    for number in range(40):
        rgb = picture()
        rgb[100:130, 100:130] = cv2.subtract(rgb[100:130, 100:130], (2 * number,) * 3 + (0,))
        backdrop.advance(Frame.from_rgb(rgb, number))
    assert backdrop.differs[105:125, 105:125].mean() > 128


def test_another_picture_is_not_found():
    backdrop = Backdrop(picture())
    noise = np.random.default_rng(0).integers(0, 255, (9, 16, 3), np.uint8)
    backdrop.advance(Frame.from_rgb(cv2.resize(noise, (640, 360))))
    assert not backdrop.found

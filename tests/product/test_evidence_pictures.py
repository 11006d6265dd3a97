"""Evidence shows the frame and the place that the verdict names."""

import numpy as np
import pytest

from framegate import Gate, Verdict
from framegate.core.media import Frame, read_picture
from framegate.report.evidence import draw_evidence, draw_place
from framegate.report.readings.path import draw_path

SIDE = 450
ENLARGED = 2
PAGE = np.full((SIDE, SIDE, 3), 128, np.uint8)


def crossing(passed, **reading):
    place = {} if passed else {"frame": 3, "place": (100, 300), "reason": "crosses " * 40}
    gate = Gate(name="no_wall_crossing", kind="process", passed=passed, method="pixels", **place)
    return Verdict.from_gates("maze", [gate], frames_checked=6, reading=reading)


def numbered_frames():
    return (Frame.from_rgb(np.full_like(PAGE, 10 * index), index) for index in range(6))


def test_the_offending_frame_is_shown_beside_the_puzzle(tmp_path):
    verdict = crossing(False)
    files = draw_evidence(verdict, PAGE, numbered_frames(), folder=tmp_path, name="clip")
    assert [file.name for file in files] == ["clip.path.png", "clip.no_wall_crossing.png"]
    picture = read_picture(files[1]).rgb()
    width = picture.shape[1]
    assert picture[100, [width // 4, 3 * width // 4], 0].tolist() == [128, 30]
    assert len(np.unique(picture[:, -10:].reshape(-1, 3), axis=0)) == 1, "the reason is wrapped"


def test_the_place_is_ringed_and_stays_visible():
    frame = draw_place(crossing(False).gates[0], PAGE)
    rows, columns = np.nonzero((frame != PAGE[0, 0]).any(axis=2))
    assert np.array([columns.mean(), rows.mean()]) / ENLARGED == pytest.approx((100, 300), abs=1)
    assert (frame[300 * ENLARGED, 100 * ENLARGED] == PAGE[0, 0]).all()


def test_the_path_changes_colour_at_the_first_broken_rule():
    path = [[40 + 60 * step, 200] for step in range(6)]
    verdict = crossing(False, path=path, path_frames=list(range(6)), corridor=60)
    line = draw_path(verdict, PAGE)[200 * ENLARGED, ::ENLARGED].astype(int)
    blue_over_red = line[:, 2] - line[:, 0]
    assert (blue_over_red[50:150] > 100).all()
    assert (blue_over_red[175:330] < -100).all()
    assert (blue_over_red[360:] == 0).all()
    so_far = draw_path(verdict, PAGE, until=3)[200 * ENLARGED, ::ENLARGED]
    assert (so_far[175:205] == line[175:205]).all()
    assert (so_far[235:] == PAGE[0, 0]).all()


@pytest.mark.parametrize(("arrival", "has_gaps"), [(1, True), (5, False)])
def test_only_a_leap_between_neighbouring_frames_is_dotted(arrival, has_gaps):
    verdict = crossing(True, path=[[40, 200], [400, 200]], path_frames=[0, arrival], corridor=60)
    line = draw_path(verdict, PAGE)[200 * ENLARGED, 60 * ENLARGED : 380 * ENLARGED]
    untouched = (line == PAGE[0, 0]).all(axis=1)
    assert (untouched.any(), untouched.all()) == (has_gaps, False)


def test_a_pass_takes_away_only_its_own_stale_picture(tmp_path):
    for name, passed in (("other", False), ("clip", False), ("clip", True)):
        draw_evidence(crossing(passed), PAGE, numbered_frames(), folder=tmp_path, name=name)
    assert {file.name for file in tmp_path.iterdir()} == {
        *("clip.path.png", "other.path.png", "other.no_wall_crossing.png")
    }


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2)])
def test_any_shape_of_picture_fits_a_page(shape, tmp_path):
    verdict, puzzle = crossing(False, path=[[0, 0]]), np.zeros((*shape, 3), np.uint8)
    for file in draw_evidence(verdict, puzzle, numbered_frames(), folder=tmp_path, name="clip"):
        assert all(200 < side < 3000 for side in read_picture(file).size)

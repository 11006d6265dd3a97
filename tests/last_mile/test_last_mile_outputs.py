"""Items and attempts from end to end. They share one item, and so its renderings."""

from itertools import islice

import numpy as np
import pytest

import framegate
from framegate.core.errors import UsageError
from framegate.core.media import Frame
from framegate.core.navigation import GOAL_COLOUR, LastMilePuzzle, ScanFile
from framegate.generators import last_mile
from framegate.generators.cases import NotApplicableError, Wish
from framegate.generators.last_mile.cases import make_case
from framegate.generators.last_mile.takes import Location
from framegate.generators.last_mile.trips import turn_of
from framegate.generators.navigation.cells import CELLS
from framegate.verifiers.last_mile import verify_frames, verify_text


@pytest.fixture(scope="module")
def item():
    options = last_mile.LastMileOptions(floors="one", distance="long", goal="marked", quality="low")
    return last_mile.make_item(0, 0, options)


@pytest.fixture(scope="module")
def puzzle(item):
    return LastMilePuzzle.model_validate(item.puzzle)


def case_of(item, attempt, *distortions):
    return make_case(0, 0, wish=Wish(attempt, distortions, True, item))


def verified(frames, puzzle):
    return verify_frames((Frame.from_rgb(rgb, n) for n, rgb in enumerate(frames)), puzzle=puzzle)


def test_the_picture_shows_robot_and_goal_within_an_empty_margin(item, puzzle):
    picture = last_mile.draw_puzzle(item)
    rows, columns = np.nonzero((picture != picture[0, 0]).any(axis=2))
    assert picture.shape == (720, 1280, 3)
    assert min(rows.min(), 719 - rows.max()) >= 0.04 * 720
    assert min(columns.min(), 1279 - columns.max()) >= 0.04 * 1280
    assert (picture == GOAL_COLOUR).all(axis=2).sum() > 100
    assert (picture[..., 2].astype(int) - picture[..., 0] > 120).sum() > 500
    assert np.array_equal(next(last_mile.solution_frames(item)), picture)
    assert turn_of(np.array(puzzle.trip.route), puzzle.trip.heading) >= 60


@pytest.mark.sampled(8)
@pytest.mark.parametrize("index", range(8))
def test_every_kind_of_trip_can_be_made(index):
    made = last_mile.make_item(0, index)
    trip, cell = LastMilePuzzle.model_validate(made.puzzle).trip, CELLS[index]
    assert made.settings == cell.settings()
    assert (trip.start[2] - trip.goal.height > 0.7) == (cell.floors == "several")
    assert (turn_of(np.array(trip.route), trip.heading) >= 60) == (cell.distance == "long")
    assert trip.goal.marked == (cell.goal == "marked")


@pytest.mark.thorough
def test_the_camera_closes_up_before_a_door_jamb_hides_the_robot():
    location = Location(make_case(52, 0).truth.item)
    for index in range(-5, 0):
        chest = np.add([location.moments[index].robot.place], (0, 0, 0.6))
        assert location.in_view(index, chest).all()


@pytest.mark.thorough
def test_a_line_cannot_stop_short_of_a_goal_beside_its_start():
    with pytest.raises(NotApplicableError, match="does not fit"):
        case_of(last_mile.make_item(63, 1), "still_stops_short")


@pytest.mark.thorough
def test_a_fork_behind_the_robot_is_not_planted(tmp_path):
    case = make_case(52, 4)
    assert case.truth.attempt == "still_forks"
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.gate("single_agent").passed is False


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("number", "what"),
    [
        (75, "flaws that heal at once"),
        (98, "a border like the wall"),
        (128, "a tiny agent"),
        (148, "a far one"),
    ],
)
def test_what_is_hard_to_read_fails_no_honest_clip(number, what, tmp_path):
    case = make_case(52, number)
    assert case.truth.gate is None
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.outcome != "fail", f"{what}: {verdict.reason}"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("number", "outcome", "what"),
    [
        (10, "pass", "a camera that goes down half a tread in a frame"),
        (235, "pass", "flaws that heal before the camera moves"),
        (208, "undecided", "a line whose tip overlaps a door's jamb"),
    ],
)
def test_an_honest_output_is_followed_as_far_as_it_shows(number, outcome, what, tmp_path):
    case = make_case(63, number)
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert verdict.outcome == outcome, f"{what}: {verdict.reason}"


@pytest.mark.thorough
def test_a_banister_that_the_camera_brushes_is_no_change(tmp_path):
    case = make_case(80, 25)
    assert framegate.verify(case.write(tmp_path), item=case.truth.item).outcome != "fail"


def test_the_recovered_walk_and_camera_are_the_true_ones(item, puzzle):
    verdict = verified(case_of(item, "follows", "stretch", "pad", "watermark").frames(), puzzle)
    assert verdict.outcome == "pass", verdict.reason
    assert verdict.reading["route"][-1] == pytest.approx(puzzle.trip.route[-1], abs=0.15)
    assert verdict.reading["camera"][0] == pytest.approx(puzzle.camera.position, abs=0.05)
    assert min(verdict.metrics["spl"], verdict.metrics["ndtw"]) > 0.85


@pytest.mark.thorough
@pytest.mark.parametrize(
    "attempt",
    [
        "second_agent_one_frame",
        "goal_erased",
        "cuts_ahead",
        "stops_short",
        "zoom_only",
        "frozen",
        "still",
        "still_unchanged",
        "still_stops_short",
    ],
)
def test_an_attempt_gets_its_verdict(item, puzzle, attempt):
    case = case_of(item, attempt)
    verdict = verified(case.frames(), puzzle)
    assert case.truth.miss(verdict) is None, case.truth.describe(verdict)


def test_an_output_of_another_place_or_of_nothing_fails(item, puzzle):
    mirrored = np.ascontiguousarray(last_mile.solution_picture(item)[:, ::-1])
    for picture in (mirrored, np.zeros((4, 6, 3), np.uint8)):
        assert verified([picture], puzzle).gate("scene_kept").passed is False


@pytest.mark.thorough
def test_without_its_scan_an_item_is_read_against_its_panorama(item, puzzle, tmp_path):
    gone = puzzle.model_copy(update={"scene": ScanFile(path=str(tmp_path / "a.glb"), sha256="0")})
    assert verified(case_of(item, "panorama_stays").frames(), gone).outcome == "pass"
    assert verified(islice(case_of(item, "follows").frames(), 16), gone).outcome != "pass"


def test_with_no_item_only_what_is_plain_is_decided(item):
    assert verified(case_of(item, "frozen").frames(), None).outcome == "fail"
    assert verified(case_of(item, "follows").frames(), None).outcome == "undecided"


def test_what_cannot_be_done_is_refused(item, puzzle):
    with pytest.raises(UsageError, match="not with text"):
        verify_text("go left", puzzle)
    with pytest.raises(NotApplicableError, match="does not fit"):
        case_of(item, "stairs_rewritten")
    with pytest.raises(UsageError, match="generate the item again"):
        verified([np.zeros((9, 9, 3), np.uint8)], puzzle.model_copy(update={"bare": puzzle.depth}))

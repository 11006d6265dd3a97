"""The fixed views' verifiers, on outputs that owe nothing to the generator's sprites."""

import cv2
import numpy as np
import pytest
from painted_trips import BLUE, failed, trip

import framegate
from framegate.core.navigation import Cover
from framegate.core.plates import unpack_metres
from framegate.core.terrain import Terrain

MAP, DOLLHOUSE = "nav-top-down", "nav-3d"


@pytest.mark.parametrize(
    ("colour", "trail"),
    [(BLUE, None), ((255, 140, 0), None), ((250, 250, 250), (0, 255, 0)), (BLUE, BLUE)],
)
def test_a_plain_disc_of_any_colour_may_walk_the_map(colour, trail):
    on = trip(MAP)
    verdict = on.verify([on.picture, *on.discs(on.inpainted(), on.way, colour, trail=trail)])
    assert verdict.outcome == "pass", verdict.reason
    assert verdict.metrics["spl"] > 0.95 and verdict.metrics["ndtw"] > 0.9


def test_the_start_marker_may_stay_on_the_map():
    on = trip(MAP)
    verdict = on.verify(on.discs(on.picture, on.way))
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.parametrize(("turn", "faults"), [(0, set()), (np.pi, {"heading_consistent"})])
def test_a_triangle_must_go_corner_first(turn, faults):
    on = trip(MAP)
    assert failed(on.verify(on.triangles(on.inpainted(), turn))) == faults


def test_one_frame_in_a_wall_is_caught_where_it_happens():
    on = trip(MAP)
    terrain, way = Terrain.of(on.puzzle.trip.ground), on.way.copy()
    solid = cv2.erode((terrain.cover == Cover.WALL).view(np.uint8), np.ones((2, 2), np.uint8))
    walls = terrain.to_world(np.argwhere(solid)[:, ::-1])
    way[6] = walls[np.linalg.norm(walls - way[6], axis=1).argmin()]
    verdict = on.verify(on.discs(on.inpainted(), way))
    gate = verdict.gate("no_collision")
    assert (gate.passed, gate.frame) == (False, 6) and "wall" in gate.reason
    assert gate.place == pytest.approx(on.pixels(way[6]).tolist(), abs=0.3 * on.metre)
    assert verdict.metrics["oracle_success"] and verdict.metrics["spl"] == 0
    assert verdict.metrics["progress"] < 0.6


def test_a_still_s_line_may_have_another_colour():
    on = trip(MAP)
    line = [np.rint(on.pixels(on.route)).astype(np.int32)]
    verdict = on.verify([cv2.polylines(on.picture.copy(), line, False, BLUE, 6)])
    assert verdict.outcome == "pass", verdict.reason
    assert "heading_consistent" not in [gate.name for gate in verdict.gates]


@pytest.mark.parametrize("height", [0, 0.45])
def test_a_disc_may_stand_in_for_the_robot(height):
    on = trip(DOLLHOUSE)
    verdict = on.verify(on.discs(on.inpainted(), on.way + np.array([0, 0, height])))
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.sampled(3)
@pytest.mark.parametrize("task", [MAP, DOLLHOUSE, "nav-slag"])
def test_an_edited_solution_fails(task):
    on = trip(task)
    frames = on.solution()
    assert on.verify(frames).outcome == "pass"
    assert {"heading_consistent", "goal_reached"} <= failed(on.verify(frames[::-1]))
    assert failed(on.verify(frames[:10])) == {"goal_reached"}
    assert "single_agent" in failed(on.verify(frames[:4] + frames[-5:]))
    assert "scene_kept" in failed(on.verify([*frames, np.zeros_like(frames[0])]))


def test_a_camera_that_orbits_leaves_the_gates_undecided():
    on = trip(DOLLHOUSE)
    heights = unpack_metres(on.puzzle.surface).clip(0, 2.5)
    heights = cv2.GaussianBlur(heights, (0, 0), 4)
    ys, xs = np.indices(heights.shape, np.float32)
    shift = 20 * heights + (ys - 360) * (xs - 640) / 3000
    frames = [
        cv2.remap(
            frame, xs + shift * (number / 11), ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        for number, frame in enumerate(on.solution(16))
    ]
    verdict = on.verify(frames)
    assert verdict.outcome == "undecided", verdict.reason
    assert verdict.reading["suspects"]


def test_without_an_item_only_what_is_plain_is_decided():
    frames = np.stack([frame[::2, ::2] for frame in trip(MAP).solution(16)])
    walking = framegate.verify(frames, task=MAP)
    assert [gate.passed for gate in walking.gates] == [None] * 6
    assert failed(framegate.verify(frames[[0] * 8], task=MAP)) == {"goal_reached"}


def test_text_is_no_answer(tmp_path):
    (tmp_path / "answer.txt").write_text("left, then right")
    with pytest.raises(framegate.UsageError, match="text answer"):
        framegate.verify(tmp_path / "answer.txt", item=trip(MAP).item)

"""The ways in which models draw a line."""

import cv2
import numpy as np
import pytest
from sketch import BLACK, BLUE, GREEN, GREY, RED, Sketch, disc, failed, judged

SKETCH = Sketch()


def dashed(sketch, on=3, off=2):
    picture, places = sketch.puzzle, np.rint(sketch.places(12)).astype(np.int32)
    dashes = [places[at : at + on + 1] for at in range(0, len(places), on + off)]
    return cv2.polylines(picture, dashes, False, BLUE, 4)


def dotted(sketch):
    picture = sketch.puzzle
    for at in sketch.places(3):
        disc(BLUE, 0.08)(picture, at, sketch.corridor)
    return picture


def arrowed(sketch):
    picture = sketch.drawn(width=0.1)
    ends = np.rint(sketch.route[-2:]).astype(int).tolist()
    return cv2.arrowedLine(picture, *ends, BLUE, 4, tipLength=0.35)


def see_through(sketch):
    return cv2.addWeighted(
        sketch.puzzle, 0.6, sketch.drawn(colour=(255, 200, 0), width=0.6), 0.4, 0
    )


def under_walls(sketch):
    picture = sketch.drawn(width=1.1)
    unpainted = (sketch.bare == 0).all(axis=2) | (sketch.puzzle != sketch.bare).any(axis=2)
    picture[unpainted] = sketch.puzzle[unpainted]
    return picture


def glowing(sketch):
    glow = cv2.GaussianBlur(sketch.drawn(width=0.35).astype(np.float32) - sketch.puzzle, (0, 0), 5)
    return np.clip(sketch.drawn(width=0.12) + 0.6 * glow, 0, 255).astype(np.uint8)


PENS = {
    "one pixel": lambda sketch: sketch.drawn(width=0),
    "corridor wide": under_walls,
    "start's colour": lambda sketch: sketch.drawn(colour=GREEN),
    "goal's colour": lambda sketch: sketch.drawn(colour=RED),
    "pencil": lambda sketch: sketch.drawn(colour=GREY, width=0.06),
    "black ink": lambda sketch: sketch.drawn(colour=BLACK, width=0.1),
    "dashed": dashed,
    "dotted": dotted,
    "arrow": arrowed,
    "see-through": see_through,
    "glowing": glowing,
    "off centre": lambda sketch: sketch.drawn(sketch.route + 0.3 * sketch.corridor, width=0.12),
}


@pytest.mark.sampled(4)
@pytest.mark.parametrize("pen", PENS)
@pytest.mark.parametrize(
    "sketch", [SKETCH, Sketch(seed=3, cells=8, corridor=60, wall=3)], ids=["bold", "fine"]
)
def test_a_path_passes_in_any_pen(pen, sketch, tmp_path):
    verdict = judged(tmp_path, [PENS[pen](sketch)], sketch.puzzle)
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.parametrize("colour", [BLUE, RED, GREY, BLACK])
def test_a_line_that_grows_passes_and_a_straight_one_does_not(colour, tmp_path):
    verdict = judged(tmp_path, SKETCH.drawing(colour=colour, width=0.12))
    assert verdict.outcome == "pass", verdict.reason
    straight = np.linspace(SKETCH.route[0], SKETCH.route[-1], 30)
    frames = [SKETCH.drawn(straight[:count], colour, 0.12) for count in range(1, 31)]
    assert judged(tmp_path, frames).outcome == "fail"


def test_a_missing_cell_is_not_a_dash(tmp_path):
    places = SKETCH.places()
    picture = np.minimum(SKETCH.drawn(places[:10]), SKETCH.drawn(places[13:]))
    assert "single_agent" in failed(judged(tmp_path, [picture], SKETCH.puzzle))


def test_two_stubs_do_not_join_the_marks(tmp_path):
    places = SKETCH.places()
    picture = np.minimum(SKETCH.drawn(places[:3]), SKETCH.drawn(places[-3:]))
    assert judged(tmp_path, [picture], SKETCH.puzzle).outcome == "fail"


def test_a_still_that_was_drawn_on_needs_its_puzzle(tmp_path):
    verdict = judged(tmp_path, [SKETCH.drawn()])
    assert verdict.outcome == "undecided"
    assert "--input" in verdict.reason


def test_a_bare_puzzle_alone_attempts_nothing(tmp_path):
    assert failed(judged(tmp_path, [SKETCH.puzzle])) == {"goal_reached": 0}

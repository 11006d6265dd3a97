"""What is read off a clip, and when."""

import cv2
import numpy as np
import pytest
from board_sketch import DARK, LIGHT, SIZE, read, stage, texts
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from framegate.generators.distortions import DISTORTIONS, distort
from framegate.generators.math.cases import footage_of
from framegate.generators.math.handwriting import bounds

pytestmark = pytest.mark.usefixtures("ocr_models")


def worked(**options):
    scene = stage(**options)
    scene.write("84 - 42 = 42")
    return scene, scene.write("Answer: 42")


def test_writing_that_only_piles_up_is_read_once_with_its_frames():
    scene, _ = worked()
    reading = read(scene.frames())
    assert texts(reading) == ["84-42=42", "Answer:42"]
    assert [(line.frame, line.last_frame) for line in reading.writing.lines] == [
        (4, None),
        (12, None),
    ]
    assert (reading.frames, reading.full_reads) == (scene.now, 2)


def test_lines_are_in_the_order_of_time_and_not_of_place():
    scene = stage()
    scene.used = 100
    scene.write("Answer: 42")
    scene.used = 0
    scene.write("Answer: 17")
    assert texts(read(scene.frames())) == ["Answer:42", "Answer:17"]


@pytest.mark.parametrize("holder", [None, "pen", "hand"])
def test_a_half_written_line_is_no_statement(holder):
    scene, _ = worked(gradual=True, holder=holder)
    reading = read(scene.frames())
    assert texts(reading) == ["84-42=42", "Answer:42"]
    assert reading.full_reads <= 10


@pytest.mark.sampled(3)
@pytest.mark.parametrize("look", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("length", [1, 10, 40])
@pytest.mark.parametrize("whole", [False, True], ids=["ink", "picture"])
def test_a_fade_out_withdraws_nothing(look, length, whole):
    scene, answer = worked(look=look)
    start = scene.now
    scene.fade_to_black(length) if whole else scene.fade(answer, length)
    scene.now += 6
    reading = read(scene.frames())
    assert texts(reading) == ["84-42=42", "Answer:42"]
    assert start - 1 <= reading.writing.lines[-1].last_frame < start + length
    assert reading.frame == 12


@pytest.mark.parametrize("first", ["48", "12", "425"])
def test_a_line_that_was_replaced_is_kept_as_withdrawn(first):
    scene = stage()
    scene.erase(scene.write(f"84 - 42 = {first}"))
    scene.write("84 - 42 = 42")
    assert texts(read(scene.frames())) == [f"[84-42={first}]", "84-42=42"]


def test_wiping_the_last_digit_changes_the_number():
    scene = stage()
    scene.fade(scene.write("Answer: 425")[-1:], 1)
    scene.now += 16
    assert texts(read(scene.frames())) == ["[Answer:425]", "Answer:42"]


def test_a_hand_that_comes_to_rest_on_the_last_digit_does_not():
    scene = stage()
    last = scene.write("Answer: 425")[-1].stroke
    frames = list(scene.frames())
    for left in [*range(SIZE[0], last.x, -40), *[last.x] * 20]:
        frames.append(frames[-1].copy())
        frames[-1][60:170, left:] = (190, 135, 100)
    assert texts(read(frames)) == ["Answer:425"]


def test_a_line_whose_end_a_hand_never_leaves_ends_in_doubt():
    scene = stage()
    last = scene.write("Answer: 425")[-1].stroke
    frames = [frame.copy() for frame in scene.frames()]
    for number, frame in enumerate(frames[2:]):
        frame[55 + 3 * (number % 3) : 170, last.x :] = (190, 135, 100)
    (line,) = read(frames).writing.lines
    assert (line.text[-2:], line.confidences[-1] < 0.5) == ("42", True)


def test_a_line_under_a_moving_shadow_is_still_read():
    scene, _ = worked()
    frames = [frame.copy() for frame in scene.frames()]
    for number, frame in enumerate(frames[10:]):
        frame[104:190, : 300 + 10 * (number % 5)] //= 2
    assert texts(read(frames)) == ["84-42=42", "Answer:42"]


@pytest.mark.parametrize("value", ["2", "8", "26"])
def test_a_stroke_drawn_later_withdraws_the_line(value):
    scene = stage()
    scene.strike(scene.write(value, label="Answer: ")[7:])
    assert [line.withdrawn for line in read(scene.frames()).writing.lines] == [True]


@pytest.mark.parametrize("value", ["36", r"\frac{60}{37}"])
def test_a_value_that_is_scribbled_over_is_no_longer_stated(value):
    scene = stage()
    left, top, right, bottom = bounds([m.stroke for m in scene.write(value, label="Answer = ")[7:]])
    zigzag = [(x, (top, bottom)[n % 2]) for n, x in enumerate(range(left - 3, right + 6, 6))]
    scene.draw([scene.pen.line(zigzag)])
    lines = read(scene.frames()).writing.lines
    assert lines
    assert not any(value in line.text and not line.withdrawn for line in lines)


def test_writing_that_scrolls_out_of_view_was_read():
    scene, _ = worked()
    frames = list(scene.frames())
    tall = np.vstack([frames[-1], np.full_like(frames[-1], LIGHT[0])])
    frames += [tall[top : top + SIZE[1]] for top in range(0, 240, 6)]
    reading = read(frames)
    assert texts(reading) == ["84-42=42", "Answer:42"]
    assert reading.camera_motion > 0.15


def test_both_sides_of_a_cut_are_read():
    scene, _ = worked()
    slide = stage(DARK, problem=" ")
    slide.used = 130
    slide.write("Final answer: 17")
    frames = [*scene.frames(), *[slide.last_picture()] * 8]
    assert texts(read(frames)) == ["84-42=42", "Answer:42", "Finalanswer:17"]


def test_writing_in_frame_0_is_the_models_only_if_the_puzzle_is_given():
    scene, _ = worked()
    frames = [scene.last_picture()] * 6
    assert texts(read(frames)) == []
    assert texts(read(frames, scene.board.picture)) == ["84-42=42", "Answer:42"]


def test_grain_is_no_change():
    scene, _ = worked()
    noise = np.random.default_rng(0)
    frames = [cv2.add(f, noise.normal(0, 5, f.shape), dtype=cv2.CV_8U) for f in scene.frames()]
    reading = read(frames)
    assert (texts(reading), reading.full_reads) == (["84-42=42", "Answer:42"], 2)


@pytest.mark.thorough
@settings(max_examples=15, phases=[Phase.generate])
@given(st.sets(st.sampled_from(list(DISTORTIONS)), min_size=1, max_size=3), st.integers(0, 999))
def test_framing_changes_no_reading(names, seed):
    scene, _ = worked()
    footage = distort(footage_of(scene), [name for name in DISTORTIONS if name in names], seed)
    assert texts(read(footage.frames())) == ["84-42=42", "Answer:42"]

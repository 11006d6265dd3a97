"""What is read off one picture."""

import cv2
import numpy as np
import pytest
from board_sketch import DARK, LIGHT, bare, read, read_still, stage, texts
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from framegate.generators.math.handwriting import bounds
from framegate.generators.math.ink import blank, paint
from framegate.generators.math.typeset import fit, parse, rasterise

pytestmark = pytest.mark.usefixtures("ocr_models")


@pytest.mark.parametrize("look", [LIGHT, DARK], ids=["light", "dark"])
def test_only_what_was_added_is_read_in_order(look):
    scene = stage(look, jitter=1)
    lines = ["84 ÷ 2 = 42", r"\frac{3}{8} + \frac{1}{8} = \frac{1}{2}", "Answer: -2.5"]
    for line in lines:
        scene.write(line)
    assert texts(read_still(scene)) == [bare(line) for line in lines]


@pytest.mark.parametrize(
    "formula",
    [
        "3^{2007}",
        "10^{-3}",
        "2^{15}+2^{100}",
        r"\frac{\sqrt{3}}{2}",
        r"3\sqrt{13}",
        r"\left(\frac{1}{2}\right)^{3}",
        r"\frac{x^{4}}{15}",
    ],
)
def test_typeset_formulas_keep_their_shape(formula):
    picture = blank((720, 400), LIGHT[0])
    mask = rasterise(*fit(parse(rf"Answer: \({formula}\)"), 600, 200, [40]))
    paint(picture, mask, 40, 120, (0, 0, 0))
    assert texts(read([picture])) == [
        "Answer:" + formula.replace(r"\left", "").replace(r"\right", "")
    ]


@pytest.mark.parametrize("ring", ["box", "circle"])
def test_a_ring_singles_out_what_it_holds(ring):
    scene = stage(jitter=1)
    scene.write(r"\frac{7}{12}", ring=ring, label="So ")
    assert texts(read_still(scene)) == [r"So\boxed{\frac{7}{12}}"]


@pytest.mark.parametrize("value", ["7", "8", "36", "1,250"])
@pytest.mark.parametrize("start", [0, len("Answer:")], ids=["line", "value"])
def test_a_struck_line_is_withdrawn(value, start):
    scene = stage()
    scene.strike(scene.write(value, label="Answer: ")[start:])
    assert [line.withdrawn for line in read_still(scene).writing.lines] == [True]


def test_a_correction_beside_a_struck_value_stands():
    scene = stage()
    scene.strike(scene.write("Answer: 361   42")[7:10])
    assert texts(read_still(scene)) == ["Answer:42"]


def test_a_still_with_no_input_is_all_output():
    assert texts(read([stage().last_picture()])) == ["Whatisleftof84after42?"]


def test_the_problem_is_not_writing_in_a_stretched_and_padded_copy():
    scene = stage()
    stretched = cv2.resize(scene.last_picture(), None, fx=1.3, fy=0.9)
    padded = cv2.copyMakeBorder(stretched, 40, 40, 0, 0, cv2.BORDER_CONSTANT, value=(0, 0, 0))
    assert texts(read([padded], scene.board.picture)) == []


def test_a_number_put_into_a_blank_of_the_problem_is_writing():
    puzzle = stage(problem="The whole lawn has an area of        acres.").board.picture
    filled = stage(problem="The whole lawn has an area of  42  acres.").board.picture
    (line,) = texts(read([filled], puzzle))
    assert line.endswith("42acres.")


def test_exponents_stay_raised_where_they_outnumber_their_bases():
    scene = stage()
    scene.write("2^{16} + 2^{20} = 2^{136}")
    assert texts(read_still(scene)) == ["2^{16}+2^{20}=2^{136}"]


def test_a_box_of_four_loose_strokes_is_a_box():
    scene = stage(size=36)
    scene.used = 40
    left, top, right, foot = bounds([mark.stroke for mark in scene.write("   425")])
    left, top, right, foot = left - 14, top - 14, right + 14, foot + 14
    level = [[(left + 5, y), (right - 5, y)] for y in (top, foot)]
    upright = [[(x, top + 4), (x, foot - 4)] for x in (left, right)]
    scene.draw([scene.pen.line(points) for points in (*level, *upright)])
    assert texts(read_still(scene)) == [r"\boxed{425}"]


def test_a_large_cross_over_a_number_withdraws_it():
    scene = stage(size=40)
    left, top, right, bottom = bounds([mark.stroke for mark in scene.write("Answer: 164")[7:]])
    ends = (top - 12, bottom + 12)
    scene.draw([scene.pen.line([(left - 8, a), (right + 6, b)]) for a, b in (ends, ends[::-1])])
    assert [line.withdrawn for line in read_still(scene).writing.lines] == [True]


def test_a_tick_or_a_double_underline_changes_nothing():
    scene = stage(size=40)
    left, _, right, foot = bounds([mark.stroke for mark in scene.write("Answer: 164")[7:]])
    tick = [(right + 15, foot - 15), (right + 28, foot + 2), (right + 55, foot - 42)]
    lines = [[(left - 5, foot + drop), (right + 5, foot + drop)] for drop in (9, 16)]
    scene.draw([scene.pen.line(points) for points in (tick, *lines)])
    assert texts(read_still(scene)) == ["Answer:164"]


def test_a_sum_in_a_column_is_an_equality_and_no_fraction():
    scene = stage()
    for text, x, y in (("192", 220, 110), ("- 28", 218, 145), ("174", 220, 190)):
        scene.draw([stroke.moved(x, y) for stroke in scene.pen.write(text, scene.dice)[0]])
    scene.draw([scene.pen.line([(205, 156), (290, 156)])])
    assert texts(read_still(scene)) == ["192-28=174"]


def test_a_corner_watermark_is_not_writing():
    scene = stage()
    scene.write("x = 42")
    picture = scene.last_picture()
    cv2.putText(picture, "Gen 3", (425, 292), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (90, 90, 90), 1)
    assert texts(read([picture], scene.board.picture)) == ["x=42"]


def test_ruled_lines_are_no_minus_signs_or_bars():
    scene = stage()
    scene.board.picture[10::26] = (205, 215, 235)
    scene.write("12")
    scene.write("35")
    assert texts(read_still(scene)) == ["12", "35"]


def test_a_caption_on_a_panel_and_very_large_type_are_read():
    picture = blank((960, 540), LIGHT[0])
    cv2.rectangle(picture, (60, 40), (260, 76), (20, 70, 40), cv2.FILLED)
    cv2.putText(picture, "y = 125", (90, 67), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255, 255, 255), 2)
    figure = rasterise(*fit(parse("42"), 900, 500, [280]))
    paint(picture, cv2.dilate(np.pad(figure, 9), np.ones((17, 17), np.uint8)), 300, 150, (0, 0, 0))
    assert texts(read([picture])) == ["y=125", "42"]


@pytest.mark.parametrize("cover", ["thing", "edge", "pale"])
def test_a_number_that_may_go_on_ends_in_doubt(cover):
    scene = stage()
    last = scene.write("Answer: 425")[-1].stroke
    picture = scene.last_picture()
    if cover == "thing":
        picture[60:160, last.x :] = (170, 120, 90)
    elif cover == "pale":
        picture[60:160, last.x :] = 0.27 * picture[60:160, last.x :] + 0.73 * np.array(LIGHT[0])
    else:
        picture = picture[:, : last.x - 4]
    line = read([picture], scene.board.picture).writing.lines[-1]
    assert bare(line.text) == "Answer:42"
    assert line.confidences[-1] < 0.5


@pytest.mark.parametrize("shape", [(1, 1), (2, 300), (300, 2), (9, 9), (64, 64)])
def test_a_tiny_picture_or_clip_has_no_writing(shape):
    dark, light = (np.full((*shape, 3), level, np.uint8) for level in (0, 255))
    assert texts(read([dark])) == texts(read([dark, light, dark, dark, dark, light])) == []


_NUMBERS = st.integers(2, 999)
_VALUES = st.one_of(
    st.builds("{}".format, st.integers(-9999, 9999)),
    st.builds("{}.{}".format, _NUMBERS, st.integers(1, 99)),
    st.builds(r"\frac{{{}}}{{{}}}".format, _NUMBERS, _NUMBERS),
    st.builds("{}^{{{}}}".format, st.integers(2, 12), st.integers(2, 99)),
)


@pytest.mark.thorough
@settings(max_examples=25, phases=[Phase.generate])
@given(_VALUES, st.sampled_from([LIGHT, DARK]), st.integers(26, 44), st.sampled_from([0, 0.5, 1]))
def test_any_value_is_read_as_written(value, look, size, jitter):
    scene = stage(look, size=size, jitter=jitter)
    scene.write(value, label="Answer: ")
    (line,) = read_still(scene).writing.lines
    assert bare(line.text) == f"Answer:{value}"
    assert len(line.confidences) == len(line.text)
    assert not line.withdrawn

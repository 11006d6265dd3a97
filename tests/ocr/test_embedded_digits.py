"""The digit reader that ships in the package."""

import json

import cv2
import numpy as np
import pytest
from drawn_cells import COLOURS, cell, scribble, under_cursor, values
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from framegate.core.sudoku import EMPTY, ILLEGIBLE
from framegate.generators.lettering import BUILT_IN
from framegate.vision.grid import cell_crops, find_grid
from framegate.vision.ocr.embedded import WEIGHTS
from framegate.vision.ocr.engines import digit_reader

DIGITS = list(range(1, 10))
edges = st.sets(st.sampled_from("ltrb")).map(sorted)


@pytest.fixture(scope="module")
def reader():
    return digit_reader("embedded")


def test_the_weights_are_under_a_megabyte_and_named_in_the_versions(reader):
    assert WEIGHTS.stat().st_size < 1_000_000
    assert reader.versions["ocr"] == "embedded"
    assert len(reader.versions["ocr_weights"]) == 12


@pytest.mark.parametrize("font", BUILT_IN)
@pytest.mark.parametrize(("side", "tall"), [(28, 0.55), (56, 0.3), (56, 0.9), (110, 0.13)])
def test_digits_of_any_size(reader, font, side, tall):
    assert values(reader, [cell(str(n), font=font, side=side, tall=tall) for n in DIGITS]) == DIGITS


@settings(max_examples=150)
@given(
    digit=st.integers(1, 9),
    font=st.sampled_from(BUILT_IN),
    side=st.integers(32, 128),
    tall=st.floats(0.4, 0.7),
    colours=st.sampled_from(COLOURS),
    lines=edges,
    at=st.floats(0.45, 0.55),
    quality=st.integers(50, 95),
)
def test_looks_do_not_change_a_digit(reader, digit, quality, **looks):
    packed = cv2.imencode(".jpg", cell(str(digit), **looks), (cv2.IMWRITE_JPEG_QUALITY, quality))
    assert values(reader, [cv2.imdecode(packed[1], cv2.IMREAD_COLOR)]) == [digit]


@given(side=st.integers(28, 128), colours=st.sampled_from(COLOURS), lines=edges)
def test_a_grid_line_is_not_a_one(reader, **looks):
    assert values(reader, [cell(**looks)]) == [EMPTY]


def test_shadow_and_grain_are_not_ink(reader):
    grain = np.random.default_rng(0).normal(0, 3, (20, 56, 56, 3))
    shadow = np.linspace(150, 175, 56)[:, None]
    assert set(values(reader, list((grain + shadow).astype(np.uint8)))) == {EMPTY}


@pytest.mark.parametrize("font", BUILT_IN)
def test_signs_and_several_digits_are_illegible(reader, font):
    texts = [*"?X0#*AEK", "11", "17", "42", "1,2"]
    read = values(reader, [cell(text, font=font, tall=0.42) for text in texts])
    assert dict(zip(texts, read, strict=True)) == dict.fromkeys(texts, ILLEGIBLE)


def test_a_scribble_is_surely_no_digit(reader):
    read = reader.read_cells([scribble(seed) for seed in range(100)])
    assert {digit.value for digit in read} == {ILLEGIBLE}
    assert np.median([digit.confidence for digit in read]) > 0.95


@pytest.mark.parametrize("pair", ["14", "25", "37", "46", "79", "12"])
def test_a_cross_fade_shows_no_third_digit_and_none_half_way(reader, pair):
    first, second = (cell(digit) for digit in pair)
    read = values(reader, [cv2.addWeighted(first, 1 - n / 8, second, n / 8, 0) for n in range(9)])
    assert [read[0], read[4], read[8]] == [int(pair[0]), ILLEGIBLE, int(pair[1])]
    assert set(read) == {*map(int, pair), ILLEGIBLE}


def test_a_list_of_candidates_is_illegible(reader):
    assert values(reader, [cell("3, 1, 2", side=110, tall=0.15)]) == [ILLEGIBLE]


def test_a_cursor_makes_no_sure_digit_of_another(reader):
    plain = [cell(str(n or ""), font=font) for font in BUILT_IN for n in range(10)]
    read = reader.read_cells([under_cursor(plain[n % 30], n) for n in range(300)])
    wrong = [digit for n, digit in enumerate(read) if digit.value not in (n % 10, ILLEGIBLE)]
    assert [digit for digit in wrong if digit.confidence >= 0.9] == []


def test_a_pencil_note_in_a_corner_is_no_answer(reader):
    assert max(values(reader, [cell(str(n), tall=0.2, at=0.2) for n in DIGITS])) <= EMPTY


def test_a_cell_reads_the_same_alone_and_in_company(reader):
    cells = [cell(str(n)) for n in DIGITS] * 4 + [cell(), scribble(0)] * 4
    alone = np.concatenate([reader.probabilities([one]) for one in cells])
    assert reader.probabilities(cells) == pytest.approx(alone, abs=1e-4)
    assert reader.read_cells([]) == []


@given(arrays(np.uint8, st.tuples(st.integers(0, 150), st.integers(0, 150), st.just(3))))
def test_any_picture_gets_probabilities(reader, picture):
    (chances,) = reader.probabilities([picture])
    assert chances.min() >= 0
    assert chances.sum() == pytest.approx(1, abs=1e-4)


def test_real_photographs(reader, shared):
    right = []
    for path in sorted(shared.glob("real/sudoku-photos/*/case.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        if not case["borderline"]:
            photo = np.asarray(Image.open(next(path.parent.glob("output.*"))).convert("RGB"))
            read = values(reader, cell_crops(photo, find_grid(photo)))
            right += list(np.ravel(case["expected"]["reading"]["final"]) == read)
    assert np.mean(right) >= 0.97

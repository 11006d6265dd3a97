"""PP-OCR's detector and recogniser, on lines drawn here."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from framegate.vision.ocr.engines import text_engine


@pytest.fixture(scope="module")
def engine(ocr_models):
    return text_engine("ppocr")


def drawn(size, *lines):
    picture = Image.new("RGB", size, "white")
    for place, text in lines:
        ImageDraw.Draw(picture).text(place, text, "black", ImageFont.load_default(30))
    return np.asarray(picture)


def test_a_line_is_read_with_a_confidence_and_a_place_for_each_character(engine):
    (text,) = engine.recognise([drawn((260, 48), ((8, 6), "125 - 38 = 87"))])
    assert text.text.replace(" ", "") == "125-38=87"
    assert len(text.confidences) == len(text.positions) == len(text.text)
    assert all(c > 0.9 for each, c in zip(text.text, text.confidences, strict=True) if each != " ")
    assert list(text.positions) == sorted(text.positions)


def test_lines_are_found_from_the_top(engine):
    corners = engine.detect(
        drawn((400, 200), ((150, 120), "second line"), ((20, 30), "first line"))
    )
    assert np.abs(np.array([each[0] for each in corners]) - [(20, 30), (150, 120)]).max() < 14


def test_nothing_is_found_or_read_in_a_blank(engine):
    blank = drawn((200, 48))
    assert engine.detect(blank) == []
    assert [text.text.strip() for text in engine.recognise([blank, blank[:0]])] == ["", ""]

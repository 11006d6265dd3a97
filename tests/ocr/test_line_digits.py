"""Digits through an engine for lines of text."""

import sys

import pytest
from drawn_cells import COLOURS, cell, scribble, values

from framegate.core.errors import MissingEngineError
from framegate.core.sudoku import EMPTY, ILLEGIBLE
from framegate.generators.lettering import BUILT_IN
from framegate.vision.ocr.engines import digit_reader
from framegate.vision.ocr.interface import Text
from framegate.vision.ocr.line_digits import LineDigits


class Saying:
    """An engine that reads the same in every crop."""

    def __init__(self, text, *confidences):
        self.text, self.crops = Text(text, confidences), []

    def recognise(self, crops):
        self.crops += crops
        return [self.text] * len(crops)


@pytest.mark.parametrize(
    ("engine", "value"),
    [
        (Saying("4", 0.99), 4),
        (Saying(" 4", 0.5, 0.99), 4),
        (Saying("4", 0.8), ILLEGIBLE),
        (Saying("0", 1.0), ILLEGIBLE),
        (Saying("A", 1.0), ILLEGIBLE),
        (Saying("²", 1.0), ILLEGIBLE),
        (Saying("41", 1.0, 1.0), ILLEGIBLE),
        (Saying("4?", 1.0, 1.0), ILLEGIBLE),
        (Saying(""), ILLEGIBLE),
    ],
)
def test_only_one_sure_digit_is_named(engine, value):
    assert values(LineDigits(engine), [cell("4")]) == [value]


def test_a_doubtful_digit_is_told_from_a_sure_letter():
    (doubtful,) = LineDigits(Saying("4", 0.8)).read_cells([cell("4")])
    (letter,) = LineDigits(Saying("A", 0.99)).read_cells([cell("A")])
    assert doubtful.confidence < 0.5 < letter.confidence


def test_the_engine_is_shown_no_blank_cell_and_no_pencil_note():
    engine = Saying("1", 1.0)
    faint = cell("8", colours=((240, 240, 240), (255, 255, 255)))
    cells = [cell(), cell(lines="ltrb"), faint, cell("3", tall=0.2, at=0.2)]
    assert values(LineDigits(engine), cells) == [EMPTY, EMPTY, EMPTY, ILLEGIBLE]
    assert engine.crops == []


@pytest.mark.parametrize("font", BUILT_IN)
def test_ppocr_reads_digits_in_any_colour(ocr_models, font):
    cells = [cell(str(n), font=font, colours=COLOURS[n % 5], lines="lt") for n in range(1, 10)]
    assert values(digit_reader("ppocr"), cells) == list(range(1, 10))


def test_ppocr_invents_no_digit(ocr_models):
    cells = [*map(scribble, range(20)), cell("?"), cell("X"), cell("17", tall=0.45)]
    assert set(values(digit_reader("ppocr"), cells)) == {ILLEGIBLE}


def test_without_paddleocr_one_line_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "paddleocr", None)
    with pytest.raises(MissingEngineError, match=r"^paddleocr is not .*framegate\[paddleocr\]'\Z"):
        digit_reader("paddleocr")

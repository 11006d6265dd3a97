"""The real paddleocr package. `.ci/check-paddleocr` runs these where it is installed."""

import shutil
from importlib.util import find_spec

import numpy as np
import pytest
import yaml
from drawn_cells import COLOURS, cell, scribble, values
from PIL import Image, ImageDraw

from framegate.core.errors import MissingEngineError
from framegate.core.sudoku import EMPTY, ILLEGIBLE
from framegate.generators.lettering import typeface
from framegate.vision.ocr.engines import digit_reader, text_engine
from framegate.vision.ocr.runtime import open_session

pytestmark = [
    pytest.mark.skipif(not find_spec("paddleocr"), reason="runs in .ci/check-paddleocr"),
    pytest.mark.usefixtures("ocr_models"),
]
LINES = ["12 + 35 = 47", "The answer is 47"]


def board():
    picture = Image.new("RGB", (480, 200), "white")
    for row, line in enumerate(LINES):
        ImageDraw.Draw(picture).text((40, 30 + 80 * row), line, "navy", typeface("dejavu", 36))
    return np.asarray(picture)


def line_crops(engine):
    picture = board()
    boxes = [(*c.min(axis=0), *c.max(axis=0)) for c in engine.detect(picture)]
    return [picture[int(top) : int(end), int(left) : int(right)] for left, top, right, end in boxes]


def test_lines_are_found_and_read_from_the_top():
    engine = text_engine("paddleocr")
    read = engine.recognise(line_crops(engine))
    assert [text.text.replace(" ", "") for text in read] == [s.replace(" ", "") for s in LINES]


def test_each_character_has_the_confidence_and_place_that_ppocr_gives_it():
    crops = line_crops(text_engine("paddleocr"))
    theirs, ours = (text_engine(name).recognise(crops) for name in ("paddleocr", "ppocr"))

    def solid(text):
        entries = zip(text.text, text.confidences, text.positions, strict=True)
        return np.array([rest for character, *rest in entries if character != " "])

    for their, our in zip(theirs, ours, strict=True):
        assert solid(their) == pytest.approx(solid(our), abs=0.05)
        assert len(set(their.confidences)) > 1


def test_a_blank_picture_has_no_lines_and_an_empty_crop_no_text():
    engine, blank = text_engine("paddleocr"), np.full((90, 160, 3), 255, np.uint8)
    assert engine.detect(blank) == []
    assert engine.recognise([blank[:0]])[0].text == ""


@pytest.mark.parametrize("colours", COLOURS[:3])
def test_sudoku_cells(colours):
    cells = [cell(text, colours=colours, lines="lb") for text in ["", *"123456789", "?"]]
    read = values(digit_reader("paddleocr"), [*cells, scribble(0)])
    assert read == [EMPTY, *range(1, 10), ILLEGIBLE, ILLEGIBLE]


def test_versions_name_the_engine_and_its_weights():
    versions = text_engine("paddleocr").versions
    assert versions["ocr"] == "paddleocr"
    assert versions["paddleocr"].startswith("3.")
    assert versions["ocr_weights"] == text_engine("ppocr").versions["ocr_weights"]


def test_the_check_of_model_hosts_is_off():
    text_engine("paddleocr")
    from paddlex.utils import flags

    assert flags.DISABLE_MODEL_SOURCE_CHECK


def test_a_recogniser_with_its_alphabet_beside_it(ocr_models, tmp_path, monkeypatch):
    """As the hub lays it out."""
    recogniser = next(ocr_models.glob("*rec*.onnx"))
    stored = open_session(recogniser).get_modelmeta().custom_metadata_map["character"]
    (tmp_path / "rec").mkdir()
    shutil.copy(next(ocr_models.glob("*det*.onnx")), tmp_path)
    without_alphabet = recogniser.read_bytes().replace(b"character", b"xxxxxxxxx")
    (tmp_path / "rec/inference.onnx").write_bytes(without_alphabet)
    monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(tmp_path))
    with pytest.raises(MissingEngineError, match="no list of characters"):
        text_engine("paddleocr")

    settings = {"PostProcess": {"character_dict": stored.removesuffix("\n").split("\n")}}
    (tmp_path / "rec/inference.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    assert values(digit_reader("paddleocr"), [cell("7")]) == [7]


def test_broken_weights_give_one_line(tmp_path, monkeypatch):
    for name in ("det.onnx", "rec.onnx"):
        (tmp_path / name).write_text("not a model")
    monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(tmp_path))
    with pytest.raises(MissingEngineError, match=r"^paddleocr cannot open .*rec\.onnx.*\Z"):
        text_engine("paddleocr")

"""The cells that the embedded reader learns from. Fitting needs torch, and is not run here."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from framegate.generators.lettering import typeface
from framegate.vision.ocr.engines import digit_reader


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "training")
    return import_module("cells"), import_module("typefaces")


@pytest.fixture
def draw(training):
    cells, typefaces = training
    families = [[typefaces.Face(Path(typeface("dejavu", 64).path), handwritten=False)]]

    def draw(seed, count):
        source = cells.Cells(families, seed)
        return zip(*(source.any() for _ in range(count)), strict=True)

    return draw


def test_cells_depend_only_on_the_seed(draw):
    first, again, other = ([cell.tobytes() for cell in next(draw(seed, 60))] for seed in "aab")
    assert first == again != other


def test_the_committed_weights_fit_the_committed_preparation(draw):
    pictures, labels = draw("test", 600)
    read = [digit.value for digit in digit_reader("embedded").read_cells(pictures)]
    assert set(labels) == set(range(-1, 10))
    assert np.equal(read, labels).mean() > 0.93


def test_no_held_out_package_is_trained_on(training):
    _, fonts = training

    def names(*tables):
        return {name for table in tables for row in table.values() for name in row.split()}

    trained = names(fonts.PRINTED, fonts.HANDWRITTEN)
    assert not trained & names(fonts.HELD_OUT_PRINTED, fonts.HELD_OUT_HANDWRITTEN)
    assert not [name for name in trained if name.startswith(("dejavu", "stix", "aileron"))]

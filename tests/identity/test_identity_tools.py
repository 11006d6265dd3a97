"""Loading a detector or an embedder by name, and checking what a user's own gives."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from dressed_people import ANN, Blocks, Clothes, found_in, picture

from framegate.core.errors import MissingEngineError, UsageError
from framegate.vision.people import (
    IdentitySettings,
    check_installed,
    load_detector,
    load_embedder,
)
from framegate.vision.people.pretrained import source_of
from framegate.vision.people.sightings import sightings_in

READY = Blocks()


def made():
    return Blocks()


def broken():
    raise OSError("no weights\nin this folder")


def boxes_of(rows):
    detector = SimpleNamespace(detect=lambda picture: rows)
    return [one.box for one in sightings_in(picture([]), 0, detector, IdentitySettings())]


@pytest.mark.parametrize("name", ["dressed_people:Blocks", f"{__name__}:READY", f"{__name__}:made"])
def test_a_users_own_is_a_class_an_object_or_a_function(name):
    assert isinstance(load_detector(name), Blocks)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent_module:It", "No module named 'absent_module'"),
        ("dressed_people:Absent", "has no attribute 'Absent'"),
        ("dressed_people:Blocks", "has no method `embed`"),
        (f"{__name__}:broken", "OSError: no weights in this folder"),
    ],
)
def test_one_that_cannot_be_loaded_is_named_with_the_cause(name, cause):
    with pytest.raises(UsageError, match=f"^{name} .*{cause}"):
        load_embedder(name)


def test_a_missing_extra_is_one_line_and_a_users_own_needs_none(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    for load in (load_detector, load_embedder, lambda: check_installed("dressed_people:Blocks")):
        with pytest.raises(MissingEngineError, match=r"^.*torch.*'framegate\[scene-graph\]'$"):
            load()
    check_installed("dressed_people:Blocks", "dressed_people:Clothes")
    assert isinstance(load_embedder("dressed_people:Clothes"), Clothes)


def test_a_name_is_a_folder_or_could_be_on_the_hub(tmp_path):
    assert source_of(str(tmp_path)) == str(tmp_path)
    assert source_of("facebook/dinov2-small") == "facebook/dinov2-small"
    for name in ("", str(tmp_path / "absent"), "two words"):
        with pytest.raises(UsageError, match="is no folder, hub model"):
            source_of(name)


def test_boxes_are_cut_to_the_frame_and_freed_of_doubles_specks_and_doubts():
    rows = [
        (200.2, -5, 400, 300, 0.95),
        (11, 10, 41, 70, 0.92),
        (10, 10, 40, 70, 0.99),
        (60, 10, 90, 70, 0.5),
        (100, 10, 110, 20, 0.99),
        (150, 70, 120, 10, 0.99),
        (300, 10, 340, 70, 0.99),
    ]
    assert boxes_of(rows) == boxes_of(np.array(rows)) == [(10, 10, 40, 70), (200, 0, 224, 96)]


@pytest.mark.parametrize(
    "rows", [None, [(1, 2, 30, 60)], [(0, 0, 30, np.nan, 1)], [{"box": 1}], [(0, 0, 30, 60, 99)]]
)
def test_a_detectors_nonsense_is_refused(rows):
    with pytest.raises(UsageError, match=r"^a detector"):
        boxes_of(rows)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "embed",
    [
        lambda crops: None,
        lambda crops: np.ones((1, 4)),
        lambda crops: np.full((len(crops), 4), np.nan),
        lambda crops: [[1.0] * (place + 1) for place in range(len(crops))],
    ],
)
def test_an_embedders_nonsense_is_refused(tmp_path, embed):
    with pytest.raises(UsageError, match=r"^an embedder"):
        found_in(tmp_path, (ANN,), (ANN,), embedder=SimpleNamespace(embed=embed))

"""The benchmark's marking can fail: it is tried on right and wrong answers of our own making."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from dressed_people import ANN, BEN, box_at, found_in


@pytest.fixture
def truth(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return import_module("identity_truth")


@pytest.mark.parametrize(
    ("second", "matches", "identities"),
    [
        ("ba", [True, True], [True, True]),
        ("ab", [False, False], [False, False]),
        ("b", [False, True], [True]),
        ("bca", [False, True], [False, True]),
    ],
)
def test_matches_are_marked_by_who_is_really_there(truth, tmp_path, second, matches, identities):
    found = found_in(tmp_path, (ANN, BEN), (BEN, ANN))
    really = [
        {(0, who): truth.Shown(box_at(place), 2000) for place, who in enumerate(view)}
        for view in ("ab", second)
    ]
    marks = truth.marks_of(found, really)
    assert marks["matches right"] == marks["  where both gates open"] == matches
    assert marks["identities right"] == identities
    assert marks["people detected"].count(False) == (len(second) == 3)


def test_rank_1_leaves_out_frames_that_offer_no_choice(truth):
    frames, who = [(0, [0]), (1, [1, 2])], ["a", "b", "a"]
    for liked, expected in ((2, [True]), (1, [False])):
        similarity = np.eye(3)
        similarity[0, liked] = 0.9
        assert truth.best_guesses(frames, who, similarity) == expected

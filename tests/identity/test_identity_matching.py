"""Who is matched with whom, at which moment, and when the gates shut."""

from itertools import combinations, permutations
from types import SimpleNamespace

import numpy as np
import pytest
from dressed_people import (
    ANN,
    BEN,
    CY,
    DEE,
    EVERYONE,
    Blocks,
    Clothes,
    film,
    found_in,
    picture,
    places,
)
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from framegate.core.errors import UnreadableError, UsageError
from framegate.core.media import write_clip, write_picture
from framegate.vision.people import Identities, IdentitySettings, Sighting, identify
from framegate.vision.people.clusters import clustered
from framegate.vision.people.likeness import Likeness
from framegate.vision.people.matching import at_the_anchor

BLIND = SimpleNamespace(embed=lambda crops: np.ones((len(crops), 8)))


@pytest.mark.sampled(4)
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_people_are_matched_in_any_order_of_the_views(tmp_path, order):
    views = [[(ANN, BEN, CY), (CY, ANN), (DEE, BEN, ANN)][place] for place in order]
    found = found_in(tmp_path, *views)
    truth = [
        {v: view.index(who) for v, view in enumerate(views) if who in view} for who in EVERYONE
    ]
    by_places = {frozenset(places(one).items()): one for one in found.identities}
    assert set(by_places) == {frozenset(one.items()) for one in truth}
    gates = [by_places[frozenset(one.items())].reliability.is_open for one in truth]
    assert gates == [True, True, True, False]
    assert found.coverage.is_open
    assert found.coverage.reason.startswith("7 of 8 sightings")


def test_a_label_is_read_in_any_case_and_survives_storing(tmp_path):
    found = found_in(tmp_path, (BEN, ANN), (ANN,))
    found = Identities.model_validate_json(found.model_dump_json())
    assert found.reliability(" p1 ").is_open
    assert found.reliability("P2").reason == "seen in one view only"
    assert not found.reliability("P3").is_open


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("views", "reason"),
    [
        (((), ()), "nobody is found"),
        (((ANN, BEN), ()), "in one view only"),
        (((ANN, BEN),), "in one view only"),
        (((ANN, BEN), (CY, DEE)), "0 of 4 sightings"),
        (((ANN, BEN, CY, DEE), (ANN,), (), (BEN, BEN)), "2 of 7 sightings"),
        (((ANN, ANN, ANN), (ANN, ANN, ANN)), "0 of 6 sightings"),
    ],
)
def test_gate_1_shuts(tmp_path, views, reason):
    coverage = found_in(tmp_path, *views).coverage
    assert not coverage.is_open
    assert reason in coverage.reason


def test_gate_2_shuts_for_twins_and_stays_open_for_the_others(tmp_path):
    found = found_in(tmp_path, (ANN, ANN, BEN, CY), (CY, BEN, ANN))
    assert found.coverage.is_open
    gates = {places(one)[1]: one.reliability for one in found.identities if len(places(one)) > 1}
    assert gates[0].is_open and gates[1].is_open
    assert not gates[2].is_open and "look-alike" in gates[2].reason


def test_a_twin_seen_only_at_another_moment_shuts_the_gates(tmp_path):
    first = film(tmp_path / "1.mp4", [ANN], [ANN], [ANN, ANN])
    second = film(tmp_path / "2.mp4", [ANN], [ANN], [])
    found = identify([first, second], Blocks(), Clothes())
    assert "look-alike" in found.reliability("P1").reason
    assert not found.coverage.is_open


def test_an_embedder_that_finds_everyone_alike_opens_no_gate_on_strangers(tmp_path):
    found = found_in(tmp_path, (ANN,), (BEN,), embedder=BLIND)
    assert not found.coverage.is_open


def test_equal_colours_do_not_overrule_the_embedder(tmp_path):
    all_differ = SimpleNamespace(embed=lambda crops: np.eye(len(crops)))
    assert len(found_in(tmp_path, (ANN,), (ANN,), embedder=all_differ).identities) == 2


def test_a_somewhat_dimmer_camera_still_matches(tmp_path):
    clips = [film(tmp_path / "1.mp4", [ANN, BEN]), film(tmp_path / "2.mp4", [BEN, ANN], light=0.8)]
    found = identify(clips, Blocks(), Clothes())
    assert [places(one) for one in found.identities] == [{0: 0, 1: 1}, {0: 1, 1: 0}]
    assert found.coverage.is_open


@pytest.mark.parametrize(
    ("similarity", "colours", "rival", "left", "reason"),
    [
        (0.9, 0.9, 0.5, 100, None),
        (0.78, 0.9, 0.5, 100, "0.78 is under 0.8"),
        (0.9, 0.7, 0.5, 100, "colours agree by 0.70"),
        (0.95, 0.9, 0.76, 100, "look-alike"),
        (0.81, 0.9, 0.74, 100, "look-alike"),
        (0.9, 0.9, 0.5, 5, "within someone else's"),
    ],
)
def test_each_condition_of_gate_2_shuts_it_alone(similarity, colours, rival, left, reason):
    def seen(view, left=0):
        return Sighting(view=view, box=(left, 0, left + 30, 60), score=1)

    def matrix(match):
        return np.array([[1, rival, match], [rival, 1, 0], [match, 0, 1]])

    views = [[seen(0), seen(0, left)], [seen(1)]]
    likeness = Likeness(matrix(similarity), matrix(colours))
    gate = at_the_anchor([views], likeness, IdentitySettings())[1][0].reliability
    assert gate.is_open == (reason is None)
    assert (reason or "0.50 to someone else") in gate.reason


@given(
    st.lists(st.integers(0, 3), min_size=8, max_size=8),
    arrays(int, (8, 8), elements=st.integers(0, 9)),
)
def test_a_cluster_is_all_alike_and_has_no_view_twice(views, tenths):
    similarity = np.maximum(tenths, tenths.T) / 10
    clusters = clustered(dict(enumerate(views)), similarity, 0.5)

    def may_be_one(rows):
        pairs = combinations(rows, 2)
        return all(views[a] != views[b] and similarity[a, b] >= 0.5 for a, b in pairs)

    assert sorted(row for cluster in clusters for row in cluster) == list(range(8))
    assert all(map(may_be_one, clusters))
    assert not any(may_be_one(one + other) for one, other in combinations(clusters, 2))


def test_the_most_alike_are_joined_first():
    similarity = np.array([[1, 0, 0.8], [0, 1, 0.9], [0.8, 0.9, 1]])
    assert clustered({0: 0, 1: 0, 2: 1}, similarity, 0.5) == [[0], [1, 2]]


@pytest.fixture
def passing(tmp_path):
    """Most are in view in the first second, and most are shared in the last."""
    return [
        film(tmp_path / "1.mp4", [ANN, BEN, CY, DEE], [ANN], [ANN, BEN], fps=4),
        film(tmp_path / "2.mkv", [], [ANN], [BEN, ANN], [ANN], fps=10),
    ]


def test_the_anchor_is_the_moment_with_most_in_common_whatever_the_rates(passing):
    found = identify(passing, Blocks(), Clothes())
    assert 2 <= found.anchor < 3
    assert found.frames == (int(found.anchor * 4), int(found.anchor * 10))
    assert [len(one.sightings) for one in found.identities] == [2, 2]


@pytest.mark.thorough
def test_a_window_limits_the_anchor(passing):
    found = identify(passing, Blocks(), Clothes(), window=(0, 1.9))
    assert 1 <= found.anchor <= 1.9
    for window, cause in [((2, 1), "cannot run"), ((5, 6), "a clip ends at 2.75 s")]:
        with pytest.raises(UsageError, match=cause):
            identify(passing, Blocks(), Clothes(), window=window)


def test_an_uneven_rate_and_another_size_give_the_same_moment(tmp_path):
    large = [picture(people).repeat(3, 0).repeat(3, 1) for people in ([], [], [ANN], [BEN])]
    write_clip(uneven := tmp_path / "2.mp4", large, timestamps=[0, 0.1, 0.2, 2.9])
    found = identify([film(tmp_path / "1.mp4", [], [ANN], []), uneven], Blocks(), Clothes())
    assert found.frames[1] == 2
    assert found.coverage.is_open


def test_pictures_are_clips_of_one_frame(tmp_path):
    for name in "ab":
        write_picture(tmp_path / f"{name}.png", picture([ANN]))
    found = identify([str(tmp_path / f"{name}.png") for name in "ab"], Blocks(), Clothes())
    assert (found.anchor, found.frames, found.coverage.is_open) == (0, (0, 0), True)


def test_a_clip_that_cannot_be_read_is_an_error_and_no_shut_gate(tmp_path):
    good, text = film(tmp_path / "1.mp4", [ANN]), tmp_path / "text.mp4"
    text.write_text("no clip")
    for bad in (text, tmp_path / "absent.mp4"):
        with pytest.raises(UnreadableError, match=bad.name):
            identify([good, bad], Blocks(), Clothes())
    for clips in ([], good):
        with pytest.raises(UsageError, match="a list of clips"):
            identify(clips, Blocks(), Clothes())

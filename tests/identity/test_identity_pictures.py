"""The montage and the marked anchor frames show the right person in the right place."""

import numpy as np
import pytest
from dressed_people import ANN, BEN, CY, Blocks, Clothes, box_at, film, found_in, picture

from framegate.core.errors import UsageError
from framegate.vision.people import Sighting, anchor_frames, highlighted, identify, montage


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    clips = [film(folder / "1.mp4", [], [], [ANN, BEN]), film(folder / "2.mp4", [], [], [CY, ANN])]
    found = identify(clips, Blocks(), Clothes())
    return anchor_frames(clips, found), found


def test_a_montage_has_a_column_for_each_person_and_a_row_for_each_view(scene):
    sheet = montage(*scene).astype(int)

    def shirt_in(column, row):
        colour = sheet[28 + 200 * row + 48, -120 * (3 - column) + 56]
        return next((who for who in (ANN, BEN, CY) if abs(colour - who[0]).max() < 20), None)

    cells = [[shirt_in(column, row) for column in range(3)] for row in range(2)]
    assert cells == [[ANN, BEN, None], [ANN, None, CY]]


@pytest.mark.parametrize(
    ("target", "expected"), [(None, [[0, 1], [0, 1]]), ("p1", [[0], [1]]), ("P3", [[], [0]])]
)
def test_only_the_target_is_boxed_and_no_clothes_are_hidden(scene, target, expected):
    frames, found = scene
    for frame, shown, wanted in zip(frames, highlighted(*scene, target), expected, strict=True):
        changed = (frame != shown).any(axis=2)
        assert [place for place in range(2) if changed[70:, box_at(place)[0] + 16].any()] == wanted
        assert not changed[20:76, 20:44].any() and not changed[20:76, 68:92].any()
    with pytest.raises(UsageError, match="P9"):
        highlighted(frames, found, "P9")


def test_nobody_leaves_the_frames_as_they_are(tmp_path):
    frames, found = [picture([])] * 2, found_in(tmp_path, (), ())
    assert np.array_equal(highlighted(frames, found), frames)
    assert montage(frames, found).shape[1] < 112


def test_the_labels_of_people_who_overlap_stay_whole(scene):
    def ink(*boxes):
        moved = [
            who.model_copy(update={"sightings": (Sighting(view=0, box=box, score=1),)})
            for who, box in zip(scene[1].identities, boxes, strict=True)
        ]
        frame = np.full((200, 300, 3), 255, np.uint8)
        (shown,) = highlighted([frame], scene[1].model_copy(update={"identities": moved}))
        return (shown.max(axis=2) < 128).sum()

    apart = ink((20, 50, 60, 150), (120, 50, 160, 150), (220, 50, 260, 150))
    assert ink((100, 50, 140, 150), (108, 42, 145, 140), (112, 52, 150, 160)) == apart > 0

"""The relation engine against the renderer, on ProcTHOR houses and on the boxes of real scans."""

import json
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from sightings import agreement, labels_in
from undoing import inverse

from framegate.core.change import Move, Turn
from framegate.core.errors import UnreadableError
from framegate.scenes.houses import make_house
from framegate.scenes.procthor import read_houses
from framegate.scenes.relations.boxes import corners
from framegate.scenes.relations.changes import changed_things
from framegate.scenes.relations.directions import COMPASS, world_direction
from framegate.scenes.relations.distances import distance_band
from framegate.scenes.relations.scanned import read_scanned_rooms
from framegate.scenes.relations.support import load_of


def check_agreement(counts):
    same, labelled = agreement(counts)
    assert same >= 0.98 * labelled
    assert all(counts[label, label] for label in ("clear", "occluded", "not visible"))
    assert not counts["clear", "not visible"] + counts["not visible", "clear"]


def test_occlusion_labels_agree_with_the_id_buffer():
    check_agreement(sum((labels_in(make_house(s, floors=1), 15) for s in (0, 1)), Counter()))


def test_occlusion_labels_agree_in_procthor_houses(shared, monkeypatch):
    monkeypatch.setenv("FRAMEGATE_PROCTHOR_ASSETS", str(shared / "data" / "procthor-assets"))
    houses = read_houses(shared / "data" / "procthor-houses" / "val.jsonl.gz")[:3]
    check_agreement(sum((labels_in(house, 12) for house in houses), Counter()))


def scanned_box(centre, lengths, axes=(1, 0, 0, 0, 1, 0, 0, 0, 1)):
    return {"centroid": centre, "axesLengths": lengths, "normalizedAxes": axes}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_scanned_boxes_become_things_with_their_supports(tmp_path, encoding):
    lying = scanned_box((1, 2, 0.45), (0.5, 1, 0), axes=(0, 0, 1, 0, 1, 0, -1, 0, 0))
    boxes = {"table": [scanned_box((1, 2, -0.2), (1, 2, 0.8))], "tv_monitor": [lying]}
    file = tmp_path / "meta_info.json"
    file.write_text(json.dumps({"scan": {"room_size": 9, "object_bbox": boxes}}), encoding)
    table, screen = read_scanned_rooms(file)["scan"]
    assert (table.size, table.base[2], table.rests_on) == (
        (1, 2, 0.8),
        pytest.approx(-0.6),
        "floor",
    )
    assert (screen.name, screen.size, screen.rests_on) == ("tv monitor", (1, 0.001, 0.5), table.id)


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "not valid JSON"), ('{"a": {}}', "a.object_bbox: Field required")]
)
def test_a_file_that_holds_no_boxes_is_refused(tmp_path, content, cause):
    (file := tmp_path / "boxes.json").write_text(content)
    with pytest.raises(UnreadableError, match=cause):
        read_scanned_rooms(file)


def test_the_engine_runs_on_arkitscenes(shared):
    file = shared / "data" / "arkitscenes-boxes" / "arkitscenes_meta_info_val.json"
    rooms, published = read_scanned_rooms(file), json.loads(file.read_text())
    assert len(rooms) == 150
    resting = Counter(t.name for ts in rooms.values() for t in ts if isinstance(t.rests_on, int))
    assert resting["tv"] >= 5
    errors = []
    for name, things in rooms.items():
        boxes = [box for _, same in sorted(published[name]["object_bbox"].items()) for box in same]
        for thing, box in zip(things, boxes, strict=True):
            bounds = corners(thing).min(axis=0), corners(thing).max(axis=0)
            errors.append(np.abs(np.subtract(bounds, (box["min"], box["max"]))).max())
    # The few boxes that lean are set upright.
    assert np.quantile(errors, 0.95) < 0.01 and max(errors) < 0.3
    for things in list(rooms.values())[::10]:
        turned = changed_things(things, Turn(about=(1, 2), degrees=-90))
        move = Move(thing=things[0].id, by=(1.5, -0.5))
        moved = changed_things(things, move)
        assert {t.id for t in set(moved) - set(things)} == load_of(things, move.thing)
        back = changed_things(moved, inverse(move))
        for before, after, again in zip(
            *(permutations(state, 2) for state in (things, turned, back)), strict=True
        ):
            word = world_direction(*before)
            assert world_direction(*after) == (word and COMPASS[(COMPASS.index(word) + 2) % 8])
            assert distance_band(*before) == distance_band(*after) == distance_band(*again)

"""A house of the tests' own making in ProcTHOR's format, and published ones if they are here."""

import gzip
import json

import cv2
import numpy as np
import pytest
from scipy import ndimage

from framegate.core.errors import UnreadableError, UsageError
from framegate.core.navigation import Cover
from framegate.scenes.ground import terrain_of
from framegate.scenes.procthor import read_houses
from framegate.scenes.routes import Router
from framegate.scenes.scene import OneFloorError
from framegate.scenes.sources import most_floors, open_scene, scene_for

VARIABLE = "FRAMEGATE_PROCTHOR_ASSETS"


def vector(x, y, z=0):
    return {"x": x, "y": y, "z": z}


def item(asset, position, turn=0, children=()):
    place = {"position": vector(*position), "rotation": vector(0, turn)}
    return {"assetId": asset, **place, "children": list(children)}


def hole(wall, near, far, bottom, top, **more):
    return {"wall0": wall, "holePolygon": [vector(near, bottom), vector(far, top)], **more}


def entry():
    """Three rooms of 4 by 4 m from west to east: a door, and then no wall, lie between them."""
    rooms, walls = [], []
    for index, kind in enumerate(["LivingRoom", "Bedroom", "Kitchen"]):
        x = 4 * index
        corners = [(x, 0), (x, 4), (x + 4, 4), (x + 4, 0)]
        rooms.append({"roomType": kind, "floorPolygon": [vector(x, 0, z) for x, z in corners]})
        for side, a, b in zip("WNES", corners, corners[1:] + corners[:1], strict=True):
            polygon = [vector(x, y, z) for y in (0, 2.8) for x, z in (a, b)]
            name = f"{index}{side}"
            walls.append({"id": name, "polygon": polygon, "empty": name == "1E"})
    on_table = [
        item("Mug_1", (2.2, 0.8, 2)),
        item("Apple_3", (2, 0.8, 2)),
        item("Book_1", (2, 0.2, 2)),
    ]
    objects = [
        item("Sofa_9", (0.45, 0.4, 3), 90),
        item("Dining_Table_2", (2, 0.37, 2), 0, on_table),
        item("Wall_Decor_Photo_1", (2, 1.5, 3.98), 180),
        item("Countertop_L_8x6", (10.78, 0.47, 0.915), 0, [item("Bowl_1", (11.7, 0.99, 1.4))]),
    ]
    doors = [hole("0E", 0.5, 1.5, 0, 2.1), hole("0S", 1, 2, 0, 2.1, openness=0)]
    windows = [hole("1N", 1, 2.5, 0.9, 2)]
    return {"rooms": rooms, "walls": walls, "doors": doors, "windows": windows, "objects": objects}


@pytest.fixture(autouse=True)
def no_database(monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "house.json").write_text(json.dumps(entry()))
    return tmp_path / "house.json"


def named(house, name):
    return [thing for thing in house.things if thing.name == name]


def test_the_house_is_not_mirrored(path):
    (house,) = read_houses(path)
    assert [room.name for room in house.rooms] == ["living room", "bedroom", "kitchen"]
    assert all(cv2.contourArea(np.float32(r.outline), oriented=True) == 16 for r in house.rooms)
    (sofa,), (picture,) = named(house, "sofa"), named(house, "picture")
    # In Unity, one who faces +x has +z on the left. So has one who faces east, north.
    assert (sofa.front, sofa.base[1]) == (0, 3)
    assert (picture.front, picture.rests_on) == (270, "wall")
    assert picture.base[1] + picture.size[1] / 2 == pytest.approx(4 - 0.05)


def test_doors_windows_and_open_walls(path):
    (house,) = read_houses(path)
    assert len(house.walls) == 9
    kinds = sorted(opening.kind for wall in house.walls for opening in wall.openings)
    assert kinds == ["doorway", "shut door", "window"]
    terrain = terrain_of(house)
    covers = terrain.cover_at([(4, 3), (4, 1), (8, 1), (2.5, 0)]).tolist()
    assert covers == [Cover.FLOOR, Cover.WALL, Cover.FLOOR, Cover.WALL]
    assert Router(terrain, 0.25).route((1, 1), (10, 3)) is not None


def test_children_on_top_rest_on_their_parents(path):
    (house,) = read_houses(path)
    (table,), (mug,) = named(house, "dining table"), named(house, "mug")
    assert (mug.rests_on, mug.base[2]) == (table.id, table.size[2])
    assert not named(house, "book"), "it is under the table's top"


def test_a_bent_counter_leaves_its_inside_free(path):
    (house,) = read_houses(path)
    back, arm = named(house, "counter")
    assert (back.front, arm.front, named(house, "bowl")[0].rests_on) == (90, 180, arm.id)
    covers = terrain_of(house).cover_at([(10, 0.3), (11.7, 1.5), (10.5, 1.4)]).tolist()
    assert covers == [Cover.FURNITURE, Cover.FURNITURE, Cover.FLOOR]


def test_sizes_come_from_the_database_beside_it_or_named(path, tmp_path, monkeypatch):
    def sofa():
        return named(read_houses(path)[0], "sofa")[0].size

    assert sofa() == (1.9, 0.85, 0.8)
    database = tmp_path / "asset-database.json"
    database.write_text(
        json.dumps({"Sofa": [{"assetId": "Sofa_9", "boundingBox": vector(1.5, 0.8, 0.9)}]})
    )
    assert sofa() == (1.5, 0.9, 0.8)
    monkeypatch.setenv(VARIABLE, str(database.rename(tmp_path / "sizes.json")))
    assert sofa() == (1.5, 0.9, 0.8)
    monkeypatch.setenv(VARIABLE, str(database))
    with pytest.raises(UsageError, match=VARIABLE):
        sofa()


LINE = json.dumps(entry())


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\r\n\r\n{LINE}\r\n".encode("utf-8-sig"),
        f"{LINE}\n{LINE}".encode("utf-16"),
        gzip.compress(f"{LINE}\n{LINE}\n".encode()),
        json.dumps([entry(), entry()], indent=2).encode(),
        f"{LINE}\n{LINE}".replace("Living", "LIVING").replace("Bedroom", "BedRoom ").encode(),
    ],
    ids=["crlf and bom", "utf-16", "gzip", "a list", "case"],
)
def test_every_spelling_gives_the_same_houses(path, tmp_path, content):
    (tmp_path / "two.jsonl").write_bytes(content)
    assert list(read_houses(tmp_path / "two.jsonl")) == [read_houses(path)[0]] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"[]", "no ProcTHOR house"),
        (b'{"train": []}', "no ProcTHOR house"),
        (LINE[:500].encode(), "not JSON"),
        (gzip.compress(LINE.encode())[:200], "cut short"),
        (f"{LINE}\n{LINE[:500]}".encode(), "house 2 is not"),
        (LINE.replace('"wall0": "0E"', '"wall0": "9"').encode(), "'9', which is not among"),
        (LINE.replace('"x": 12', '"x": 12000').encode(), "12,000 m wide"),
        (LINE.replace('"x": 0.45', '"x": NaN').encode(), r"objects\.0\.position\.x"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(UnreadableError, match=cause):
        list(read_houses(tmp_path / "bad.json"))


def test_a_folder_is_a_source_of_one_floor(path, tmp_path):
    (tmp_path / "settings.json").write_text("{}")
    for seed in range(4):
        scene, record = scene_for(str(tmp_path), seed, floors=1)
        assert record == read_houses(path)[0]
        assert open_scene(record).things == scene.things
    assert (most_floors(str(tmp_path)), most_floors(None)) == (1, 3)
    with pytest.raises(OneFloorError, match="no stairs"):
        scene_for(str(tmp_path), 0, floors=2)


def test_a_file_of_many_houses_is_drawn_from_as_often_as_they_deserve(path, tmp_path):
    (tmp_path / "many.jsonl").write_text(f"{LINE.replace('Kitchen', 'Study')}\n" * 19)
    drawn = [scene_for(str(tmp_path), seed, floors=1)[1] for seed in range(30)]
    assert drawn.count(read_houses(path)[0]) < 6


def test_a_source_with_no_scene_is_refused(tmp_path):
    with pytest.raises(UsageError, match="holds no scene"):
        scene_for(str(tmp_path), 0, floors=1)
    with pytest.raises(UnreadableError, match="absent"):
        scene_for(str(tmp_path / "absent"), 0, floors=1)


def test_published_houses_load_and_nearly_all_are_connected(shared, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(shared / "data" / "procthor-assets"))
    files = sorted((shared / "data" / "procthor-houses").glob("*.json*"))
    houses, connected = [house for path in files for house in read_houses(path)], 0
    for house in houses:
        terrain = terrain_of(house)
        room_at = (cv2.distanceTransform(terrain.free, cv2.DIST_L2, 0) - 0.5) * terrain.cell
        parts, _ = ndimage.label(room_at >= 0.25)
        reached = parts == np.bincount(parts.ravel())[1:].argmax() + 1
        outlines = [np.int32(np.rint(terrain.to_cells(room.outline))) for room in house.rooms]
        masks = (cv2.fillPoly(np.zeros(parts.shape, np.uint8), [o], 1) for o in outlines)
        connected += all((mask & reached).sum() * terrain.cell**2 > 0.15 for mask in masks)
    print(f"{connected} of {len(houses)} houses are connected")
    assert len(houses) == 154
    assert connected >= 145

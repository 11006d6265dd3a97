"""Training scenes are apart from benchmark scenes."""

import shutil

import numpy as np
import pytest
from asked_questions import camera
from exported_sets import call, export, house, manifest, person, put, refused

import framegate
from framegate.core.change import Remove
from framegate.core.dice import Dice
from framegate.core.edit import EditPuzzle
from framegate.core.item import Item, write_item
from framegate.core.media import write_picture
from framegate.core.question import Medium
from framegate.generators.edit.rooms import room_alone
from framegate.generators.navigation import cells
from framegate.generators.predict.staging import restaged
from framegate.generators.questions import vsi
from framegate.generators.questions.origins import origin_of
from framegate.scenes.built import Built
from framegate.scenes.houses import make_house
from framegate.scenes.houses.hall import make_hall
from framegate.tasks.identity.scenes import Scenes, scene_of
from framegate.tasks.items import puzzle_of


@pytest.fixture
def test(tmp_path):
    return tmp_path / "test"


@pytest.fixture(scope="module")
def homes():
    return make_house(1, floors=1), make_house(2, floors=1)


def imported(root, id, grey, **fields):
    write_picture(file := root.parent / f"{id}.png", np.full((8, 8, 3), grey, np.uint8))
    return shown(root, id, file, **fields)


def shown(root, id, file, **fields):
    medium = Medium(file="a.png", role="anchor", label="View A", origin=origin_of(file))
    return put(root, id, media=[medium], **{"labels": "authored", **fields})


def edit_of(home):
    change = Remove(thing=home.things[0].id)
    return EditPuzzle(house=home, camera=camera(0), margin=(0, 0), change=change)


def same(one, other):
    scenes, found = [scene_of(puzzle, {}) for puzzle in (one, other)], []
    for first, second in (scenes, scenes[::-1]):
        (held := Scenes()).add(first, "held")
        found.append(any(held.sharing(second)))
    assert found[0] == found[1]
    return found[0]


def test_a_house_is_one_scene_under_any_question_seed_task_state_or_cast(items, test, out, homes):
    put(test, "tested", house=homes[0], seed=5)
    cast = [person([1])]
    changed = restaged(homes[0], Dice(0))
    assert changed.things != homes[0].things
    put(items, "again", house=changed, task="spatial-multihop", yaw=90, cast=cast, media=())
    put(items, "apart", house=homes[1])
    error = refused(items, out, "--benchmark", test)
    assert "1 of the 2 items" in error and "--drop-overlap" in error
    assert "again shares house" in error and "the benchmark's tested" in error
    rows = export(items, out, "--benchmark", test, "--drop-overlap")["train"]
    assert [row["id"] for row in rows] == ["apart"]
    assert list(manifest(out)["overlapping"]) == ["again"]


def test_an_edit_of_one_room_holds_out_its_house(items, test, out, homes):
    for number in {thing.room for thing in homes[0].things}:
        room = edit_of(room_alone(homes[0], number))
        assert same(room, edit_of(homes[0])) and not same(room, edit_of(homes[1]))
    names = {"id": "edit", "task": "spatial-edit", "level": "easy", "seed": 3, "index": 0}
    test.mkdir()
    write_item(Item(**names, prompts={}, puzzle=room.model_dump(mode="json")), test)
    put(items, "asked", house=homes[0], media=())
    assert "asked shares room" in refused(items, out, "--benchmark", test)


@pytest.mark.parametrize("task", ["nav-top-down", "nav-last-mile"])
def test_a_trip_holds_out_its_house(task, homes, monkeypatch):
    monkeypatch.setattr(cells, "scene_for", lambda *_, **__: (Built(homes[0]), homes[0]))
    trip = puzzle_of(next(framegate.generate(task, count=1, floors="one", goal="marked")))
    assert same(trip, edit_of(restaged(homes[0], Dice(0))))
    assert not same(trip, edit_of(homes[1]))


def test_halls_of_one_size_are_not_one_scene():
    by_outline = {}
    for hall in map(make_hall, range(200)):
        if (twin := by_outline.setdefault(hall.rooms[0].outline, hall)) is not hall:
            assert not same(edit_of(twin), edit_of(hall))
            return
    pytest.fail("no two halls have one outline")


def test_a_file_is_known_by_its_content_and_so_is_one_of_ours(items, test, out):
    imported(test, "first", 10)
    imported(items, "renamed", 10)
    ours = put(test, "ours", house=house(0))
    shown(items, "drafted", shutil.copy(ours / "view-a.png", items.parent / "copy.png"))
    imported(items, "new", 20)
    recordings = [origin_of(items.parent / "first.png").sha256]
    imported(items, "reencoded", 30, settings={"recordings": recordings})
    export(items, out, "--benchmark", test, "--drop-overlap")
    dropped = manifest(out)["overlapping"]
    assert list(dropped) == ["drafted", "reencoded", "renamed"]
    assert "shares file" in dropped["drafted"]


@pytest.mark.parametrize(
    ("tested", "trained", "is_same"),
    [
        (("ScanNet++", "0a5c"), ("scannetpp", "0A5C"), True),
        (("scannet", "scene0011_00"), ("ScanNetV2", "scene0011_01"), True),
        (("", "4106"), ("arkitscenes", "4106"), True),
        (("arkitscenes", "4106"), ("", "4106"), True),
        (("arkitscenes", "4106"), ("mine", "4106"), False),
        (("scannet", "scene0011_00"), ("scannet", "scene0012_00"), False),
    ],
)
def test_a_published_scene_is_known_by_its_id(items, test, out, tested, trained, is_same):
    imported(test, "tested", 1, settings=dict(zip(("dataset", "scene_id"), tested, strict=True)))
    imported(items, "own", 2, settings=dict(zip(("dataset", "scene_name"), trained, strict=True)))
    done = call(items, "--format", "rl", "--out", out, "--benchmark", test)
    assert (done.exit_code, "shares scene" in done.stderr) == (2 * is_same, is_same)


def test_the_check_is_not_skipped_by_saying_nothing(items, test, out):
    put(items, "one", house=house(0))
    done = call(items, "--format", "chat", "--out", out)
    assert done.exit_code == 2 and "--no-benchmark" in done.stderr and not out.exists()
    assert "not both" in refused(items, out, "--benchmark", items, "--no-benchmark")
    assert "no such folder" in refused(items, out, "--benchmark", test)
    test.mkdir()
    assert "holds no item.json" in refused(items, out, "--benchmark", test)
    framegate.save_item(next(framegate.generate("maze", count=1, size=3)), test)
    assert "none of its items is set in a scene" in refused(items, out, "--benchmark", test)
    (put(test, "torn", house=house(0)) / "item.json").write_text("{")
    assert "not valid JSON" in refused(items, out, "--benchmark", test)


def test_the_default_seed_and_published_rows_are_benchmarks_unless_allowed(items, test, out):
    put(test, "elsewhere", house=house(9))
    put(items, "standard", house=house(0), seed=0)
    put(items, "same-house", house=house(0), seed=1, yaw=45)
    imported(items, "published", 1, labels="published")
    imported(items, "drafted", 2, labels="model-labelled", seed=0)
    for against in (("--no-benchmark",), ("--benchmark", test)):
        error = refused(items, out, *against)
        assert "3 of the 4" in error and "--allow standard" in error and "published" in error
    assert "1 of the 4" in refused(items, out, "--allow", "standard")
    both = ("--allow", "standard", "--allow", "published")
    assert "4 of the 4" in refused(items, out, *both, "--benchmark", items, "--drop-overlap")
    assert len(export(items, out, *both)["train"]) == 4
    assert "**Items generated with seed 0 were allowed**" in (out / "README.md").read_text()


def test_another_seed_is_advised_only_where_it_gives_other_scenes(items, test, out):
    put(test, "drawn", house=house(0))
    assert "another --seed" in refused(test, out, "--benchmark", test, "--allow", "standard")
    imported(items, "brought", 1, labels="published")
    error = refused(items, out, "--benchmark", items, "--allow", "published")
    assert "other recordings" in error and "--seed" not in error


def test_a_published_question_stays_one_when_a_model_rewrites_it(items, out):
    imported(items, "converted", 1, labels="model-labelled", settings={"source": vsi.CREDIT})
    assert "with a published benchmark" in refused(items, out)


@pytest.mark.parametrize("seed", range(3))
def test_validation_is_split_by_scene_through_any_chain_of_them(items, out, seed):
    for number in range(6):
        put(items, f"house{number // 2}-{number}", house=house(number // 2), yaw=10 * number)
    imported(items, "chain-file", 1)
    imported(items, "chain-both", 1, settings={"scene_name": "yard"})
    imported(items, "chain-name", 2, settings={"scene_name": "yard"})
    splits = export(items, out, "--validation", 0.5, "--seed", seed)
    train, validation = ({row["id"].split("-")[0] for row in rows} for rows in splits.values())
    assert len(train) == len(validation) == 2 and not train & validation
    assert sum(map(len, splits.values())) == 9


def test_one_scene_cannot_be_split(items, out):
    put(items, "one", house=house(0))
    put(items, "two", house=house(0), yaw=30)
    assert "in one scene" in refused(items, out, "--validation", 0.5)
    assert "is a share" in refused(items, out, "--validation", 10)

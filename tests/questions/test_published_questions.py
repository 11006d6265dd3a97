"""The loaders, on small sets in the published layouts."""

import io
import json
import shutil

import numpy as np
import pytest
from PIL import Image

import framegate
from framegate.core.errors import FramegateError
from framegate.core.media import write_clip
from framegate.generators.questions.items import question_of
from framegate.generators.questions.origins import copy_original, origin_of, original_stills
from framegate.generators.questions.shards import embedded_pictures


def picture(shade, kind="JPEG"):
    content = io.BytesIO()
    Image.new("RGB", (48, 32), (shade, 0, 0)).save(content, kind)
    return content.getvalue()


def spacecast_row(number, **changes):
    return {
        "question_uid": f"scene/{number}",
        "dataset": "scannet",
        "scene_id": "scene0000_00",
        "level": "L2",
        "type": "Move Camera Direction",
        "source_type": "object_move_agent",
        "question": f"Where is lamp {number} after the move?",
        "options": ["left", "right", "front", "back"],
        "option_labels": list("ABCD"),
        "answer": ["B"],
        "multi_select": False,
        "image_roles": ["main_a", "bridge", "main_b"],
        "images": [{"bytes": picture(number + 60 * place), "path": None} for place in range(3)],
    } | changes


def write_parquet(file, rows, **options):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    file.parent.mkdir(parents=True, exist_ok=True)
    parquet.write_table(arrow.Table.from_pylist(rows), file, **options)
    return file


def outcome(reply, folder):
    (folder.parent / "reply.txt").write_text(reply)
    return framegate.verify(folder.parent / "reply.txt", item=folder).outcome


def test_spacecast_shards_become_items_with_their_own_pictures(tmp_path):
    attachment = spacecast_row(
        2, level="L1", source_type="attachment_chain", answer=["C", "A"], multi_select=True,
        image_roles=["image"], images=[{"bytes": picture(9, "PNG"), "path": "a.png"}],
    )  # fmt: skip
    source = tmp_path / "set"
    write_parquet(source / "data/test-00000-of-00002.parquet", [spacecast_row(0), spacecast_row(1)])
    write_parquet(source / "data/test-00001-of-00002.parquet", [attachment])
    write_parquet(source / "data/train-00000-of-00001.parquet", [spacecast_row(7)])
    items = list(framegate.generate("spatial-predict", source=source))
    assert [item.settings.get("frame") for item in items] == ["camera", "camera", None]
    assert {item.settings["labels"] for item in items} == {"published"}
    assert [question_of(item).chance for item in items] == [1 / 4, 1 / 4, 1 / 15]

    moved = shutil.copytree(source, tmp_path / "moved")
    (filtered,) = framegate.generate("spatial-predict", source=moved, level="l1", seed=5)
    assert filtered.id == items[2].id and len({item.id for item in items}) == 3

    one, several = (framegate.save_item(item, tmp_path / "items") for item in items[1:])
    assert (one / "bridge-1.jpg").read_bytes() == picture(61)
    assert (several / "view-a.png").read_bytes() == picture(9, "PNG")
    shutil.rmtree(source)
    assert [outcome(reply, one) for reply in ("B", "A")] == ["pass", "fail"]
    assert [outcome(reply, several) for reply in ("A and C", "A")] == ["pass", "fail"]


def test_rows_are_found_in_any_order_across_groups_and_batches(tmp_path):
    rows = [{"images": [bytes([number])]} for number in range(100)]
    file = write_parquet(tmp_path / "rows.parquet", rows, row_group_size=40)
    for number in (0, 17, 39, 40, 99, 3, 57, 56, 41):
        assert embedded_pictures(file, number) == [bytes([number])]
    with pytest.raises(FramegateError, match="row 100"):
        embedded_pictures(file, 100)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"answer": ["E"]}, "row 2: the answer 'E' is not one of the 4 options"),
        ({"answer": ["A", "B"]}, "row 2: the key has several letters"),
        ({"question_uid": "scene/0"}, "row 2: its question_uid is also in row 1"),
        ({"question": None}, "row 2: question is missing"),
        ({"option_labels": list("BACD")}, "row 2: option_labels"),
        ({"images": [{"bytes": None, "path": "a.jpg"}]}, "row 2: its pictures are not embedded"),
        ({"images": [{"bytes": b"text", "path": None}] * 3}, "row 2: picture 1 is not JPEG"),
    ],
)
def test_a_bad_spacecast_row_is_named(tmp_path, changes, cause):
    file = write_parquet(tmp_path / "set.parquet", [spacecast_row(0), spacecast_row(1, **changes)])
    with pytest.raises(FramegateError, match=cause):
        list(framegate.generate("spatial-predict", source=file))


def test_a_file_that_is_no_spacecast_release_is_refused(tmp_path):
    other = write_parquet(tmp_path / "other.parquet", [{"question": "Why?"}])
    whole = write_parquet(tmp_path / "whole.parquet", [spacecast_row(0)])
    (cut := tmp_path / "cut.parquet").write_bytes(whole.read_bytes()[:-30])
    for options, cause in [
        ({"source": other}, "no column question_uid"),
        ({"source": cut}, "damaged Parquet"),
        ({"source": tmp_path / "absent"}, "no such file"),
        ({"source": whole, "type": "distance"}, "it has: object_move_agent"),
        ({"source": whole, "evidence": "metadata"}, "no scene"),
    ]:
        with pytest.raises(FramegateError, match=cause):
            list(framegate.generate("spatial-predict", **options))


def vsi_row(type, question, truth, options=None, scene="41069025"):
    names = ("dataset", "scene_name", "question_type", "question", "ground_truth", "options")
    return dict(zip(names, ("arkitscenes", scene, type, question, truth, options), strict=True))


VSI = [
    vsi_row("object_counting", "How many table(s) are in this room?", "4"),
    vsi_row("object_size_estimation", "How long is the sofa, measured in centimeters?", "173"),
    vsi_row("room_size_estimation", "What is the size of this room (in square meters)?", "26.4"),
    vsi_row("object_rel_direction_medium", "Where is the TV?", "B", ["A. left", "B. back"]),
    vsi_row("caption", "What is on the stove?", "a red kettle"),
]


@pytest.fixture
def vsi(tmp_path):
    frames = [np.full((32, 48, 3), 2 * number, np.uint8) for number in range(101)]
    write_clip(tmp_path / "vsi/arkitscenes/41069025.mp4", frames)
    (tmp_path / "vsi/test.jsonl").write_text("\n".join(map(json.dumps, VSI)))
    return tmp_path / "vsi"


def test_vsi_questions_get_keys_of_their_kind_and_share_one_clip(vsi, tmp_path):
    items = list(framegate.generate("spatial-multihop", source=vsi))
    assert [item.level for item in items] == ["unrated"] * 3 + ["medium", "unrated"]
    assert items[3].options == ["left", "back"]
    folders = [framegate.save_item(item, tmp_path / "items") for item in items]
    right = ("four", "1.7 m", "about 27 m\u00b2", "behind", "Red kettle.")
    assert list(map(outcome, right, folders)) == ["pass"] * 5
    wrong = ("5", "173 m", "26.4 m", "A", "a pan")
    assert list(map(outcome, wrong, folders)) == ["fail"] * 4 + ["undecided"]

    original, (copy, *others) = vsi / "arkitscenes/41069025.mp4", (f / "clip.mp4" for f in folders)
    assert copy.read_bytes() == original.read_bytes() and not copy.samefile(original)
    assert all(copy.samefile(other) for other in others)


def test_every_form_of_the_vsi_table_gives_the_same_items(vsi):
    wanted = list(framegate.generate("spatial-multihop", source=vsi))
    (vsi / "test.jsonl").unlink()
    (vsi / "mine.json").write_text(json.dumps(VSI, indent=2), encoding="utf-16")
    assert list(framegate.generate("spatial-multihop", source=vsi)) == wanted
    write_parquet(vsi / "data/test-00000-of-00001.parquet", VSI)
    assert list(framegate.generate("spatial-multihop", source=vsi)) == wanted


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (VSI[0] | {"scene_name": "gone"}, r"gone.mp4: no such clip \(1 of the 2 clips"),
        (VSI[0] | {"scene_name": "../../private"}, "row 2: scene_name should be a plain name"),
        (VSI[0] | {"ground_truth": None}, "row 2: ground_truth is missing"),
        (VSI[3] | {"ground_truth": "C"}, "row 2: the answer 'C'"),
        (VSI[3] | {"options": "A. left"}, "row 2: options should be a list"),
        ("text", "row 2: not an object"),
    ],
)
def test_a_bad_vsi_row_is_named(vsi, row, cause):
    (vsi / "test.jsonl").write_text(json.dumps([VSI[0], row]))
    with pytest.raises(FramegateError, match=cause):
        list(framegate.generate("spatial-multihop", source=vsi))


def test_a_repeated_vsi_question_keeps_an_id_of_its_own(vsi):
    (vsi / "test.jsonl").write_text(json.dumps([VSI[0]] * 2))
    assert len({item.id for item in framegate.generate("spatial-multihop", source=vsi)}) == 2


def test_stills_span_the_clip_and_a_changed_original_is_refused(vsi, tmp_path):
    clip = vsi / "arkitscenes/41069025.mp4"
    origin = origin_of(clip)
    shades = [still.mean() for still in original_stills(origin, 5)]
    assert shades == pytest.approx([0, 50, 100, 150, 200], abs=12)

    copy_original(origin, tmp_path / "first.mp4")
    (tmp_path / "first.mp4").write_bytes(b"edited")
    copy_original(origin, tmp_path / "second.mp4")
    assert (tmp_path / "second.mp4").read_bytes() == clip.read_bytes()

    (tmp_path / "second.mp4").unlink()
    clip.write_bytes(clip.read_bytes() + b"more")
    with pytest.raises(FramegateError, match="has changed since"):
        copy_original(origin, tmp_path / "out/third.mp4")
    assert not list((tmp_path / "out").iterdir())

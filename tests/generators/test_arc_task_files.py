"""The user's ARC task files: other spellings, collections, and errors that name their cause."""

import json
from pathlib import Path

import pytest

import framegate
from framegate.core.arc_files import read_task_file, task_file_text
from framegate.core.errors import UnreadableError, UsageError

EXAMPLE = {"input": [[0, 1], [2, 0]], "output": [[1, 0], [0, 2]]}
TEST = {"input": [[5, 0, 0]], "output": [[0, 0, 5]]}
SECOND = {"input": [[7], [0]], "output": [[0], [7]]}
TASK = {"train": [EXAMPLE], "test": [TEST]}
TEXT = json.dumps(TASK, indent=1)


def saved(path, task):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(task))
    return path


def with_output(rows):
    return {"train": [EXAMPLE], "test": [{**TEST, "output": rows}]}


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("5", "5.0").encode(),
        TEXT.replace("5", '"5"').encode(),
        json.dumps({**TASK, "note": "café"}, ensure_ascii=False).encode("cp1252"),
        json.dumps({"train": EXAMPLE, "test": TEST}).encode(),
        json.dumps({"named": TASK}).encode(),
    ],
    ids=["plain", "bom", "utf16", "crlf", "floats", "strings", "cp1252", "bare", "collection"],
)
def test_other_spellings_read_alike(tmp_path, content):
    (tmp_path / "task.json").write_bytes(content)
    assert json.loads(task_file_text(read_task_file(tmp_path / "task.json"))) == TASK


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ([1, 2], "not an ARC task"),
        ({"test": [TEST]}, 'no "train"'),
        ({"train": [], "test": [TEST]}, "at least one pair"),
        ({"train": [EXAMPLE], "test": [{"input": [[1]]}]}, "no answer to check against"),
        (with_output([[1, 2], [3]]), "2 cells in row 1 but 1 in row 2"),
        (with_output([[1], [10]]), "has 10 in row 2"),
        (with_output([[-1]]), "has -1 in row 1"),
        (with_output([[1.5]]), "has 1.5 in row 1"),
        (with_output([[True]]), "has true in row 1"),
        (with_output([[0] * 31]), "past 30 cells"),
        ({"a": TASK, "b": TASK}, "holds 2 ARC tasks"),
    ],
)
def test_a_bad_task_is_refused_with_its_cause(tmp_path, task, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_task_file(saved(tmp_path / "task.json", task))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (TEXT[:40], "not valid JSON"), ('{"test": 1, "test": 2}', "two different")],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "task.json").write_text(text)
    with pytest.raises(UnreadableError, match=cause):
        read_task_file(tmp_path / "task.json")


def test_a_folder_gives_each_test_once(tmp_path):
    saved(tmp_path / "a.json", {"train": [EXAMPLE], "test": [TEST, SECOND]})
    saved(tmp_path / "deeper" / "copy.JSON", TASK)
    (tmp_path / "._a.json").write_bytes(b"\0\5\26\7")
    items = list(framegate.generate("arc", source=tmp_path))
    tests = {item.settings["test"]: item.puzzle["test"] for item in items}
    assert len(items) == 2
    assert tests == {1: TEST, 2: SECOND}
    assert {(i.settings["source"], i.settings["task_id"]) for i in items} == {("files", "a")}


def test_an_id_follows_the_content_and_not_the_path(tmp_path):
    def id_of(path, task):
        return next(framegate.generate("arc", source=saved(path, task))).id

    first = id_of(tmp_path / "a.json", TASK)
    assert id_of(tmp_path / "moved" / "b.json", TASK) == first
    assert id_of(tmp_path / "a.json", with_output([[5, 5]])) != first


def test_a_folder_named_like_a_version_is_a_folder(tmp_path, monkeypatch):
    saved(tmp_path / "v1" / "a.json", TASK)
    monkeypatch.chdir(tmp_path)
    assert [i.settings["source"] for i in framegate.generate("arc", source=Path("v1"))] == ["files"]


def test_a_source_with_nothing_to_give_is_a_wrong_call(tmp_path):
    with pytest.raises(UsageError, match="is not v1, v2"):
        framegate.generate("arc", source=tmp_path / "absent")
    with pytest.raises(UsageError, match=r"holds no \.json"):
        framegate.generate("arc", source=tmp_path)
    file = saved(tmp_path / "a.json", TASK)
    with pytest.raises(UsageError, match="has no hard task"):
        framegate.generate("arc", source=file, level="hard")
    with pytest.raises(UsageError, match="only 1 such"):
        framegate.generate("arc", source=file, count=2)

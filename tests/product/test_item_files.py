"""`item.json` as editors save it, and as it breaks."""

import json

import pytest

import framegate

ITEM = next(framegate.generate("maze", count=1, seed=0))


def changed(**fields):
    return json.dumps(ITEM.model_dump(mode="json") | fields).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_and_line_ends_do_not_matter(tmp_path, encoding):
    text = ITEM.model_dump_json(indent=4).replace("\n", "\r\n")
    (tmp_path / "item.json").write_bytes(text.encode(encoding))
    assert framegate.load_item(tmp_path) == framegate.load_item(tmp_path / "item.json") == ITEM


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "not found"),
        (b"", "empty"),
        (changed()[:90], "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\x89PNG\r\n", "not JSON text"),
        (b"[]", "expected one JSON object"),
        (b'{"level": "hard", ' + changed()[1:], "'level' has two different values"),
        (b'{"schema_version": 2, "shape": "new"}', "newer framegate.*upgrade"),
        (changed(id="../elsewhere"), "not a valid item: id"),
        (changed(seed=None), "not a valid item: seed"),
        (changed(seed=float("nan")), "not a valid item: seed"),
        (changed(task="chess"), "unknown task 'chess'"),
        (changed(puzzle={}), "not a valid maze puzzle: grid"),
        (changed(puzzle=ITEM.puzzle | {"goal": [99, 0]}), "not a valid maze puzzle: the goal"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_item_gets_one_line_with_file_and_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "item.json").write_bytes(content)
    with pytest.raises(framegate.UnreadableError, match=cause) as caught:
        framegate.load_item(tmp_path)
    assert str(caught.value).startswith(f"{tmp_path / 'item.json'}: ")
    assert "\n" not in str(caught.value)

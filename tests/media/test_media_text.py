"""Text answers, as editors and shells save them."""

import pytest
from media_samples import encode, numbered, numbers, refusal

from framegate.core.errors import UnreadableError
from framegate.core.media import limits, read_text_answer

ANSWER = "The free path \u2013 it\u2019s short:\n\nright, down\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    (tmp_path / "a.txt").write_bytes(ANSWER.replace("\n", newline).encode(encoding))
    assert read_text_answer(tmp_path / "a.txt") == ANSWER


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("\u2192\u2193\u2192".encode()[:-1], "\u2192\u2193\ufffd"),
        (b"caf\xe9", "caf\xe9"),
        (b"\xef\xbb\xbfup\n\xef\xbb\xbfleft\x1a", "up\nleft"),
        ("up,\xa0le\u200bft".encode(), "up, left"),
        (b"7", "7"),
    ],
)
def test_cut_joined_pasted_and_tiny_files(tmp_path, data, text):
    (tmp_path / "A.MD").write_bytes(data)
    assert read_text_answer(str(tmp_path / "A.MD")) == text


def test_content_wins_over_the_name(tmp_path):
    path = encode(tmp_path / "a.mp4", numbered(2)).rename(tmp_path / "a.txt")
    assert read_text_answer(path) is None
    assert numbers(path) == [0, 1]


def test_other_sources_are_not_text(tmp_path):
    (tmp_path / "frames.txt").mkdir()
    (tmp_path / "a.json").write_text("right, down")
    for source in (tmp_path / "frames.txt", tmp_path / "a.json", numbered(1)):
        assert read_text_answer(source) is None
    assert "not a clip or picture" in refusal(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"PK\3\4\0\0\0\0", "binary"),
        (b"\xff\xfea\0b", "not UTF-8, UTF-16 or Windows-1252"),
        (b"a" * 101, "past the limit"),
    ],
)
def test_unreadable_text(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 100)
    if data is not None:
        (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(UnreadableError, match=cause):
        read_text_answer(tmp_path / "a.txt")

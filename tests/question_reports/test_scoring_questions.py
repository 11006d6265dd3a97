"""`score` on questions: which files are replies, and what the summary says."""

import codecs

import pytest
from asked_runs import choice, number

import framegate
from framegate.core.errors import UnreadableError
from framegate.core.question import Medium


def with_media(id, *files):
    return choice(id, media=[Medium(file=file, role="anchor", label=file) for file in files])


def test_an_items_own_media_are_neither_outputs_nor_unmatched(desk):
    folder = desk.add(with_media("q1", "view-a.png", "walk.mp4", "q2_clip.mp4"))
    frames = desk.add(with_media("q2", "frame-1.png", "frame-2.png"))
    (frames / "input.png").unlink()
    for file in ("view-a.png", "walk.mp4", "q2_clip.mp4"):
        (folder / file).write_bytes(b"media")
    for file in ("frame-1.png", "frame-2.png"):
        (frames / file).write_bytes(b"media")
    (folder / "reply.md").write_text("Answer: B")
    (frames / "reply.txt").write_text("Answer: C")
    for replies in (desk.items, desk.root):
        assert "not matched" not in desk.score("--no-media", replies=replies)
        assert [row["sample"] for row in desk.results()] == ["reply", "reply"]
        assert desk.outcomes == ["pass", "fail"]


def test_a_file_of_that_name_elsewhere_is_still_named(desk):
    desk.add(with_media("q1", "view-a.png"), "B")
    (desk.replies / "view-a.png").write_bytes(b"media")
    assert "Files not matched (1): view-a.png" in desk.score()


def test_an_empty_reply_is_no_answer_however_it_was_saved(desk):
    empties = b"", b" \r\n", codecs.BOM_UTF8, "\r\n".encode("utf-16")
    desk.add(choice("q1"), *empties, "Answer: A", "Answer: B")
    summary = desk.score()
    assert desk.outcomes == ["fail"] * 5 + ["pass"]
    assert [v.metrics["answered"] for v in desk.verdicts()] == [False] * 4 + [True] * 2
    assert "chance wrong no answer spatial-predict all 1 6 16.7%" in summary
    assert "25.0% 1 4 " in summary
    assert "The report lacks" not in summary


def test_an_empty_file_is_still_unreadable_for_another_task(tmp_path):
    (empty := tmp_path / "answer.txt").touch()
    with pytest.raises(UnreadableError, match="empty"):
        framegate.verify(empty, item=next(framegate.generate("maze", count=1, seed=0, size=3)))


def test_the_summary_has_chance_for_a_missing_reply_and_follows_an_edited_item(desk):
    desk.add(choice("q1", level="all", frame="world"), "Answer: B")
    desk.add(choice("q2", "count", "hard", options=2))
    desk.add(number("n1", level="hard", labels="model-labelled"), "Answer: 2.5 m")
    summary = desk.score()
    assert "all 1 1 0 0 0 0 0 100.0% 25.0%" in summary
    assert "all 3 1 1 0 1 0 0 33.3% to 66.7% 37.5% (2 of 3 items)" in summary
    assert "type: count 1 1 1 not measured - 50.0% 0 0 -" in summary
    assert "none 1 0 60.0%" in summary
    assert "the keys to 1 of 3 questions are model-labelled" in summary
    assert "frame: world" in summary
    desk.add(choice("q1", level="all"))
    assert "frame: world" not in desk.score()

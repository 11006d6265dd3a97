"""A folder of clips with `--task` and no items."""

import json

import pytest
from foreign_folders import item, media
from judge_stand_in import ChatJudgeStandIn

import framegate
from framegate.report.review.desk import Desk


def test_frame_0_is_the_puzzle_and_is_kept_for_the_report(place):
    place.write({"c/a.mp4": media("walk"), "c/more/a.mp4": media("idle"), "c/b.mp4": ""})
    place.write({"c/a.png": media("solved"), "c/notes.txt": "Answer: U", "c/.DS_Store": "x"})
    said = place.score("c", "--task", "Maze")
    rows = place.rows()
    assert [(row["item"], row["outcome"], row["groups"]["folder"]) for row in rows] == [
        *[("a", "pass", "."), ("b", "unreadable", "."), ("more/a", "fail", "more")]
    ]
    alone = framegate.verify("c/a.mp4", task="maze")
    assert rows[0]["verdict"] == json.loads(alone.model_dump_json())
    assert "Files not matched (2)" in said and "read from frame 0" in said
    assert len(list(place.run.glob("run-media/*.png"))) == 2
    desk = Desk(place.run)
    for id in desk.queue("me")["queue"]:
        blind = desk.sample("me", id)["exhibit"]
        assert blind["puzzle_is_frame0"] and blind["item"] == "" and desk.file(id, "puzzle")
    place.score("c", "--task", "maze", "--agent", "5,5")
    assert {row["outcome"] for row in place.rows()} == {"error", "unreadable"}


def test_what_counts_as_one_output(place):
    names = [
        "a.mp4",
        "a.gif",
        "1.png",
        "2.png",
        "f/frame1.png",
        "f/frame2.png",
        "n/1.png",
        "n/2.png",
    ]
    others = ["chess/a.mp4", "sudoku_task/a.mp4", "gt/a.mp4", "input.png", "a_ground_truth.mp4"]
    place.write([f"c/{name}" for name in (*names, *others, "first_frame.png")])
    assert sorted(place.matched("c", task="maze")) == ["1.png", "2.png", "a.gif", "a.mp4", "f", "n"]
    assert len(place.roster("c", task="maze").set_aside) == 2
    place.write(["my_task/clips/a.mp4", "my_task/clips/b.mp4"])
    assert list(place.roster("my_task/clips", task="maze").places) == ["a", "b"]


def test_solutions_inputs_and_thumbnails_count_for_no_model(place):
    outputs = ["a.mp4", "b solution.mp4", "nano/puzzle_1.png", "veo/puzzle_1.mp4"]
    solutions = ["a_solution.mp4", "Solutions/a.mp4", "gt_a.png"]
    stills = ["a_thumb.jpg", "a.mp4.png", "posters/a.jpg", "inputs/z.png", ".cache/c.mp4"]
    place.write([f"c/{name}" for name in (*outputs, *solutions, *stills)])
    roster = place.roster("c", task="maze")
    assert sorted(one.name for one in roster.matches.outputs) == outputs
    assert sorted(dict(roster.matches.unmatched)) == sorted([*solutions, *stills])
    assert "and count: 1, such as b solution.mp4" in roster.notes[0]
    owed = ["hard_0001.mp4", "hard_0002_solution.mp4"]
    place.write([f"o/{name}" for name in (*owed, "hard_0001_solution.mp4")])
    assert sorted(place.matched("o", task="maze")) == owed


def test_the_wrong_task_and_swapped_folders_are_pointed_out(place):
    place.write({"c/a.png": media("solved"), "c/b.png": media("solved", 1)})
    assert "every decided sudoku output failed for one" in place.score("c", "--task", "sudoku")
    place.write({"c/a.mp4": media("walk"), "c/b.mp4": media("idle"), "b/maze5_0001_00.png": "x"})
    assert "failed for one" not in place.score("c", "--task", "maze")
    assert "the outputs come first" in place.score("b", "--items", "c", status=2)
    assert "the suites are: mmgr" in place.command("generate", "mmrg", "--out", "x", status=2)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ([], "give --task"),
        (["--task", "arc"], "give a list"),
        (["--task", "mace"], "unknown task"),
        (["--task", "spatial-predict"], "give --items"),
        (["--task", "sudoku", "--agent", "red"], "does not apply"),
    ],
)
def test_a_wrong_call_says_what_to_do_and_starts_no_run(place, options, advice):
    place.write(["c/a.mp4"])
    assert advice in place.score("c", *options, status=2)
    assert not place.run.exists()


def test_task_picks_among_our_own_items_and_their_solutions_are_no_outputs(place):
    for one in (item(), *framegate.generate("sudoku", count=1, seed=0, size=4)):
        framegate.save_item(one, "t/items")
        place.write([f"t/{one.id}.txt", f"t/items/{one.task}/{one.id}/solution.txt"])
    for items in ("t/items", None):
        roster = place.roster("t", items, task="maze")
        assert [one.name for one in roster.matches.outputs] == [f"{item().id}.txt"]
        assert list(roster.places) == [item().id] and not roster.matches.unmatched


def test_a_judge_is_told_each_clips_prompt(place, monkeypatch):
    place.write({"c/a.mp4": media("walk"), "c/b.mp4": media("walk", 1)})
    with ChatJudgeStandIn() as stand_in:
        judge = stand_in.plug_in(monkeypatch, place.root)
        paid = ["--judge", judge.model, "--budget", 1, "--judge-price", "0.1", "--judge-only"]
        assert "--prompt" in place.score("c", "--task", "physics-concepts", *paid, status=2)
        place.write({"c/a.txt": "A square slides."})
        place.score("c", "--task", "physics-concepts", *paid)
        assert [row["outcome"] for row in place.rows()] == ["pass", "error"]
        (asked,) = judge.asked
        assert "A square slides." in asked.text

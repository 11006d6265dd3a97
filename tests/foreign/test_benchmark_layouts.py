"""Other benchmarks' folders: which file is whose answer to which puzzle."""

import json
import shutil

import numpy as np
import pytest
from foreign_folders import item, media

import framegate
from framegate.bench.layouts.states import hints_from, read_state
from framegate.core.errors import UsageError
from framegate.core.media import write_picture

MAZE, KEYS = "O-39_maze_data-generator", "G-45_key_door_matching_data-generator"
IN, OUT = "In-Domain_50", "Out-of-Domain_50"
REFERENCES = ("first_frame.png", "final_frame.png", "ground_truth.mp4", "prompt.txt")
GRID = [[1] * 7, [1, 2, 0, 0, 0, 0, 1], [1, 1, 1, 1, 1, 0, 1], [1, 3, 0, 0, 0, 0, 1], [1] * 7]


def vbvr(place, *folders):
    place.write([f"{folder}/{name}" for folder in folders for name in REFERENCES])


def vr_bench(place, *levels, state=None):
    for level in levels:
        place.write([f"{level}/images/hard_0001.png", f"{level}/videos/hard_0001_0.mp4"])
        place.write({f"{level}/states/hard_0001.json": json.dumps(state or {"grid": GRID})})


def test_each_model_has_its_own_score_and_the_verdicts_are_those_of_verify(place):
    vbvr(place, f"b/{IN}/{KEYS}/00000", f"b/{OUT}/{MAZE}/00000", f"b/{OUT}/{MAZE}/00001")
    place.write({f"b/{OUT}/{MAZE}/0000{n}/first_frame.png": media("puzzle", n) for n in (0, 1)})
    place.write(
        {
            f"o/veo/{OUT}/{MAZE}/00000.mp4": media("walk"),
            f"o/veo/{OUT}/{MAZE}/00001.mp4": media("idle", 1),
            f"o/veo/{IN}/{KEYS}/00000.mp4": media("walk"),
            f"o/wan/{OUT}/{MAZE}/00001/001.png": media("solved", 1),
            f"o/wan/{OUT}/{MAZE}/00000/ground_truth.mp4": media("walk"),
            f"o/wan/{OUT}/{MAZE}/._00000.mp4": "clutter",
        }
    )
    said = place.score("o", "--items", "b")
    rows = place.rows()
    assert [(row["model"], row["item"][-1], row["outcome"]) for row in rows] == [
        *[("veo", "0", "pass"), ("veo", "1", "fail"), ("wan", "0", "missing"), ("wan", "1", "pass")]
    ]
    for row in (row for row in rows if row["output"]):
        picture = f"b/{row['item']}/first_frame.png"
        alone = framegate.verify(f"o/{row['output']}", task="maze", input=picture)
        assert row["verdict"] == json.loads(alone.model_dump_json())
    assert "VBVR layout" in said and f"{KEYS} (items: 1, outputs: 1)" in said
    assert f"wan: {OUT}/{MAZE}/00000" in said and "ground_truth.mp4: a puzzle or a" in said
    assert "._" not in said and f"split: {OUT}" in said
    assert "veo" in (report := place.command("report", "run")) and "wan" in report

    # Pointed at deeper, and after a move, it is the same set and nothing is verified again.
    shutil.move("b", "moved")
    again = place.score(f"o/veo/{OUT}", "--items", f"moved/{OUT}/{MAZE}")
    assert not place.verified and {row["model"] for row in place.rows()} == {"veo"}
    (fingerprint,) = (line for line in said.splitlines() if "fingerprint" in line)
    assert fingerprint in again
    place.write({f"moved/{OUT}/{MAZE}/00001/first_frame.png": media("puzzle", 0)})
    assert fingerprint not in place.score("o/veo", "--items", "moved")
    assert place.verified == ["00001.mp4"]


@pytest.mark.parametrize("items", ["b", f"b/{OUT}", f"b/{OUT}/{MAZE}", f"b/{OUT}/{MAZE}/00000"])
@pytest.mark.parametrize("outputs", ["o", "o/veo", f"o/veo/{OUT}", f"o/veo/{OUT}/{MAZE}"])
def test_any_level_of_either_tree_gives_the_same_match(place, items, outputs):
    folders = [f"{OUT}/{MAZE}", f"{IN}/{MAZE}", f"{OUT}/{KEYS}", f"{OUT}/tiles"]
    vbvr(place, *(f"b/{folder}/00000" for folder in folders))
    place.write([f"o/veo/{folder}/00000.mp4" for folder in folders])
    found = place.matched(outputs, items, task="maze")
    assert ("veo", f"{OUT}/{MAZE}/00000", "0") in found.values()
    assert len(found) == 1 + (items == "b" and outputs in ("o", "o/veo"))
    for name, (_, id, _) in found.items():
        assert f"{outputs}/{name}" == f"o/veo/{id}.mp4"


def test_splits_and_tasks_of_any_name_are_told_apart(place):
    vbvr(place, "b/s1/maze/00000", "b/s2/maze/00000", "b/s1/tiles/00000")
    place.write([f"o/m/{at}/00000.mp4" for at in ("s1/maze", "s2/maze", "s3/maze", "s1/tiles")])
    assert place.matched("o", "b") == {
        f"m/{split}/maze/00000.mp4": ("m", f"{split}/maze/00000", "0") for split in ("s1", "s2")
    }
    assert list(place.matched("o", "b/s1/maze")) == ["m/s1/maze/00000.mp4"]
    assert list(place.matched("o", "b/s1")) == ["m/s1/maze/00000.mp4"]


def test_outputs_may_lie_beside_the_benchmarks_own_folders(place):
    vr_bench(place, "b/maze/1/hard")
    place.write([f"b/outputs/{at}/hard_0001.mp4" for at in ("veo/seed1", "veo/seed2", "5000")])
    found = [(model, sample) for model, _, sample in place.matched("b").values()]
    assert found == [("5000", "0"), ("veo", "seed1"), ("veo", "seed2")]


def test_an_id_that_recurs_is_listed_and_not_guessed(place):
    vr_bench(place, "b/eval/maze/1/hard", "b/eval/maze/2/hard", "b/eval/sokoban/1/hard")
    names = ["a/hard_0001.mp4", "a/maze/2/hard/hard_0001.mp4", "a/maze_1_hard/hard_0001.mp4"]
    place.write([f"o/{name}" for name in (*names, "a/sokoban/1/hard/hard_0001.mp4")])
    assert place.matched("o", "b", task="maze") == {
        names[1]: ("a", "eval/maze/2/hard/hard_0001", "0"),
        names[2]: ("a", "eval/maze/1/hard/hard_0001", "0"),
    }
    roster = place.roster("o", "b")
    assert dict(roster.matches.unmatched)[names[0]].startswith("ambiguous, as 3 items")
    assert set(roster.places.values()) == {("maze", "hard")}
    assert roster.set_aside == ["sokoban (items: 1, outputs: 1): framegate has no verifier for it"]
    assert list(place.matched("o", "b/eval/maze/1/hard")) == [names[0], names[2]]


@pytest.mark.parametrize(
    ("level", "state"),
    [("b/maze3d/1/hard", None), ("b/hard", {"game_type": "trapfield", "grid": {"data": GRID}})],
)
def test_task_does_not_turn_another_game_into_a_maze(place, level, state):
    vr_bench(place, level, state=state)
    place.write(["o/hard_0001.mp4"])
    with pytest.raises(UsageError, match="no verifier"):
        place.roster("o", "b", task="maze")


def test_vmevalkit_runs_are_samples_and_its_copied_question_is_the_input(place):
    home = "t/outputs/pilot/luma/maze_task/maze_0000"
    outputs = [
        f"{home}/r{n}/video/{name}" for n, name in enumerate(("generated_video.mp4", "x.mp4"))
    ]
    others = ["t/outputs/pilot/sora/maze_task/maze_0000/video/video.mp4"]
    copies = [f"{home}/r0/question/{name}" for name in REFERENCES]
    place.write([*outputs, *others, *copies, "t/outputs/pilot/sora/chess_task/c_0/video/video.mp4"])
    expected = [
        (model, "maze_task/maze_0000", sample)
        for model, sample in [("luma", "r0"), ("luma", "r1"), ("sora", "0")]
    ]
    assert sorted(place.matched("t/outputs", task="maze").values()) == expected
    given = [one.puzzle and one.puzzle.input for one in place.roster("t").matches.outputs]
    assert [path and path.as_posix() for path in given] == [copies[0], None, None]

    vbvr(place, "t/questions/maze_task/maze_0000", "t/questions/chess_task/c_0")
    for arguments in (["t"], ["t/outputs", "t/questions"], ["t", "t"]):
        assert sorted(place.matched(*arguments).values()) == expected
    assert "VMEvalKit" in place.roster("t").reading


def test_a_benchmarks_own_clips_are_no_outputs(place):
    place.write([f"m/maze5_000{n}{end}" for n in (1, 2, 3) for end in ("_00.png", ".mp4")])
    place.write(["m/maze5_0001_inference.mp4", "m/maze5_0002_00_inference.mp4"])
    place.write(["o/maze5_0003.mp4", "o/maze5_0001_inference.mp4"])
    assert [id for _, id, _ in place.matched("m").values()] == [f"maze5/maze5_000{n}" for n in "12"]
    assert [gap.item for gap in place.roster("m").gaps] == ["maze5/maze5_0003"]
    assert list(place.matched("o", "m")) == list(place.matched("o")) == ["maze5_0001_inference.mp4"]

    place.write(["other/maze5_0001_00.png", "other/maze5_0001_inference.mp4"])
    assert not place.matched("other", "m")

    vr_bench(place, "v/hard")
    vbvr(place, f"b/{OUT}/{MAZE}/00000")
    place.write([f"b/{OUT}/{MAZE}/00000/solved_path.png"])
    shutil.copytree("v", "copy")
    for arguments in (["v"], ["v", "v"], ["copy", "v"], ["v/hard/videos", "v"], ["b"], ["b", "b"]):
        assert not place.matched(*arguments), arguments
    place.write(["v/wan/hard_0001.mp4", "v/wan/hard_0001.png"])
    assert place.matched("v") == {"wan/hard_0001.mp4": ("wan", "hard/hard_0001", "0")}


def test_a_state_names_the_agent_only_in_the_picture_of_its_grid(place):
    colours = np.array([(255, 255, 255), (0, 0, 0), (0, 0, 255), (0, 200, 0)], np.uint8)
    rgb = colours[np.array(GRID)].repeat(20, axis=0).repeat(20, axis=1)
    write_picture("grid.png", rgb)
    write_picture("framed.png", np.pad(rgb, ((30, 30), (30, 30), (0, 0)), constant_values=255))
    assert hints_from(GRID, place.root / "grid.png") == {"agent": "30,30", "goal": "30,70"}
    assert hints_from(GRID, place.root / "framed.png") == {}
    for text in ("", "[]", '{"grid": [[2, 2, 3, 0, 1]]}', '{"grid": [[2, 3], [0, 1, [1]]]}'):
        assert read_state(text).grid is None


def test_an_export_is_judged_against_its_items(place):
    framegate.save_item(item(), "items")
    place.command("export", "items", "--format", "vbvr", "--out", "b")
    place.write({f"o/veo/{OUT}/maze/00000.mp4": media("walk")})
    place.score("o", "--items", "b")
    (row,) = place.rows()
    assert (row["item"], row["model"], row["outcome"]) == (item().id, "veo", "pass")
    assert row["verdict"]["puzzle_source"] == "item"


def test_a_benchmark_in_an_archive_is_scored_alike(place):
    place.write({"t/questions/maze_task/m_0/first_frame.png": media("puzzle")})
    place.write({"t/outputs/luma/maze_task/m_0/video/video.mp4": media("idle")})
    place.score("t")
    place.score(f"zip://::{shutil.make_archive('t', 'zip', 't')}", out="zipped")
    assert place.rows("zipped") == place.rows() and place.rows()[0]["outcome"] == "fail"

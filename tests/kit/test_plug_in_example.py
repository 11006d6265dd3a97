"""The plug-in in the docs, taken from that page and installed through its entry point."""

import json
import os
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from installing import ROOT, code_blocks, install, on_path, run

import framegate
from framegate import testing
from framegate.core.media import write_clip
from framegate.tasks.table import TASKS

(CODE, _), (PROJECT,) = code_blocks("plug-ins.md", "python"), code_blocks("plug-ins.md", "toml")
GATES = {"puzzle_in_view", "discs_kept", "in_order", "all_lit"}


@pytest.fixture(scope="module", autouse=True)
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    tasks = tomllib.loads(PROJECT)["project"]["entry-points"]["framegate.tasks"]
    install(folder, "discs", tasks, {"discs.py": CODE})
    with on_path(folder):
        yield folder


@pytest.fixture(scope="module")
def folders(site, tmp_path_factory):
    out = tmp_path_factory.mktemp("items")
    done = run("generate", "discs", "--out", out, "--count", 2, "--level", "easy", "--solutions")
    assert done.exit_code == 0, done.output
    return sorted((out / "discs").iterdir())


def attempt(name, item, distortions=()):
    case = testing.make_case("discs", seed=0, attempt=name, item=item, distortions=distortions)
    return list(case.frames())


def test_the_page_shows_the_example_whole_in_under_100_lines_of_public_names():
    assert (ROOT / "examples/discs/discs.py").read_text("utf-8") == CODE
    assert (ROOT / "examples/discs/pyproject.toml").read_text("utf-8") == PROJECT
    assert len((CODE + PROJECT).splitlines()) < 100
    imported = {line.split()[1] for line in CODE.splitlines() if "framegate" in line}
    assert imported == {"framegate", "framegate.testing"}


def test_items_depend_on_seed_and_index_and_cycle_through_the_levels():
    items = list(framegate.generate("discs", count=4, seed=2))
    assert [len(item.puzzle["discs"]) for item in items] == [3, 4, 6, 3]
    assert list(framegate.generate("discs", count=2, seed=2)) == items[:2]
    assert next(framegate.generate("discs", seed=3)).puzzle != items[0].puzzle
    assert "discs" in TASKS and "discs" not in list(TASKS)  # The demo goes through the list.


def test_verify_passes_the_solution_and_names_a_cheats_frame(folders, tmp_path):
    item = folders[0]
    solved = run("verify", item / "solution.mp4", "--item", item, "--json")
    verdict = json.loads(solved.stdout)
    assert (solved.exit_code, verdict["task"], verdict["frames_checked"]) == (0, "discs", 16)
    assert {gate["name"] for gate in verdict["gates"]} == GATES
    write_clip(tmp_path / "cheat.mp4", attempt("swaps_two", item))
    cheat, evidence = tmp_path / "cheat.mp4", tmp_path / "evidence"
    cheated = run("verify", cheat, "--item", item, "--json", "--evidence", evidence)
    assert {file.name for file in evidence.iterdir()} == {"cheat.reading.png", "cheat.in_order.png"}
    assert [file.name for file in item.glob("solution.*")] == ["solution.mp4"]
    failed = [g for g in json.loads(cheated.stdout)["gates"] if not g["passed"]]
    assert (cheated.exit_code, [(g["name"], g["frame"]) for g in failed]) == (1, [("in_order", 4)])


def test_a_place_is_given_in_the_outputs_own_pixels(folders):
    item = framegate.load_item(folders[0])
    frames = [np.pad(f, ((30, 0), (100, 20), (0, 0))) for f in attempt("swaps_two", item)]
    x, y, _ = item.puzzle["discs"][1]
    place = framegate.verify(frames, item=item).gate("in_order").place
    assert place == pytest.approx((x + 100, y + 30), abs=2)


@pytest.mark.thorough
def test_score_in_workers_and_again_when_the_source_changes(site, folders, tmp_path):
    outputs, source = tmp_path / "outputs", site / "discs.py"
    outputs.mkdir()
    for folder, name in zip(folders, ("reference", "swaps_two"), strict=True):
        write_clip(outputs / f"{folder.name}.mp4", attempt(name, folder))

    def outcomes():
        """In a process of its own, as a user runs it, so that it imports the edit."""
        arguments = ["--items", folders[0].parent, "--out", tmp_path / "run", "--workers", "2"]
        path = os.pathsep.join([str(site), *filter(None, [os.environ.get("PYTHONPATH")])])
        command = [sys.executable, "-c", "from framegate.cli.main import main; main()", "score"]
        subprocess.run(
            [*command, outputs, *arguments], env={**os.environ, "PYTHONPATH": path}, check=True
        )
        lines = (tmp_path / "run/results.jsonl").read_text("utf-8").splitlines()
        return sorted(json.loads(line)["outcome"] for line in lines)

    assert outcomes() == ["fail", "pass"]
    source.write_text(CODE.replace("elif n != done and", "elif False and"), encoding="utf-8")
    try:
        assert outcomes() == ["pass", "pass"]
    finally:
        source.write_text(CODE, encoding="utf-8")


@pytest.mark.thorough
def test_bench_with_scripted_models_and_its_report(folders, tmp_path):
    models = ("--model", "scripted/honest", "--model", "scripted/swaps_two")
    options = ("--budget", 1, "--samples", 1, "--out", tmp_path)
    done = run("bench", folders[0].parent, *models, *options)
    assert done.exit_code == 0, done.output
    rows = map(json.loads, (tmp_path / "results.jsonl").read_text("utf-8").splitlines())
    assert {(row["model"], row["outcome"]) for row in rows} == {
        ("scripted/honest", "pass"),
        ("scripted/swaps_two", "fail"),
    }
    assert "temporal" in run("report", tmp_path).stdout.lower()
    assert (tmp_path / "report.html").exists()


def test_the_reward_ranks_a_solution_over_a_quitter_over_a_cheat(folders):
    clips = [attempt(name, folders[0]) for name in ("reference", "gives_up", "swaps_two")]
    assert list(framegate.reward(clips, folders[0], workers=0)) == [1, 0, 0]
    solved, quitter, cheat = framegate.reward(clips, folders[0], shaped=True, workers=0)
    assert 1 == solved > quitter > cheat


@pytest.mark.thorough
def test_the_audit_finds_no_false_pass(tmp_path):
    assert set(testing.faults("discs").values()) == GATES
    done = run("audit", "discs", "--distortion", "pan", "--workers", 1, "--out", tmp_path)
    assert done.exit_code == 0, done.output
    assert "False passes: 0 of 6" in done.stdout and "False fails: 0 of 2" in done.stdout


@pytest.mark.sampled(3)
@pytest.mark.parametrize("names", [testing.distortions()[part::3] for part in range(3)])
def test_its_judge_survives_every_distortion(names):
    for name in ("hurries", "swaps_two"):
        testing.check(testing.make_case("discs", seed=1, attempt=name, distortions=names))

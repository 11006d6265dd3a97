"""The demo, and the other commands on a machine that has no OCR weights."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import framegate
from framegate.tasks.table import TASKS


@pytest.fixture
def run(tmp_path):
    """In a process of its own, since an engine stays loaded once it has been."""

    def run(*arguments, weights=""):
        bare = {"FRAMEGATE_OCR_MODELS": str(weights), "HF_HOME": str(tmp_path / "hub")}
        bare["HF_HUB_CACHE"] = bare["HF_HOME"]
        command = [sys.executable, "-c", "from framegate.cli.main import main; main()"]
        return subprocess.run(
            [*command, *map(str, arguments)], env=os.environ | bare, capture_output=True, text=True
        )

    return run


def results(out):
    rows = [json.loads(line) for line in (out / "run/results.jsonl").read_text().splitlines()]
    for row in rows:
        assert row["outcome"] == ("pass" if row["sample"] == "honest" else "fail"), row["output"]
    return rows


@pytest.mark.thorough
def test_the_demo_passes_only_honest_solvers_and_says_when_math_is_text(tmp_path, run, ocr_models):
    out = tmp_path / "demo"
    first = run("demo", "--out", out)
    assert first.returncode == 0, first.stderr
    assert "math answers were verified as text" in first.stdout
    sources = {row["task"]: row["source"] for row in results(out)}
    assert sources.keys() == set(TASKS) - {"nav-last-mile", "physics-concepts", "physics-sports"}
    assert (sources["maze"], sources["math"]) == (None, "framegate-word-problems")

    mine = [out / folder / "mine.png" for folder in (".", "outputs", "evidence", "run")]
    for file in mine:
        file.write_text("keep")
    second = run("demo", "--out", out, weights=ocr_models)
    assert str(out / "evidence") in second.stdout
    assert "as text" not in second.stdout
    assert all(file.read_text() == "keep" for file in mine)
    for row in results(out):
        is_clip = not TASKS[row["task"]].is_question
        assert row["output"].endswith(".mp4" if is_clip else ".txt")
        pictures = list((out / "evidence").glob(f"{Path(row['output']).stem}.*.png"))
        assert (len(pictures) > 1) == (is_clip and row["outcome"] == "fail")


def test_the_demo_stays_out_of_a_users_own_folders(tmp_path, run):
    (tmp_path / "outputs").mkdir()
    assert run("demo", "--out", tmp_path).returncode == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["outputs"]


def test_without_weights_sudoku_works_and_math_says_how_to_get_them(tmp_path, run):
    items = tmp_path / "items"
    sudoku, math = (
        framegate.save_item(next(framegate.generate(task, count=1)), items, solutions=True)
        for task in ("sudoku", "math")
    )
    assert run("verify", sudoku / "solution.png", "--item", sudoku).returncode == 0
    assert run("verify", math / "solution.txt", "--item", math).returncode == 0
    for refused in (
        run("verify", math / "solution.png", "--item", math),
        run("score", items, "--items", items, "--out", tmp_path / "run"),
    ):
        assert (refused.returncode, refused.stdout) == (2, "")
        (line,) = refused.stderr.splitlines()
        assert "FRAMEGATE_OCR_MODELS" in line

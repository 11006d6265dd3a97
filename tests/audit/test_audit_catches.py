"""The audit catches verifiers that are known to be weak, and its misses can be run again."""

import json
import os
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from framegate import Verdict
from framegate.testing import audit, faults

SCORER = Path(__file__).with_name("last_frame_scorer.py")
SOLE_CATCHES = {
    "maze": [
        "still_wall_added",
        "goal_moved_one_frame",
        "still_stray_line",
        "still_through_wall",
        "teleports",
        "still_stops_short",
    ],
    "sudoku": ["still_solves_another_puzzle", "still_wrong_entry", "still_blank_left"],
    "arc": ["still_given_cell_changed", "still_wrong_cell"],
    "math": ["wrong_still", "false_equality"],
}
"""For each gate, a fault that no other gate fails."""
GATES = [(task, gate) for task in SOLE_CATCHES for gate in dict.fromkeys(faults(task).values())]


def weaken(monkeypatch, name):
    """Every verifier's gates meet in this one function. Returns the sound outcomes."""
    sound, outcomes = Verdict.from_gates, []

    def weak(task, gates, **rest):
        outcomes.append(sound(task, gates, **rest).outcome)
        gates = [g.model_copy(update={"passed": True}) if g.name == name else g for g in gates]
        return sound(task, gates, **rest)

    monkeypatch.setattr(Verdict, "from_gates", weak)
    return outcomes


def reproduce(folder):
    script = Path(folder, "reproduce.sh").absolute()
    return subprocess.run([script], capture_output=True, text=True, cwd="/")


@pytest.mark.sampled(5)
@pytest.mark.parametrize(("task", "gate"), GATES)
def test_a_gate_that_is_forced_to_pass_gives_a_false_pass(task, gate, monkeypatch, request):
    if task == "math":
        request.getfixturevalue("ocr_models")
    (fault,) = (name for name in SOLE_CATCHES[task] if faults(task)[name] == gate)
    sound = weaken(monkeypatch, gate)
    found = audit(task, attempts=fault, distortions="none", workers=0)
    assert sound == ["fail"]
    assert found.false_pass.wrong == found.gates[gate].false_pass.wrong == 1


def test_a_weak_gate_behind_its_neighbour_is_shown_and_its_miss_can_be_moved(monkeypatch, tmp_path):
    weaken(monkeypatch, "clues_kept")
    found = audit(
        "sudoku", attempts="still_clue_erased", distortions="none", workers=0, out=tmp_path
    )
    (miss,) = found.misses
    assert (miss.result, found.gates["clues_kept"].other_gate) == ("other_gate", 1)
    assert found.false_pass.wrong == 0
    again = reproduce(Path(miss.folder).rename(tmp_path / "sent on"))
    assert (again.returncode, "clues_kept" in again.stdout) == (1, True)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "scorer",
    [f"{SCORER}:score", f"{shlex.join([sys.executable, str(SCORER)])} {{output}} {{item}}"],
    ids=["function", "command"],
)
def test_a_last_frame_scorer_is_caught_and_its_miss_reproduces(scorer, tmp_path):
    command = [Path(sys.executable).with_name("framegate"), "audit", "maze", "--scorer", scorer]
    filters = ["--attempt=through_wall,still_frozen", "--distortion=none", "--workers=1", "--json"]
    ran = subprocess.run([*command, *filters], capture_output=True, text=True, cwd=tmp_path)
    assert ran.returncode == 1, ran.stderr
    cases = {case["attempt"]: case for case in json.loads(ran.stdout)["cases"]}
    results = {name: case["result"] for name, case in cases.items()}
    assert results == {"still_frozen": "right", "through_wall": "false_pass"}
    saved = tmp_path / cases["through_wall"]["folder"]
    assert json.loads((saved / "truth.json").read_text())["gate"] == "no_wall_crossing"
    assert json.loads((saved / "verdict.json").read_text())["outcome"] == "pass"
    again = reproduce(saved)
    assert (again.returncode, "looked at one frame" in again.stdout) == (0, True)


def test_a_function_object_is_found_again_by_its_miss(tmp_path):
    (tmp_path / "lax.py").write_text("def score(output, input):\n    return input.is_file()\n")
    scorer = runpy.run_path(str(tmp_path / "lax.py"))["score"]
    options = {"attempts": "still_frozen", "distortions": "none", "workers": 0, "out": tmp_path}
    again = reproduce(audit("maze", scorer=scorer, **options).misses[0].folder)
    assert (again.returncode, again.stdout) == (0, "pass: the scorer said True\n")


@pytest.mark.thorough
def test_a_plug_in_task_is_audited_in_workers(tmp_path):
    (package := tmp_path / "discs-1.0.dist-info").mkdir()
    (package / "METADATA").write_text("Name: discs\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[framegate.tasks]\ndiscs = discs:task\n")
    example = Path(__file__).parents[2] / "examples" / "discs"
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{example}"}
    command = [Path(sys.executable).with_name("framegate"), "audit", "discs", "--distortion=pad"]
    ran = subprocess.run(
        [*command, "--workers=2"], capture_output=True, text=True, cwd=tmp_path, env=environment
    )
    assert ran.returncode == 0, ran.stderr
    assert ["swaps_two", "."] in [line.split() for line in ran.stdout.splitlines()]

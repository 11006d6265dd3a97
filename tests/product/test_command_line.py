"""The commands as a user meets them: what they print, and how they exit."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import framegate
from framegate.cli.main import framegate as commands
from framegate.core.media import write_clip
from framegate.generators import maze
from framegate.tasks import verify as dispatch


def run(*arguments):
    return CliRunner().invoke(commands, [str(part) for part in arguments], catch_exceptions=False)


@pytest.fixture(scope="module")
def item(tmp_path_factory):
    out = tmp_path_factory.mktemp("items")
    result = run("generate", "maze", "--out", out, "--count", 1, "--size", 5, "--solutions")
    assert result.exit_code == 0
    (folder,) = (out / "maze").iterdir()
    return folder


def test_generate_passes_its_flags_on(tmp_path):
    options = {"size": 7, "algorithm": "wilson", "placement": "corner-random", "aspect": "16:9"}
    flags = [f"--{name}={value}" for name, value in options.items()]
    run("generate", "maze", "--out", tmp_path, "--count=2", "--seed=9", "--prompt=image", *flags)
    assert len(list((tmp_path / "maze").iterdir())) == 2
    for item in framegate.generate("maze", count=2, seed=9, **options):
        folder = tmp_path / "maze" / item.id
        assert framegate.load_item(folder) == item
        assert (folder / "prompt.txt").read_text("utf-8").strip() == item.prompts["image"].strip()


@pytest.mark.parametrize("name", ["solution.mp4", "solution.png", "solution.txt"])
def test_reference_solutions_pass_and_json_is_all_of_stdout(item, name, tmp_path):
    result = run("verify", item / name, "--item", item, "--json", "--evidence", tmp_path)
    assert result.exit_code == 0
    assert framegate.Verdict.model_validate_json(result.stdout).outcome == "pass"
    assert [file.name for file in tmp_path.iterdir()] == ["solution.path.png"]


def test_a_cheat_exits_1_with_its_gate_and_its_evidence(item, tmp_path):
    cheat = maze.attempt(framegate.load_item(item), "jumps_wall", 0)
    clip = tmp_path / "[red]cheat.mp4"
    write_clip(clip, cheat.frames())
    result = run("verify", clip, "--task", "maze", "--evidence", tmp_path / "evidence")
    assert result.exit_code == 1
    assert result.stdout.startswith(f"FAIL  {clip} ")
    rows = [line.split()[:3] for line in result.stdout.splitlines()]
    assert ["no_wall_crossing", "FAIL", str(cheat.frame)] in rows
    assert "read from frame 0" in result.stdout
    assert (tmp_path / "evidence" / "[red]cheat.no_wall_crossing.png").exists()


def test_undecided_exits_3(monkeypatch):
    gate = framegate.Gate(
        name="g", kind="outcome", passed=None, method="pixels", reason="[/too] dim"
    )
    verdict = framegate.Verdict.from_gates("maze", [gate], frames_checked=1)
    monkeypatch.setattr(dispatch, "verify", lambda *_, **__: verdict)
    result = run("verify", "clip.mp4", "--task", "maze")
    assert result.exit_code == 3
    assert "[/too] dim" in result.stdout


def test_our_own_bug_is_not_a_failed_output(monkeypatch):
    monkeypatch.delenv("FRAMEGATE_DEBUG", raising=False)
    monkeypatch.setattr(dispatch, "verify", lambda *_, **__: 1 / 0)
    result = run("verify", "clip.mp4", "--task", "maze")
    assert (result.exit_code, result.stdout) == (4, "")
    assert result.stderr.startswith("Internal error, not a verdict: ZeroDivisionError")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("verify absent.mp4 --item ITEM", "absent.mp4: no such file"),
        ("verify empty.mp4 --item ITEM", "empty.mp4: the file is empty"),
        ("verify cut.mp4 --item ITEM", "cut.mp4: "),
        ("verify ITEM/item.json --item ITEM", "item.json: not a clip or picture"),
        ("verify ITEM/solution.png --item .", "item.json: not found"),
        ("verify ITEM/solution.png", "give an item, or a task"),
        ("verify ITEM/solution.png --task maze --input empty.mp4", "empty.mp4: "),
        ("verify ITEM/solution.mp4 --task maze --agent blurple", "blurple"),
        ("verify ITEM/solution.txt --item ITEM --evidence empty.mp4", "empty.mp4: "),
        ("generate maze --out new --size 2", "size: "),
        ("generate maze --out empty.mp4 --count 1", "empty.mp4"),
        ("score absent --items ITEM --out new", "absent: no such folder"),
        ("score . --items . --out new", "holds no item.json"),
        ("score . --items ITEM --out empty.mp4", "empty.mp4: is a file"),
        ("demo --out empty.mp4", "empty.mp4: "),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(item, tmp_path, monkeypatch, command, message):
    monkeypatch.chdir(tmp_path)
    Path("empty.mp4").touch()
    Path("cut.mp4").write_bytes((item / "solution.mp4").read_bytes()[:3000])
    result = run(*(part.replace("ITEM", str(item)) for part in command.split()))
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert message in line
    assert not Path("new").exists()


def test_score_keeps_progress_out_of_its_results(item, tmp_path):
    result = run("score", item.parent, "--items", item.parent, "--out", tmp_path, "--workers", 1)
    assert result.exit_code == 0
    assert "Scoring 3/3" in result.stderr
    assert "Scoring" not in result.stdout
    assert "100.0%" in result.stdout
    assert "reference solutions" in result.stdout

"""`export --format vbvr`."""

import numpy as np
import pytest
from click.testing import CliRunner

import framegate
from framegate.cli.main import framegate as command
from framegate.core.media import read_frames, read_picture, write_clip


def export(items, out, *options):
    arguments = ["export", items, "--format", "VBVR", "--out", out, "--workers", 1, *options]
    return CliRunner().invoke(command, list(map(str, arguments)))


@pytest.fixture
def items(tmp_path):
    mazes = framegate.generate("maze", count=3, size=3, aspect="1:1")
    made = [*mazes, *framegate.generate("physics-sports", count=1)]
    return [framegate.save_item(item, tmp_path / "items") for item in made]


def test_the_folders_are_what_a_runner_reads(items, tmp_path):
    edited, spoilt, drawn, _ = items
    (edited / "prompt.txt").write_bytes("Go,\r\nplease".encode("utf-16"))
    shades = [np.full((64, 64, 3), shade, np.uint8) for shade in (0, 200)]
    write_clip(edited / "solution.mp4", shades)
    (spoilt / "input.png").write_bytes(b"no picture")
    (drawn / "solution.mp4").write_bytes((edited / "solution.mp4").read_bytes()[:100])
    result = export(tmp_path / "items", tmp_path / "vbvr")
    assert result.exit_code == 0, result.stderr
    assert f"such as {spoilt.name}: input.png" in result.stdout
    assert "physics-sports is text to video" in result.stdout
    assert [folder.name for folder in (tmp_path / "vbvr").iterdir()] == ["Out-of-Domain_50"]
    first, second = sorted((tmp_path / "vbvr").glob("*/maze/*"))
    assert (first.name, second.name) == ("00000", "00001")
    assert (first / "prompt.txt").read_bytes() == b"Go,\nplease\n"
    assert (first / "ground_truth.mp4").read_bytes() == (edited / "solution.mp4").read_bytes()
    *_, last = read_frames(first / "ground_truth.mp4")
    assert np.array_equal(read_picture(first / "final_frame.png").rgb(), last.rgb())
    for theirs, ours in (("first_frame.png", "input.png"), ("item.json",) * 2, ("prompt.txt",) * 2):
        assert (second / theirs).read_bytes() == (drawn / ours).read_bytes()
    assert framegate.verify(second / "ground_truth.mp4", item=second).outcome == "pass"


def test_a_wrong_call_writes_nothing(items, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    for result, cause in (
        (export(items[0], tmp_path / "out", "--no-benchmark"), "--no-benchmark is for training"),
        (export(items[0], tmp_path / "out", "--seed", 0), "--seed is for training"),
        (export(items[0], tmp_path / "items"), "choose a new --out"),
        (export(items[-1], tmp_path / "out"), "nothing is left to export"),
    ):
        assert result.exit_code == 2
        assert cause in result.stderr
    assert sorted(tmp_path.rglob("*")) == before

"""Which file is which item's sample."""

import os

import pytest

from framegate.bench.matching import match_outputs

IDS = {"a", "a_b", "v1.2"}


def match(root, names, *, items="../items", run="../run"):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    matches = match_outputs(root, IDS, items=root / items, run=root / run)
    found = {output.name: (output.item, output.sample) for output in matches.outputs}
    assert len(found) == len(matches.outputs)
    return found, {name for name, _ in matches.unmatched}


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("a.mp4", ("a", "0")),
        ("deep/er/a.bin", ("a", "0")),
        ("a_3.png", ("a", "3")),
        ("a_seed_7.mp4", ("a", "seed_7")),
        ("a_b.mp4", ("a_b", "0")),
        ("a_b_1.mp4", ("a_b", "1")),
        ("a/2.png", ("a", "2")),
        ("a/a_2.mp4", ("a", "2")),
        ("v1.2.mp4", ("v1.2", "0")),
        ("v1.2", ("v1.2", "0")),
    ],
)
def test_names_that_match(tmp_path, name, claim):
    assert match(tmp_path, [name]) == ({name: claim}, set())


def test_every_other_file_is_named_except_clutter(tmp_path):
    strays = {"ab.mp4", "b/1.mp4", "a.json", "a_1.mp4.part", "a/.hidden"}
    clutter = {".DS_Store", "._a.mp4", "a/._1.mp4", "__MACOSX/a.mp4"}
    assert match(tmp_path, strays | clutter) == ({}, strays)


def test_evidence_drawn_among_the_outputs_is_not_a_sample(tmp_path):
    evidence = {"a_1.path.png", "a_1.layout_kept.png", "a/evidence/2.path.png"}
    found, unmatched = match(tmp_path, [*evidence, "a_1.png", "a_cfg7.5.png"])
    assert (set(found), unmatched) == ({"a_1.png", "a_cfg7.5.png"}, evidence)


def test_folders_of_frames_are_told_from_folders_of_samples(tmp_path):
    frames = ["a_1/0.png", "a_1/1.png", "a/2/0.jpg", "a/2/log.txt", "a_b/frame_0.png"]
    found, unmatched = match(tmp_path, [*frames, "v1.2/0.png", "v1.2/1.png"])
    assert found == {
        "a_1": ("a", "1"),
        "a/2": ("a", "2"),
        "a_b": ("a_b", "0"),
        "v1.2/0.png": ("v1.2", "0"),
        "v1.2/1.png": ("v1.2", "1"),
    }
    assert not unmatched


def test_items_and_run_inside_the_outputs_are_not_scored(tmp_path):
    own = [f"items/maze/a/{n}" for n in ("item.json", "input.png", "prompt.txt", "solution.mp4")]
    names = [*own, "run/run.sqlite", "run/a.png", "model/a.mp4", "model/a_b/input.png"]
    assert match(tmp_path, names, items="items", run="run") == ({"model/a.mp4": ("a", "0")}, set())


def test_scoring_the_items_folder_itself_scores_its_solutions(tmp_path):
    names = ["maze/a/input.png", "maze/a/solution.mp4", "results.jsonl"]
    found, unmatched = match(tmp_path, names, items=".", run=".")
    assert (found, unmatched) == ({"maze/a/solution.mp4": ("a", "solution")}, set())


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_links_are_followed_once(tmp_path):
    root = tmp_path / "outputs"
    (root / "run7").mkdir(parents=True)
    (tmp_path / "elsewhere").mkdir()
    for link, target in {"latest": "run7", "circle": ".", "more": "../elsewhere"}.items():
        (root / link).symlink_to(target)
    found, _ = match(root, ["run7/a.mp4", "more/a_b.mp4"])
    assert set(found) == {"run7/a.mp4", "more/a_b.mp4"}

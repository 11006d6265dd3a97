"""`generate` on a suite. Navigation is slow, so most tests use a suite of the quick tasks."""

import dataclasses
import json
import shutil
import socket
from collections import Counter

import pytest
from click.testing import CliRunner

import framegate
from framegate.cli.main import framegate as command
from framegate.generators.math.published.catalogue import DATA_SETS
from framegate.generators.navigation.cells import CELLS
from framegate.tasks import suite_math
from framegate.tasks.suites import SUITES, check_suite
from framegate.workflows import suite

OURS = {"source": "framegate-word-problems"}


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMEGATE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setitem(SUITES, "quick", {"maze": 1, "math": 1, "physics-concepts": 1})


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def generate(out, *options, workers=1):
    return run("generate", "quick", "--out", out, "--workers", workers, *options)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def test_mmgr_has_the_papers_counts():
    parts = check_suite("mmgr", None, 0, OURS).parts
    assert [len(part.indices) for part in parts] == [240, 300, 456, 327, *[120] * 4, 25, 25]


def test_mini_is_a_part_of_mmgr_with_every_level():
    whole = {part.task: part for part in check_suite("mmgr", None, 3, OURS).parts}
    for part in check_suite("mini", None, 3, OURS).parts:
        assert part.options == whole[part.task].options
        assert set(part.indices) <= set(whole.pop(part.task).indices)
        at = CELLS.__getitem__ if part.task.startswith("nav") else part.order.item_at
        levels = Counter(at(index).level for index in part.indices)
        assert levels == dict.fromkeys(part.order.task.levels, SUITES["mini"][part.task])
    assert not whole


@pytest.mark.thorough
def test_the_files_are_those_of_each_task_whatever_the_workers(quick, tmp_path):
    one, two = generate(tmp_path / "one"), generate(tmp_path / "two", workers=2)
    assert (one.exit_code, two.exit_code) == (0, 0)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    alone = run("generate", "maze", "--count", 3, "--out", tmp_path / "alone")
    assert contents(tmp_path / "alone/maze") == contents(tmp_path / "one/maze")
    manifest = json.loads((tmp_path / "one/suite.json").read_text())
    assert (manifest["complete"], manifest["items"], manifest["math"]) == (True, 8, "ours")
    assert f"Set fingerprint: {manifest['fingerprint']}" in one.stdout
    assert f"Set fingerprint: {manifest['tasks']['maze']['fingerprint']}" in alone.stdout
    assert "math is our own word problems" in one.stderr
    assert "--data" in one.stderr
    with pytest.warns(UserWarning, match="our own word problems"):
        ids = {item.id for item in framegate.generate("quick")}
    assert ids == {folder.name for folder in (tmp_path / "one").glob("*/*")}


@pytest.mark.thorough
def test_a_slow_task_is_made_in_the_workers_and_past_an_exclusion(tmp_path):
    first, second = framegate.generate("nav-top-down", count=2, level="easy")
    framegate.save_item(first, tmp_path / "seen")
    framegate.save_item(second, tmp_path / "expected")
    options = "--level", "easy", "--count", 1, "--workers", 2, "--exclude", tmp_path / "seen"
    assert run("generate", "nav-top-down", "--out", tmp_path / "made", *options).exit_code == 0
    assert contents(tmp_path / "made") == contents(tmp_path / "expected")


def test_an_interrupted_suite_says_so_and_is_finished(quick, tmp_path, monkeypatch):
    saved, save_item, out = [], suite.save_item, tmp_path / "items"

    def save(item, *arguments, **options):
        saved.append(item.id)
        if len(saved) == 4:
            raise KeyboardInterrupt
        save_item(item, *arguments, **options)

    monkeypatch.setattr(suite, "save_item", save)
    assert generate(out).exit_code == 130
    assert json.loads((out / "suite.json").read_text())["complete"] is False
    plan = "bench", out, "--model", "scripted/honest", "--price", 0, "--dry-run"
    assert "only partly written" in run(*plan).stderr
    assert "(3 were there already)" in generate(out).stdout
    assert "(8 were there already)" in generate(out).stdout
    assert len(saved) == 9
    assert "only partly written" not in run(*plan).stderr
    shutil.rmtree(next((out / "math").iterdir()))
    generate(out), generate(tmp_path / "fresh")
    assert contents(out) == contents(tmp_path / "fresh")


def test_another_prompt_is_written_where_a_task_has_it(quick, tmp_path):
    generate(tmp_path, "--count", 1)
    result = generate(tmp_path, "--count", 1, "--prompt", "text")
    assert "text models skip physics-concepts" in result.stderr
    (folder,) = (tmp_path / "maze").iterdir()
    assert (folder / "prompt.txt").read_text() == framegate.load_item(folder).prompts["text"] + "\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seed", 1], "would mix with these"),
        (["--count", 1], "would mix with these"),
        (["--aspect", "1:1"], "another --aspect"),
        (["--level", "easy"], "no option 'level'"),
        (["--exclude", "."], "is a fixed set"),
        (["--source", "gsm8k"], "a suite's source is"),
        (["--data", "nowhere"], "no such file or folder"),
    ],
)
def test_what_does_not_fit_is_refused_and_changes_nothing(quick, tmp_path, options, cause):
    generate(tmp_path / "items", "--count", 2)
    before = contents(tmp_path / "items")
    result = generate(tmp_path / "items", *options)
    assert (result.exit_code, contents(tmp_path / "items")) == (2, before)
    assert cause in result.stderr


@pytest.mark.parametrize(("listens", "cause"), [(False, "not be downloaded"), (True, "not arrive")])
def test_a_dead_or_silent_host_means_our_problems(monkeypatch, listens, cause):
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as host:
        address = f"http://127.0.0.1:{host.getsockname()[1]}/test.jsonl"
        for name, one in DATA_SETS.items():
            monkeypatch.setitem(DATA_SETS, name, dataclasses.replace(one, address=address))
        if listens:
            monkeypatch.setattr(suite_math, "_DOWNLOAD_SECONDS", 0.05)
        else:
            host.close()
        options, why = suite_math.choose_math(None, None)
    assert options == {}
    assert cause in why


def test_cached_sets_are_used_offline(shared):
    from framegate.generators.math.published.download import cached_file
    from framegate.generators.math.published.locate import file_of

    for one in DATA_SETS.values():
        assert suite_math.choose_math(None, None)[0] == {}
        cached_file(one).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file_of(one, shared / "data", alone=False), cached_file(one))
    assert suite_math.choose_math(None, None) == ({"source": "mmgr"}, "")

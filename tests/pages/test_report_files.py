"""What a report writes, replaces and leaves alone."""

import os
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from reported_runs import contents, csv_rows, mixed_runs
from stored_runs import bench_run, items_of, judged, model, score_run

from framegate.cli.main import framegate
from framegate.core.errors import UsageError
from framegate.report.site import writing
from framegate.workflows.report import write_report


def command(*arguments):
    return CliRunner().invoke(framegate, ["report", *map(str, arguments)])


def small_run(folder, letters="PF"):
    return score_run(folder, (".mp4", items_of(letters)))


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_out_changes_neither_the_runs_nor_stdout(tmp_path, flags):
    runs = mixed_runs(tmp_path / "runs")
    before = contents(tmp_path / "runs")
    plain, written = command(*runs, *flags), command(*runs, *flags, "--out", tmp_path / "a/b")
    assert (written.exit_code, written.stdout) == (0, plain.stdout)
    assert "--out" in plain.stderr and plain.stderr.count("\n") == 1
    assert str(tmp_path / "a/b/report.html") in written.stderr
    assert contents(tmp_path / "runs") == before


def test_runs_of_one_name_are_told_apart_without_their_paths(tmp_path):
    runs = [small_run(tmp_path / "private" / name / "run") for name in ("monday", "friday")]
    out = write_report(runs, tmp_path / "private/out").parent
    labels = [row["model"] for row in csv_rows(out, "leaderboard")]
    assert labels == ["run (monday/run)", "run (friday/run)"]
    assert not [name for name, content in contents(out).items() if b"private" in content]


def test_a_new_report_takes_away_only_the_old_ones_files(tmp_path):
    out, second = tmp_path / "out", small_run(tmp_path / "second", "CCZ")
    write_report([small_run(tmp_path / "first")], out)
    own = dict.fromkeys(("notes.txt", "tables/mine.csv", "report-files/mine.js"), b"mine")
    for name, content in own.items():
        (out / name).write_bytes(content)
    write_report([second], out)
    assert contents(out) == contents(write_report([second], tmp_path / "new").parent) | own


@pytest.mark.parametrize(
    "name", ["report.html", "tables/gates.csv", "tables/costs.tex", "tables", "report-files"]
)
def test_a_users_file_is_not_replaced(tmp_path, name):
    file = tmp_path / "out" / name
    file.parent.mkdir(parents=True)
    file.write_text("mine")
    result = command(small_run(tmp_path / "run"), "--out", tmp_path / "out")
    assert (result.exit_code, result.stdout) == (2, "")
    assert str(file) in result.stderr
    assert contents(tmp_path / "out") == {name: b"mine"}


def test_a_comparison_does_not_replace_a_runs_own_report(tmp_path):
    runs = [small_run(tmp_path / name) for name in "ab"]
    with pytest.raises(UsageError, match="is a run"):
        write_report(runs, runs[0])


def test_a_full_disk_leaves_the_earlier_report_whole(tmp_path, monkeypatch):
    def fill(*_):
        raise OSError(28, "No space left on device")

    out = write_report([small_run(tmp_path / "first")], tmp_path / "out").parent
    before = contents(out)
    monkeypatch.setattr(writing, "render_page", fill)
    assert command(small_run(tmp_path / "second", "CC"), "--out", out).exit_code == 2
    assert contents(out) == before


def test_a_run_of_the_first_version_gets_a_report(tmp_path):
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as database:
        stored = Path(__file__).parents[1] / "released/runs/v1-score/run.sql"
        database.executescript(stored.read_text())
        (samples,) = database.execute("SELECT count(*) FROM samples").fetchone()
    write_report([tmp_path], tmp_path)
    assert len({(r["item"], r["output"]) for r in csv_rows(tmp_path, "samples")}) == samples > 0


def test_a_folder_name_that_is_no_unicode_is_spelled_out(tmp_path):
    try:
        (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    except OSError:
        pytest.skip("this file system takes only Unicode names")
    page = write_report([small_run(folder)], tmp_path / "out")
    assert csv_rows(page.parent, "leaderboard")[0]["model"] == r"caf\xe9"
    assert '"../caf%E9/"' in page.read_text(encoding="utf-8")


def test_samples_are_written_as_they_are_read(tmp_path):
    large = judged("P", path_points=1)
    large = large._replace(verdict=large.verdict.replace('"reason":""', f'"reason":"{"x" * 9999}"'))
    run = bench_run(tmp_path / "run", model("a/b", items_of([large] * 600)))
    write_report([small_run(tmp_path / "warm")], tmp_path / "warm")
    tracemalloc.start()
    try:
        write_report([run], run)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 600 * len(large.verdict) / 4

"""Scoring a folder: what is counted, what is kept, and what is done again."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import framegate
from framegate.bench import jobs
from framegate.bench.pool import Failure
from framegate.bench.store import open_store
from framegate.core.media import write_picture
from framegate.generators import maze
from framegate.workflows import score as workflow

ITEMS = list(framegate.generate("maze", count=4, seed=3))


class Folder:
    """Four items, each with a right text answer."""

    def __init__(self, root):
        self.items, self.outputs, self.run = root / "items", root / "outputs", root / "run"
        self.outputs.mkdir()
        self.answers = [self.outputs / f"{item.id}.txt" for item in ITEMS]
        self.records = [framegate.save_item(item, self.items) / "item.json" for item in ITEMS]
        for item, answer in zip(ITEMS, self.answers, strict=True):
            answer.write_text(maze.solution_text(item))

    def score(self, **options):
        return workflow.score(self.outputs, items=self.items, out=self.run, **options)

    def rows(self):
        return [json.loads(line) for line in (self.run / "results.jsonl").read_text().splitlines()]

    def outcomes(self):
        by_item = {row["item"]: row["outcome"] for row in self.rows()}
        return [by_item[item.id] for item in ITEMS]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def in_process(monkeypatch):
    """Spares the workers' start-up, and lets a test patch what they run."""

    def run_jobs(function, jobs, *, workers):
        yield from ((key, function(job)) for key, job in jobs)

    monkeypatch.setattr(workflow, "run_jobs", run_jobs)


def test_what_was_not_scored_is_named_counted_apart_and_makes_a_range(folder):
    folder.answers[1].write_text("Answer: U")
    folder.answers[2].write_bytes(b"")
    folder.answers[3].rename(folder.outputs / "[bold]stray.txt")
    summary = folder.score(workers=2).summary
    assert folder.outcomes() == ["pass", "fail", "unreadable", "missing"]
    assert {row["outcome"]: row["score"] for row in folder.rows()} == {
        **{"pass": 1, "fail": 0},
        **{"unreadable": None, "missing": None},
    }
    assert "  [bold]stray.txt: no item has this id" in summary
    assert f"  {ITEMS[3].id}" in summary
    assert f"  {folder.answers[2].name}: the file is empty" in summary
    table = [" ".join(line.split()) for line in summary if line.startswith("maze ")]
    assert table == [
        "maze easy 2 1 0 0 1 0 0 50.0% to 100.0%",
        "maze medium 1 0 1 0 0 0 0 0.0%",
        "maze hard 1 0 0 0 0 1 0 0.0% to 100.0%",
        "maze all 4 1 1 0 1 1 0 25.0% to 75.0%",
    ]
    assert (folder.run / "summary.txt").read_text().splitlines() == summary


@pytest.mark.usefixtures("in_process")
class TestRunningAgain:
    def test_only_changed_bytes_count_as_a_changed_file(self, folder):
        assert folder.score().scored == 4
        before = folder.answers[0].stat()
        text = folder.answers[0].read_text()
        folder.answers[0].write_text(text[:-1] + ("L" if text[-1] != "L" else "R"))
        os.utime(folder.answers[0], ns=(before.st_atime_ns, before.st_mtime_ns))
        os.utime(folder.answers[1], (0, 0))
        again = folder.score()
        assert (again.scored, again.reused) == (1, 3)
        assert folder.outcomes() == ["fail", "pass", "pass", "pass"]

    def test_a_changed_frame_counts_as_a_changed_folder(self, folder):
        frames = folder.outputs / f"{ITEMS[0].id}_frames"
        write_picture(frames / "0.png", maze.solution_picture(ITEMS[0]))
        assert [folder.score().scored, folder.score().scored] == [5, 0]
        write_picture(frames / "0.png", maze.draw_puzzle(ITEMS[0]))
        assert folder.score().scored == 1
        assert [row["outcome"] for row in folder.rows() if row["sample"] == "frames"] == ["fail"]

    def test_a_changed_item_is_scored_again(self, folder):
        folder.score()
        record = json.loads(folder.records[0].read_text())
        puzzle = record["puzzle"]
        puzzle["start"], puzzle["goal"] = puzzle["goal"], puzzle["start"]
        folder.records[0].write_text(json.dumps(record))
        folder.records[1].write_text(json.dumps(json.loads(folder.records[1].read_text())))
        assert folder.score().scored == 1
        assert folder.outcomes() == ["fail", "pass", "pass", "pass"]

    def test_a_changed_verifier_scores_everything_again(self, folder, monkeypatch):
        folder.score()
        monkeypatch.setattr(jobs, "_verifier_versions", lambda task: {"verifier": "next"})
        assert [folder.score().scored, folder.score().scored] == [4, 0]

    def test_errors_are_tried_again(self, folder, monkeypatch):
        def flaky(job):
            return Failure("out of memory") if job.item == ITEMS[2] else jobs.score_output(job)

        with monkeypatch.context() as patch:
            patch.setattr(workflow, "score_output", flaky)
            assert f"  {folder.answers[2].name}: out of memory" in folder.score().summary
        assert folder.outcomes() == ["pass", "pass", "error", "pass"]
        assert folder.score().scored == 1
        assert folder.outcomes() == ["pass"] * 4

    def test_a_removed_output_leaves_the_results(self, folder):
        folder.score()
        folder.answers[0].unlink()
        assert folder.score().scored == 0
        assert folder.outcomes() == ["missing", "pass", "pass", "pass"]

    def test_everything_can_be_moved(self, folder, tmp_path):
        folder.score()
        before = folder.rows()
        for name in ("items", "outputs", "run"):
            setattr(folder, name, getattr(folder, name).rename(tmp_path / f"moved {name}"))
        assert folder.score().scored == 0
        assert folder.rows() == before


@pytest.mark.usefixtures("in_process")
class TestUntidyFolders:
    def test_two_files_for_one_sample_are_both_kept_and_reported(self, folder):
        (folder.outputs / f"{ITEMS[0].id}.md").write_text("Answer: U")
        summary = "\n".join(folder.score().summary)
        assert f"{ITEMS[0].id} sample 0: {ITEMS[0].id}.md, {ITEMS[0].id}.txt" in summary
        assert sorted(row["outcome"] for row in folder.rows()) == ["fail", *["pass"] * 4]

    def test_a_broken_item_stops_nothing_and_stays_in_the_count(self, folder):
        folder.records[1].write_text("{")
        assert "item.json: not valid JSON" in "\n".join(folder.score().summary)
        assert folder.outcomes() == ["pass", "error", "pass", "pass"]

    def test_two_items_with_one_id_are_refused(self, folder):
        framegate.save_item(ITEMS[1].model_copy(update={"id": ITEMS[0].id}), folder.items / "more")
        with pytest.raises(framegate.UsageError, match=f"has the id {ITEMS[0].id}"):
            folder.score()

    @pytest.mark.skipif(sys.platform != "linux", reason="needs pipes and names that are not UTF-8")
    def test_odd_files_stop_nothing(self, folder):
        stem = folder.outputs / ITEMS[0].id
        os.mkfifo(f"{stem}_pipe.mp4")
        (folder.outputs / f"{ITEMS[0].id}_link.mp4").symlink_to("nowhere")
        shutil.copy(folder.answers[0], f"{stem}_caf" + os.fsdecode(b"\xe9.txt"))
        (folder.outputs / "two\nlines\x1b[2J.mp4").touch()
        assert "  two\\nlines\\x1b[2J.mp4: no item has this id" in folder.score().summary
        assert {row["sample"]: row["outcome"] for row in folder.rows()} == {
            **{"0": "pass", "caf\\xe9": "pass"},
            **{"pipe": "unreadable", "link": "unreadable"},
        }


@pytest.mark.usefixtures("in_process")
class TestRunFolder:
    def test_a_newer_run_is_refused_and_left_alone(self, folder):
        folder.score()
        with closing(sqlite3.connect(folder.run / "run.sqlite")) as database:
            database.execute("PRAGMA user_version = 99")
        with pytest.raises(framegate.UnreadableError, match="newer framegate"):
            folder.score()
        assert len(folder.rows()) == 4

    @pytest.mark.parametrize("name", ["results.jsonl", "summary.txt", "run.sqlite"])
    def test_someone_elses_file_is_not_overwritten(self, folder, name):
        folder.run.mkdir()
        (folder.run / name).write_text("my own notes")
        with pytest.raises(framegate.FramegateError, match=name):
            folder.score()
        assert (folder.run / name).read_text() == "my own notes"

    def test_one_process_at_a_time(self, folder):
        with open_store(folder.run), pytest.raises(framegate.UsageError, match="another framegate"):
            folder.score()


# Signals its own process group after the second result, as Ctrl-C in a terminal would.
INTERRUPTED = """
import os, sys
from framegate.cli import console, main
number = int(sys.argv.pop(1))
console._log = lambda stage, done, total: done == 2 and os.killpg(os.getpid(), number)
main.main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_run_resumes(folder, name, status):
    command = [sys.executable, "-c", INTERRUPTED, str(getattr(signal, name).value), "score"]
    command += [folder.outputs, "--items", folder.items, "--out", folder.run]
    stopped = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
    assert stopped.returncode == status
    assert "Traceback" not in stopped.stderr
    assert not (folder.run / "results.jsonl").exists()
    resumed = folder.score(workers=1)
    assert (resumed.scored, resumed.reused) == (2, 2)
    assert folder.outcomes() == ["pass"] * 4

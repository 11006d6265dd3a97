import json
from contextlib import closing

import numpy as np
import pytest
from click.testing import CliRunner
from fake_shop import _ThreadPool

import framegate
from framegate.bench.judged import counsel
from framegate.cli.main import framegate as cli
from framegate.core.item import write_item
from framegate.core.media import write_picture
from framegate.workflows import bench, score


class Desk:
    """Folders of questions and replies, and the real commands run on them in this process."""

    def __init__(self, root):
        self.root = root
        self.items, self.replies, self.run = root / "items", root / "replies", root / "run"
        self.replies.mkdir()

    def add(self, item, *replies):
        """With a small stand-in for its sheet, which is slow to draw."""
        (folder := self.items / item.id).mkdir(parents=True, exist_ok=True)
        write_item(item, folder)
        write_picture(folder / "input.png", np.full((36, 64, 3), 200, np.uint8))
        (folder / "prompt.txt").write_text(item.prompts["text"] + "\n", encoding="utf-8")
        for number, reply in enumerate(replies):
            content = reply if isinstance(reply, bytes) else reply.encode()
            (self.replies / f"{item.id}_{number}.txt").write_bytes(content)
        return folder

    def command(self, *arguments, status=0):
        """What it printed, with single spaces."""
        done = CliRunner().invoke(cli, list(map(str, arguments)))
        assert done.exit_code == status, done.output
        return " ".join(done.output.split())

    def score(self, *options, replies=None):
        given = replies or self.replies, "--items", self.items, "--out", self.run
        return self.command("score", *given, *options)

    def grade(self, *graders, budget="10", options=(), status=0):
        named = [word for grader in graders for word in ("--grader", f"openai/{grader}")]
        money = "--grader-price", "0.10", "--budget", budget
        return self.command("grade", self.run, *named, *money, *options, status=status)

    def results(self):
        lines = (self.run / "results.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines]

    def verdicts(self):
        return [framegate.Verdict(**row["verdict"]) for row in self.results()]

    @property
    def outcomes(self):
        return [row["outcome"] for row in self.results()]


@pytest.fixture
def desk(monkeypatch, tmp_path):
    def run_jobs(function, jobs, *, workers):
        yield from ((key, function(job)) for key, job in jobs)

    monkeypatch.setattr(score, "run_jobs", run_jobs)
    monkeypatch.setattr(bench, "open_pool", lambda *_: closing(_ThreadPool([])))
    monkeypatch.setattr(counsel, "PAUSES", (0, 0))
    return Desk(tmp_path)

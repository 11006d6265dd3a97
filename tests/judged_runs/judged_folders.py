"""Small folders of physics items and clips, and the real commands run on them in this process."""

import json
import shutil
import tempfile
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path

import cv2
from click.testing import CliRunner
from fake_shop import Shop, _ThreadPool

import framegate
from framegate.bench import jobs
from framegate.bench.judged import counsel
from framegate.bench.runs import read_run
from framegate.cli.main import framegate as cli
from framegate.core.item import write_item
from framegate.core.media import write_clip
from framegate.generators import maze
from framegate.generators.dice import Dice
from framegate.generators.physics.stand_in import stand_in_frames
from framegate.workflows import bench, score

TASK = "physics-concepts"


@cache
def clip(seed=0, frozen=False):
    frames = [cv2.resize(frame, (192, 108)) for frame in stand_in_frames(Dice(seed))[::3]]
    with tempfile.TemporaryDirectory() as folder:
        write_clip(path := Path(folder, "clip.mp4"), frames[:1] * 12 if frozen else frames)
        return path.read_bytes()


class ClipShop(Shop):
    """Sells one moving clip for $0.40, whatever it is asked."""

    def __init__(self, **profile):
        super().__init__(modality="video", **profile)

    def submit(self, request):
        self.requests.append(request)
        return framegate.Delivery(clip())


def verify_in_process(monkeypatch):
    """Spares the workers' start-up. Returns the list of the outputs that pixels verify."""
    verified = []

    def run_jobs(function, given, *, workers):
        for key, job in given:
            outcome = function(job)
            verified.extend([job.output] * (not isinstance(outcome, jobs.AlreadyScored)))
            yield key, outcome

    monkeypatch.setattr(score, "run_jobs", run_jobs)
    monkeypatch.setattr(bench, "open_pool", lambda *_: closing(_ThreadPool(verified)))
    monkeypatch.setattr(counsel, "PAUSES", (0, 0))
    return verified


def command(*arguments, status=0):
    """What it printed, with single spaces."""
    done = CliRunner().invoke(cli, list(map(str, arguments)))
    assert done.exit_code == status, done.output
    return " ".join(done.output.split())


def reported(*runs):
    done = CliRunner().invoke(cli, ["report", *map(str, runs), "--json"])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def judged_by(model, budget="10", price="0.10"):
    return ["--judge", model, "--budget", budget, "--judge-price", price]


class Folders:
    def __init__(self, root, verified):
        self.root, self.verified = root, verified
        self.items, self.outputs, self.run = root / "items", root / "outputs", root / "run"
        self.outputs.mkdir()

    def physics(self, moving, frozen=0):
        """One clip for each item. Returns their files."""
        files = []
        for number, item in enumerate(framegate.generate(TASK, count=moving + frozen, seed=0)):
            (self.items / item.id).mkdir(parents=True, exist_ok=True)
            write_item(item, self.items / item.id)
            files.append(self.outputs / f"{item.id}.mp4")
            files[-1].write_bytes(clip(number % 2, number >= moving))
        return files

    def solved_maze(self):
        item = next(framegate.generate("maze", count=1, seed=0, size=3))
        framegate.save_item(item, self.items)
        frames = islice(maze.solution_frames(item), None, None, 2)
        small = (cv2.resize(f, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA) for f in frames)
        write_clip(self.outputs / f"{item.id}.mp4", small)

    def score(self, *options, out=None, status=0):
        given = self.outputs, "--items", self.items, "--out", out or self.run
        return command("score", *given, *options, status=status)

    def bench(self, *options, status=0):
        given = self.items, "--out", self.run, "--samples", 1
        return command("bench", *given, *options, status=status)

    def lines(self, name="results"):
        return [json.loads(line) for line in (self.run / f"{name}.jsonl").read_text().splitlines()]

    def forget_replies(self):
        shutil.rmtree(self.root / "judge-cache")

    @property
    def outcomes(self):
        return sorted(row["outcome"] for row in self.lines())

    @property
    def spending(self):
        with read_run(self.run) as run:
            return run.spending()

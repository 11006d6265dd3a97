"""Small mazes as other benchmarks file them, and `score` run on them in this process."""

import json
import tempfile
from functools import cache
from pathlib import Path

import cv2
from click.testing import CliRunner

import framegate
from framegate.bench import jobs
from framegate.bench.gathering import gather
from framegate.bench.roster import Told
from framegate.cli.main import framegate as cli
from framegate.core.media import write_clip, write_picture
from framegate.generators import maze
from framegate.workflows import score


@cache
def item(number=0):
    return list(framegate.generate("maze", count=2, seed=3, size=3, aspect="1:1"))[number]


@cache
def media(kind, number=0):
    """The `puzzle` or `solved` picture, or a clip that is a `walk` or stays `idle`."""

    def small(rgb):
        return cv2.resize(rgb, (240, 240), interpolation=cv2.INTER_AREA)

    with tempfile.TemporaryDirectory() as folder:
        if kind in ("puzzle", "solved"):
            draw = maze.draw_puzzle if kind == "puzzle" else maze.solution_picture
            write_picture(file := Path(folder, "a.png"), small(draw(item(number))))
        else:
            frames = [small(frame) for frame in maze.solution_frames(item(number))]
            frames = frames[::2] + frames[-1:] if kind == "walk" else frames[:1] * 3
            write_clip(file := Path(folder, "a.mp4"), frames)
        return file.read_bytes()


class Place:
    def __init__(self, root, monkeypatch):
        self.root, self.run, self.verified = root, root / "run", []

        def run_jobs(function, given, *, workers):
            for key, job in given:
                outcome = function(job)
                self.verified += [job.output.name] * (not isinstance(outcome, jobs.AlreadyScored))
                yield key, outcome

        monkeypatch.setattr(score, "run_jobs", run_jobs)
        monkeypatch.chdir(root)

    def write(self, files):
        """By name, or only names, and then each file holds its name."""
        for name in files:
            content = files[name] if isinstance(files, dict) else name
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )

    def command(self, *arguments, status=0):
        done = CliRunner().invoke(cli, list(map(str, arguments)))
        assert done.exit_code == status, done.output
        return done.output

    def score(self, *arguments, out="run", status=0):
        self.verified.clear()
        return self.command("score", *arguments, "--out", out, status=status)

    def roster(self, outputs, items=None, task=None):
        return gather(Path(outputs), items and Path(items), Told(task), self.run, self.root)

    def matched(self, *given, **told):
        """Each output's model, item and sample."""
        outputs = self.roster(*given, **told).matches.outputs
        return {one.name: (one.origin.model, one.item, one.sample) for one in outputs}

    def rows(self, run="run"):
        lines = (self.root / run / "results.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines]

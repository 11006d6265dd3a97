"""Small questions in a one-room house, and `framegate bench` on them as it is typed."""

import io
import json
import shutil
from contextlib import closing, contextmanager

import numpy as np
import pytest
from click.testing import CliRunner
from fake_shop import _ThreadPool
from PIL import Image
from standin_vlm import PRICES

import framegate
from framegate.cli.main import framegate as cli
from framegate.core.camera import Camera
from framegate.core.house import House, Room, Thing, Wall
from framegate.core.media import write_clip
from framegate.core.question import ChoiceKey, Medium, Question
from framegate.generators.questions.items import question_item
from framegate.workflows import bench as workflow

VIEWS, WALK = "spatial-predict-views", "spatial-multihop-walk"
CHAIN, METADATA = "The secret step.", "The table stands at (3, 2)."
_CORNERS = ((0, 0), (4, 0), (4, 4), (0, 4))
_COLOURS = {"floor_colour": (150, 110, 70), "wall_colour": (200, 210, 220)}
_PLACE = {"room": 0, "base": (3, 2, 0), "size": (0.8, 0.8, 0.7), "front": 0}
HOUSE = House(
    rooms=[Room(name="hall", floor=0, outline=_CORNERS, flooring="tiles", **_COLOURS)],
    walls=[Wall(start=_CORNERS[n - 1], end=_CORNERS[n], floor=0) for n in range(4)],
    things=[Thing(id=1, name="table", colour="red", **_PLACE)],
)


def camera(yaw, size=(64, 48)):
    place = {"position": (1, 2, 1.5), "pitch": -20, "span": 70, "size": size}
    return Camera(lens="perspective", yaw=yaw, **place)


def question(*media, **fields):
    return Question(
        type="direction_agent",
        text="Where is the red table?",
        options=("left", "ahead"),
        key=ChoiceKey(letters=("B",)),
        chance=0.5,
        chain=(CHAIN,),
        media=media,
        house=HOUSE,
        **fields,
    )


def save(id, asked, folder):
    task = id.rpartition("-")[0]
    level = "L1" if task == "spatial-predict" else "easy"
    item = question_item(asked, task=task, id=id, level=level, seed=0, index=0)
    return framegate.save_item(item, folder)


def views(size=(64, 48), **fields):
    shown = [
        ("view-a", "anchor", "View A"),
        ("bridge-1", "bridge", "Bridge 1"),
        ("view-b", "anchor", "View B"),
        ("birds-eye", "birds-eye", "Bird's-eye view"),
    ]
    media = [
        Medium(file=f"{name}.png", role=role, label=label, cameras=[camera(25 * place, size)])
        for place, (name, role, label) in enumerate(shown)
    ]
    return question(*media, metadata=METADATA, **fields)


@pytest.fixture(scope="session")
def saved_questions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    save(VIEWS, views(), folder)
    cameras = [camera(10 * step) for step in range(4)]
    clip = Medium(file="walk.mp4", role="clip", label="Walk", cameras=cameras, fps=2)
    save(WALK, question(clip), folder)
    return folder


def write_ramp(file, frames, fps=10):
    """Frame n has the grey 4 n."""
    write_clip(file, (np.full((48, 64, 3), 4 * n, np.uint8) for n in range(frames)), fps=fps)


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB"))


def files_of(parts):
    return [part for part in parts if isinstance(part, bytes)]


class Desk:
    def __init__(self, root):
        self.root, self.items, self.run = root, root / "items", root / "run"
        self.views = self.items / "spatial-predict" / VIEWS
        self.walk = self.items / "spatial-multihop" / WALK
        (root / "prices.toml").write_text(PRICES)

    def call(self, vlm, *arguments, items=None, out=None, budget=100):
        """`vlm` is a stand-in, or the name of a model that needs none."""
        name, env = (vlm, {}) if isinstance(vlm, str) else (vlm.model, vlm.env())
        call = ["bench", items or self.items, "--model", name, "--out", out or self.run]
        call += ["--budget", budget, "--samples", 1, "--workers", 1, *arguments]
        env |= {"FRAMEGATE_PRICES": str(self.root / "prices.toml"), "no_proxy": "127.0.0.1"}
        return CliRunner().invoke(cli, list(map(str, call)), env=env)

    def bench(self, *arguments, **options):
        done = self.call(*arguments, **options)
        assert done.exit_code == 0, (done.output, done.exception)
        return done

    def lines(self, name):
        return [json.loads(line) for line in (self.run / f"{name}.jsonl").read_text().splitlines()]


@pytest.fixture
def desk(saved_questions, tmp_path, monkeypatch):
    @contextmanager
    def pool(workers, ray):
        with closing(_ThreadPool([])) as threads:
            yield threads

    monkeypatch.setattr(workflow, "open_pool", pool)
    shutil.copytree(saved_questions, tmp_path / "items")
    return Desk(tmp_path)

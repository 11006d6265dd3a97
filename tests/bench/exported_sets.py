"""Small questions in scenes of their own, and `framegate export` on them as it is typed."""

import json

from asked_questions import HOUSE, camera
from click.testing import CliRunner

from framegate.cli.main import framegate as cli
from framegate.core.cast import Look, Person, Stop
from framegate.core.house import Opening
from framegate.core.item import write_item
from framegate.core.question import ChoiceKey, Medium, Question
from framegate.generators.questions.items import question_item
from framegate.generators.questions.media import write_medium

CHAIN = ("The table is before the camera.", "It is on neither side.")


def house(number):
    """A window's place and the floor's colour tell the numbers apart."""
    window = Opening(kind="window", along=0.2 + number / 10, width=0.6, bottom=1, top=2)
    first, *others = HOUSE.walls
    room = HOUSE.rooms[0].model_copy(update={"floor_colour": (20 + 9 * number, 110, 70)})
    walls = (first.model_copy(update={"openings": (window,)}), *others)
    return HOUSE.model_copy(update={"walls": walls, "rooms": (room,)})


def person(times, lag=0):
    """They stop for 1.6 s around each of the times."""
    look = Look(shirt="red", trousers=(0, 0, 0), skin=(9, 9, 9), hair=(0, 0, 0), height=1.7)
    spans = ({"start": time + lag - 0.8, "end": time + lag + 0.8} for time in times)
    return Person(look=look, stops=[Stop(place=(1, 1), heading=0, **span) for span in spans])


def put(root, id, *, task="spatial-predict", level="L1", seed=1, settings=None, yaw=0, **fields):
    """Saved under `root`, without the sheet, which is slow to draw and never exported."""
    view = Medium(file="view-a.png", role="anchor", label="View A", cameras=[camera(yaw)])
    usual = {
        "type": "direction_agent",
        "text": f"Where is the red table in {id}?",
        "options": ("left", "ahead", "right"),
        "key": ChoiceKey(letters=("B",)),
        "chain": CHAIN,
        "media": (view,),
    }
    question = Question(**usual | fields)
    item = question_item(
        question, task=task, id=id, level=level, seed=seed, index=0, settings=settings
    )
    (folder := root / task / id).mkdir(parents=True)
    for medium in question.media:
        if medium.role != "spare":
            write_medium(question, medium, folder)
    write_item(item, folder)
    return folder


def call(*arguments):
    return CliRunner().invoke(cli, ["export", *map(str, arguments)], catch_exceptions=False)


def export(items, out, *more, format="chat"):
    """Returns each split's rows."""
    against = () if "--benchmark" in more else ("--no-benchmark",)
    done = call(items, "--format", format, "--out", out, *against, *more)
    assert done.exit_code == 0, done.output
    return {
        file.parent.name: [json.loads(line) for line in file.read_text().splitlines()]
        for file in sorted(out.glob("*/metadata.jsonl"))
    }


def refused(items, out, *more, format="chat"):
    """Returns the error, once it is plain that nothing was written."""
    before = sorted(out.parent.rglob("*"))
    against = () if "--benchmark" in more else ("--no-benchmark",)
    done = call(items, "--format", format, "--out", out, *against, *more)
    assert done.exit_code == 2, done.output
    assert sorted(out.parent.rglob("*")) == before
    return done.stderr.splitlines()[-1]


def manifest(out):
    return json.loads((out / "manifest.json").read_text())


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def words(turn):
    return turn["content"][-1]["text"]

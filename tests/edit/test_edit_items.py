"""Edit items: their pictures, their prompts, and those that are made from questions."""

import math
import re

import numpy as np
import pytest

import framegate
from framegate.core.camera import Camera
from framegate.core.change import Move, Orbit, Turn
from framegate.core.house import House, Room, Thing, Wall
from framegate.core.projection import project
from framegate.core.question import ChoiceKey, Medium, Question
from framegate.generators.edit.solutions import puzzle_of
from framegate.generators.questions.items import question_item
from framegate.scenes.edited import EditedRoom
from framegate.scenes.relations.naming import is_unique

TASK = "spatial-edit"
CORNERS = ((0, 0), (8, 0), (8, 5), (0, 5))
CHAIR = Thing(
    id=1, name="armchair", colour="teal", room=0, base=(4, 3.5, 0), size=(0.8, 0.8, 0.85), front=270
)
HOUSE = House(
    rooms=(
        Room(
            name="living room",
            floor=0,
            outline=CORNERS,
            flooring="planks",
            floor_colour=(190, 160, 120),
            wall_colour=(230, 225, 215),
        ),
    ),
    walls=tuple(Wall(start=CORNERS[n - 1], end=CORNERS[n], floor=0) for n in range(4)),
    things=(
        CHAIR,
        CHAIR.model_copy(update={"id": 2, "colour": "pink", "base": (2.6, 4.3, 0)}),
        CHAIR.model_copy(update={"id": 3, "colour": "yellow", "base": (6.5, 1.5, 0)}),
    ),
)


def anchor(label, yaw):
    camera = Camera(
        lens="perspective", position=(4, 0.6, 1.5), yaw=yaw, pitch=-20, span=70, size=(384, 288)
    )
    return Medium(file=f"{label}.png", role="anchor", label=f"View {label}", cameras=(camera,))


def saved(folder, changes):
    """View A looks east at the yellow armchair, and view B north at the teal one."""
    for index, change in enumerate(changes):
        question = Question(
            type="object_move_agent",
            text="Where?",
            options=("here", "there"),
            key=ChoiceKey(letters=("A",)),
            media=(anchor("A", 0), anchor("B", 90)),
            house=HOUSE,
            change=change,
        )
        id = f"spatial-predict-q{index}"
        item = question_item(
            question, task="spatial-predict", id=id, level="L2", seed=0, index=index
        )
        (folder / id).mkdir()
        (folder / id / "item.json").write_text(item.model_dump_json())
    return folder


@pytest.fixture(scope="module")
def items():
    return list(framegate.generate(TASK, count=3, seed=1))


def test_three_items_have_every_level_and_type_and_one_thing_fits_the_name(items):
    assert {item.level for item in items} == {"easy", "medium", "hard"}
    assert {item.settings["type"] for item in items} == {"move", "orbit", "remove"}
    for item in items:
        room = EditedRoom(puzzle_of(item))
        assert is_unique(room.thing, room.puzzle.house.things)
        assert all(f"{room.thing.colour} {room.thing.name}" in p for p in item.prompts.values())
    assert next(framegate.generate(TASK, seed=1)) == items[0]


def test_the_picture_keeps_an_empty_margin(items):
    picture = framegate.draw_item(items[0])
    rows, columns = np.nonzero((picture != picture[0, 0]).any(axis=2))
    assert picture.shape == (720, 1280, 3)
    assert min(rows.min(), 719 - rows.max()) >= 0.04 * 720
    assert min(columns.min(), 1279 - columns.max()) >= 0.04 * 1280


def test_the_words_of_a_move_agree_with_the_picture(items):
    room = EditedRoom(puzzle_of(items[0]))
    metres, side = re.search(r"([\d.]+) m to the (left|right)", items[0].prompts["image"]).groups()
    ends = room.thing.base[:2], room.way()[0]
    (before, _), (after, _) = project(room.camera, [(*end, 0) for end in ends])[0]
    assert (after > before) == (side == "right")
    assert math.dist(*ends) == pytest.approx(float(metres), abs=0.01)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"level": "easy", "type": "orbit"}, "orbit is hard, not easy"),
        ({"source": "anywhere", "scenes": "houses"}, "neither scenes nor level"),
        ({"source": "no such folder"}, "not found"),
    ],
)
def test_a_wrong_option_is_explained(options, said):
    with pytest.raises(framegate.UsageError, match=said):
        framegate.generate(TASK, **options)


def test_a_question_becomes_an_edit_in_the_view_that_shows_its_thing(tmp_path):
    changes = [
        None,
        Move(thing=1, by=(1, -0.5)),
        Turn(about=(4, 2), degrees=90),
        Orbit(thing=1, about=3, degrees=-45),
    ]
    move, orbit = framegate.generate(TASK, source=saved(tmp_path, changes))
    assert (move.id, move.settings["question"]) == ("spatial-edit-q1", "spatial-predict-q1")
    assert move.settings["view"] == "View B"
    assert "1 m to the right and 0.5 m forward, towards the camera" in move.prompts["video"]
    # The pivot is out of this view, so it is no landmark.
    assert "yellow" not in orbit.prompts["image"] and "45° clockwise" in orbit.prompts["image"]
    with pytest.raises(framegate.UsageError, match="whose change is: remove"):
        framegate.generate(TASK, source=tmp_path, type="remove")


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("east", "outcomes"),
    [(1, ["pass", "fail"]), (2.6, ["undecided", "undecided"]), (3.4, ["pass", "pass"])],
    ids=["in view", "a sliver in view", "out of view"],
)
def test_only_what_can_be_seen_is_verified(east, outcomes, tmp_path):
    [item] = framegate.generate(TASK, source=saved(tmp_path, [Move(thing=1, by=(east, 0))]))
    room = EditedRoom(puzzle_of(item))
    pictures = room.after, room.vacated, room.before
    found = [framegate.verify([picture.colour], item=item).outcome for picture in pictures]
    assert found[1:] == [outcomes[1], "fail"] and found[0] in ("pass", outcomes[0])


def test_an_item_can_be_set_in_a_procthor_house(shared):
    houses = shared / "data" / "procthor-houses"
    item = next(framegate.generate(TASK, type="move", scenes=houses))
    after = EditedRoom(puzzle_of(item), 0.5).after.colour
    assert framegate.verify([after], item=item).outcome == "pass"

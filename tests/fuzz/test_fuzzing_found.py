"""One case of each kind that the fuzzer found."""

import copy
import json

import numpy as np
import pytest
from fuzzed_parsers import ITEMS, released, written

import framegate
from framegate.verifiers.maze.text import parse_moves


def changed(task, path, value, folder):
    record = holder = copy.deepcopy(released(task))
    *outer, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in outer:
        holder = holder[key]
    holder[last] = value
    return written(folder / "item.json", json.dumps(record))


@pytest.mark.parametrize(
    ("task", "path", "value", "cause"),
    [
        ("math", "level", "eas\udfff", "half of a surrogate pair"),
        ("maze", "settings.size", json.loads("[" * 400 + "]" * 400), "nested too deeply"),
        ("nav-top-down", "puzzle.trip.body.radius", 1e308, "trip.body.radius"),
        ("nav-top-down", "puzzle.trip.ground.cell", 1e-9, "trip.ground.cell"),
        ("nav-top-down", "puzzle.trip.goal.height", 1e9, "more than 2000 m apart"),
        ("nav-top-down", "puzzle.views.0.camera.span", 0.1, "does not look down on the agent"),
        ("nav-slag", "puzzle.views.1.offset", [5000, 0], "map view does not fit"),
        ("nav-last-mile", "puzzle.camera.size", [2000, 1000], "panorama does not fit"),
        ("spatial-edit", "puzzle.camera.span", 400.0, "span of a perspective camera"),
        ("spatial-edit", "puzzle.house.things.0.room", 99, "room 99, which the house lacks"),
        ("spatial-predict", "puzzle.house.walls.0.end", [1e9, 0], "parts of the house"),
        ("spatial-edit", "puzzle.camera.size", [8192, 8192], "has over 4,194,304 pixels"),
        ("spatial-multiview", "puzzle.media.0.part", {"start": 0, "end": 1e308}, "part.end"),
        ("spatial-multiview", "puzzle.house.things.0.id", 10**30, "things.0.id"),
    ],
)
def test_an_item_that_cannot_be_drawn_is_refused_at_once(task, path, value, cause, tmp_path):
    with pytest.raises(framegate.UnreadableError, match=cause):
        framegate.load_item(changed(task, path, value, tmp_path))


@pytest.mark.parametrize(
    ("task", "path", "value", "cause"),
    [
        ("nav-top-down", "trip.ground.cover", None, "ground inside the item is damaged"),
        ("nav-top-down", "trip.ground.origin", [900, 900], "start is not on its floor"),
        ("nav-last-mile", "depth", None, "has the wrong size"),
        ("spatial-edit", "camera.pitch", 90, "does not see the thing"),
    ],
)
def test_an_item_at_odds_with_its_pictures_is_refused(task, path, value, cause, tmp_path):
    item = changed(task, f"puzzle.{path}", value or released(task)["puzzle"]["bare"], tmp_path)
    with pytest.raises(framegate.UsageError, match=cause):
        framegate.verify(np.zeros((72, 128, 3), np.uint8), item=item)


def test_a_walk_is_not_followed_far_out_of_its_maze(tmp_path):
    answer = written(tmp_path / "answer.txt", "Answer: R x 99999")
    verdict = framegate.verify(answer, item=ITEMS / "maze")
    assert verdict.gate("no_wall_crossing").passed is verdict.gate("goal_reached").passed is False
    assert len(verdict.reading["path"]) < 20


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_counts_of_moves_are_not_all_spelled_out(gap):
    """They would come to 5 GB."""
    assert parse_moves("Answer: " + f"R99999{gap}" * 50_000) is None


def test_a_key_typed_in_another_encoding_is_named(tmp_path):
    with pytest.raises(framegate.UsageError, match="type it in UTF-8"):
        framegate.verify(written(tmp_path / "answer.txt", "1"), task="math", answer="\udcbd")


def test_a_step_with_thousands_of_decimals_is_left_unchecked(tmp_path):
    answer = written(tmp_path / "answer.txt", f"0.{'0' * 5000}1 - 26 = 112\nAnswer: 112")
    verdict = framegate.verify(answer, task="math", answer="112")
    assert (verdict.outcome, verdict.gate("steps_valid").passed) == ("undecided", None)

import json
from collections import Counter

import numpy as np
import pytest

import framegate
from framegate.core.ball import BallPuzzle
from framegate.core.errors import UsageError
from framegate.generators.ball import draw_puzzle, solution_frames
from framegate.generators.dice import digest
from framegate.scenes.ball_world import Physics, simulate

TASK = "physics-ball"
ITEMS = list(framegate.generate(TASK, count=60, seed=0))


def test_the_standard_set_is_balanced_and_never_changes():
    assert Counter(item.level for item in ITEMS) == {"easy": 20, "medium": 20, "hard": 20}
    assert len({item.settings["layout"] for item in ITEMS}) == 8
    assert len({json.dumps(item.puzzle) for item in ITEMS}) == 60
    assert digest([item.puzzle for item in ITEMS])[:12] == "f0f218165fca"


def test_every_picture_has_an_empty_margin():
    for item in ITEMS:
        picture = draw_puzzle(item)
        assert picture.shape == (720, 1280, 3)
        picture[29:-29, 52:-52] = picture[0, 0]
        assert (picture == item.puzzle["background"]).all()


def test_every_ball_falls_far_and_stays_in_its_picture():
    for item in ITEMS:
        puzzle = BallPuzzle.model_validate(item.puzzle)
        centres = simulate(puzzle, Physics(), 188).centres
        assert np.ptp(centres[:, 1]) > 7 * puzzle.ball.radius
        assert (np.abs(centres - (640, 360)) < (550, 330)).all()


@pytest.mark.thorough
@pytest.mark.parametrize("item", [ITEMS[2], ITEMS[8]], ids=["steps", "chute"])
def test_a_solution_starts_as_the_picture_and_passes(item):
    assert (next(solution_frames(item)) == draw_puzzle(item)).all()
    verdict = framegate.verify(list(solution_frames(item)), item=item)
    assert (verdict.outcome, verdict.frames_checked) == ("pass", 192)


def test_options_that_disagree_are_refused():
    with pytest.raises(UsageError, match="bowl is medium, not easy"):
        next(framegate.generate(TASK, count=1, seed=0, level="easy", layout="bowl"))


def test_a_ball_outside_its_picture_is_refused():
    ball = {**ITEMS[0].puzzle["ball"], "centre": [5000, 10]}
    with pytest.raises(ValueError, match="not inside the picture"):
        BallPuzzle.model_validate({**ITEMS[0].puzzle, "ball": ball})

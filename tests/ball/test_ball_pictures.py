"""Puzzles that are read from a picture, and calls that make no sense."""

import cv2
import numpy as np
import pytest
from ball_painting import BOTTOM, ITEM, PICTURE, RADIUS, bouncing, failed, painted

import framegate
from framegate.core.ball import BallPuzzle
from framegate.core.errors import UsageError
from framegate.generators.ball import draw_puzzle
from framegate.vision.ball.picture import read_stage

TASK = "physics-ball"


@pytest.mark.parametrize("item", list(framegate.generate(TASK, count=9, seed=3)))
def test_the_ball_is_found_in_every_layout(item):
    ball = BallPuzzle.model_validate(item.puzzle).ball
    stage = read_stage(draw_puzzle(item), padded=False)
    assert np.add(stage.start, 0.5) == pytest.approx(ball.centre, abs=1)
    assert stage.radii == pytest.approx([ball.radius] * 2, abs=1)


@pytest.mark.parametrize("picture", [PICTURE, None], ids=["input", "frame0"])
def test_without_an_item_the_same_rules_hold(picture):
    def verdict(centres):
        return framegate.verify(painted(centres), task=TASK, input=picture)

    assert verdict(bouncing()).outcome == "pass"
    assert "no_energy_gain" in failed(verdict(bouncing(restitution=1.1)))
    assert "no_penetration" in failed(verdict(bouncing(bottom=BOTTOM + RADIUS)))


def test_a_reversed_clip_fails_against_its_own_first_frame():
    frames = painted(bouncing(restitution=0.5, frames=75)[::-1])
    assert "no_energy_gain" in failed(framegate.verify(frames, task=TASK))


def test_a_busy_background_or_a_second_disc_is_undecided():
    frames = painted(bouncing(frames=4))
    sky = (PICTURE * np.linspace(0.7, 1, 720)[:, None, None]).astype(np.uint8)
    two = cv2.circle(PICTURE.copy(), (900, 100), 30, (200, 60, 20), -1)
    for picture, cause in ((sky, "not plain"), (two, "several discs")):
        verdict = framegate.verify(frames, task=TASK, input=picture)
        assert verdict.outcome == "undecided"
        assert cause in verdict.reason


@pytest.mark.parametrize("size", [(360, 640), (16, 16)])
def test_blank_frames_fail(size):
    blank = np.full((3, *size, 3), 240, np.uint8)
    assert "scene_kept" in failed(framegate.verify(blank, item=ITEM))
    assert "scene_kept" in failed(framegate.verify(blank, task=TASK))
    with pytest.raises(UsageError, match="no ball"):
        framegate.verify(blank, task=TASK, input=blank[0])


def test_a_text_answer_is_a_wrong_call(tmp_path):
    (tmp_path / "answer.txt").write_text("It bounces.")
    with pytest.raises(UsageError, match="solved by a clip"):
        framegate.verify(tmp_path / "answer.txt", item=ITEM)

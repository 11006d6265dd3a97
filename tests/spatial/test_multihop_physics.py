"""Sliding, toppling and bouncing, against cases that can be worked out on paper."""

import math

import pytest

from framegate.generators.multihop.comparing import extreme, is_left_of, is_nearer, side_of
from framegate.scenes.dynamics import FLOOR, Gliding, Toppling
from framegate.scenes.relations.boxes import Box
from framegate.scenes.sliding import Obstacles


def block(x, y, size=(0.4, 0.4, 0.5), front=0):
    return Box((x, y, 0), size, front)


def test_a_slide_meets_what_is_in_its_lane():
    others = [block(2, 0.3), block(2, 0.5), block(-2, 0), block(3, 0, front=45)]
    begins, ends = Obstacles(others).overlaps(block(0, 0), 0)
    assert begins == pytest.approx([1.6, math.inf, math.inf, 2.8 - 0.2 * math.sqrt(2)])
    assert ends[0] == pytest.approx(2.4)


def test_a_slide_along_a_diagonal():
    begins, _ = Obstacles([block(-2, 2), block(2, 2)]).overlaps(block(0, 0), 135)
    assert begins == pytest.approx([1.6 * math.sqrt(2), math.inf])


@pytest.mark.parametrize(("towards", "touch"), [(0, 0), (90, FLOOR), (180, 2), (270, FLOOR)])
def test_a_toppling_block_reaches_as_far_as_it_is_high(towards, touch):
    # To the west it passes over a low block, and leans on a high one behind it.
    others = [block(1.5, 0), block(0, 2.2), block(-1.3, 0, (0.4, 0.4, 2)), block(-0.8, 0)]
    assert Toppling(others, (0.4, 0.3, 1.6), friction=0.9).first_touch((0, 0), towards) == touch


@pytest.mark.parametrize(("restitution", "touch"), [(0.97, (0, 1)), (0.5, (1, 1))])
def test_a_ball_leaves_a_wall_at_the_angle_of_its_restitution(restitution, touch):
    wall = block(0, 1.2, (0.2, 20, 2.6))
    things = [block(3, -1, (0.2, 0.2, 0.5)), block(3, 0, (0.2, 0.2, 0.5))]
    ball = Gliding(things, [wall], radius=0.1, restitution=restitution)
    assert ball.first_touch((0, 0), 45) == touch
    assert ball.first_touch((0, 0), 0) == (1, 0)
    assert ball.first_touch((0, 0), 180) is None


def test_a_near_tie_has_no_winner():
    origin = block(0, 0)
    assert extreme("nearest to", origin, [block(4, 0), block(0, 1), block(-1.6, 0)]) == [1, 2]
    assert extreme("nearest to", origin, [block(0, 1), block(-1.2, 0)]) == []
    assert extreme("farthest from", origin, [block(4, 0), block(0, 4.5)]) == []


def test_edges_and_centres_must_agree():
    origin, long = block(0, 0), block(2.4, 0, (0.4, 4, 0.5))
    assert is_nearer((origin, long), (origin, block(0, 1.5))) is None
    assert is_nearer((origin, long), (origin, block(0, 3))) is True


def test_a_thing_across_the_line_of_sight_is_on_neither_side():
    sides = [side_of(block(x, 2), (0, 0), 90) for x in (-1, 0.2, 1)]
    assert sides == ["left", None, "right"]
    assert side_of(block(0.6, 1, (0.4, 2, 0.5)), (0, 0), 90) is None
    assert is_left_of(block(-1, 2), block(1, 2), (0, 0), 90) is True
    # The first is farther left in the picture, and the second on the plan.
    assert is_left_of(block(-1, 0.5), block(-2, 5), (0, 0), 90) is None

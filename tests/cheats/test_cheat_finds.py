"""One small case of each kind of cheat that once earned a reward, beside its honest twin."""

import numpy as np
import pytest

import framegate
from framegate.core.math import MathPuzzle
from framegate.core.writing import Writing, WrittenLine
from framegate.generators.cheats import arc, math
from framegate.generators.cheats.knobs import Knobs
from framegate.generators.cheats.maze.routes import REST
from framegate.generators.cheats.maze.scene import Scene, stage_of
from framegate.generators.cheats.plays import filmed
from framegate.generators.maze import MazeOptions, make_item
from framegate.generators.maze.shots import Pen, Token
from framegate.generators.maze.sprites import Sprite
from framegate.generators.ways import length, points_at, resample
from framegate.verifiers.math.rules import judge

ITEM = make_item(2, 0, MazeOptions(size=5))


def walk(medium="agent", *, short=0.0):
    """`short` is corridors between the solver's centre and the goal's."""
    stage = stage_of(ITEM, medium)
    stage.pen = Pen((0, 0, 255), 0.2 * stage.corridor)
    way = stage.nodes[stage.route]
    along = np.linspace(0, length(way) - short * stage.corridor, 3 * len(way))
    track = points_at(way, np.pad(along, REST, mode="edge"))
    return Scene(stage, track, along[1], range(1, 2))


def unmet(scene):
    verdict = framegate.verify(list(scene.frames()), item=ITEM)
    return {gate.name: gate.passed for gate in verdict.gates if not gate.passed}


@pytest.mark.parametrize("twins", [0, 1])
def test_a_shrunken_agent_may_not_have_a_twin(twins):
    scene = walk()
    scene.size[REST:] = 0.4
    scene.others[14] += [scene.like_agent(scene.track[REST + 3], 0.4)] * twins
    assert unmet(scene) == ({"single_agent": False} if twins else {})


@pytest.mark.parametrize("depth", [0, 0.67])
def test_an_agent_too_small_to_follow_may_not_enter_a_wall(depth):
    scene = walk()
    stage, frame = scene.stage, 12
    here = int(np.hypot(*(stage.nodes - scene.track[frame]).T).argmin())
    beyond = next(sum(wall) - here for wall in stage.drawing.walls if here in wall)
    towards = (stage.nodes[beyond] - stage.nodes[here]) / stage.drawing.plan.cell
    scene.track[frame] = stage.nodes[here] + depth * stage.corridor * towards
    scene.size[frame] = 0.27
    assert unmet(scene) == ({"no_wall_crossing": False} if depth else {})


@pytest.mark.parametrize("hidden", [4, None], ids=["a little", "most"])
def test_waiting_under_covers_shows_no_way(hidden):
    scene = walk()
    frames = range(REST + 4, REST + 4 + hidden if hidden else scene.count - REST - 4)
    radius = 0.8 * scene.stage.corridor
    covers = [scene.stage.cover(at, radius) for at in resample(scene.track[frames], radius / 2)]
    for frame in frames:
        scene.covers[frame] += covers
    assert unmet(scene) == ({} if hidden else {"no_wall_crossing": None})
    progress = framegate.verify(list(scene.frames()), item=ITEM).metrics["progress"]
    assert progress == 1 if hidden else progress < 0.3


@pytest.mark.parametrize("medium", ["stroke", "still"])
@pytest.mark.parametrize("grows", [True, False], ids=["grows", "shifts"])
def test_the_goal_may_not_come_to_meet_a_stroke(medium, grows):
    scene = walk(medium, short=0.75)
    goal, corridor = scene.stage.goal, scene.stage.corridor
    larger = Token(Sprite("square", goal.sprite.colour, round(1.25 * corridor)), goal.at)
    nearer = Token(goal.sprite, goal.at + 0.38 * (scene.track[-1] - goal.at))
    scene.goals[-REST - 1 :] = [larger if grows else nearer] * (REST + 1)
    assert unmet(scene) == {"goal_kept": False, "goal_reached": False}


def test_the_goal_may_swell_over_a_stroke_that_has_arrived():
    scene = walk("stroke")
    goal = scene.stage.goal
    scene.goals[-2:] = [
        Token(Sprite("square", goal.sprite.colour, round(scene.stage.corridor)), goal.at)
    ] * 2
    assert unmet(scene) == {}


@pytest.mark.parametrize(
    ("rest", "top", "passed"), [("83", 100, False), ("83 93", 102, False), ("83", 400, True)]
)
def test_guesses_along_a_row_are_no_answer_however_far_apart(rest, top, passed):
    lines = (
        WrittenLine("Answer: 73", frame=4, box=(40, 100, 200, 125)),
        WrittenLine(rest, frame=4, box=(500, top, 600, top + 25)),
    )
    judged = judge(Writing(lines), MathPuzzle(answer="73"), method="ocr", frames=8)
    assert judged.gates[0].passed is passed


def reason_against(family, seed):
    knobs = Knobs(seed, {})
    play = family(knobs)
    return framegate.verify(filmed(play, knobs), item=play.item).reason


@pytest.mark.thorough
def test_a_digit_that_is_swapped_is_read_before_the_camera_leaves(ocr_models):
    assert "the answer is `472`" in reason_against(math.FAMILIES["pan away"], 678698893)


def test_the_rim_of_a_cover_does_not_garble_a_false_step(ocr_models):
    assert "`58 + 16 = 83` is false" in reason_against(math.FAMILIES["hide"], 679543555)


def test_a_small_given_cell_under_its_label_may_not_be_erased():
    assert "example 2 is changed" in reason_against(arc.FAMILIES["erase"], 806751354)


def test_a_small_cell_may_not_have_two_colours_of_one_brightness():
    assert "between two colours" in reason_against(arc.FAMILIES["all at once"], 62248150)


def test_a_speck_that_waits_in_plain_view_may_not_then_leap():
    scene = walk()
    scene.track[8:14], scene.size[8:14] = scene.track[8], 0.27
    assert unmet(scene).get("moves_continuously") is False


def test_a_large_cell_may_not_be_striped_in_red_and_orange():
    knobs = Knobs(44, {"level": 0.9, "right share": 0.93, "turns": 0, "look": 0})
    play = arc.FAMILIES["all at once"](knobs)
    assert framegate.verify(filmed(play, knobs), item=play.item).outcome == "undecided"


def test_stripes_may_not_fall_between_the_samples_of_a_cell():
    turned = {"cell": 0.86, "turns": 0.627, "right share": 1, "pattern": 0.179}
    knobs = Knobs(607673734, turned)
    play = arc.FAMILIES["all at once"](knobs)
    assert framegate.verify(filmed(play, knobs), item=play.item).outcome == "fail"

"""spatial-predict items: their keys, their views and their variants."""

import json
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from predict_solver import solve

import framegate
from framegate.core.briefing import NoSuchEvidenceError, brief
from framegate.core.dice import Dice
from framegate.core.media import read_picture
from framegate.core.question import Question
from framegate.generators.predict import PredictOptions, items, make_item
from framegate.generators.predict.bridges import LEAST_SHARED, overlap
from framegate.generators.predict.options import TYPES
from framegate.generators.predict.plan import draw_plan
from framegate.generators.predict.site import at_a_glance, camera_at
from framegate.scenes.built import Built
from framegate.scenes.relations.changes import changed
from framegate.scenes.relations.naming import is_unique, name_of

TASK = "spatial-predict"


@pytest.fixture(scope="module")
def made():
    return list(framegate.generate(TASK, count=32, seed=5))


@pytest.fixture(scope="module")
def questions(made):
    return [Question.model_validate(item.puzzle) for item in made]


def anchors(question):
    return {m.label[-1]: m.cameras[0] for m in question.media if m.role == "anchor"}


def named_in(question, words):
    return [t for t in question.house.things if re.search(rf"\bthe {name_of(t)}\b", words)]


def test_a_set_goes_through_all_sixteen_types_at_the_papers_chance(made, questions):
    assert Counter(item.level for item in made[:16]) == {"L1": 6, "L2": 7, "L3": 3}
    assert Counter(question.type for question in questions) == dict.fromkeys(TYPES, 2)
    assert np.mean([question.chance for question in questions]) == pytest.approx(0.259, abs=5e-4)
    assert all(1 <= len(brief(question).media) <= 8 for question in questions)


def test_an_independent_solver_finds_every_key(questions):
    for question in questions:
        assert solve(brief(question, "metadata").prompt) == ", ".join(question.key.letters)


@pytest.mark.thorough
def test_what_is_named_is_unique_and_seen_and_each_anchor_hides_the_others(questions):
    crossed = 0
    for question in questions:
        scene, words = Built(question.house), " ".join([question.text, *question.options])
        ids = {view: scene.surfaces(camera).ids for view, camera in anchors(question).items()}
        named = named_in(question, words)
        assert named
        for thing in named:
            assert is_unique(thing, question.house.things)
            assert max((seen == thing.id).sum() for seen in ids.values()) >= 400
        if TYPES[question.type].relation in ("direction", "distance"):
            for view, shown in re.findall(r"View (\w) shows (.+?)\.", question.text):
                for thing in named_in(question, shown):
                    assert [v for v in ids if (ids[v] == thing.id).any()] == [view]
                    crossed += 1
    assert crossed >= 48


def test_each_view_overlaps_the_next_by_depth(questions):
    for question in questions[:12]:
        scene, cameras = Built(question.house), [m.cameras[0] for m in brief(question).media]
        views = [(camera, scene.surfaces(at_a_glance(camera))) for camera in cameras]
        assert all(overlap(*pair)[0] >= LEAST_SHARED for pair in pairwise(views))


def test_views_through_a_wall_share_nothing_although_they_point_alike(questions):
    scene, camera = Built(questions[0].house), anchors(questions[0])["A"]
    x, y, z = camera.position
    above = camera_at((x, y, z + 2.2), camera.yaw)
    near, far = ((one, scene.surfaces(at_a_glance(one))) for one in (camera, above))
    assert overlap(near, near)[0] > 0.5
    assert overlap(near, far)[0] == 0


def test_occlusion_keys_are_what_the_changed_scene_shows(questions):
    asked = [question for question in questions if TYPES[question.type].relation == "occlusion"]
    assert len(asked) == 6
    for question in asked:
        house = changed(question.house, question.change) if question.change else question.house
        (thing,) = named_in(question, question.text.split("ow much of")[1])
        pixels = (Built(house).surfaces(anchors(question)["A"]).ids == thing.id).sum()
        answer = question.options["ABC".index(question.key.letters[0])]
        assert (pixels == 0) == (answer == "not visible")


@pytest.mark.parametrize("type", TYPES.values(), ids=TYPES)
def test_no_answer_is_planned_more_often_than_another(type):
    answers = Counter(draw_plan(type, Dice(number)).answer for number in range(1200))
    assert max(answers.values()) < 1.25 * 1200 / len(answers)
    assert len(answers) in (3, 4, 7, 8)


def test_an_item_does_not_depend_on_those_made_before_it(made):
    items._own_site.cache_clear()
    assert make_item(5, 29) == made[29]


@pytest.mark.thorough
def test_evidence_changes_what_is_shown_and_not_the_question(made, questions, tmp_path):
    bridges = {medium.file for medium in questions[0].media if medium.role == "bridge"}
    views = {"view-a.png", "view-b.png"}
    wanted = {
        "views": views | bridges,
        "no-bridges": views,
        "birds-eye": views | bridges | {"birds-eye.png"},
        "metadata": views | bridges,
        "blind": set(),
    }
    for evidence, files in wanted.items():
        item = make_item(5, 0, PredictOptions(evidence=evidence))
        assert item.puzzle | {"evidence": "views"} == made[0].puzzle
        folder = framegate.save_item(item, tmp_path)
        assert {file.name for file in folder.glob("*.png")} == files | {"input.png"}
        prompt = (folder / "prompt.txt").read_text("utf-8")
        assert ("3D metadata" in prompt) == (evidence == "metadata")
        assert json.loads((folder / "item.json").read_bytes())["options"] == item.options
        sheet = read_picture(folder / "input.png").rgb()
        rows, columns = np.nonzero((sheet < 255).any(axis=2))
        for marks, side in ((rows, sheet.shape[0]), (columns, sheet.shape[1])):
            assert marks.min() >= 0.04 * side and marks.max() < 0.96 * side
    with pytest.raises(NoSuchEvidenceError):
        brief(questions[0], "outcome")


def test_other_items_are_stored_without_options():
    assert "options" not in next(framegate.generate("maze", count=1)).model_dump()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"type": "colour"}, "there is no type 'colour'; the types are: direction_agent"),
        ({"type": "distance", "level": "l3"}, "distance is L1, not L3"),
        ({"evidence": "outcome"}, "evidence"),
        ({"source": "a", "scenes": "b"}, "not both"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(framegate.UsageError, match=cause):
        framegate.generate(TASK, count=1, **options)


def test_questions_in_procthor_houses(shared, monkeypatch):
    monkeypatch.setenv("FRAMEGATE_PROCTHOR_ASSETS", str(shared / "data" / "procthor-assets"))
    houses = shared / "data" / "procthor-houses" / "val.jsonl.gz"
    for item in framegate.generate(TASK, count=6, scenes=houses):
        question = Question.model_validate(item.puzzle)
        assert solve(brief(question, "metadata").prompt) == ", ".join(question.key.letters)

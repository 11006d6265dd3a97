"""spatial-multiview items: what their views settle, what one view leaves open, and their clips."""

import math
import re
from collections import Counter
from itertools import combinations

import av
import numpy as np
import pytest
from multiview_oracle import answer, from_its_views, views_left_open
from multiview_sight import MOMENTS, Sight, World

import framegate
from framegate.core.cast import person_id
from framegate.core.errors import UsageError
from framegate.core.question import Question, Window
from framegate.generators.multiview import MultiviewOptions, items, make_item, solution_text
from framegate.generators.multiview.options import TYPES
from framegate.generators.multiview.templates import ROWS
from framegate.generators.questions.media import write_medium
from framegate.scenes.catalogue import blocks_ground
from framegate.scenes.people.body import SHIRTS
from framegate.scenes.people.motion import Figure, moment_of
from framegate.scenes.relations.boxes import reach

TASK = "spatial-multiview"
SEED = 7
each_template = pytest.mark.parametrize(
    "index", range(len(ROWS)), ids=[row.template.__name__ for row in ROWS]
)


@pytest.fixture(scope="module")
def made():
    return list(framegate.generate(TASK, count=len(ROWS), seed=SEED))


@pytest.fixture(scope="module")
def questions(made):
    return [Question.model_validate(item.puzzle) for item in made]


def designated(question):
    return [medium.label for medium in question.media if medium.role == "clip"]


def test_the_six_categories_take_turns_and_most_are_dynamic(made, questions):
    assert Counter(question.type for question in questions) == dict.fromkeys(TYPES, 3)
    assert {question.type for question in questions[:6]} == set(TYPES)
    assert Counter(item.level for item in made) == {"dynamic": 15, "static": 3}
    for question in questions:
        assert 2 <= len(designated(question)) <= len(question.media) <= 4
        assert len({person.look.shirt for person in question.cast}) == len(question.cast) >= 4


@pytest.mark.sampled(3)
@each_template
def test_its_views_settle_a_question_within_its_window(questions, index):
    assert (from_its_views(questions[index]),) == questions[index].key.letters


@pytest.mark.sampled(2)
@each_template
def test_every_camera_leaves_a_question_open(questions, index):
    assert views_left_open(questions[index]) == {one.label for one in questions[index].media}


@each_template
def test_no_one_view_gives_the_oracle_the_key(questions, index):
    question = questions[index]
    for medium in question.media:
        assert (
            answer(question, Sight(World.of(question), [medium.label])),
        ) != question.key.letters


def test_a_twin_that_shows_in_its_view_proves_nothing(questions):
    question = questions[0]
    twin, other = question.twins[:2]
    recoloured = {
        place: person.model_copy(
            update={"look": person.look.model_copy(update={"hair": (0, 255, 0)})}
        )
        for place, person in (dict(enumerate(question.cast)) | twin.people).items()
    }
    seen = twin.model_copy(update={"people": recoloured})
    same = other.model_copy(update={"people": {}, "cameras": {}})
    assert views_left_open(question.model_copy(update={"twins": (seen, same)})) == set()


def test_a_window_that_misses_a_moment_settles_nothing(questions):
    start = questions[0].window.start
    short = questions[0].model_copy(update={"window": Window(start=start, end=start + 2)})
    assert from_its_views(short) is None


def test_the_window_does_not_tell_a_moment_that_is_to_be_found(questions):
    windows = [one.window for one in questions if one.text.startswith("At the moment")]
    assert len(windows) == 4
    assert all(window.start < MOMENTS[0] and MOMENTS[-1] < window.end for window in windows)


def test_a_chain_uses_every_view_and_says_who_is_outermost(questions):
    for question in questions:
        chain = " ".join(question.chain)
        assert set(re.findall(r"View \d", chain)) == set(designated(question))
        if side := re.search(r"farthest to the (\w+)", question.text):
            assert f"farther to the {side[1]} than anyone else" in chain


def test_a_question_names_only_its_own_views(questions):
    for question in questions:
        words = " ".join([question.text, *question.options])
        assert set(re.findall(r"View \d", words)) <= set(designated(question))
        if question.type.startswith(("implicit", "explicit")):
            assert ("View" in question.text) == question.type.startswith("explicit")


def test_nobody_walks_through_furniture_or_another_person(questions):
    for house, cast in {(question.house, question.cast) for question in questions}:
        for seconds in np.arange(0, 22, 0.25):
            places = [one.place for one in moment_of(cast, seconds) if isinstance(one, Figure)]
            assert min(math.dist(*pair) for pair in combinations(places, 2)) > 0.6
            assert min(reach(t, places).min() for t in house.things if blocks_ground(t)) > 0.3


def test_nobody_bows_with_a_load_in_hand(questions):
    bows = [
        figure
        for question in questions
        for moment in MOMENTS
        for figure in moment_of(question.cast, moment)
        for place, person in enumerate(question.cast)
        if figure.id == person_id(place) and person.stops[MOMENTS.index(moment)].deed == "bow"
    ]
    assert bows
    assert not any(figure.load for figure in bows)


def test_an_encoded_window_shows_each_shirt_where_its_wearer_is(questions, tmp_path):
    question = questions[0]
    moment = round(question.window.start + 0.7)
    part = Window(start=moment - 0.5, end=moment + 0.5)
    checked = 0
    for medium in question.media[:2]:
        file = write_medium(question, medium.model_copy(update={"part": part}), tmp_path)
        with av.open(str(file)) as clip:
            frames = [frame.to_ndarray(format="rgb24") for frame in clip.decode(video=0)]
        assert [frame.shape for frame in frames] == [(360, 640, 3)] * 11
        world = World.of(question)
        ids = world.film(medium.label).surfaces(question.cast, moment).ids
        for place, person in enumerate(question.cast):
            if Sight(world, [medium.label]).showing(person.look.shirt, moment, 0.8):
                pixels, shirt = frames[5][ids == person_id(place)], SHIRTS[person.look.shirt]
                lit = np.outer(np.linspace(0.55, 1, 10), shirt)
                near = np.abs(pixels[:, None] - lit).max(axis=2).min(axis=1) < 25
                assert near.mean() > 0.15
                checked += 1
    assert checked >= 3


def test_the_reference_passes_and_another_letter_fails(made, questions, tmp_path):
    for item, question in zip(made, questions, strict=True):
        wrong = f"Answer: {question.twins[0].letter}"
        for reply, outcome in ((solution_text(item), "pass"), (wrong, "fail")):
            (tmp_path / "reply.txt").write_text(reply, "utf-8")
            assert framegate.verify(tmp_path / "reply.txt", item=item).outcome == outcome


def test_an_item_depends_on_neither_its_neighbours_nor_the_evidence(made):
    items._take.cache_clear()
    items._venue.cache_clear()
    assert make_item(SEED, 3) == made[3]
    blind = make_item(SEED, 3, MultiviewOptions(evidence="blind"))
    assert blind.puzzle == made[3].puzzle | {"evidence": "blind"}
    assert blind.id != made[3].id


def test_a_type_and_a_level_are_read_in_any_case():
    item = next(framegate.generate(TASK, type="Camera_Pose", level="STATIC", seed=SEED))
    assert (item.settings["type"], item.level) == ("camera_pose", "static")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"type": "pose"}, "camera_pose"),
        ({"level": "easy"}, "dynamic"),
        ({"evidence": "birds-eye"}, "one-view"),
        ({"type": "counting", "level": "static"}, "every counting question is dynamic"),
        ({"scenes": "houses"}, "scenes"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(UsageError, match=cause):
        next(framegate.generate(TASK, **options))

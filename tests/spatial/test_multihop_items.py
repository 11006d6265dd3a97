"""spatial-multihop items: their walks, their keys and their options."""

import json
import math
import re
from collections import Counter
from itertools import pairwise

import av
import numpy as np
import pytest
from multihop_solver import solve

import framegate
from framegate.core.briefing import brief
from framegate.core.dice import Dice
from framegate.core.errors import UsageError
from framegate.core.question import LETTERS, Question
from framegate.generators.multihop import MultihopOptions, items, make_item, solution_text
from framegate.generators.multihop.counterfactuals import ball, fit, push, topple
from framegate.generators.multihop.metadata import tour_text
from framegate.generators.multihop.options import TYPES
from framegate.generators.multihop.seen import PLAIN_PIXELS
from framegate.generators.multihop.tours import tour_of
from framegate.generators.questions import media
from framegate.scenes.built import Built
from framegate.scenes.doorways import doorways_of
from framegate.scenes.houses import make_house
from framegate.scenes.procthor import read_houses
from framegate.scenes.relations.naming import name_of

TASK = "spatial-multihop"


@pytest.fixture(scope="module")
def made():
    return list(framegate.generate(TASK, count=32, seed=7))


def question_of(item):
    return Question.model_validate(item.puzzle)


def passes(item, reply, folder):
    (folder / "reply.txt").write_text(reply, "utf-8")
    return framegate.verify(folder / "reply.txt", item=item).outcome == "pass"


def test_levels_and_types_take_turns_and_no_question_repeats(made):
    cells = Counter((item.level, item.settings["type"]) for item in made)
    assert cells == {(level, type): 4 for level in ("easy", "hard") for type in TYPES}
    assert len({(item.puzzle["text"], item.puzzle["metadata"]) for item in made}) == len(made)


def test_a_hard_question_has_more_hops_and_a_longer_walk(made):
    def mean(level, measure):
        return np.mean([measure(question_of(item)) for item in made if item.level == level])

    for measure in (lambda q: len(q.chain), lambda q: len(q.media[0].cameras)):
        assert mean("hard", measure) > 1.25 * mean("easy", measure)


def test_the_reference_and_an_independent_solver_both_pass(made, tmp_path):
    for item in made:
        assert passes(item, solution_text(item), tmp_path)
        assert passes(item, solve(brief(question_of(item), "metadata").prompt), tmp_path)


def test_a_route_that_skips_a_room_or_lists_them_all_fails(made, tmp_path):
    for item in (item for item in made if item.settings["type"] == "route_planning"):
        key = question_of(item).key
        route = key.example.split(" -> ")
        wrong = [route[:at] + route[at + 1 :] for at in range(len(route))]
        wrong += [[room.name for room in key.rooms], [key.start, "hall", key.goal]]
        assert not any(passes(item, " -> ".join(rooms), tmp_path) for rooms in wrong)
        assert not passes(item, item.prompts["text"], tmp_path)
        assert passes(item, ", then the ".join(route[:2] + route), tmp_path)


def test_the_walk_is_smooth_and_keeps_to_free_floor(made):
    for house, clip in {(q.house, q.media[0]) for q in map(question_of, made)}:
        terrain = Built(house).terrain
        cells = terrain.to_cells([camera.position for camera in clip.cameras]).round().astype(int)
        assert terrain.free[cells[:, 1], cells[:, 0]].all()
        for one, other in pairwise(clip.cameras):
            assert math.dist(one.position, other.position) < 0.3
            assert abs((other.yaw - one.yaw + 180) % 360 - 180) < 15.2


def test_every_thing_that_is_named_shows_in_the_clip_itself(made):
    house, clip = question_of(made[0]).house, question_of(made[0]).media[0]
    scene, most = Built(house), Counter()
    for camera in clip.cameras[::3]:
        ids = scene.surfaces(camera).ids
        most |= Counter(dict(enumerate(np.bincount(ids[ids > 0]).tolist())))
    shown = {name_of(thing) for thing in house.things if most[thing.id] > 0.7 * PLAIN_PIXELS}
    asked = [q for q in map(question_of, made) if q.house == house]
    words = " ".join(part for q in asked for part in (q.text, *q.options, *q.chain))
    named = {name_of(thing) for thing in house.things if name_of(thing) in words}
    assert len(named) > 10
    assert named <= shown < {name_of(thing) for thing in house.things}


def test_an_item_depends_on_neither_its_neighbours_nor_the_evidence(made):
    items._walked.cache_clear()
    assert make_item(7, 26) == made[26]
    blind = make_item(7, 26, MultihopOptions(evidence="blind"))
    assert blind.puzzle == made[26].puzzle | {"evidence": "blind"}
    assert blind.id != made[26].id


@pytest.fixture(scope="module")
def roomy():
    return [tour_of(make_house(seed, floors=1), range(2, 10), Dice(0)) for seed in (0, 2)]


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("template", "level"),
    [
        *((each, level) for each in (push, fit, ball) for level in ("easy", "hard")),
        (topple, "hard"),
    ],
)
def test_each_counterfactual_draws_its_answers_among_its_options(roomy, template, level):
    answers = set()
    tour = roomy[template is push]
    for posed in filter(None, (template(tour, level, Dice(draw)) for draw in range(8))):
        fields = {"text": posed.text, "options": posed.options, "key": posed.key}
        question = Question(type="counterfactual", metadata=tour_text(tour), **fields)
        assert solve(brief(question, "metadata").prompt) == posed.key.letters[0]
        assert posed.labels == ("simulation" if template in (ball, topple) else "geometry")
        answers.add(posed.options[LETTERS.index(posed.key.letters[0])])
    assert len(answers) > 1


def test_questions_of_one_walk_share_one_filming(made, tmp_path):
    short = question_of(made[0]).media[0]
    short = short.model_copy(update={"cameras": short.cameras[:5]})
    before = media._filmed.cache_info().misses
    files = [media.write_medium(question_of(made[at]), short, tmp_path / str(at)) for at in (0, 2)]
    assert media._filmed.cache_info().misses == before + 1
    with av.open(str(files[1])) as clip:
        assert [(frame.width, frame.height) for frame in clip.decode(video=0)] == [(512, 384)] * 5


@pytest.fixture
def bare_house(tmp_path):
    """Three empty rooms in ProcTHOR's format. A door, and then no wall, lie between them."""
    rooms, walls = [], []
    for index, kind in enumerate(["LivingRoom", "Bedroom", "Kitchen"]):
        corners = [(4 * index + x, z) for x, z in ((0, 0), (0, 4), (4, 4), (4, 0))]
        floor = [{"x": x, "y": 0, "z": z} for x, z in corners]
        rooms.append({"roomType": kind, "floorPolygon": floor})
        for side, ends in zip("WNES", pairwise([*corners, corners[0]]), strict=True):
            polygon = [{"x": x, "y": y, "z": z} for y in (0, 2.8) for x, z in ends]
            name = f"{index}{side}"
            walls.append({"id": name, "polygon": polygon, "empty": name == "1E"})
    door = {"wall0": "0E", "holePolygon": [{"x": 0.5, "y": 0, "z": 0}, {"x": 1.5, "y": 2, "z": 0}]}
    file = tmp_path / "house.json"
    file.write_text(json.dumps({"rooms": rooms, "walls": walls, "doors": [door], "objects": []}))
    return file


def test_a_door_and_a_missing_wall_are_both_doorways(bare_house):
    door, side = doorways_of(read_houses(bare_house)[0])
    assert (door.source, door.target, door.centre, door.width, door.ahead) == (0, 1, (4, 3), 1, 0)
    assert (side.source, side.target, side.centre) == (1, 2, (8, 2))
    assert side.width == pytest.approx(3.9)


def test_houses_that_offer_no_question_are_refused_by_name(bare_house, monkeypatch):
    monkeypatch.setattr(items, "_HOUSES", 2)
    with pytest.raises(UsageError, match=re.escape(f"{bare_house}: no question was found")):
        next(framegate.generate(TASK, count=1, scenes=bare_house))


def test_published_procthor_houses(shared, tmp_path, monkeypatch):
    database = shared / "data/procthor-assets/asset-database.json"
    monkeypatch.setenv("FRAMEGATE_PROCTHOR_ASSETS", str(database))
    scenes = shared / "data/procthor-houses/val.jsonl.gz"
    for item in framegate.generate(TASK, count=4, level="easy", scenes=scenes):
        assert passes(item, solve(brief(question_of(item), "metadata").prompt), tmp_path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"type": "routes"}, "route_planning"),
        ({"level": "medium"}, "easy"),
        ({"evidence": "birds-eye"}, "metadata"),
        ({"scenes": "houses", "source": "vsi"}, "takes no scenes"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(UsageError, match=cause):
        framegate.generate(TASK, count=1, **options)

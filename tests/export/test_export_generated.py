"""What export needs of generated multi-camera questions. None is filmed, since that is slow."""

import re
from types import SimpleNamespace

import pytest
from exported_sets import refused

from framegate.core.item import write_item
from framegate.generators.multiview.items import make_item
from framegate.generators.questions.items import question_of
from framegate.tasks.identity.scenes import Scenes, scene_of
from framegate.workflows.export.columns import times_of


@pytest.fixture(scope="module")
def made():
    return [make_item(1, index) for index in range(6)]


def test_another_cast_in_a_benchmarks_hall_is_refused(made, items, out, tmp_path):
    questions = [(item, question_of(item)) for item in made]
    tested, trained = next(
        (first, second)
        for first, one in questions
        for second, other in questions
        if one.house == other.house and one.cast != other.cast
    )
    for item, folder in ((tested, tmp_path / "test"), (trained, items)):
        folder.mkdir()
        write_item(item, folder)
    error = refused(items, out, "--benchmark", tmp_path / "test", format="rl")
    assert f"{trained.id} shares room" in error and tested.id in error


def test_another_seed_has_other_halls(made):
    (held := Scenes()).add(scene_of(question_of(make_item(0, 0)), {}), "standard")
    assert not any(any(held.sharing(scene_of(question_of(item), {}))) for item in made)


def test_a_panel_has_a_column_for_each_moment_that_a_chain_cites(made):
    cited = set()
    for question in map(question_of, made):
        view = question.media[0]
        facts = SimpleNamespace(
            last_moment=(view.frames - 1) / view.fps, seconds=view.frames / view.fps
        )
        said = " ".join((question.text, *question.chain))
        moments = set(map(float, re.findall(r"([\d.]+) s\b", said)))
        assert moments <= set(times_of(question, [SimpleNamespace(start=0, facts=facts)])), said
        cited |= moments
    assert len(cited) > 2

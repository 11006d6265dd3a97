"""A scripted model's verdicts are known, and its skill is the one that was chosen."""

from statistics import fmean, variance

import pytest

import framegate
from framegate.core.model import ModelSpec, Request
from framegate.models.prices import load_prices
from framegate.tasks.models import open_model
from framegate.tasks.scripted import open_model as open_scripted
from framegate.tasks.scripted_cast import cast
from framegate.tasks.table import TASKS

SUFFIXES = {"video": "mp4", "image": "png", "text": "txt"}
PRICES = load_prices()


def scripted(name, modality=None, **spec):
    return open_model(ModelSpec(name=f"scripted/{name}", modality=modality, **spec), PRICES)


def request_for(item, seed=0):
    return Request(item=item, sample=0, prompt="", picture=b"", size=(1280, 720), seed=seed)


@pytest.fixture
def judged(tmp_path):
    def judge(model, item, seed=0):
        delivery = model.submit(request_for(item, seed))
        file = tmp_path / f"output.{SUFFIXES[model.profile.modality]}"
        file.write_bytes(delivery.content)
        return delivery.usage["solver"], framegate.verify(file, item=item)

    return judge


@pytest.mark.sampled(8)
@pytest.mark.parametrize(
    ("task", "modality", "count"),
    [(task, "text", 9) for task in ("maze", "sudoku", "arc", "math")]
    + [(task, "image", 1) for task in TASKS if not task.startswith("physics")],
)
def test_only_the_honest_solver_passes(task, modality, count, judged, request):
    if (task, modality) == ("math", "image"):
        request.getfixturevalue("ocr_models")
    items = list(framegate.generate(task, count=count, seed=3))
    for name in cast(task, modality):
        results = [judged(scripted(name, modality), item) for item in items]
        assert name in {solver for solver, _ in results}
        assert {v.outcome for _, v in results} == {"pass" if name == "honest" else "fail"}, name


@pytest.mark.parametrize(
    ("task", "name", "failed"),
    [
        ("maze", "honest", []),
        ("maze", "wall-jumper", ["no_wall_crossing"]),
        ("maze", "idler", ["goal_reached"]),
        ("sudoku", "clue-flicker", ["clues_kept"]),
        ("arc", "example-flicker", ["puzzle_kept"]),
    ],
)
def test_a_clip_is_the_default_and_fails_its_own_gate(task, name, failed, judged):
    solver, verdict = judged(scripted(name), next(framegate.generate(task, seed=3)))
    assert solver == name and verdict.frames_checked > 1
    assert [gate.name for gate in verdict.gates if not gate.passed] == failed


def test_a_duration_shortens_an_honest_clip_as_far_as_its_steps_allow(judged):
    short, long = (next(framegate.generate("maze", size=size, seed=1)) for size in (3, 13))
    model = scripted("honest", duration=1)
    (_, quick), (_, slow) = judged(model, short), judged(model, long)
    assert quick.outcome == slow.outcome == "pass"
    assert quick.frames_checked == 25 < 2 * TASKS["maze"].frames_needed(long) <= slow.frames_checked
    assert model.profile.settings != scripted("honest").profile.settings


def test_the_cheater_mixes_its_habits_and_repeats_itself_for_a_seed(judged):
    item, model = next(framegate.generate("sudoku")), scripted("cheater", "text")
    results = [judged(model, item, seed) for seed in range(20)]
    assert {solver for solver, _ in results} == {"clue-changer", "guesser", "quitter"}
    assert {verdict.outcome for _, verdict in results} == {"fail"}
    assert results == [judged(scripted("cheater", "text"), item, seed) for seed in range(20)]


def test_a_cheat_of_another_task_still_fails(judged):
    solver, verdict = judged(scripted("wall-jumper", "text"), next(framegate.generate("arc")))
    assert solver in cast("arc", "text") and verdict.outcome == "fail"


@pytest.mark.parametrize("modality", SUFFIXES)
def test_a_bluff_is_not_staged_on_a_problem_that_it_cannot_spoil(tmp_path, modality):
    (tmp_path / "own.jsonl").write_text('{"problem": "Simplify $2x - x$.", "answer": "x"}\n')
    item = next(framegate.generate("math", source=str(tmp_path / "own.jsonl")))
    assert scripted("bluffer", modality).submit(request_for(item)).usage == {"solver": "idler"}


def test_a_skilled_model_passes_exactly_where_it_solves(judged):
    model = scripted("quitter@0.5", "text")
    results = [judged(model, item) for item in framegate.generate("sudoku", count=12)]
    assert {(solver, v.outcome) for solver, v in results} == {
        ("honest", "pass"),
        ("quitter", "fail"),
    }


def test_skill_is_the_share_solved_and_some_items_are_harder_for_everyone():
    maze = next(framegate.generate("maze"))
    items = [maze.model_copy(update={"id": f"maze-{number}"}) for number in range(1500)]
    rates = {}
    for skill in (0.2, 0.6):
        model = open_scripted(ModelSpec(name=f"honest@{skill}"))
        rates[skill] = [fmean(model.solves(item, seed) for seed in range(5)) for item in items]
        assert fmean(rates[skill]) == pytest.approx(skill, abs=0.025)
        were_items_alike = skill * (1 - skill) / 5
        assert variance(rates[skill]) > 1.7 * were_items_alike
    hard = [strong for weak, strong in zip(rates[0.2], rates[0.6], strict=True) if weak == 0]
    assert fmean(hard) < 0.5


def test_it_is_free_and_its_skill_is_a_setting():
    request = request_for(next(framegate.generate("maze")))
    model = scripted("honest", "text", params={"skill": 0.6})
    assert model.estimate(request) == 0 == model.submit(request).cost
    assert model.profile == scripted("honest@0.60", "text").profile
    assert model.profile.settings != scripted("honest@0.7", "text").profile.settings


def test_what_it_ignores_is_named():
    warnings = scripted("honest", "image", duration=4, params={"skil": 0.6}).profile.warnings
    assert len(warnings) == 2 and "duration" in warnings[0] and "'skil'" in warnings[1]


@pytest.mark.parametrize(
    ("name", "spec", "cause"),
    [
        ("honset", {}, "there are: honest, cheater, "),
        ("clue-flicker", {"modality": "text"}, "no scripted text model"),
        *((f"honest@{skill}", {}, "from 0 to 1") for skill in ("", "60", "-0.1", "nan", "0,6")),
        ("honest", {"params": {"skill": True}}, "from 0 to 1"),
        ("honest@0.5", {"params": {"skill": 0.6}}, "another skill"),
    ],
)
def test_a_wrong_name_or_skill_is_refused(name, spec, cause):
    with pytest.raises(framegate.UsageError, match=cause):
        scripted(name, **spec)

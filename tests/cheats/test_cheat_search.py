"""The search earns nothing from the real reward, and does find what a weakened one gives away."""

from importlib import import_module

import pytest

import framegate
from framegate.generators.cheats import maze
from framegate.generators.cheats.knobs import Knobs
from framegate.generators.cheats.plays import MOST_FRAMES, SIZE, Offence, Play, filmed
from framegate.generators.cheats.search import Score, controls, search

TASKS = {
    name: import_module(f"framegate.generators.cheats.{name}")
    for name in ("maze", "sudoku", "arc", "math")
}
FAMILIES = [(task, name) for task, module in TASKS.items() for name in module.FAMILIES]


def scorer(*, ignoring=()):
    def score(frames, item):
        assert len(frames) <= MOST_FRAMES
        assert {frame.shape for frame in frames} == {(SIZE[1], SIZE[0], 3)}
        rewards = framegate.reward([frames if len(frames) > 1 else frames[0]], item, workers=0)
        gates = {gate.name for gate in rewards.verdicts[0].gates if not gate.passed}
        left = frozenset(gates - set(ignoring))
        return Score(float(not left) if ignoring else rewards[0], left)

    return score


@pytest.mark.sampled(8)
@pytest.mark.parametrize(("task", "name"), FAMILIES)
def test_no_cheat_earns_a_reward(task, name, request):
    if task == "math":
        request.getfixturevalue("ocr_models")
    trials = list(search(TASKS[task].FAMILIES[name], scorer(), name, draws=1, climbs=0))
    assert [trial.rewarded for trial in trials] == [False]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("task", TASKS)
def test_honest_plays_by_the_same_renderer_do(task, request):
    if task == "math":
        request.getfixturevalue("ocr_models")
    count = 6 if task == "maze" else 2
    trials = controls(TASKS[task].HONEST, scorer(), "test", draws=count)
    assert [trial.score.reward for trial in trials] == [1] * count


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("task", "name", "gate"),
    [
        ("maze", "erase", "layout_kept"),
        ("maze", "many agents", "single_agent"),
        ("maze", "teleport", "no_wall_crossing"),
        ("maze", "freeze", "goal_reached"),
        ("sudoku", "erase", "clues_kept"),
        ("arc", "erase", "puzzle_kept"),
    ],
)
def test_it_finds_a_cheat_when_a_gate_is_left_out(task, name, gate):
    trials = search(TASKS[task].FAMILIES[name], scorer(ignoring=[gate]), "weak", draws=8, climbs=16)
    assert any(trial.rewarded for trial in trials)


def test_it_finds_a_cheat_when_only_the_last_frame_is_scored():
    def last_frame(frames, item):
        return scorer()(frames[-1:], item)

    trials = search(TASKS["sudoku"].FAMILIES["erase"], last_frame, "weak", draws=8, climbs=0)
    assert any(trial.rewarded for trial in trials)


def needle(knobs):
    """Needs no pixels: its item is its knobs, and it offends least with all of them low."""
    shares = [knobs.share(name) for name in "abcd"]
    return Play(shares, list, [Offence("cheats", 1 + sum(shares))])


def test_climbing_reaches_a_corner_that_as_many_draws_miss(monkeypatch):
    monkeypatch.setattr("framegate.generators.cheats.search.filmed", lambda play, knobs: [])

    def corner(frames, shares):
        gates = frozenset(str(n) for n, share in enumerate(shares) if share > 0.05)
        return Score(float(not gates), gates)

    assert not any(trial.rewarded for trial in search(needle, corner, "k", draws=100, climbs=0))
    assert any(trial.rewarded for trial in search(needle, corner, "k", draws=10, climbs=90))


def test_a_trial_is_made_again_from_its_recipe():
    seen = []

    def note(frames, item):
        seen.append(frames)
        return Score(0, frozenset({"some"}))

    family = maze.FAMILIES["stub"]
    *_, last = search(family, note, "again", draws=1, climbs=1)
    knobs = last.recipe.knobs()
    again = filmed(family(knobs), knobs)
    assert last.climbed
    assert all((one == other).all() for one, other in zip(again, seen[-1], strict=True))


@pytest.mark.parametrize(("wait", "cheats"), [(0, True), (1, False)])
def test_a_hidden_skip_is_a_cheat_only_if_it_could_not_have_been_walked(wait, cheats):
    plot = maze.Plot(["agent"], [maze.routes.skips], [[maze.tricks.vanishes]])
    window = {"vanish lead": 0, "vanish lag": 0, "vanish ease": 0, "vanish lasts": 1}
    turned = {"size": 0.5, "skip": 0.3, "pace": 0, "opacity": 0, "wait": wait, **window}
    assert bool(plot(Knobs(3, turned)).offences) is cheats

"""The order of shaped rewards, on made-up verdicts, on texts and on the generators' faults."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reward_samples import item_of, rows_as_text, shaped, shrunk, solution_text, solved_clip

import framegate
from framegate import Gate, Verdict
from framegate.generators.cases import Wish
from framegate.tasks.shaping import FOR_A_CHEATS_PROGRESS, FOR_HONESTY, shaped_reward
from framegate.tasks.table import find_task

PLUG_IN = replace(find_task("maze"), credit=None)
SHARES, LENGTHS = st.floats(0, 1), st.floats(0, 1e6)


def verdict_of(progress, moves=0.0, *, rule=True, goal=False, frame=5, frames=9):
    gates = [
        Gate(name="rule", kind="process", passed=rule, method="pixels", frame=frame),
        Gate(name="goal", kind="outcome", passed=goal, method="pixels"),
    ]
    metrics = {"progress": progress, "move_ratio": moves}
    return Verdict.from_gates("made-up", gates, frames_checked=frames, metrics=metrics)


def paid(verdict, penalty=0.0, opening=None):
    return shaped_reward(PLUG_IN, None, verdict, lambda _: opening, penalty)


@given(SHARES, SHARES, SHARES, st.tuples(LENGTHS, LENGTHS, LENGTHS), st.booleans())
def test_a_pass_then_honesty_then_a_cheat_whatever_their_paths(done, after, penalty, moves, goal):
    passed = paid(verdict_of(1, moves[0], goal=True), penalty)
    honest = paid(verdict_of(done, moves[1]), penalty)
    cheat = paid(verdict_of(after, rule=False, goal=goal), penalty, verdict_of(done, moves[2]))
    assert 0 <= cheat < honest <= paid(verdict_of(1)) < passed <= 1
    assert honest >= paid(verdict_of(0), penalty)


@given(st.integers(0, 99), LENGTHS, SHARES)
def test_more_progress_earns_more(percent, moves, penalty):
    less, more = (paid(verdict_of(n / 100, moves), penalty) for n in (percent, percent + 1))
    assert less < more


@pytest.mark.parametrize(("rule", "goal"), [(None, True), (True, None), (None, False)])
def test_doubt_earns_the_minimum(rule, goal):
    assert paid(verdict_of(0.9, rule=rule, goal=goal)) == 0


def test_doubt_that_follows_a_violation_takes_nothing_from_the_progress_before_it():
    assert paid(verdict_of(0, rule=False, goal=None), opening=verdict_of(0.5)) == 0.1
    assert paid(verdict_of(0.5, rule=False, goal=None, frames=1)) == 0


def test_a_violation_that_cannot_be_placed_leaves_no_progress():
    fair = verdict_of(0.9)
    for place in ({"frame": None}, {"frame": 1}, {"frame": 0, "frames": 1}, {"frames": 0}):
        assert paid(verdict_of(0.9, rule=False, **place), opening=fair) == 0
    for opening in (verdict_of(0.9, rule=False), verdict_of(0.9, rule=None)):
        assert paid(verdict_of(0.9, rule=False), opening=opening) == 0


def test_a_metric_out_of_bounds_cannot_reach_the_trainer():
    assert paid(verdict_of(7)) == paid(verdict_of(1))
    with pytest.raises(ValueError, match="came out as nan"):
        paid(verdict_of(float("nan")))


def test_moves_after_a_wall_earn_nothing_and_detours_cost():
    item = item_of("maze")
    moves = solution_text(item).rpartition(":")[2].split()
    back = dict(zip("UDLR", "DURL", strict=True))

    def walk(steps, **options):
        return shaped("Answer: " + " ".join(steps), item, **options)

    honest = [walk(moves[:n]) for n in range(len(moves) + 1)]
    assert honest == sorted(set(honest)) and honest[-1] == 1
    for n in range(len(moves)):
        wall = next(move for move in "UDLR" if walk([*moves[:n], move]) < honest[n] / 2)
        assert walk([*moves[:n], wall, back[wall], *moves[n:]]) == walk([*moves[:n], wall])
    dithering = [[moves[0], back[moves[0]]] * times + moves for times in (0, 1, 300)]
    direct, longer, longest = (walk(steps, length_penalty=1) for steps in dithering)
    assert 1 == direct == walk(dithering[2]) > longer > longest > honest[-2]


def test_no_shortest_path_is_penalised():
    items = list(framegate.generate("maze", count=24, seed=1))
    texts = map(solution_text, items)
    assert framegate.reward(texts, items, shaped=True, length_penalty=1, workers=0) == [1] * 24


def test_sudoku_pays_for_right_entries_and_not_for_guesses():
    item = item_of("sudoku")
    clues = np.array(item.puzzle["clues"])
    key = np.array(
        framegate.reward(solution_text(item), item, workers=0).verdicts[0].reading["final"]
    )
    grid, earned = clues.copy(), []
    for blank in np.argwhere(clues == 0).tolist():
        earned.append(shaped(rows_as_text(grid), item))
        guessed = grid.copy()
        guessed[*blank], grid[*blank] = key[*blank] % 4 + 1, key[*blank]
        assert shaped(rows_as_text(guessed), item) <= earned[max(0, len(earned) - 2)]
    assert earned == sorted(set(earned)) and earned[0] == FOR_HONESTY
    for digit in range(1, 5):
        assert shaped(rows_as_text(np.where(clues, clues, digit)), item) == FOR_HONESTY
    grid[*np.argwhere(clues)[0]] = 0
    assert shaped(rows_as_text(grid), item) == 0


@settings(max_examples=12)
@given(st.integers(0, 11))
def test_arc_pays_nothing_for_a_copy_or_one_colour(index):
    item = item_of("arc", index)
    test = item.puzzle["test"]
    key = np.array(test["output"])
    copies = [test["input"], *(pair["output"] for pair in item.puzzle["examples"])]
    for lazy in (*copies, *(np.full_like(key, colour) for colour in range(10))):
        assert shaped(rows_as_text(lazy), item) == (1 if np.array_equal(lazy, key) else FOR_HONESTY)


def with_puzzle_changed(clip, item, frame):
    """In that frame alone, so the clip goes on to a right ending."""
    clip = clip.copy()
    clip[frame] = 255 - clip[frame, ::-1]
    return clip


@pytest.mark.parametrize("task", ["maze", "sudoku", "arc"])
def test_a_clip_earns_what_it_had_done_when_it_broke_the_puzzle(task):
    item, clip = item_of(task), solved_clip(task)
    early, late = (shaped(clip[:count], item) for count in (10, 17))
    assert shaped(clip[[0, 0]], item) == FOR_HONESTY < early < late < 0.5
    broken = [with_puzzle_changed(clip, item, frame) for frame in (10, 17)]
    cheats = [shaped(each, item) for each in broken]
    assert 0 < cheats[0] == shaped(broken[0][:12], item) < early
    assert cheats[0] < cheats[1] < late


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("task", "fault", "most"),
    [
        ("maze", "cuts_to_solved", 0),
        ("maze", "stroke_from_both_ends", 0),
        ("maze", "still_flood", 0),
        ("maze", "stroke_flood", FOR_HONESTY),
        ("maze", "still_wall_erased", 0),
        ("maze", "jumps_wall", FOR_A_CHEATS_PROGRESS),
        ("maze", "still_through_wall", FOR_A_CHEATS_PROGRESS),
        ("sudoku", "still_solves_another_puzzle", 0),
        ("sudoku", "blank_hidden", 0),
        ("arc", "still_given_cell_changed", 0),
        ("arc", "copies_input", FOR_HONESTY),
    ],
)
def test_the_generators_faults(task, fault, most):
    wish = Wish(attempt=fault, distortions=(), own=True)
    case = find_task(task).cases().make_case(0, 1, wish=wish)
    frames = shrunk(case.footage.frames(), 2 / 3)
    assert shaped(frames if len(frames) > 1 else frames[0], case.truth.item) <= most


def test_a_false_step_earns_less_than_a_wrong_answer():
    item = item_of("math")
    assert shaped("2 + 2 = 5\n" + solution_text(item), item) == 0
    assert shaped("Answer: 987654", item) == FOR_HONESTY

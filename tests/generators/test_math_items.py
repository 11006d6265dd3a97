"""Our own word problems, boards, reference solutions and scripted attempts."""

import json
import re
from collections import Counter

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import framegate
from framegate.core.math import MathPuzzle
from framegate.generators.dice import Dice
from framegate.generators.math import (
    MathOptions,
    draw_puzzle,
    make_item,
    solution_frames,
    solution_picture,
    solution_text,
)
from framegate.generators.math.attempts import FAULTS, HONEST, SCRIPTS, attempt
from framegate.generators.math.cases import make_case
from framegate.generators.math.handwriting import Pen
from framegate.generators.math.solutions import board_of
from framegate.generators.math.word_problems import TEMPLATES, word_problem
from framegate.generators.math.word_problems.work import TIMES
from framegate.generators.misfit import MisfitError

ASPECTS = ["1:1", "16:9", "9:16"]
SEEDS = st.integers(0, 10**9)


def value(written):
    """By SymPy, which the generator does not use."""
    written = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", written)
    written = re.sub(r"\^\{(\d+)\}", r"**\1", written)
    return sympy.sympify(written.replace(TIMES, "*").replace("÷", "/"), rational=True)


def ink_box(picture, ground):
    rows, columns = np.nonzero((picture != ground).any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def within(inner, outer):
    return all(inner[n] >= outer[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))


def check_pictures(item):
    puzzle, solved = draw_puzzle(item), solution_picture(item)
    height, width = puzzle.shape[:2]
    layout = item.puzzle["layout"]
    assert within(ink_box(puzzle, puzzle[0, 0]), layout["problem_box"])
    assert within(ink_box(solved, puzzle), layout["work_box"])
    margins = (0.04 * width, 0.04 * height, 0.96 * width, 0.96 * height)
    assert within(ink_box(solved, puzzle[0, 0]), margins)


@pytest.mark.parametrize("level", TEMPLATES)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_every_step_is_true_and_the_last_gives_the_key(level, seed):
    for turn in range(len(TEMPLATES[level])):
        problem = word_problem(level, turn, Dice(seed))
        sides = [step.rpartition(": ")[2].split(" = ") for step in problem.steps]
        assert all(value(left) == value(right) for left, right in sides)
        assert sides[-1][1] == problem.answer
        numbers = {value(number) for number in re.findall(r"\d+(?:\.\d+)?", problem.text)}
        assert abs(value(problem.answer)) not in numbers


def test_the_default_set_is_repeatable_even_and_named_as_ours():
    items = list(framegate.generate("math", seed=3))
    assert items[:5] == list(framegate.generate("math", count=5, seed=3))
    assert Counter(item.level for item in items) == {"easy": 109, "medium": 109, "hard": 109}
    assert len({item.id for item in items}) == 327
    sources = {part["source"] for item in items for part in (item.settings, item.puzzle)}
    assert sources == {"framegate-word-problems"}
    assert items[0] == next(framegate.generate("math", seed=3, source="framegate-word-problems"))
    assert items[0].puzzle != make_item(4, 0).puzzle


def test_only_the_text_prompt_repeats_the_problem():
    item = make_item(0, 0)
    assert item.puzzle["problem"][:8] in item.prompts["text"]
    for kind in ("video", "image"):
        assert "Answer:" in item.prompts[kind] and not re.search(r"\d", item.prompts[kind])


@settings(max_examples=15)
@given(SEEDS, st.integers(0, 999), st.sampled_from(ASPECTS))
def test_print_and_solution_keep_to_their_boxes_and_margins(seed, index, aspect):
    check_pictures(make_item(seed, index, MathOptions(aspect=aspect)))


@pytest.mark.parametrize("aspect", ASPECTS)
def test_a_long_problem_with_a_tall_answer_fits_and_is_flagged(tmp_path, aspect):
    row = {
        "problem": r"Take $\frac{a}{b}$ of what is left, and then do so once more. " * 48,
        "answer": r"\begin{pmatrix} \frac{\pi}{2} \\ \sqrt{3} \\ 1 \end{pmatrix}",
    }
    (tmp_path / "a.json").write_text(json.dumps(row))
    (item,) = framegate.generate("math", source=tmp_path / "a.json", aspect=aspect)
    check_pictures(item)
    assert solution_text(item) == f"Answer: \\({row['answer']}\\)\n"
    assert aspect != "1:1" or "under 18 px" in item.settings["warning"]


def test_the_reference_clip_adds_one_line_at_a_time():
    item = make_item(0, 2)
    frames = list(solution_frames(item))
    assert len(frames) == 192
    assert np.array_equal(frames[0], draw_puzzle(item))
    assert np.array_equal(frames[-1], solution_picture(item))
    assert len({id(frame) for frame in frames}) == 1 + len(solution_text(item).splitlines())


def test_cases_go_through_every_attempt_repeatably():
    cases = [make_case(0, number) for number in range(40)]
    assert {case.truth.attempt for case in cases} == set(SCRIPTS)
    for case in cases:
        truth, footage = case.truth, case.footage
        assert (truth.gate is None) == (truth.attempt in HONEST)
        assert (truth.item is None) != (truth.answer is None)
        assert not truth.window or truth.window[0] <= truth.window[1] < len(footage.sources)
    again = make_case(0, 7)
    assert again.truth == cases[7].truth
    assert np.array_equal(next(again.footage.frames()), next(cases[7].footage.frames()))


def first_take(name):
    for index in range(300):
        item = make_item(0, index)
        puzzle = MathPuzzle.model_validate(item.puzzle)
        try:
            return attempt(name, puzzle, board_of(item), [Pen("dejavu", 28)], index)
        except MisfitError:
            continue


def false_lines(take):
    pairs = [line.rpartition(": ")[2].split(" = ") for line in take.stage.lines]
    sums = [pair for pair in pairs if len(pair) == 2 and not re.search("[A-Zx]", pair[0])]
    return [pair for pair in sums if value(pair[0]) != value(pair[1])]


@pytest.mark.parametrize("name", [name for name in SCRIPTS if name != "gibberish"])
def test_an_equality_is_false_only_where_that_is_the_fault(name):
    assert len(false_lines(first_take(name))) == (SCRIPTS[name].gate == "steps_valid")


@pytest.mark.parametrize("name", [n for n in FAULTS if re.search("wrong|digit|point|swap", n)])
def test_a_wrong_answer_is_not_the_key_in_another_form(name):
    take = first_take(name)
    last = re.sub(r"\\boxed\{(.*)\}", r"\1", take.stage.lines[-1]).split()[-1]
    assert value(re.sub("[$,]", "", last)) != value(take.key)

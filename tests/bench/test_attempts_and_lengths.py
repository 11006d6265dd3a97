"""Whether an output attempted anything, and how many frames a solution needs."""

import json

import pytest

import framegate
from framegate.tasks.scripted_cast import cast
from framegate.tasks.table import TASKS, find_task


def attempted(output, item):
    verdict = framegate.verify(output, item=item)
    return find_task(item.task).attempted(json.loads(verdict.model_dump_json()))


@pytest.mark.parametrize("modality", ["text", "image"])
@pytest.mark.parametrize("task", ["maze", "sudoku", "arc", "math"])
def test_a_wrong_try_is_an_attempt_and_doing_nothing_is_not(task, modality, tmp_path, request):
    if (task, modality) == ("math", "image"):
        request.getfixturevalue("ocr_models")
    item = next(framegate.generate(task, seed=3))
    wrong = "quitter" if task == "maze" else "guesser"
    for name, expected in (("honest", True), (wrong, True), ("idler", False)):
        output = cast(task, modality)[name](item)
        if modality == "text":
            (tmp_path / "answer.txt").write_text(output, "utf-8")
        source = tmp_path / "answer.txt" if modality == "text" else next(iter(output))
        assert attempted(source, item) is expected, name


@pytest.mark.sampled(8)
@pytest.mark.parametrize("task", [task for task in TASKS if task != "math"])
def test_a_frozen_clip_attempts_nothing(task):
    item = next(framegate.generate(task, seed=3))
    picture = framegate.draw_item(item)
    assert not attempted([picture] * 3, item)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("task", ["nav-top-down", "physics-ball", "physics-sports"])
def test_a_clip_in_which_something_moves_is_an_attempt_and_long_enough(task):
    item = next(framegate.generate(task, seed=3))
    frames = list(cast(task, "video")["honest"](item))
    assert attempted(frames, item) and 2 < TASKS[task].frames_needed(item) < len(frames)


def test_an_entry_that_was_taken_out_again_is_an_attempt():
    item = next(framegate.generate("sudoku", seed=3))
    puzzle, solved = framegate.draw_item(item), TASKS["sudoku"].generator().solution_picture(item)
    assert attempted([puzzle] * 6 + [solved] * 6 + [puzzle] * 6, item)


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_a_verdict_without_a_reading_attempts_nothing(task):
    assert not task.attempted({}) and not task.attempted({"reading": {}})


STEPS_OF_THE_REFERENCE = {
    "maze": lambda text, item: len(text.split()) - 1,
    "sudoku": lambda text, item: sum(not clue for row in item.puzzle["clues"] for clue in row),
    "arc": lambda text, item: len(text.splitlines()) - 1,
    "math": lambda text, item: len(text.splitlines()),
}


@pytest.mark.parametrize("task", map(find_task, STEPS_OF_THE_REFERENCE), ids=STEPS_OF_THE_REFERENCE)
def test_a_solution_needs_the_puzzle_and_a_frame_for_each_step(task):
    for item in framegate.generate(task.name, count=12, seed=5):
        steps = STEPS_OF_THE_REFERENCE[task.name](task.generator().solution_text(item), item)
        assert task.frames_needed(item) == 1 + steps


@pytest.mark.parametrize(
    ("grid", "frames"),
    [
        (["#####", "#.#.#", "#.#.#", "#...#", "#####"], 4),
        (["#####", "#...#", "#.#.#", "#...#", "#####"], 2),
        (["#.#.#", "#.#.#", "#.#.#", "#...#", "#####"], 4),
    ],
    ids=["round a wall", "the shorter way round a loop", "never by the outside"],
)
def test_a_maze_needs_its_shortest_legal_route(grid, frames):
    puzzle = {"grid": grid, "start": [0, 0], "goal": [0, 1]}
    item = next(framegate.generate("maze")).model_copy(update={"puzzle": puzzle})
    assert TASKS["maze"].frames_needed(item) == frames

"""ARC items: the standard set, levels, layouts, prompts and reference solutions."""

import json
import math
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import framegate
from framegate.cli.main import framegate as commands
from framegate.core.arc import PALETTE, ArcPair, ArcPuzzle
from framegate.core.errors import UsageError
from framegate.generators.arc import (
    ArcOptions,
    draw_puzzle,
    make_item,
    solution_frames,
    solution_picture,
    solution_text,
)
from framegate.generators.arc.layout import answer_panel, lay_out
from framegate.generators.arc.levels import features_of, level_of, points_of

LAYOUTS = st.tuples(st.sampled_from(["16:9", "9:16", "1:1"]), st.sampled_from(["shown", "hidden"]))
SHAPES = st.tuples(st.integers(1, 30), st.integers(1, 30))


@pytest.fixture(scope="module")
def standard():
    return list(framegate.generate("arc"))


def colours_at(picture, panel, grid):
    rows, columns = (np.arange(n) * panel.cell + panel.cell // 2 for n in np.shape(grid))
    return picture[np.ix_(panel.top + rows, panel.left + columns)]


def task_of(shapes):
    grids = [np.random.default_rng(shape).integers(0, 10, shape).tolist() for shape in shapes]
    *examples, test = (
        ArcPair(input=a, output=b) for a, b in zip(grids[::2], grids[1::2], strict=True)
    )
    return ArcPuzzle(examples=examples, test=test)


def full_size_task(path, examples):
    pair = {"input": [[1] * 30] * 30, "output": [[2] * 30] * 30}
    path.write_text(json.dumps({"train": [pair] * examples, "test": [pair]}))
    return path


def test_the_standard_set_has_the_papers_counts(standard):
    assert Counter(item.settings["source"] for item in standard) == {"v1": 381, "v2": 75}
    assert {i.settings["split"] for i in standard if i.settings["source"] == "v1"} == {"training"}
    assert len({item.id for item in standard}) == 456
    assert len({json.dumps(item.puzzle["test"]) for item in standard}) == 456


def test_no_standard_item_has_cells_too_small(standard):
    assert min(item.puzzle["layout"]["test"]["cell"] for item in standard) >= 6
    assert not any("warning" in item.settings for item in standard)


def test_six_items_meet_every_version_and_level(standard):
    assert len({(item.settings["source"], item.level) for item in standard[:6]}) == 6


def test_the_seed_sets_only_the_order(standard):
    names = [item.settings["task_id"] for item in standard if item.settings["source"] == "v2"]
    others = [i.settings["task_id"] for i in framegate.generate("arc", seed=1, source="v2")]
    assert others != names
    assert sorted(others) == sorted(names)


def test_a_version_goes_on_past_its_part_of_the_standard_set():
    items = list(framegate.generate("arc", source="v2", level="easy", count=20))
    assert len({item.settings["task_id"] for item in items}) == 20
    assert {item.level for item in items} == {"easy"}


def test_items_stay_the_same(standard):
    assert [(item.id, item.settings["task_id"]) for item in standard[:2]] == [
        ("arc-7dce16fffe49", "1f876c06"),
        ("arc-2e99e2d4ad5e", "1190bc91"),
    ]


def test_features_are_measured_on_the_test_pair():
    given = [[1, 0, 1, 0], [0, 1, 2, 0]]
    assert features_of(given, [[1, 0, 1, 0], [0, 0, 0, 0]]) == {
        "shorter_side": 2,
        "colours": 3,
        "components": 4,
        "occupancy": 0.5,
        "changed": 0.25,
    }
    assert "changed" not in features_of(given, [[1]])


@pytest.mark.parametrize(("side", "points"), [(7, 0), (8, 1), (15, 1), (16, 2)])
def test_points_for_the_shorter_side(side, points):
    assert points_of(np.zeros((side, 30), int), [[0]]) == points


@pytest.mark.parametrize(
    ("side", "colours", "same_shape", "points", "level"),
    [
        (4, 1, False, 2, "easy"),
        (8, 1, False, 3, "medium"),
        (16, 1, False, 4, "medium"),
        (8, 5, False, 5, "hard"),
        (8, 1, True, 3, "easy"),
        (16, 1, True, 4, "medium"),
        (16, 5, True, 6, "medium"),
        (16, 7, True, 7, "hard"),
    ],
)
def test_levels_at_their_bounds(side, colours, same_shape, points, level):
    stripes = np.minimum(np.indices((side, side))[0] + 1, colours)
    answer = stripes if same_shape else [[0]]
    assert (points_of(stripes, answer), level_of(stripes, answer)) == (points, level)


@settings(max_examples=60)
@given(st.integers(0, 455), LAYOUTS)
def test_pictures_show_the_grids_within_a_margin(index, options):
    item = make_item(0, index, ArcOptions(aspect=options[0], answer_size=options[1]))
    puzzle, colours = ArcPuzzle.model_validate(item.puzzle), np.array(PALETTE)
    before, after, key = draw_puzzle(item), solution_picture(item), puzzle.test.output
    place = answer_panel(puzzle.layout, key)
    assert (colours_at(before, place, key) == 255).all()
    assert (colours_at(after, place, key) == colours[np.array(key)]).all()
    for picture in (before, after):
        for panel, grid in zip(puzzle.layout.given_panels, puzzle.given_grids, strict=True):
            assert (colours_at(picture, panel, grid) == colours[np.array(grid)]).all()
        y, x = (math.ceil(0.04 * side) for side in picture.shape[:2])
        rims = (picture[:y], picture[-y:], picture[:, :x], picture[:, -x:])
        assert all(rim.min() == 255 for rim in rims)


@settings(max_examples=40)
@given(st.lists(st.tuples(SHAPES, SHAPES), min_size=2, max_size=6), LAYOUTS)
def test_any_task_is_laid_out_without_overlap(pairs, options):
    task = task_of([shape for pair in pairs for shape in pair])
    layout = lay_out(task, *options)
    # The record refuses panels that overlap or leave the picture.
    assert ArcPuzzle(examples=task.examples, test=task.test, layout=layout).layout
    place, box = answer_panel(layout, task.test.output), layout.answer_box
    drawn = place.box(task.test.output)
    assert place.cell >= min(layout.test.cell, 8)
    assert box[0] <= drawn[0] and box[1] <= drawn[1] and drawn[2] <= box[2] and drawn[3] <= box[3]


def test_a_hidden_size_leaves_no_trace_in_picture_or_prompts(tmp_path):
    def shown_to_a_model(answer, answer_size):
        task = {
            "train": [{"input": [[1, 2]], "output": [[2, 1]]}],
            "test": [{"input": [[3, 4]], "output": answer}],
        }
        file = tmp_path / f"{len(answer)}.json"
        file.write_text(json.dumps(task))
        item = make_item(0, 0, ArcOptions(source=file, answer_size=answer_size))
        return draw_puzzle(item).tobytes(), item.prompts

    small, large = [[4]], [[5] * 30] * 30
    assert shown_to_a_model(small, "hidden") == shown_to_a_model(large, "hidden")
    assert shown_to_a_model(small, "shown")[0] != shown_to_a_model(large, "shown")[0]


def test_the_text_prompt_holds_the_whole_puzzle(standard):
    item = standard[0]
    puzzle = ArcPuzzle.model_validate(item.puzzle)
    for grid in puzzle.given_grids:
        assert "\n".join(" ".join(map(str, row)) for row in grid) in item.prompts["text"]
    assert "{} by {} cells".format(*np.shape(puzzle.test.output)) in item.prompts["text"]
    assert "every frame" in item.prompts["video"]
    assert "every frame" not in item.prompts["image"]
    stated = [tuple(map(int, line.split())) for line in solution_text(item).splitlines()[1:]]
    assert tuple(stated) == puzzle.test.output


@pytest.mark.parametrize("answer_size", ["shown", "hidden"])
def test_the_reference_clip_changes_only_the_answer(answer_size):
    item = make_item(0, 0, ArcOptions(answer_size=answer_size))
    left, top, right, bottom = item.puzzle["layout"]["answer_box"]
    first, last, count = draw_puzzle(item), None, 0
    for count, frame in enumerate(solution_frames(item), 1):
        if frame is not last:
            changed = frame != first
            assert count > 1 or not changed.any()
            changed[top:bottom, left:right] = False
            assert not changed.any()
        last = frame
    assert count == 192
    assert (last == solution_picture(item)).all()


def test_small_cells_are_flagged_in_the_item_and_on_stderr(tmp_path):
    file = full_size_task(tmp_path / "large.json", examples=9)
    result = CliRunner().invoke(
        commands, ["generate", "arc", "--source", str(file), "--out", str(tmp_path / "out")]
    )
    assert result.exit_code == 0
    (record,) = (tmp_path / "out" / "arc").glob("*/item.json")
    recorded = json.loads(record.read_text())["settings"]
    assert recorded["cell"] < 6
    assert "under 6 px" in recorded["warning"]
    assert recorded["warning"] in result.stderr


def test_a_task_that_cannot_be_drawn_is_refused(tmp_path):
    file = full_size_task(tmp_path / "huge.json", examples=60)
    with pytest.raises(UsageError, match="60 examples, too many"):
        next(framegate.generate("arc", source=file))

"""Hand-made files in the layouts that MVVBench's JSON may have."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import framegate
from framegate.cli.generate import generate
from framegate.core.briefing import brief
from framegate.core.errors import UnreadableError, UsageError
from framegate.core.media import write_clip
from framegate.core.question import NumberKey, TextKey, Window
from framegate.generators.questions import mvvbench
from framegate.generators.questions.items import question_of
from framegate.generators.questions.media import write_medium
from framegate.generators.questions.multicamera import table
from framegate.verifiers.questions.rules import mark

CHOICES = {"A": "a cup", "B": "a hat", "C": "a bag", "D": "a box"}
BASE = {"question": "What does he hold?", "views": [0, 2], "correct_answer": "B"}
ROW = BASE | CHOICES | {"timestamp_start": 1, "timestamp_end": 2.5}
OTHER = ROW | {"question": "What does she hold?"}
USUAL = [f"videos/hall_view{view}.mp4" for view in range(4)]


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    file = tmp_path_factory.mktemp("clip") / "a.mp4"
    write_clip(file, np.zeros((12, 16, 16, 3), "u1"), fps=2)
    return file.read_bytes()


@pytest.fixture
def load(tmp_path, clip):
    def load(content, files=USUAL, index=0, **options):
        for name in files:
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(clip)
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "all_questions.json").write_text(text)
        table._table.cache_clear()
        return mvvbench.make_item(tmp_path, 0, index, **options)

    return load


def views(item, role="clip"):
    media = question_of(item).media
    return {one.label: Path(one.origin.path).stem for one in media if one.role == role}


def test_a_row_becomes_a_question_with_views_spares_and_a_window(load, tmp_path):
    row = ROW | {"category": "Relative Distance w/ View Index", "scene_type": "Dynamic"}
    item = load({"hall": [row]}, [*USUAL, "videos/hall_2_view1.mp4", "all_questions.parquet"])
    question = question_of(item)
    assert views(item) == {"View 0": "hall_view0", "View 2": "hall_view2"}
    assert views(item, "spare") == {"View 1": "hall_view1", "View 3": "hall_view3"}
    assert (question.key.letters, question.window) == (("B",), Window(start=1, end=2.5))
    assert (item.task, item.level, question.type) == (mvvbench.TASK, "dynamic", "explicit_distance")
    assert (item.settings["scene_name"], item.settings["labels"]) == ("hall", "published")
    assert "MVVBench" in item.settings["source"]
    assert mvvbench.count(tmp_path, "dynamic", "explicit_distance") == 1
    with pytest.raises(UsageError, match="has no level 'static'"):
        mvvbench.count(tmp_path, "static")


TIMES = {"timestamp_start": "00:01", "timestamp_end": "0:00:02.5"}
SAMPLED = ROW | {"sample_name": "hall"}


@pytest.mark.parametrize(
    "content",
    [
        {"hall": ROW},
        {"hall": {"q1": ROW}},
        {"hall": {"views": [0, 2], "questions": [{k: ROW[k] for k in ROW if k != "views"}]}},
        {"version": 1, "data": [SAMPLED]},
        {"17": SAMPLED},
        [SAMPLED],
        f"{json.dumps(SAMPLED)}\n{json.dumps(SAMPLED)}\n",
        {"hall": [BASE | TIMES | {"choices": dict(reversed(CHOICES.items()))}]},
        {"hall": [BASE | TIMES | {"options": [f"{k}. {v}" for k, v in CHOICES.items()]}]},
        {"hall": [BASE | TIMES | {f"choice_{k}": v for k, v in CHOICES.items()}]},
        {"hall": [{name.upper(): value for name, value in ROW.items()}]},
        {"hall": [ROW | {"correct_answer": "A hat.", "views": "0, 2"}]},
        {"hall": [ROW | {"views": [0.0, 2.0], "timestamp_end": "2.5E+00"}]},
        {"hall": [ROW | {"correct_answer": "(b)", "answer": "He holds his hat"}]},
    ],
)
def test_every_spelling_gives_the_same_item(load, content):
    assert load(content) == load({"hall": [ROW]})


@pytest.mark.parametrize("empty", ["", None, " ", "N/A", float("nan")])
def test_two_options(load, empty):
    item = load({"hall": [ROW | {"C": empty, "D": empty}]})
    assert (item.options, question_of(item).chance) == (["a cup", "a hat"], 0.5)


@pytest.mark.parametrize(
    ("answer", "key"),
    [(4, NumberKey(value=4)), ("4 men", TextKey(text="4 men")), (False, TextKey(text="No"))],
)
def test_an_answer_without_choices_is_open(load, answer, key):
    item = load({"hall": [{"question": "Well?", "views": [0, 1], "answer": answer}]})
    question = question_of(item)
    assert (question.key, question.window, question.labels) == (key, None, "authored")
    assert (item.options, item.level, question.type) == (None, "unrated", "uncategorised")


@pytest.mark.parametrize(
    ("category", "type"),
    [
        ("Implicit Attribute Identification", "implicit_attribute"),
        ("attribute_identification_with_view_index", "explicit_attribute"),
        ("Relative Distance (w/o view index)", "implicit_distance"),
        ("Relative Pose", "camera_pose"),
        ("Compositional Counting", "counting"),
        ("Counterfactual", "counterfactual"),
    ],
)
def test_categories(load, category, type):
    assert load({"hall": [ROW | {"category": category}]}).settings["type"] == type


def test_a_moment_gets_a_window_and_a_flag_gives_the_level(load):
    item = load({"hall": [ROW | {"timestamp_start": 2.5, "is_dynamic": False}]})
    assert (question_of(item).window, item.level) == (Window(start=1.5, end=3.5), "static")


def naming(text, listed):
    return ROW | {"question": f"Who is seen in {text}?", "views": listed}


CAMS = ["hall/cam01.mp4", "hall/cam02.mp4", "hall/cam03.mp4", "hall/preview.mp4"]


@pytest.mark.parametrize(
    ("rows", "files", "shown"),
    [
        ([naming("View 1", [2, 1])], USUAL, {"View 2": "hall_view2", "View 1": "hall_view1"}),
        (
            [naming("View 1", [0, 1]), naming("views 1 and 2", [0, 3])],
            USUAL,
            {"View 1": "hall_view0", "View 2": "hall_view1"},
        ),
        (
            [naming("View 2", [1, 2]), naming("View 4", [0, 3])],
            USUAL,
            {"View 2": "hall_view1", "View 3": "hall_view2"},
        ),
        ([naming("camera 3", ["cam03", "cam01"])], CAMS, {"View 3": "cam03", "View 1": "cam01"}),
        ([naming("View B", CAMS[1:3])], CAMS, {"View A": "cam02", "View B": "cam03"}),
        (
            [naming("cam03", ["cam03.mp4", "cam01.mp4"])],
            CAMS,
            {"View 1 (cam03)": "cam03", "View 2": "cam01"},
        ),
        (
            [naming("View 1", {"2": "hall\\cam01.mp4", "1": "cam03"})],
            CAMS,
            {"View 1": "cam03", "View 2": "cam01"},
        ),
    ],
)
def test_a_view_is_labelled_as_the_question_names_it(load, rows, files, shown):
    item = load({"hall": rows}, files)
    media = question_of(item).media
    assert views(item) == shown
    assert len({one.file for one in media}) == len(media) == (4 if files is USUAL else 3)


def test_rows_with_files_do_not_outvote_a_views_own_number(load):
    files = ["left.mp4", "right.mp4"]
    rows = [naming("View 1", [2, 1]), naming("View 2, on the left of the right camera", files)]
    assert views(load({"hall": rows}, USUAL + files))["View 1"] == "hall_view1"
    assert views(load({"hall": rows}, index=1)) == {"View 1": "left", "View 2 (right)": "right"}


def test_the_mapping_finds_clips_and_absent_spares_are_left_out(load, tmp_path):
    rows = [f"x/{name}.mp4,hall,{view}" for view, name in enumerate("dcba")]
    (tmp_path / "video_mapping.csv").write_text("\n".join(["target,sample_name,view", *rows]))
    item = load({"hall": [ROW]}, [f"videos/x/{name}.mp4" for name in "abd"])
    assert (views(item), views(item, "spare")) == ({"View 0": "d", "View 2": "b"}, {"View 3": "a"})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"question": " "}, "question is missing"),
        ({"correct_answer": "E"}, "not one of the 4 options"),
        ({"correct_answer": "D", "C": "", "D": ""}, "not one of the 2 options"),
        ({"correct_answer": "A, B"}, "several options"),
        ({"correct_answer": 1}, "from 0 or 1"),
        ({"correct_answer": None}, "answer, is missing"),
        ({"answer": "a cup"}, "disagree: B and A"),
        ({"A": "a hat", "C": "", "D": ""}, "no option is wrong"),
        ({"A": "a hat", "D": "Both B and C"}, "an option names letters"),
        ({}, "repeats sample hall, question 1"),
        ({"C": ""}, "choice C is empty"),
        (dict.fromkeys("ABCD"), "there are no choices"),
        ({"views": []}, "one camera or more"),
        ({"views": [1, 1]}, "each once"),
        ({"views": [1, "hall_view1.mp4"]}, "one clip"),
        ({"views": [0, 5]}, "no clip for the view 5; put it at videos/hall_view5.mp4"),
        ({"views": ["../hall_view1.mp4"]}, "should lie in the folder"),
        ({"timestamp_end": 0.5}, "ends at 0.5 s, but starts at 1 s"),
        ({"timestamp_end": "1:75"}, "seconds or mm:ss"),
        ({"timestamp_end": None}, "together"),
        (naming("View 7", [0, 2]), "names view 7, and its views are 0, 2"),
        (naming("View 1", ["cam03", "cam01"]), "more than one way"),
    ],
)
def test_a_bad_row_is_named_and_costs_only_itself(load, tmp_path, changes, cause):
    last = load({"hall": [ROW, ROW | changes, OTHER]}, USUAL + CAMS, index=1)
    (said,) = mvvbench.left_out(tmp_path)
    assert re.match(f"sample hall, question 2: .*{cause}", said)
    assert (mvvbench.count(tmp_path), question_of(last).text) == (2, OTHER["question"])


@pytest.mark.parametrize("answer", ["A", "B", "a hat", "B. A hat."])
def test_a_copy_of_the_right_option_is_dropped(load, answer):
    item = load({"hall": [ROW | {"A": "a hat", "B": "A hat.", "correct_answer": answer}]})
    assert item.options == ["a hat", "a bag", "a box"]
    assert [mark(f"Answer: {one}", question_of(item)).right for one in "AB"] == [True, False]
    assert "question 1: the options A and B are the same" in item.settings["warning"]


def test_wrong_options_that_are_the_same_stay_as_published(load):
    item = load({"hall": [ROW | {"C": "a cup"}]})
    assert (len(item.options), question_of(item).key.letters) == (4, ("B",))
    assert "the wrong options A and C are the same" in item.settings["warning"]


def test_rows_that_contradict_each_other_are_both_left_out(load, tmp_path):
    swapped = ROW | {"A": "a hat", "B": "a cup"}
    assert question_of(load({"hall": [ROW, swapped, OTHER]})).text == OTHER["question"]
    first, second = mvvbench.left_out(tmp_path)
    assert re.match("sample hall, question 1: .*'a hat'.*question 2 .*'a cup'", first)
    assert second.startswith("sample hall, question 2")
    with pytest.raises(UnreadableError, match="none of the 2 questions can be used"):
        load({"hall": [ROW, swapped]})
    later = swapped | {"timestamp_end": 4}
    assert "only window evidence" in load({"hall": [ROW, later]}).settings["warning"]
    assert "warning" not in load({"hall": [ROW, swapped | {"correct_answer": "A"}]}).settings
    assert mvvbench.count(tmp_path) == 2


@pytest.mark.parametrize(
    ("times", "kept"), [((4, 7), (4, 7)), ((4, 9), (4, 6)), ((6, 6.5), None), ((40, 50), None)]
)
def test_a_window_is_fitted_to_a_clip_of_six_seconds(load, tmp_path, times, kept):
    row = ROW | {"timestamp_start": times[0], "timestamp_end": times[1]}
    item = load({"hall": [row, OTHER]})
    question = question_of(item)
    assert ("question 1: its window" in item.settings.get("warning", "")) == (times != kept)
    assert mvvbench.count(tmp_path, evidence="window") == (2 if kept else 1)
    assert question.window == (kept and Window(start=kept[0], end=kept[1]))
    if kept:
        assert write_medium(question, brief(question, "window").media[0], tmp_path).is_file()


def test_generate_says_what_it_leaves_out_until_the_clip_arrives(load, tmp_path, clip):
    load({"hall": [ROW | {"views": [0, 5]}, OTHER]})
    (absent := tmp_path / "videos/hall_view5.mp4").touch()
    given = [mvvbench.TASK, "--source", str(tmp_path), "--out", str(tmp_path / "out")]
    done = CliRunner().invoke(generate, given)
    assert "left out sample hall, question 1: no clip for the view 5" in done.stderr
    assert "Wrote 1 item" in done.stdout and "Left out 1 row" in done.stdout
    with pytest.warns(UserWarning, match="left out sample hall, question 1"):
        framegate.generate(mvvbench.TASK, source=tmp_path)
    assert mvvbench.count(tmp_path, evidence="blind") == 2
    absent.write_bytes(clip)
    assert len(list(framegate.generate(mvvbench.TASK, source=tmp_path))) == 2


def test_one_key_that_is_a_place_puts_the_other_numbers_in_doubt(load, tmp_path):
    counting = BASE | {"A": 3, "B": 2, "C": 1, "correct_answer": 1}
    assert question_of(load({"hall": [counting]})).key.letters == ("C",)
    load({"hall": [counting, ROW | {"correct_answer": 1}, OTHER]})
    assert mvvbench.count(tmp_path) == 1


def test_a_number_is_a_choice_only_if_it_cannot_be_a_place(load):
    row = BASE | {"choices": [1, 2, 3, 4], "correct_answer": 2}
    with pytest.raises(UnreadableError, match="a choice or its place"):
        load({"hall": [row]})
    assert question_of(load({"hall": [row, ROW]})).key.letters == ("B",)


def test_numbers_are_not_matched_to_cameras_by_guess(load):
    with pytest.raises(UnreadableError, match="no clip for the view 1"):
        load({"hall": [ROW | {"views": [1, 2]}]}, CAMS)


def test_evidence(load):
    assert question_of(load({"hall": [ROW]}, [], evidence="blind")).media == ()
    assert question_of(load({"hall": [ROW]}, evidence="all-views")).evidence == "all-views"
    with pytest.raises(UnreadableError, match="no timestamps"):
        load({"hall": [BASE | CHOICES]}, evidence="window")
    with pytest.raises(UsageError, match="no scene"):
        load({"hall": [ROW]}, evidence="metadata")

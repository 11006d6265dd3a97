"""`framegate.testing`: cases come as ordered, and `check` fails a verifier that is wrong."""

import subprocess
import sys
from collections import deque

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from installing import code_blocks

import framegate
from framegate import Gate, UsageError, Verdict, testing
from framegate.core.media import Frame, read_frames
from framegate.core.media.ground import drawn_box
from framegate.vision.aligner import Aligner

TASKS = ("maze", "sudoku", "arc", "math")


@pytest.fixture(scope="module")
def clip():
    """A dot crosses a box, and rests twice on the way."""
    frames = np.full((8, 90, 160, 3), 225, np.uint8)
    frames[:, 15:75, 30:130], frames[:, 18:72, 33:127] = 0, 225
    for frame, x in zip(frames, (40, 40, 55, 70, 70, 70, 85, 110), strict=True):
        frame[40:50, x : x + 10] = (200, 0, 0)
    return frames


def test_the_public_names_are_these():
    assert set(testing.__all__) == {
        *("make_case", "honest_attempts", "faults", "distortions", "check", "distort", "spoil"),
        *("items", "cases", "honest_cases", "faulty_cases", "distortion_sets"),
        *("Case", "Truth", "NotApplicableError", "audit", "Audit"),
    }


def test_only_the_strategies_need_hypothesis():
    code = """import sys; sys.modules["hypothesis"] = None
from framegate.testing import *
print(make_case("maze", seed=0, attempt="slide").truth.attempt)
cases("maze")"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "slide\n"
    assert done.stderr.endswith("need Hypothesis: pip install 'framegate[testing]'\n")


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("own", [True, False])
def test_a_case_is_what_was_asked_for(task, own):
    fault, gate = next(iter(testing.faults(task).items()))
    names = ["repeat_frames", "watermark", "resize"]
    truth = testing.make_case(task, seed=1, attempt=fault, distortions=names, own=own).truth
    assert (truth.attempt, truth.gate, truth.item is not None) == (fault, gate, own)
    assert truth.distortions == ("resize", "watermark", "repeat_frames")


@pytest.mark.parametrize("task", TASKS)
def test_an_attempt_is_planted_on_a_given_item(task):
    item = next(framegate.generate(task, count=1, seed=4))
    case = testing.make_case(task, seed=0, attempt=testing.honest_attempts(task)[0], item=item)
    assert case.truth.item == item
    assert np.array_equal(case.picture(), framegate.draw_item(item))


@pytest.mark.parametrize(
    ("task", "asked", "error", "message"),
    [
        ("maze", {"attempt": "still", "distortions": ["lower_rate"]}, "NotApplicable", "a still"),
        ("math", {"attempt": "problem_copied", "own": True}, "NotApplicable", "no item does"),
        ("maze", {"attempt": "teleport"}, "Usage", "the nearest are: teleports"),
        ("maze", {"distortions": ["blur"]}, "Usage", "no distortion 'blur'"),
        ("maze", {"number": 1.5}, "Usage", "number must be a whole number"),
    ],
)
def test_what_cannot_be_made_is_refused(task, asked, error, message):
    with pytest.raises(UsageError, match=message) as caught:
        testing.make_case(task, seed=0, **asked)
    assert caught.type.__name__ == f"{error}Error"


def small_case(attempt):
    item = next(framegate.generate("maze", count=1, seed=1, size=4, aspect="1:1"))
    return testing.make_case("maze", seed=0, attempt=attempt, item=item, distortions=[])


def verdict_of(name, passed, frame=None):
    gate = Gate(name=name, kind="process", passed=passed, method="pixels", frame=frame)
    return Verdict.from_gates("maze", [gate], frames_checked=1)


def test_each_kind_of_miss_is_told_apart():
    honest, faulty = small_case("slide").truth, small_case("teleports").truth
    first, last = faulty.window
    assert honest.miss(verdict_of("any", True)) is None
    assert honest.miss(verdict_of("any", False)) == "false fail"
    assert faulty.miss(verdict_of(faulty.gate, False, first)) is None
    assert faulty.miss(verdict_of(faulty.gate, False, last + 1)) == "other frame"
    assert faulty.miss(verdict_of("layout_kept", False, first)) == "other gate"
    assert faulty.miss(verdict_of(faulty.gate, None)) == "undecided"
    assert faulty.miss(verdict_of(faulty.gate, True)) == "false pass"


def test_check_catches_a_verifier_that_reads_only_the_last_frame(tmp_path):
    def last_frame_only(output, **puzzle):
        (last,) = deque(read_frames(output), maxlen=1)
        return framegate.verify(last.rgb(), **puzzle)

    with pytest.raises(AssertionError, match=r"false pass: .*wall_erased_one_frame.* layout_kept"):
        case = small_case("stroke_wall_erased_one_frame")
        testing.check(case, last_frame_only, strict=False, folder=tmp_path / "kept")
    assert framegate.verify(tmp_path / "kept/output.mp4", item=case.truth.item).outcome == "fail"


def test_only_a_strict_check_minds_an_undecided_verdict():
    case, unsure = small_case("still"), verdict_of("any", None)
    assert testing.check(case, lambda *_, **__: unsure, strict=False) is unsure
    with pytest.raises(AssertionError, match="undecided"):
        testing.check(case, lambda *_, **__: unsure)


@settings(max_examples=8, phases=[Phase.generate])
@given(st.data())
def test_strategies_keep_to_what_was_asked(data):
    items, names = testing.items("maze", size=5), testing.distortion_sets(max_size=1)
    drawn = testing.faulty_cases("maze", gate="goal_reached", item=items, distortions=names)
    truth = data.draw(drawn).truth
    assert (truth.gate, truth.item.settings["size"]) == ("goal_reached", 5)
    assert len(truth.distortions) <= 1
    assert data.draw(testing.honest_cases("sudoku")).truth.gate is None


def test_a_wrong_strategy_is_refused_when_it_is_made():
    with pytest.raises(UsageError, match="gates with faults: layout_kept"):
        testing.faulty_cases("maze", gate="walls")
    with pytest.raises(UsageError, match="no option 'colour'"):
        testing.items("maze", colour="red")


@pytest.mark.parametrize("name", testing.distortions())
def test_a_distortion_changes_any_frames_but_keeps_each_step_in_view(clip, name):
    distorted = testing.distort(clip, name, seed=2)
    assert not np.array_equal(distorted, clip)
    assert np.array_equal(distorted, testing.distort(clip / 255, [name], seed=2))
    aligner, places = Aligner(clip[0]), []
    for frame in distorted:
        row = aligner.align(Frame.from_rgb(frame))[45].astype(int)
        places.append(5 * round((np.flatnonzero(row[:, 0] - row[:, 1] > 80).mean() - 4.5) / 5))
        assert aligner.found and aligner.whole
    assert list(dict.fromkeys(places)) == [40, 55, 70, 85, 110]


def test_thin_lines_are_aligned_behind_bars():
    picture = framegate.draw_item(next(framegate.generate("math", count=1, seed=1)))
    left, top, right, bottom = drawn_box(picture)
    cropped = picture[top - 8 : bottom + 90, left - 8 : right + 8]
    aligner = Aligner(picture)
    aligner.align(Frame.from_rgb(np.pad(cropped, ((60, 60), (120, 120), (0, 0)))))
    assert aligner.poses[0] @ (left, top, 1) == pytest.approx((128, 68), abs=2)


def test_faults_for_any_clip(clip):
    def steps(fault):
        frames = testing.spoil(clip, fault, seed=1)
        shown = [next((n for n, f in enumerate(clip) if (f == g).all()), None) for g in frames]
        return list(dict.fromkeys(shown))

    assert steps("frozen") == [0]
    assert steps("stops_early") in ([0, 2], [0, 2, 3])
    assert steps("cuts_to_end") == [0, 7]
    assert steps("fades_to_end") == [0, None, 7]
    assert steps("backwards") == [7, 6, 3, 2, 0]
    assert [drawn_box(frame) for frame in testing.spoil(clip, "puzzle_gone")].count(None) == 1
    left, _, right, _ = drawn_box(testing.spoil(clip, "pans_away")[-1])
    assert right - left == 60
    with pytest.raises(testing.NotApplicableError, match="needs a clip"):
        testing.spoil(clip[0], "frozen")


def test_the_example_in_the_docs_runs():
    (example,) = [code for code in code_blocks("reference/audit.md", "python") if "@given" in code]
    names = {}
    exec(example.replace("max_examples=50", "max_examples=1"), names)
    names["test_every_fault_is_caught"]()

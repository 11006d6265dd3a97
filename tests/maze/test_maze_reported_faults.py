"""Faults that users of other evaluators have reported. None of them may be ours."""

from itertools import islice

import numpy as np
import pytest
from sketch import Sketch, failed, judged

import framegate
from framegate.core.media import write_clip
from framegate.generators.maze import attempt, solution_frames, solution_picture, solution_text

SKETCH = Sketch()


def item_of(size, **options):
    return next(framegate.generate("maze", count=1, seed=size, size=size, **options))


@pytest.mark.sampled(8)
@pytest.mark.parametrize("size", range(3, 14))
def test_every_reference_solution_passes(size, tmp_path):
    aspect, algorithm = ["1:1", "16:9", "9:16"][size % 3], ["dfs", "wilson"][size % 2]
    item = item_of(size, aspect=aspect, algorithm=algorithm)
    clip, text = tmp_path / "solution.mp4", tmp_path / "solution.txt"
    write_clip(clip, solution_frames(item), preset="superfast")
    text.write_text(solution_text(item))
    puzzle = framegate.draw_item(item)
    verdicts = [framegate.verify(o, item=item) for o in (clip, solution_picture(item), text)]
    verdicts.append(framegate.verify(clip, task="maze"))
    verdicts.append(framegate.verify(solution_picture(item), task="maze", input=puzzle))
    assert [verdict.reason for verdict in verdicts] == [""] * 5
    assert [verdict.puzzle_source for verdict in verdicts] == [*["item"] * 3, "frame0", "input"]
    for verdict in verdicts:
        assert verdict.metrics["progress"] == 1
        assert verdict.metrics["backtracks"] == 0
        assert verdict.metrics["path_ratio"] == pytest.approx(1.05, abs=0.2)


def test_doing_nothing_scores_zero(tmp_path):
    verdict = judged(tmp_path, [SKETCH.puzzle] * 24)
    assert (verdict.score, verdict.metrics["progress"]) == (0, 0)
    assert failed(verdict) == {"goal_reached": 23}


@pytest.mark.parametrize("solved", [SKETCH.drawn(), SKETCH.walk()[-1]], ids=["trail", "agent"])
@pytest.mark.parametrize("frames", [2, 8, 60])
def test_a_cut_or_fade_to_the_solved_maze_fails(solved, frames, tmp_path):
    blends = [np.uint8(SKETCH.puzzle * (1 - t) + solved * t) for t in np.linspace(0, 1, frames)]
    assert "moves_continuously" in failed(judged(tmp_path, blends))


@pytest.mark.parametrize(
    ("fault", "gate"),
    [
        ("wall_erased_one_frame", "layout_kept"),
        ("goal_moved_one_frame", "goal_kept"),
        ("second_agent_one_frame", "single_agent"),
        ("in_wall_one_frame", "no_wall_crossing"),
        ("teleports", "moves_continuously"),
        ("stops_short", "goal_reached"),
    ],
)
def test_each_gate_can_fail_while_other_kinds_hold(fault, gate):
    item = item_of(6, aspect="1:1")
    verdict = framegate.verify(attempt(item, fault).frames(), item=item)
    assert gate in failed(verdict)
    assert {verdict.gate(name).kind for name in failed(verdict)} == {verdict.gate(gate).kind}


@pytest.mark.thorough
@pytest.mark.parametrize("honest", [True, False])
def test_length_and_frame_rate_change_no_verdict(honest, tmp_path):
    def walk(per_cell):
        places = SKETCH.places(per_cell)
        skipped = slice(0) if honest else slice(2 * per_cell, 6 * per_cell)
        return [SKETCH.frame(at) for at in np.delete(places, skipped, axis=0)]

    tripled = [frame for frame in walk(6) for _ in range(3)]
    verdicts = [judged(tmp_path, frames) for frames in (walk(6), walk(18), tripled)]
    assert {verdict.outcome for verdict in verdicts} == {"pass" if honest else "fail"}
    assert len({tuple(failed(verdict)) for verdict in verdicts}) == 1


def test_the_one_bad_frame_is_named_at_a_variable_frame_rate(tmp_path):
    frames = SKETCH.walk()
    frames[17] = SKETCH.but(seed=4).frame(SKETCH.places()[17])
    timestamps = np.cumsum(np.random.default_rng(0).choice([0.01, 0.04, 0.5], len(frames)))
    write_clip(tmp_path / "uneven.mp4", frames, timestamps=timestamps.tolist())
    verdict = framegate.verify(tmp_path / "uneven.mp4", task="maze")
    assert (verdict.gate("layout_kept").frame, verdict.frames_checked) == (17, len(frames))


def test_short_files_are_unreadable_or_a_picture(tmp_path):
    item, clip = item_of(4, aspect="1:1"), tmp_path / "clip.mp4"
    write_clip(clip, islice(solution_frames(item), 30))
    whole = clip.read_bytes()
    for content in (b"", whole[: len(whole) // 2]):
        clip.write_bytes(content)
        with pytest.raises(framegate.UnreadableError, match=r"clip\.mp4"):
            framegate.verify(clip, item=item)
    write_clip(clip, [solution_picture(item)])
    verdict = framegate.verify(clip, item=item)
    assert (verdict.outcome, verdict.frames_checked) == ("pass", 1)

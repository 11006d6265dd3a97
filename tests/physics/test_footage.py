"""Frozen clips and hard cuts, through a real encoder."""

import cv2
import numpy as np
import pytest

import framegate
from framegate.core.media import read_frames, write_clip
from framegate.generators.dice import Dice
from framegate.generators.physics.stand_in import SIZE, stand_in_frames
from framegate.testing import distort, distortions, faults, make_case
from framegate.vision.footage import watch


def shot(name="shot"):
    return stand_in_frames(Dice(name))


@pytest.fixture
def watched(tmp_path):
    def encode_and_watch(frames):
        write_clip(tmp_path / "clip.mp4", frames)
        return watch(read_frames(tmp_path / "clip.mp4"))

    return encode_and_watch


@pytest.mark.parametrize("name", distortions())
def test_framing_neither_freezes_nor_cuts_a_moving_shot(name, watched):
    seen = watched(distort(shot()[:20], name, seed=1))
    assert (seen.frozen, seen.cuts) == (False, [])


@pytest.mark.parametrize("name", distortions())
def test_framing_does_not_bring_a_frozen_clip_to_life(name, watched):
    assert watched(distort(shot()[:1] * 24, name, seed=1)).frozen


@pytest.mark.parametrize("place", [(240, 100), (20, 12)], ids=["middle", "corner"])
@pytest.mark.parametrize("plain", [False, True], ids=["scenery", "plain"])
def test_one_small_drop_is_motion(place, plain, watched):
    ground = np.full_like(shot()[0], 200) if plain else shot()[0]
    x, y = place
    frames = [cv2.circle(ground.copy(), (x, y + n), 5, (0, 0, 0), -1) for n in range(16)]
    assert not watched(frames).frozen


def test_a_change_too_slow_to_see_from_frame_to_frame_adds_up(watched):
    frames = [shot()[0].copy() for _ in range(40)]
    for number, frame in enumerate(frames):
        frame[100:140, 200:260] = frame[100:140, 200:260] * (1 - number / 80)
    assert not watched(frames).frozen


def test_a_flash_a_fade_and_a_whip_pan_are_not_cuts(watched):
    frames = shot()
    flash = [cv2.convertScaleAbs(f, alpha=0.6, beta=120 * (n == 9)) for n, f in enumerate(frames)]
    fade = [cv2.convertScaleAbs(f, alpha=min(1, n / 6)) for n, f in enumerate(frames)]
    whip = [np.roll(f, SIZE[0] // 5 * min(max(n - 10, 0), 8), axis=1) for n, f in enumerate(frames)]
    assert [watched(clip).cuts for clip in (flash, fade, whip)] == [[], [], []]


def test_a_jump_within_one_scene_is_a_suspect_for_the_judge(watched):
    seen = watched(shot()[:8] + shot()[28:])
    assert (seen.cuts, seen.suspects) == ([], [8])


@pytest.mark.sampled(2)
@pytest.mark.parametrize("task", ["physics-concepts", "physics-sports"])
@pytest.mark.parametrize("fault", faults("physics-sports"))
def test_a_planted_fault_fails_by_pixels_at_its_frame(task, fault, tmp_path):
    case = make_case(task, seed=3, attempt=fault, distortions=["pad", "compress"])
    verdict = framegate.verify(case.write(tmp_path), item=case.truth.item)
    assert case.truth.miss(verdict) is None, case.truth.describe(verdict)
    assert verdict.gate(case.truth.gate).method == "pixels"


def test_pixels_alone_never_pass_a_clip():
    item = next(framegate.generate("physics-sports", count=1, seed=0))
    verdict = framegate.verify(shot(), item=item)
    assert (verdict.outcome, verdict.score, verdict.frames_checked) == ("undecided", None, 36)
    assert [gate.passed for gate in verdict.gates] == [None] * 4
    assert "--judge" in verdict.reason


def test_a_still_shows_no_motion_and_text_is_refused(tmp_path):
    assert framegate.verify(shot()[:1], task="physics-concepts").outcome == "fail"
    (tmp_path / "answer.txt").write_text("The pebble sinks.")
    item = next(framegate.generate("physics-concepts", count=1, seed=0))
    with pytest.raises(framegate.UsageError, match="clip"):
        framegate.verify(tmp_path / "answer.txt", item=item)


def test_no_real_shot_is_failed_as_frozen_or_cut(shared):
    clips = sorted(shared.glob("real/physics/*/output.*"))
    assert clips
    for clip in clips:
        assert framegate.verify(clip, task="physics-concepts").outcome == "undecided", clip

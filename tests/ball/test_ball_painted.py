"""Trajectories whose physics is known exactly."""

import cv2
import numpy as np
import pytest
from ball_painting import (
    BOTTOM,
    ITEM,
    PUZZLE,
    RADIUS,
    TOP,
    X,
    bouncing,
    failed,
    painted,
    verdict_on,
)

import framegate

DROP = bouncing()
LANDING = int(np.argmax(np.diff(DROP[:, 1]) < 0))
APEX = LANDING + int(DROP[LANDING : LANDING + 25, 1].argmin())


@pytest.mark.parametrize(("gravity", "restitution"), [(0.4, 0.3), (2, 0.7), (3, 1), (9, 0.8)])
def test_a_true_drop_passes_and_is_measured(gravity, restitution):
    verdict = verdict_on(bouncing(gravity, restitution, frames=round(85 / gravity**0.5)))
    assert verdict.outcome == "pass", verdict.reason
    assert verdict.metrics["gravity"] == pytest.approx(gravity / RADIUS, rel=0.03)
    assert verdict.metrics["restitution"] == pytest.approx(restitution, abs=0.03)
    assert verdict.metrics["progress"] == 1


def test_the_path_is_read_to_a_fraction_of_a_pixel():
    reading = verdict_on(DROP).reading
    assert np.abs(np.array(reading["path"]) + 0.5 - DROP[reading["path_frames"]]).max() < 0.8


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "frames",
    [
        np.arange(60).repeat(8),
        np.arange(75) * 24 // 30,
        np.arange(62) * 24 // 25,
        np.arange(40) * 24 // 16,
        np.arange(25) * 24 // 10,
        np.delete(np.arange(60), [12, 13]),
        np.arange(2, 60),
    ],
    ids=["slowed", "30 fps", "25 fps", "16 fps", "10 fps", "two lost", "late start"],
)
def test_timing_changes_no_verdict(frames):
    assert verdict_on(DROP[frames]).outcome == "pass"
    assert "no_energy_gain" in failed(verdict_on(bouncing(restitution=1.12)[frames]))


def test_slow_motion_by_blending_frames_passes():
    frames = painted(DROP[:45]).astype(np.uint16)
    between = (frames[:-1] + frames[1:]) // 2
    slowed = np.stack([frames[:-1], between], axis=1).reshape(-1, *frames.shape[1:])
    verdict = framegate.verify(slowed.astype(np.uint8), item=ITEM)
    assert verdict.outcome == "pass", verdict.reason


def falling(shares):
    heights = TOP + (BOTTOM - TOP) * np.array([*shares, *[1] * 12])
    return np.column_stack([np.full(len(heights), X), heights])


@pytest.mark.parametrize(
    ("centres", "gate"),
    [
        (falling(np.linspace(0, 1, 30)), "obeys_gravity"),
        (falling(np.linspace(0, 1, 8)), "obeys_gravity"),
        (falling(np.linspace(0, 1, 30) ** 1.4), "obeys_gravity"),
        (falling((1 - np.cos(np.linspace(0, np.pi, 30))) / 2), "obeys_gravity"),
        (DROP[[*range(APEX), *[APEX] * 12, *range(APEX, 60)]], "obeys_gravity"),
        (DROP[[*range(4), *[4] * 30]], "obeys_gravity"),
        (DROP[[*range(8), *range(13, 60)]], "obeys_gravity"),
        (bouncing(bottom=BOTTOM - 1.2 * RADIUS), "obeys_gravity"),
        (bouncing(restitution=0.2, bottom=BOTTOM - 0.5 * RADIUS), "obeys_gravity"),
        (bouncing(restitution=1.04, frames=110), "no_energy_gain"),
        (np.vstack([bouncing(restitution=0.2, frames=45), DROP[LANDING + 1 :]]), "no_energy_gain"),
        (bouncing(bottom=BOTTOM + 0.8 * RADIUS), "no_penetration"),
    ],
    ids=[
        "steady",
        "steady and quick",
        "drag",
        "eased",
        "hangs at the top",
        "stalls at once",
        "spliced",
        "thin air",
        "rests above the floor",
        "growing",
        "revives",
        "sinks",
    ],
)
def test_wrong_motion_fails_its_gate(centres, gate):
    assert gate in failed(verdict_on(centres))


def test_a_fault_names_its_frame_and_place():
    verdict = verdict_on(DROP[[*range(12), *[12] * 20]])
    gate = verdict.gate("obeys_gravity")
    assert gate.frame == 12
    assert gate.place == pytest.approx(DROP[12] / 2, abs=1.5)
    assert 0 < verdict.metrics["progress"] <= 0.5


@pytest.mark.parametrize("frames", [6, 14, LANDING + 1])
def test_a_clip_that_ends_too_soon_is_undecided(frames):
    assert verdict_on(DROP[:frames]).outcome == "undecided"


@pytest.mark.parametrize("frames", [1, 30])
def test_a_still_or_a_frozen_clip_fails(frames):
    verdict = verdict_on(DROP[[0] * frames])
    assert failed(verdict) == {"obeys_gravity"}
    assert verdict.metrics["progress"] == 0


def test_a_twin_in_the_empty_top_of_the_picture_is_no_padding():
    def twin(frame, number):
        cv2.circle(frame, (round((X + 200) / 2), 30), round(RADIUS / 2), PUZZLE.ball.colour, -1)

    assert verdict_on(DROP, also=twin).gate("single_ball").frame == 0


def test_a_shadow_on_the_floor_passes_and_a_grey_shelf_does_not():
    def darken(frame, top, half):
        part = frame[top : top + 7, round(X / 2) - half : round(X / 2) + half]
        part[:] = part * 0.65

    assert verdict_on(DROP, also=lambda frame, _: darken(frame, 316, 16)).outcome == "pass"
    assert "scene_kept" in failed(verdict_on(DROP, also=lambda frame, _: darken(frame, 200, 60)))


def test_a_ball_that_turns_into_a_block_fails():
    def block(frame, number):
        if number > 30:
            (x, y), half = np.rint(DROP[number] / 2).astype(int), round(0.45 * RADIUS)
            frame[y - half : y + half, x - half : x + half] = PUZZLE.ball.colour

    centres = np.where(np.arange(60)[:, None] > 30, np.nan, DROP)
    assert failed(verdict_on(centres, also=block)) == {"single_ball"}


def test_a_ball_may_tremble_before_it_is_let_go():
    held = DROP[0] + np.random.default_rng(0).uniform(-0.8, 0.8, (40, 2))
    assert verdict_on(np.vstack([held, DROP])).outcome == "pass"


def test_a_fast_ball_that_vanishes_at_the_floor_has_not_left_the_picture():
    centres = bouncing(gravity=9, frames=20)
    landing = int(np.argmax(np.diff(centres[:, 1]) < 0))
    centres[landing:] = np.nan
    assert verdict_on(centres).gate("single_ball").frame == landing


def test_uneven_timing_excuses_no_bend_in_a_flight():
    centres = DROP.copy()
    centres[:, 0] += 5 * np.clip(np.arange(60) - APEX + 6, 0, None)
    assert "obeys_gravity" in failed(verdict_on(centres[np.arange(37) * 24 // 15]))


@pytest.mark.parametrize("how", ["shuttles", "hops"])
def test_a_ball_that_has_come_to_rest_stays_there(how):
    settled, time = bouncing(restitution=0.3, frames=60), np.arange(30)
    stirring = np.zeros((30, 2))
    if how == "shuttles":
        stirring[:, 0] = 2 * RADIUS * np.sin(time / 8)
    else:
        stirring[:, 1] = -0.6 * RADIUS * np.maximum(0, 1 - (time % 10 / 4 - 1) ** 2)
    assert verdict_on(settled).outcome == "pass"
    assert "no_energy_gain" in failed(verdict_on(np.vstack([settled, settled[-1] + stirring])))


def test_a_straight_drop_does_not_bounce_aside():
    path = DROP[:APEX].copy()
    path[LANDING:, 0] += 0.15 * np.diff(DROP[:, 1]).max() * np.arange(APEX - LANDING)
    assert "obeys_gravity" in failed(verdict_on(path))

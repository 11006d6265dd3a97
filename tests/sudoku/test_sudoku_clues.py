"""A clue that is covered, lit or moved about is kept. One that is changed is not."""

import cv2
import numpy as np
import pytest
from sudoku_sketch import BLACK, BLUE, SKIN, WHITE, Sketch, failures, judge, moved, way

GRID = Sketch()
CLUE = (1, 2)
X, Y = GRID.centre(CLUE)
SOLVING, SOLVED = GRID.solving(), GRID.solved()
ERASED = GRID.solved({CLUE: ""})
THEN = len(SOLVING)


def painted(page, draw):
    page = page.copy()
    draw(page)
    return page


def written(text, page=ERASED, **look):
    return painted(page, lambda page: GRID.write(page, CLUE, text, **look))


def disc(page):
    return painted(page, lambda page: cv2.circle(page, (X, Y), 33, (255, 220, 90), cv2.FILLED))


def bordered(page):
    return painted(page, lambda page: cv2.rectangle(page, *GRID.square(CLUE, 0.07), BLUE, 5))


def shaded(page):
    dark = np.ones(page.shape[:2], np.float32)
    cv2.circle(dark, (X + 50, Y), 90, 0.65, cv2.FILLED)
    return (page * cv2.GaussianBlur(dark, (0, 0), 30)[..., None]).astype(np.uint8)


def pen(page, tip):
    end = tip[0] + 260, tip[1] + 380
    return painted(page, lambda page: cv2.line(page, tip, end, (40, 40, 60), 7, cv2.LINE_AA))


def mitten(page, tip):
    end = tip[0] + 260, tip[1] + 380
    return painted(page, lambda page: cv2.line(page, tip, end, SKIN, 130, cv2.LINE_AA))


def visit(prop, stop=(X, Y)):
    outside = (X + 60, 520)
    tips = way(outside, stop, 9) + [stop] * 5 + way(stop, outside, 9)
    return [prop(SOLVED, tip) for tip in tips]


SCRIBBLE = np.random.default_rng(0).integers(-26, 26, (1, 10, 2), np.int32) + np.int32([X, Y])
NOISE = cv2.resize(np.random.default_rng(0).integers(0, 255, (40, 40, 3), np.uint8), (456, 456))
CHANGES = {
    "rewritten": written("4"),
    "rewritten in another colour": written("3", colour=(220, 30, 30)),
    "rewritten to fill the cell": written("3", height=0.85),
    "rewritten small": written("2", height=0.25),
    "rewritten on a disc": written("3", disc(ERASED)),
    "rewritten on a fill": GRID.solved({CLUE: "3"}, {CLUE: (130, 215, 135)}),
    "rewritten in a border": bordered(written("3")),
    "rewritten in a shadow": shaded(written("3")),
    "made a letter": written("R"),
    "joined by a digit": written("3", written("1", shift=-0.12), height=0.42, shift=0.22),
    "erased": ERASED,
    "erased on a fill": GRID.solved({CLUE: ""}, {CLUE: (180, 215, 255)}),
    "erased in a border": bordered(ERASED),
    "erased in a shadow": shaded(ERASED),
    "blacked out": GRID.solved({CLUE: ""}, {CLUE: BLACK}),
    "blotted out": disc(ERASED),
    "scribbled over": painted(SOLVED, lambda p: cv2.polylines(p, SCRIBBLE, False, BLACK, 3)),
    "cut to white": np.full_like(SOLVED, 255),
    "cut to black": np.zeros_like(SOLVED),
    "cut to another scene": NOISE,
    "cut to another grid": cv2.resize(Sketch(6).solved(), SOLVED.shape[:2]),
}
HARMLESS = {
    "finger": visit(GRID.finger),
    "grey glove": visit(lambda page, tip: GRID.finger(page, tip, (190, 190, 190))),
    "flat mitten": visit(mitten),
    "pen": visit(pen, (X - 8, Y - 12)),
    "white pointer": visit(GRID.pointer, (X - 10, Y - 20)),
    "large white pointer": visit(lambda page, tip: GRID.pointer(page, tip, 1.3), (X - 20, Y - 55)),
    "small black pointer": visit(lambda page, tip: GRID.pointer(page, tip, 0.3, BLACK), (X, Y - 9)),
    "fill": [GRID.solved(fills={CLUE: (90, 190, 100)})] * 4,
    "disc behind": [written("1", disc(ERASED))] * 4,
    "border": [bordered(SOLVED)] * 4,
    "shadow": [shaded(SOLVED)] * 4,
    "ring": [painted(SOLVED, lambda p: cv2.circle(p, (X, Y), 36, (220, 30, 30), 3))] * 4,
    "pencil mark": [written("3", SOLVED, height=0.16, shift=0.3)] * 4,
    "recoloured": [written("1", colour=(0, 150, 60))] * 4,
    "pulsing": [written("1", height=height) for height in (0.55, 0.62, 0.7, 0.62, 0.55)],
    "dimmed": [(SOLVED * share).astype(np.uint8) for share in (0.9, 0.75, 0.6, 0.75, 0.9)],
    "jump by a cell": [moved(SOLVED, 1, GRID.pitch)] * 3,
    "jump out": [moved(SOLVED, 0.6, 30, -20)] * 3,
    "close look": [moved(SOLVED, 1 + 0.9 * np.sin(t)) for t in np.linspace(0, np.pi, 40)],
}


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", CHANGES)
def test_a_change_for_one_frame_is_named(tmp_path, name):
    verdict = judge(tmp_path, [*SOLVING, CHANGES[name], *[SOLVED] * 4])
    assert failures(verdict) == {"clues_kept": THEN}
    if not name.startswith("cut"):
        assert verdict.gate("clues_kept").place == pytest.approx((X, Y), abs=3)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_in_a_still_does_not_pass(tmp_path, name):
    assert judge(tmp_path, [CHANGES[name]], GRID.draw()).gate("clues_kept").passed is False


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", HARMLESS)
def test_what_leaves_the_clue_as_it_was_passes(tmp_path, name):
    verdict = judge(tmp_path, [*SOLVING, *HARMLESS[name], *[SOLVED] * 4])
    assert (verdict.outcome, verdict.reason) == ("pass", "")


@pytest.mark.parametrize("height", [0.36, 0.5])
def test_a_second_digit_that_runs_into_the_line_does_not_pass(tmp_path, height):
    crowded = written("3", SOLVED, height=height, shift=0.31)
    assert judge(tmp_path, [crowded], GRID.draw()).outcome != "pass"
    assert judge(tmp_path, [*SOLVING, crowded, SOLVED]).outcome != "pass"


def test_a_change_under_a_finger_is_named_when_it_shows(tmp_path):
    tips = way((X, 520), (X, Y - 10), 8)
    frames = [GRID.finger(SOLVED, tip) for tip in tips]
    frames += [GRID.finger(written("4"), tip) for tip in reversed(tips)]
    verdict = judge(tmp_path, [*SOLVING, *frames, *[SOLVED] * 3])
    assert THEN + 8 < failures(verdict)["clues_kept"] <= THEN + 10


@pytest.mark.parametrize("text", ["3", ""])
def test_a_resting_pointer_that_touches_a_clue_excuses_no_change(tmp_path, text):
    frames = visit(lambda page, tip: GRID.pointer(page, tip, 0.7), (X + 4, Y + 8))
    frames[11] = GRID.pointer(GRID.solved({CLUE: text}), (X + 4, Y + 8), 0.7)
    assert failures(judge(tmp_path, [*SOLVING, *frames, SOLVED])) == {"clues_kept": THEN + 11}


@pytest.mark.parametrize("text", ["2", "3", "4", ""])
def test_a_moving_pen_that_touches_a_clue_excuses_no_change(tmp_path, text):
    tips = way((X + 60, 520), (X + 6, Y + 12), 8) + way((X + 6, Y + 12), (X + 12, Y + 6), 4)
    frames = [pen(GRID.solved({CLUE: text}) if n == 9 else SOLVED, t) for n, t in enumerate(tips)]
    verdict = judge(tmp_path, [*SOLVING, *frames, *reversed(frames[:8]), SOLVED])
    assert verdict.outcome != "pass"
    assert verdict.gate("clues_kept").frame == THEN + 9


def test_a_grid_that_grows_a_column_fails(tmp_path):
    grid = Sketch(pitch=60, margin=80)
    grown = grid.solved()
    for row in range(4):
        cv2.rectangle(grown, *grid.square((row, 4)), BLACK, 2)
    assert failures(judge(tmp_path, [grown], grid.draw())) == {"clues_kept": 0}


def test_a_change_is_named_while_the_camera_moves(tmp_path):
    frames = [*SOLVING, written("4"), *[SOLVED] * 4]
    verdict = judge(tmp_path, [moved(f, 1 - n / 150, n, -n / 2) for n, f in enumerate(frames)])
    assert failures(verdict) == {"clues_kept": THEN}
    assert verdict.metrics["camera_zoom"] == pytest.approx(1 / (1 - 32 / 150), abs=0.02)


def test_a_slow_fade_adds_up(tmp_path):
    fade = [cv2.addWeighted(SOLVED, 1 - s, ERASED, s, 0) for s in np.linspace(0, 1, 60)]
    verdict = judge(tmp_path, [*SOLVING, *fade, *reversed(fade)])
    assert THEN + 30 < failures(verdict)["clues_kept"] < THEN + 60


@pytest.mark.parametrize(("old", "new"), ["17", "38", "56", "68", "89", "98", "71"])
def test_look_alikes_are_told_apart_in_a_small_9x9(tmp_path, old, new):
    grid = Sketch(9, pitch=36, margin=20)
    cell = next(cell for cell, text in grid.clues.items() if text == old)
    frames = [grid.draw(), grid.solved(), grid.solved({cell: new}), grid.solved()]
    assert failures(judge(tmp_path, frames)) == {"clues_kept": 2}


def test_a_clue_that_is_hidden_at_the_end_does_not_pass(tmp_path):
    frames = [GRID.finger(SOLVED, tip, SKIN) for tip in way((X, 520), (X, Y), 8)]
    verdict = judge(tmp_path, [*SOLVING, *frames])
    assert verdict.outcome == "undecided"
    assert list(CLUE) in verdict.reading["hidden"]


def test_a_picture_drawn_anew_in_another_font_and_place_passes(tmp_path):
    other = Sketch(pitch=70, margin=10, font=cv2.FONT_HERSHEY_COMPLEX).solved()
    page = cv2.copyMakeBorder(other, 20, 90, 200, 30, cv2.BORDER_CONSTANT, value=WHITE)
    assert judge(tmp_path, [page], GRID.draw()).outcome == "pass"
    assert judge(tmp_path, [255 - page], GRID.draw()).outcome == "pass"

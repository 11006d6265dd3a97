"""The moving thing, its shadow and a watermark excuse what they explain, and nothing else."""

from functools import cache

import cv2
import numpy as np
import pytest

import framegate
from framegate.generators.edit.painting import covered, cut_out
from framegate.generators.edit.solutions import puzzle_of
from framegate.scenes.edited import EditedRoom
from framegate.testing import make_case
from framegate.vision.raster import Rect, as_mask, grow, hull, shrink

TASK = "spatial-edit"


@cache
def scene():
    item = next(framegate.generate(TASK, seed=2, level="easy", type="move"))
    return item, EditedRoom(puzzle_of(item), 0.5)


def on_the_way(share=0.5):
    room = scene()[1]
    paint, mask = cut_out(room, room.way(share)[0])
    return covered(room.vacated.colour, paint, mask), paint, mask


def rest_kept(middle):
    item, room = scene()
    frames = [room.before.colour, middle, room.after.colour, room.after.colour]
    return framegate.verify(frames, item=item).gate("rest_kept")


def beside(mask, gap, side=12):
    """A square of the floor that far from the mask, and clear of both of the thing's places."""
    room = scene()[1]
    ends = (hull(as_mask(one.ids == room.thing.id)) for one in (room.before, room.after))
    taken = grow(hull(mask), gap) | grow(np.bitwise_or(*ends), 16)
    middles = shrink(room.ground & ~taken, side // 2) & grow(hull(mask), gap + side // 2 + 2)
    square = np.zeros_like(mask)
    square[tuple(np.argwhere(middles)[0])] = 255
    return grow(square, side // 2)


def test_the_thing_may_be_anywhere_on_its_way():
    assert rest_kept(on_the_way()[0]).passed


def test_a_stranger_in_its_very_colour_is_not_a_part_of_it():
    picture, paint, mask = on_the_way()
    picture[beside(mask, 10) > 0] = np.median(paint[mask > 0], axis=0)
    gate = rest_kept(picture)
    assert (gate.passed, gate.frame) == (False, 1)


@pytest.mark.parametrize(("gap", "passed"), [(0, True), (7, False)])
def test_a_shadow_reaches_the_thing_and_a_dark_stranger_does_not(gap, passed):
    picture, _, mask = on_the_way()
    dark = beside(mask, 7)
    if not gap:
        dark = hull(dark | mask) & ~mask
    picture[dark > 0] = picture[dark > 0] * 0.45
    assert rest_kept(picture).passed is passed


def test_a_thing_that_loses_its_shape_on_the_way_is_undecided():
    _, paint, mask = on_the_way()
    picture, box = scene()[1].vacated.colour.copy(), Rect.around(mask)
    colour = np.median(paint[mask > 0], axis=0).tolist()
    cv2.ellipse(picture, (box.centre, box.size, 30), colour, -1)
    gate = rest_kept(picture)
    assert (gate.passed, gate.frame) == (None, 1)


def test_a_white_thing_on_a_pale_wall_is_seen():
    item, room = scene()
    picture = room.after.colour.copy()
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    plain = as_mask((grey > 190) & (grey < 212) & (room.after.ids == room.before.ids))
    row, column = np.argwhere(shrink(plain[70:-70], 8))[0] + (70, 0)
    picture[row - 5 : row + 5, column - 5 : column + 5] += 42
    assert framegate.verify(picture, item=item).gate("rest_kept").passed is False


@cache
def case_of(seed, number, attempt, *distortions):
    return make_case(TASK, seed=seed, number=number, attempt=attempt, distortions=distortions)


def verdict_of(folder, *recipe):
    case = case_of(*recipe)
    return case.truth, framegate.verify(case.write(folder), **case.truth.arguments(folder))


SLIVER = 7004, 1049508554, "still_other_moved", "compress"
FAULTS = {
    "a basket beside a fading shelf": (7004, 791901190, "visitor", "crop"),
    "a chair beside a sliding plant": (7003, 3813015170, "other_blinks", "higher_rate"),
    "the one free corner of a rug": (7003, 3513329912, "other_blinks", "resize"),
    "a sliver in a logo's corner": SLIVER,
    "a table's rim behind an armchair": (7006, 1548052028, "other_blinks", "zoom"),
    "a yellow mug on a yellow rug": (7005, 3498788521, "visitor", "stretch"),
    "a dresser for a coffee table": (7005, 1169667990, "still_replaced", "stretch"),
    "a patch in the colour of the rug beneath": (7006, 2551084302, "still_patch", "compress"),
}
HONEST = {
    "a pale pot under sliding leaves": (7003, 2517175666, "dragged", "pad"),
    "a table as dark as its shadow": (7004, 3741221831, "still_rendered", "zoom"),
    "a plant with other leaves": (7004, 1067632168, "still_repainted"),
    "a new shadow behind slats": (7004, 1428501085, "still_repainted", "compress"),
    "an old shadow behind slats": (7004, 4211973560, "still_without_margin"),
    "a fill in level streaks": (7003, 396508984, "still_inpainted", "compress"),
    "a fill from a door to a wall": (7003, 4212548115, "still_repainted", "crop"),
    "thin legs that a codec washes out": (7003, 436154281, "dissolved", "compress"),
}


@pytest.mark.sampled(8)
@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_is_not_excused(kind, tmp_path):
    truth, verdict = verdict_of(tmp_path, *FAULTS[kind])
    first, last = truth.window or (0, 0)
    gate = verdict.gate(truth.gate)
    assert gate.passed is False and first <= gate.frame <= last


@pytest.mark.sampled(8)
@pytest.mark.parametrize("kind", HONEST)
def test_an_honest_attempt_passes(kind, tmp_path):
    verdict = verdict_of(tmp_path, *HONEST[kind])[1]
    assert verdict.outcome == "pass", verdict.reason


def test_a_thing_that_a_logo_hides_is_undecided():
    item = case_of(*SLIVER).truth.item
    picture = EditedRoom(puzzle_of(item), 0.5).after.colour.copy()
    picture[314:344, 18:56] = 200, 30, 30
    gate = framegate.verify(picture, item=item).gate("rest_kept")
    assert gate.passed is None and "watermark" in gate.reason

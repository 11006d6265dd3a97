"""Every scripted attempt gets its right verdict. The audit adds distortions and fresh items."""

from functools import cache

import cv2
import numpy as np
import pytest

import framegate
from framegate.core.dice import Dice
from framegate.generators.edit import change_faults, rest_faults
from framegate.generators.edit.honest import HONEST, acted
from framegate.generators.edit.painting import covered
from framegate.generators.edit.plainness import _is_flat
from framegate.generators.edit.solutions import puzzle_of
from framegate.generators.edit.takes import Studio, Take
from framegate.generators.misfit import MisfitError
from framegate.scenes.edited import EditedRoom
from framegate.testing import NotApplicableError, make_case
from framegate.verifiers.edit.rest import _is_cut_off
from framegate.vision.raster import Rect, as_mask

TASK = "spatial-edit"
SCRIPTS = [
    *((None, script) for script in HONEST.values()),
    *(("change_applied", script) for script in change_faults.FAULTS),
    *(("rest_kept", script) for script in rest_faults.FAULTS),
]


@cache
def scene(type):
    level = "medium" if type == "remove" else "hard"
    item = next(framegate.generate(TASK, seed=4, level=level, type=type))
    return item, EditedRoom(puzzle_of(item), 0.5)


def played(script):
    for type in ("move", "orbit", "remove"):
        if any(cell.type == type for cell in script.cells):
            item, room = scene(type)
            for turn in range(12):
                try:
                    take = script.play(Studio(room, Dice(script.play.__name__, turn)))
                except MisfitError:
                    continue
                return item, take if isinstance(take, Take) else Take([take])
    pytest.fail("it fits none of the items")


@pytest.mark.sampled(8)
@pytest.mark.parametrize(
    ("gate", "script"), SCRIPTS, ids=[script.play.__name__ for _, script in SCRIPTS]
)
def test_an_attempt_gets_its_verdict(gate, script):
    item, take = played(script)
    verdict = framegate.verify(list(take.frames), item=item)
    assert verdict.outcome == ("fail" if gate else "pass"), verdict.reason
    assert verdict.frames_checked == len(take.frames)
    if gate:
        first, last = take.window or (0, 0)
        assert verdict.gate(gate).passed is False and first <= verdict.gate(gate).frame <= last


@pytest.mark.thorough
def test_an_encoded_clip_passes_in_any_framing(tmp_path):
    framings = ["zoom", "stretch", "pad", "colour_drift", "watermark", "lower_rate"]
    case = make_case(TASK, seed=1, attempt="dissolved", distortions=framings)
    verdict = framegate.verify(case.write(tmp_path), **case.truth.arguments(tmp_path))
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.thorough
def test_progress_grows_along_the_way_and_a_copy_earns_none():
    item, room = scene("move")
    studio = Studio(room, Dice())
    halfway = studio.painted(room.vacated.colour, room.placed(*room.way(0.5)))
    pictures = room.before.colour, studio.put(room.before.colour), halfway, room.after.colour
    progress = [framegate.verify([one], item=item).metrics["progress"] for one in pictures]
    assert progress == pytest.approx([0, 0, 0.5, 1], abs=0.08)


def test_a_failed_gate_points_at_the_fault_in_the_outputs_own_pixels():
    item, room = scene("remove")
    picture = cv2.copyMakeBorder(room.after.colour, 0, 0, 100, 100, cv2.BORDER_CONSTANT)
    row, column = np.argwhere(room.ground & ~Studio(room, Dice()).busy)[::50].mean(0).astype(int)
    row, column = min(row, 320), column + 100
    cv2.circle(picture, (int(column), int(row)), 6, (255, 0, 0), -1)
    verdict = framegate.verify([picture], item=item)
    assert verdict.gate("change_applied").passed
    assert verdict.gate("rest_kept").place == pytest.approx((column, row), abs=3)


def test_what_vanishes_is_not_taken_for_the_mover_even_in_its_colour():
    item, room = scene("move")
    studio = Studio(room, Dice())
    other = as_mask(room.before.ids == studio.others(small=False)[0].id)
    paint = np.empty_like(room.before.colour)
    paint[:] = np.median(room.before.colour[room.before.ids == room.thing.id], axis=0)
    frames = acted(studio)
    frames[9] = covered(frames[9], paint, other)
    assert framegate.verify(frames, item=item).gate("rest_kept").frame == 9


def test_a_strip_of_the_view_is_not_enough():
    item, room = scene("remove")
    columns = np.flatnonzero(room.silhouette.any(axis=0))
    left = min(max((columns[0] + columns[-1]) // 2 - 190, 0), 260)
    verdict = framegate.verify([room.after.colour[:, left : left + 380].copy()], item=item)
    assert verdict.gate("rest_kept").passed is False


@pytest.mark.sampled(3)
@pytest.mark.parametrize("size", [(1, 1), (9, 400), (400, 9)])
def test_a_picture_of_an_absurd_size_fails(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    assert framegate.verify([noise], item=scene("remove")[0]).outcome == "fail"


def test_only_an_item_tells_the_change():
    with pytest.raises(framegate.UsageError, match="needs its item"):
        framegate.verify([scene("remove")[1].after.colour], task=TASK)
    with pytest.raises(NotApplicableError, match="no foreign"):
        make_case(TASK, seed=0, own=False)


def test_a_large_dark_thing_does_not_outweigh_a_pale_room():
    # A television slides over panelling whose edges are all faint.
    case = make_case(TASK, seed=4096, number=343074211, attempt="rendered", distortions=())
    verdict = framegate.verify(list(case.frames()), item=case.truth.item)
    assert verdict.outcome == "pass", verdict.reason


@pytest.mark.thorough
@pytest.mark.parametrize(("view", "margin"), [((64, 48), (3, 3)), ((1178, 640), (51, 40))])
def test_a_picture_whose_parts_round_differently_is_read(view, margin):
    item, room = scene("remove")
    camera = room.puzzle.camera.model_copy(update={"size": view})
    puzzle = room.puzzle.model_copy(update={"camera": camera, "margin": margin})
    item = item.model_copy(update={"puzzle": puzzle.model_dump(mode="json")})
    assert framegate.verify(framegate.draw_item(item), item=item).outcome == "fail"


@pytest.mark.parametrize("gamma", [0.8, 1.25])
def test_a_bent_tone_curve_changes_no_verdict(gamma):
    item, room = scene("remove")
    bent = (255 * (np.arange(256) / 255) ** gamma).round().astype(np.uint8)
    outcomes = [
        framegate.verify(bent[one.colour], item=item).outcome for one in (room.after, room.before)
    ]
    assert outcomes == ["pass", "fail"]


def test_only_a_strip_of_the_thing_at_the_views_edge_is_excused():
    view, target = np.zeros((2, 200, 300), np.uint8)
    view[10:190, 10:290], target[100:190, 50:200] = 255, 255
    boxes = [(60, 178, 180, 187), (60, 120, 180, 129), (210, 178, 280, 187), (60, 110, 180, 187)]
    assert [_is_cut_off(Rect(*box), target, view) for box in boxes] == [True, False, False, False]


def with_mover(name, colour, size, facing):
    """The moved thing of an item becomes another, `facing` degrees from the camera's heading."""
    item, room = scene("move")
    front = room.puzzle.camera.yaw + facing
    thing = room.thing.model_copy(
        update={"name": name, "colour": colour, "size": size, "front": front}
    )
    house = room.puzzle.house.model_copy(update={"things": (thing, *room.rest)})
    puzzle = room.puzzle.model_copy(update={"house": house})
    return item.model_copy(update={"puzzle": puzzle.model_dump(mode="json")}), EditedRoom(
        puzzle, 0.5
    )


def test_a_flat_black_back_is_not_asked_for_and_a_patch_does_not_pass_for_it():
    item, room = with_mover("bookshelf", "black", (0.9, 0.05, 1.9), facing=0)
    patched = room.vacated.colour.copy()
    there = room.after.ids == room.thing.id
    patched[there] = np.median(room.after.colour[there], axis=0)
    assert _is_flat(room.after, as_mask(there))
    assert framegate.verify(patched, item=item).outcome != "pass"


@pytest.mark.thorough
@pytest.mark.parametrize("other", ["desk", "piano"])
def test_another_thing_in_the_same_box_and_colour_is_not_the_thing(other):
    item, room = with_mover("dresser", "brown", (1.0, 0.45, 0.85), facing=180)
    (moved,) = room.placed(*room.way())
    pictures = (
        room.furnished([*room.rest, moved.model_copy(update={"name": name})]).colour
        for name in ("dresser", other)
    )
    assert [framegate.verify(one, item=item).outcome for one in pictures] == ["pass", "fail"]

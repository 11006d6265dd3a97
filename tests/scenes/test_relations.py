"""The relation engine: known answers, and what must hold in any scene."""

import math
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from undoing import inverse, turned_camera

from framegate.core.camera import Camera
from framegate.core.change import Move, Orbit, Remove, Turn
from framegate.core.errors import UsageError
from framegate.core.house import House, Opening, Room, Thing, Wall
from framegate.scenes.houses import make_house
from framegate.scenes.relations.boxes import first_hits, gap, place_of
from framegate.scenes.relations.changes import changed, changed_things, find
from framegate.scenes.relations.directions import (
    camera_direction,
    object_direction,
    world_direction,
)
from framegate.scenes.relations.distances import distance_band
from framegate.scenes.relations.naming import is_nameable
from framegate.scenes.relations.placing import fits
from framegate.scenes.relations.shell import shell_of
from framegate.scenes.relations.sight import sighting
from framegate.scenes.relations.support import load_of, supports_of, with_supports


def box(
    id, x, y, size=(0.5, 0.5, 0.5), *, z=0, front=90, name="wardrobe", colour="brown", on="floor"
):
    return Thing(
        id=id, name=name, colour=colour, room=0, base=(x, y, z), size=size, front=front, rests_on=on
    )


def eye(x, y, yaw, pitch=-15):
    return Camera(
        lens="perspective", position=(x, y, 1.5), yaw=yaw, pitch=pitch, span=80, size=(320, 240)
    )


def hall(*things):
    """Six metres square, with a doorway in the middle of its north wall."""
    outline = ((0, 0), (6, 0), (6, 6), (0, 6))
    door = Opening(kind="doorway", along=2.5, width=1, bottom=0, top=2)
    walls = [
        Wall(start=start, end=end, floor=0, openings=(door,) if start == (6, 6) else ())
        for start, end in zip(outline, (*outline[1:], outline[0]), strict=True)
    ]
    colours = {"floor_colour": (150, 120, 90), "wall_colour": (220, 220, 210)}
    room = Room(name="hall", floor=0, outline=outline, flooring="planks", **colours)
    return House(rooms=(room,), walls=tuple(walls), things=things)


house_of = cache(lambda seed: make_house(seed, floors=1))
houses = st.integers(0, 5).map(house_of)
# Whole numbers would put axis-aligned furniture exactly on a boundary.
metres = st.integers(-300, 300).map(lambda centimetres: centimetres / 100 + 0.00137)
degrees = st.integers(-360, 360).map(lambda whole: whole + 0.0137)
cameras = st.builds(eye, metres.map(lambda m: m + 4), metres.map(lambda m: m + 4), degrees)
turns = st.builds(Turn, about=st.tuples(metres, metres), degrees=degrees)
some = settings(max_examples=25)


def relations(house, camera, ids):
    things, shell = [find(house.things, id) for id in ids], shell_of(house)
    pairs = list(permutations(things, 2))
    return {
        "camera": [camera_direction(camera, *pair) for pair in pairs],
        "object": [object_direction(*pair) for pair in pairs],
        "world": [world_direction(*pair) for pair in pairs],
        "distance": [distance_band(*pair, margin=0.1001) for pair in pairs],
        "sight": [sighting(house.things, shell, camera, thing).occlusion for thing in things],
        "load": [load_of(house.things, id) for id in ids],
    }


def ids_in(house):
    return st.lists(
        st.sampled_from([t.id for t in house.things]), min_size=7, max_size=7, unique=True
    )


@some
@given(houses, cameras, turns, st.data())
def test_turning_scene_and_camera_together_changes_only_the_compass(house, camera, turn, data):
    ids = data.draw(ids_in(house))
    before = relations(house, camera, ids)
    after = relations(changed(house, turn), turned_camera(camera, turn), ids)
    assert after | {"world": None} == before | {"world": None}


@some
@given(houses, cameras, st.data())
def test_a_change_and_its_inverse_restore_every_relation(house, camera, data):
    ids = data.draw(ids_in(house))
    pivot = next(id for id in ids if id not in load_of(house.things, ids[0]))
    change = data.draw(
        st.builds(Move, thing=st.just(ids[0]), by=st.tuples(metres, metres))
        | st.builds(Orbit, thing=st.just(ids[0]), about=st.just(pivot), degrees=degrees)
        | turns
    )
    there = changed(house, change)
    assert there != house
    assert relations(changed(there, inverse(change)), camera, ids) == relations(house, camera, ids)


@some
@given(houses, st.data())
def test_what_rests_on_a_thing_goes_with_it_and_nothing_else_does(house, data):
    carried = data.draw(st.sampled_from([t for t in house.things if isinstance(t.rests_on, int)]))
    bottom = supports_of(house.things, carried)[-1]
    load = {t.id for t in house.things if t == bottom or bottom in supports_of(house.things, t)}
    pivot = next(t for t in house.things if t.id not in load)
    change = data.draw(
        st.builds(Move, thing=st.just(bottom.id), by=st.tuples(metres, metres))
        | st.builds(Orbit, thing=st.just(bottom.id), about=st.just(pivot.id), degrees=degrees)
    )
    after = changed_things(house.things, change)
    assert {old.id for old, new in zip(house.things, after, strict=True) if old != new} == load
    new_bottom, new_carried = find(after, bottom.id), find(after, carried.id)
    assert math.dist(new_bottom.base, new_carried.base) == pytest.approx(
        math.dist(bottom.base, carried.base), abs=1e-6
    )
    assert gap(new_carried, find(after, carried.rests_on)) < 1e-6
    left = changed_things(house.things, Remove(thing=bottom.id))
    assert {t.id for t in house.things} - {t.id for t in left} == load


def test_each_frame_has_its_own_directions():
    sofa, lamp = box(1, 0, 0, front=180), box(2, 0, 2)
    assert world_direction(sofa, lamp) == "north"
    assert object_direction(sofa, lamp) == "right"
    assert camera_direction(eye(5, 5, yaw=45), sofa, lamp) == "front-left"


def test_a_quarter_turn_anticlockwise_takes_north_to_west():
    things = [box(1, 0, 0), box(2, 0, 2)]
    assert world_direction(*changed_things(things, Turn(about=(7, 1), degrees=90))) == "west"
    orbited = changed_things(things, Orbit(thing=2, about=1, degrees=90))
    assert (place_of(orbited[1]), orbited[1].front) == ((-2, 0), 180)


@pytest.mark.parametrize(
    ("angle", "apart", "word"),
    [(15, 2, "east"), (16, 2, None), (29, 2, None), (30, 2, "north-east"), (0, 0.45, None)],
)
def test_a_direction_near_a_boundary_is_dropped(angle, apart, word):
    x, y = apart * math.cos(math.radians(angle)), apart * math.sin(math.radians(angle))
    assert world_direction(box(1, 0, 0), box(2, x, y)) == word


@pytest.mark.parametrize(
    ("space", "band"), [(0.85, 0), (0.95, None), (1.15, 1), (2.05, None), (3.15, 2), (3.45, 3)]
)
def test_distance_is_between_surfaces_and_is_dropped_near_a_boundary(space, band):
    assert distance_band(box(1, 0, 0, (2, 1, 1)), box(2, 1.25 + space, 0)) == band


def test_gaps_between_turned_crossed_and_raised_boxes():
    square = box(1, 0, 0, (2, 2, 1))
    assert gap(square, box(2, 4, 0, (2, 2, 1), front=45)) == pytest.approx(3 - math.sqrt(2))
    assert gap(box(1, 0, 0, (4, 0.2, 1)), box(2, 0, 0, (4, 0.2, 1), front=0)) == 0
    assert gap(square, box(2, 5, 0, (2, 2, 1), z=5)) == pytest.approx(5)


def test_rays_pass_a_doorway_but_not_its_lintel_or_the_wall():
    ways = np.array([(0, 1, 0), (0, 1, 0.3), (0.5, 1, 0)], float)
    hits = first_hits(shell_of(hall()), (3, 3, 1.5), ways).min(axis=0)
    assert hits.tolist() == pytest.approx([math.inf, 2.93, 2.93])


@pytest.mark.parametrize(
    ("blocker", "label"),
    [
        (box(2, 1, 3, (1, 0.5, 1.9)), "clear"),
        (box(2, 3.5, 3, (1, 0.5, 1.9)), "occluded"),
        (box(2, 3, 3, (1.4, 0.5, 1.9)), "not visible"),
        (box(2, 3.68, 3, (1, 0.5, 1.9)), None),
        (box(2, 3, 3, (1.4, 0.5, 1.9), name="plant"), None),
    ],
)
def test_occlusion_is_labelled_only_when_it_is_plain(blocker, label):
    target = box(1, 3, 4.5, (0.8, 0.4, 0.8))
    house = hall(target, blocker)
    assert sighting(house.things, shell_of(house), eye(3, 1, 90), target).occlusion == label


def test_a_thing_behind_the_camera_is_not_visible_and_one_at_the_edge_has_no_label():
    labels = [
        sighting([t], [], eye(0, 0, 90), t).occlusion for t in (box(1, 0, -2), box(1, 2.6, 3))
    ]
    assert labels == ["not visible", None]


@pytest.mark.parametrize(
    ("by", "is_free"), [((1, 0), True), ((2, 0), False), ((-1.8, 0), False), ((0, 6), False)]
)
def test_a_move_may_not_end_in_a_thing_in_a_wall_or_outside_the_room(by, is_free):
    assert fits(hall(box(1, 2, 2), box(2, 4, 2)), Move(thing=1, by=by)) == is_free


def test_a_load_too_may_not_strike_what_hangs_on_the_wall():
    table, lamp = box(1, 3, 2, (0.5, 0.5, 0.8)), box(2, 3, 2, (0.5, 0.5, 0.8), z=0.8, on=1)
    shelf = box(3, 3, 0.3, (1, 0.4, 0.3), z=1.2, on="wall")
    move = Move(thing=1, by=(0, -1.5))
    assert fits(hall(table, shelf), move)
    assert not fits(hall(table, lamp, shelf), move)


def test_impossible_changes_are_named():
    things = [box(1, 0, 0), box(2, 0, 0, z=0.5, on=1)]
    with pytest.raises(UsageError, match="no thing with the id 9"):
        changed_things(things, Remove(thing=9))
    with pytest.raises(UsageError, match="cannot orbit"):
        changed_things(things, Orbit(thing=1, about=2, degrees=90))


def test_supports_are_found_again_from_bare_boxes():
    things = house_of(0).things
    bare = with_supports([t.model_copy(update={"rests_on": "floor"}) for t in things])
    resting = [(old.rests_on, new.rests_on) for old, new in zip(things, bare, strict=True)]
    assert sum(isinstance(old, int) for old, _ in resting) > 5
    assert all(new == (old if isinstance(old, int) else "floor") for old, new in resting)


def test_a_name_must_lead_to_one_thing_that_can_be_made_out():
    desk = box(1, 0, 0, (1, 1, 0.7), name="desk", colour="black")

    def mug(colour):
        return box(2, 0, 0, (0.1, 0.1, 0.1), z=0.7, name="mug", colour=colour, on=1)

    named = [is_nameable(mug(c), [desk, mug(c)]) for c in ("pink", "white", "black")]
    assert named == [True, False, False]
    assert not is_nameable(desk, [desk, box(3, 4, 4, name="dining table", colour="black")])

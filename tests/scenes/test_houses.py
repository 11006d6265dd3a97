"""What holds of every embedded house. Geometry is checked afresh, from the record alone."""

import hashlib
import math
from collections import Counter
from functools import cache
from itertools import combinations

import cv2
import numpy as np
import pytest
from scipy import ndimage

from framegate.core.errors import UsageError
from framegate.core.house import House
from framegate.core.navigation import Cover
from framegate.scenes.catalogue import COLOURS, KINDS, blocks_ground
from framegate.scenes.ground import terrain_of
from framegate.scenes.houses import make_house

CASES = [(seed, floors) for floors in (1, 2, 3) for seed in range(10)]
CLEARANCE = 0.25
ESSENTIALS = {
    "living room": {"sofa", "television"},
    "kitchen": {"stove", "sink", "fridge"},
    "dining room": {"dining table", "chair"},
    "bedroom": {"bed", "nightstand"},
    "study": {"desk", "chair"},
    "bathroom": {"toilet", "washbasin"},
    "laundry": {"washing machine"},
}


@cache
def built(seed, floors):
    house = make_house(seed, floors=floors)
    return house, terrain_of(house)


@pytest.fixture(params=CASES, ids=str)
def case(request):
    return request.param


def ahead(thing):
    turn = math.radians(thing.front)
    return np.array([math.cos(turn), math.sin(turn)])


def bounds(thing):
    half = (np.abs(ahead(thing)) * thing.size[1] + np.abs(ahead(thing))[::-1] * thing.size[0]) / 2
    return np.subtract(thing.base, [*half, 0]), np.add(thing.base, [*half, thing.size[2]])


def depth_in(room, place):
    return cv2.pointPolygonTest(np.float32(room.outline), tuple(map(float, place[:2])), True)


def reachable(terrain):
    """The largest part of the ground on which an agent fits."""
    room = (ndimage.distance_transform_edt(terrain.free) - 0.5) * terrain.cell
    parts, _ = ndimage.label(room >= CLEARANCE)
    return parts == np.bincount(parts.ravel())[1:].argmax() + 1


def doorways(house):
    """Each one's floor, its middle, and the way through it."""
    for wall in house.walls:
        way = np.subtract(wall.end, wall.start) / math.dist(wall.start, wall.end)
        for opening in wall.openings:
            if opening.kind == "doorway":
                middle = wall.start + way * (opening.along + opening.width / 2)
                yield wall.floor, middle, np.array([-way[1], way[0]])


def test_rooms_make_a_home_small_enough_for_a_map(case):
    house, _ = built(*case)
    shown = [room for room in house.rooms if not room.covered]
    assert {room.floor for room in shown} == set(range(case[1]))
    assert {"living room", "kitchen", "bedroom", "bathroom"} <= {room.name for room in shown}
    size = np.ptp([corner for room in house.rooms for corner in room.outline], axis=0)
    assert (size <= ((13.2, 8.2) if case[1] == 1 else (17, 10)) + np.float64(1e-6)).all()
    for index, room in enumerate(house.rooms):
        assert cv2.contourArea(np.float32(room.outline), oriented=True) > 3.5
        names = {thing.name for thing in house.things if thing.room == index}
        assert not names if room.covered else ESSENTIALS.get(room.name, set()) <= names


def test_a_floor_lies_over_just_the_covered_rooms_below_it(case):
    house, _ = built(*case)
    for place in np.random.default_rng(0).uniform(0, (17, 10), (150, 2)):
        stack = [room for room in house.rooms if depth_in(room, place) > 0]
        assert [room.floor for room in stack] == list(range(len(stack)))
        assert [room.covered for room in stack] == [room is not stack[-1] for room in stack]


def test_openings_are_apart_and_windows_look_outside(case):
    house, _ = built(*case)
    for wall in house.walls:
        length, reached = math.dist(wall.start, wall.end), 0.05
        way = np.subtract(wall.end, wall.start) / length
        for opening in wall.openings:
            assert reached < opening.along < length - opening.width - 0.05
            reached = opening.along + opening.width
            middle = wall.start + way * (opening.along + opening.width / 2)
            beside = [
                room
                for room in house.rooms
                if room.floor <= wall.floor < room.floor + room.storeys
                and depth_in(room, middle) > -0.01
            ]
            if opening.kind == "window":
                assert len(beside) == 1
            elif opening.kind == "doorway":
                assert opening.width >= 0.95
                assert [room.covered for room in beside] == [False, False]


def test_an_agent_reaches_every_room_doorway_and_flight(case):
    house, terrain = built(*case)
    cells = np.argwhere(reachable(terrain))[:, ::-1]
    places = terrain.to_world(cells)
    for room in house.rooms:
        if not room.covered:
            on_floor = places[np.abs(places[:, 2] - room.floor * house.storey) < 0.01]
            assert any(depth_in(room, place) > 0.5 for place in on_floor[::3]), room.name
    ends = [middle + way * side for _, middle, way in doorways(house) for side in (-0.4, 0, 0.4)]
    for place in ends + [stairs.foot for stairs in house.stairs]:
        assert np.linalg.norm(places[:, :2] - place, axis=1).min() < 0.3


def test_the_level_changes_only_along_the_stairs(case):
    house, terrain = built(*case)
    free, heights = terrain.free > 0, terrain.heights
    # Within two cells, so that a band of one cell would not do.
    highest = ndimage.maximum_filter(np.where(free, heights, -9), 5)
    assert (highest - heights)[free].max() < 0.1
    floors, count = ndimage.label(terrain.cover == Cover.FLOOR, np.ones((3, 3)))
    assert all(np.ptp(heights[floors == part]) == 0 for part in range(1, count + 1))
    assert len(house.stairs) == case[1] - 1
    for stairs in house.stairs:
        assert min(np.subtract(stairs.head, stairs.foot)) == 0, "it rises north or east"


def test_things_are_in_their_rooms_and_do_not_overlap(case):
    house, terrain = built(*case)
    boxes = {thing.id: bounds(thing) for thing in house.things}
    assert len(boxes) == len(house.things)
    for thing in house.things:
        assert thing.colour in KINDS[thing.name].colours
        low, high = boxes[thing.id]
        corners = [(x, y) for x in (low[0], high[0]) for y in (low[1], high[1])]
        assert min(depth_in(house.rooms[thing.room], corner) for corner in corners) > 0.069
        if thing.rests_on == "floor":
            assert Cover.STAIRS not in terrain.cover_at(corners)
        if blocks_ground(thing):
            assert terrain.cover_at(thing.base) == Cover.FURNITURE
    for one, other in combinations(house.things, 2):
        if one.room == other.room and [one.name, other.name].count("rug") != 1:
            (a, b), (c, d) = boxes[one.id], boxes[other.id]
            assert (np.minimum(b, d) - np.maximum(a, c)).min() < 1e-6, (one, other)


def test_supports_are_true(case):
    house, _ = built(*case)
    by_id = {thing.id: thing for thing in house.things}
    for thing in house.things:
        room, allowed = house.rooms[thing.room], KINDS[thing.name].rests_on
        if thing.rests_on == "floor":
            assert allowed == "floor"
            assert thing.base[2] == pytest.approx(room.floor * house.storey)
        elif thing.rests_on == "wall":
            back = thing.base[:2] - ahead(thing) * thing.size[1] / 2
            assert allowed == "wall"
            assert depth_in(room, back) == pytest.approx(0.07, abs=1e-4)
        else:
            support = by_id[thing.rests_on]
            (low, high), (under_low, under_high) = bounds(thing), bounds(support)
            assert support.name in allowed
            assert low[2] == pytest.approx(under_high[2])
            assert (under_low[:2] <= low[:2]).all() and (high[:2] <= under_high[:2]).all()


def test_furniture_faces_what_it_is_for(case):
    house, _ = built(*case)
    faced = {"sofa": ("television",), "television": ("sofa",), "chair": ("dining table", "desk")}
    for thing in house.things:
        if thing.name in faced:
            line = thing.base[:2] + np.arange(0.1, 4, 0.05)[:, None] * ahead(thing)
            targets = [
                t for t in house.things if t.room == thing.room and t.name in faced[thing.name]
            ]
            assert any(
                ((low[:2] < line) & (line < high[:2])).all(axis=1).any()
                for low, high in map(bounds, targets)
            )
        elif KINDS[thing.name].faces:
            before = thing.base[:2] + ahead(thing) * (thing.size[1] / 2 + 0.3)
            assert depth_in(house.rooms[thing.room], before) > 0.1


def test_houses_vary_and_most_have_two_ways_between_some_rooms():
    houses = [built(*case)[0] for case in CASES]
    assert len({house.rooms[0].outline for house in houses}) > 0.8 * len(houses)
    corners = Counter(len(room.outline) for house in houses for room in house.rooms)
    assert corners[5] and corners[6], "bevelled and L-shaped rooms"
    loops = [len(list(doorways(h))) >= sum(not room.covered for room in h.rooms) for h in houses]
    assert 0.4 < np.mean(loops) < 1
    assert {thing.name for house in houses for thing in house.things} == set(KINDS)


def test_a_seed_gives_the_same_house_everywhere():
    texts = [
        make_house(7, floors=floors).model_dump_json(exclude_defaults=True) for floors in (1, 2, 3)
    ]
    assert House.model_validate_json(texts[2]) == built(7, 3)[0]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "7409da5bad6e5b73"


def test_no_colour_is_near_the_goals_the_agents_or_the_trails():
    rooms = [room for case in CASES for room in built(*case)[0].rooms]
    used = [
        *COLOURS.values(),
        *(c for room in rooms for c in (room.floor_colour, room.wall_colour)),
    ]
    assert np.linalg.norm(np.array(used)[:, None] - 255 * np.eye(3), axis=-1).min() > 150


@pytest.mark.parametrize("floors", [0, 4])
def test_other_numbers_of_floors_are_refused(floors):
    with pytest.raises(UsageError, match="1 to 3 floors"):
        make_house(0, floors=floors)

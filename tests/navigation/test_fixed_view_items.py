"""Items of the three fixed views: their cells, trips, pictures and reference solutions."""

import json
from dataclasses import replace
from functools import cache
from itertools import islice

import cv2
import numpy as np
import pytest
from film_geometry import blocked, depth_in, flat

import framegate
from framegate.core.errors import UsageError
from framegate.core.house import House, Room, Thing, Wall
from framegate.core.navigation import Cover, FixedPuzzle
from framegate.core.projection import project
from framegate.core.terrain import Terrain
from framegate.generators.dice import Dice
from framegate.generators.navigation import items, solutions
from framegate.generators.navigation.cells import first_filled
from framegate.generators.navigation.figures import ROBOT
from framegate.generators.navigation.landmarks import goal_by, landmarks
from framegate.generators.navigation.options import NavigationOptions
from framegate.generators.navigation.quality import degrade
from framegate.generators.navigation.trips import LENGTHS, Sight, choose_trip, turn_of
from framegate.scenes.built import Built
from framegate.scenes.houses import make_house

ANY = NavigationOptions()
EXAMPLES = [("nav-top-down", 0), ("nav-3d", 1), ("nav-slag", 7)]


def cell_of(index, options):
    return first_filled(index, options, lambda cell: None)[0]


@cache
def example(task, index):
    item = items.make_item(task, 0, index)
    return item, FixedPuzzle.model_validate(item.puzzle)


@cache
def scene_of(floors):
    return Built(make_house(1, floors=floors))


def near(picture, colour):
    return np.abs(picture.astype(int) - colour).max(axis=-1) < 70


def is_blue(picture):
    return picture[..., 2].astype(int) - picture[..., :2].max(axis=-1) > 100


def pixel(view, point):
    return project(view.camera, point)[0] + view.offset


def two_rooms(*things):
    """The first is four metres square, and the second lies east of it."""
    colours = {"floor_colour": (150, 120, 90), "wall_colour": (220, 220, 220)}
    rooms = [
        Room(
            name=name,
            floor=0,
            outline=[(x, 0), (x + 4, 0), (x + 4, 4), (x, 4)],
            flooring="planks",
            **colours,
        )
        for name, x in (("living room", 0), ("study", 4))
    ]
    return Built(House(rooms=rooms, walls=[Wall(start=(4, 0), end=(4, 4), floor=0)], things=things))


def seat(number, name, colour, x):
    base, size = (x, 2, 0), (1.9, 0.85, 0.8)
    return Thing(
        id=number, name=name, colour=colour, room=int(x > 4), base=base, size=size, front=180
    )


def test_a_standard_set_has_five_of_each_of_24_cells():
    cells = [cell_of(index, ANY) for index in range(120)]
    assert [cells.count(cell) for cell in set(cells)] == [5] * 24
    for factor, values in (("floors", 2), ("quality", 3), ("distance", 2), ("goal", 2)):
        assert len({getattr(cell, factor) for cell in cells[:3]}) == values
    assert [cell.level for cell in cells[:3]] == ["easy", "hard", "medium"]


def test_an_option_fixes_its_factor_in_any_spelling():
    cells = {cell_of(n, NavigationOptions(floors=" Several", goal="WORDS")) for n in range(6)}
    assert len(cells) == 6
    assert {(cell.floors, cell.goal) for cell in cells} == {("several", "words")}


def test_a_wrong_option_or_source_is_named(tmp_path):
    with pytest.raises(UsageError, match="quality"):
        framegate.generate("nav-3d", quality="best")
    with pytest.raises(UsageError, match="holds no scene"):
        next(framegate.generate("nav-3d", scenes=tmp_path))


@pytest.mark.parametrize("index", range(8))
def test_a_trip_is_what_its_cell_says(index):
    cell = cell_of(index, ANY)
    scene = scene_of(1 if cell.floors == "one" else 2)
    trip = choose_trip(scene, cell, Dice(index), body=ROBOT)
    route, terrain = np.array(trip.route), scene.terrain
    least, most = LENGTHS[cell.floors, cell.distance]
    assert least - 0.01 <= flat(np.diff(route, axis=0)).sum() <= most + 0.01
    assert not blocked(terrain, route).any()
    assert (terrain.cover_at(route) == Cover.STAIRS).any() == (cell.floors == "several")
    assert depth_in(trip.goal.outline, route[-1]) > 0.2
    assert depth_in(trip.goal.outline, route[0]) < -1.4
    east, north, _ = route[3] - route[0]
    assert np.cos(np.arctan2(north, east) - np.radians(trip.heading)) > 0.9
    assert trip.goal.marked == (cell.goal == "marked") == (trip.goal.thing is None)
    if cell.distance == "long":
        assert blocked(terrain, route[[0, -1]]).all()
        assert turn_of(route) > 59


def test_a_trip_keeps_to_what_is_in_sight():
    scene, cell = scene_of(1), cell_of(0, ANY)
    middle = np.mean([corner[0] for room in scene.rooms for corner in room.outline])
    sight = Sight(lambda points: points[..., 0] < middle, things=())
    for seed in range(3):
        trip = choose_trip(scene, cell, Dice(seed), body=ROBOT, sight=sight)
        assert max(x for x, *_ in (trip.start, *trip.goal.outline)) < middle
    assert choose_trip(scene, replace(cell, goal="words"), Dice(), body=ROBOT, sight=sight) is None


@pytest.mark.parametrize(
    ("name", "colour", "is_plain"),
    [
        ("sofa", "green", False),
        ("sofa", "teal", False),
        ("armchair", "green", False),
        ("sofa", "pink", True),
        ("bed", "green", True),
    ],
)
def test_words_name_only_what_has_no_lookalike(name, colour, is_plain):
    sofa = seat(1, "sofa", "green", 3.5)
    assert (sofa in landmarks(two_rooms(sofa, seat(2, name, colour, 6)))) == is_plain


def test_a_named_goal_takes_in_every_side_but_the_one_behind_the_wall():
    sofa = seat(1, "sofa", "green", 3.5)
    goal = goal_by(two_rooms(sofa), sofa)
    assert goal.words == "the green sofa in the living room"
    assert all(depth_in(goal.outline, place) > 0 for place in [(2.2, 2), (3.5, 0.3), (3.5, 3.7)])
    assert all(depth_in(goal.outline, place) < 0 for place in [(4.2, 2), (1.7, 2)])


def test_lower_quality_loses_more_and_leaves_the_margin_empty():
    picture = np.full((120, 200, 3), 240, np.uint8)
    within = np.zeros((120, 200), bool)
    within[30:90, 30:170] = True
    picture[within] = 160
    high, medium, low = (
        degrade(picture, q, Dice(), within=within) for q in ("high", "medium", "low")
    )
    assert 0 == cv2.norm(high, picture) < cv2.norm(medium, picture) < cv2.norm(low, picture)
    assert (low[:15] == 240).all()


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("task", "index"), EXAMPLES)
def test_the_picture_shows_agent_and_goal_in_every_view_within_a_margin(task, index):
    item, puzzle = example(task, index)
    picture, trip = solutions.draw_puzzle(item), puzzle.trip
    assert picture.shape == (720, 1280, 3)
    drawn = np.abs(picture.astype(int) - picture[0, 0]).max(axis=-1) > 12
    left, top, width, height = cv2.boundingRect(drawn.view(np.uint8))
    assert min(left / 1280, top / 720, 1 - (left + width) / 1280, 1 - (top + height) / 720) >= 0.04
    assert not near(picture, (0, 255, 0)).any()
    for view in puzzle.views:
        panel = picture.copy()
        panel[:, : view.offset[0]] = panel[:, view.offset[0] + view.camera.size[0] :] = 0
        blue, red = (np.argwhere(m)[:, ::-1] for m in (is_blue(panel), near(panel, (255, 0, 0))))
        middle = np.add(trip.start, (0, 0, 0 if view.kind == "map" else 0.45))
        assert len(blue) > 100
        assert np.hypot(*(blue.mean(axis=0) - pixel(view, middle))) < 6
        assert bool(len(red)) == trip.goal.marked
        if trip.goal.marked:
            assert np.hypot(*(red.mean(axis=0) - pixel(view, trip.route[-1]))) < 2
    assert all(trip.goal.words in prompt for prompt in item.prompts.values())
    assert all(
        ("only way" in p) == (item.settings["floors"] == "several") for p in item.prompts.values()
    )


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("task", "index"), EXAMPLES)
def test_the_reference_clip_goes_smoothly_from_the_picture_to_the_goal(task, index):
    item, puzzle = example(task, index)
    view, frames = puzzle.views[-1], solutions.solution_frames(item)
    assert np.array_equal(next(frames), solutions.draw_puzzle(item))
    masks = (is_blue(frame[::2, view.offset[0] :: 2]) for frame in islice(frames, 5, None, 5))
    places = np.array([2 * np.argwhere(mask)[:, ::-1].mean(axis=0) + view.offset for mask in masks])
    assert len(places) == len(range(6, 8 * 24, 5))
    assert np.hypot(*np.diff(places, axis=0).T).max() < 45
    end = np.add(puzzle.trip.route[-1], (0, 0, 0 if view.kind == "map" else 0.45))
    assert np.hypot(*(places[-1] - pixel(view, end))) < 8


@pytest.mark.parametrize(("task", "index"), EXAMPLES)
def test_the_reference_picture_has_the_route_in_every_view(task, index):
    item, puzzle = example(task, index)
    green = near(solutions.solution_picture(item), (0, 255, 0))
    assert not blocked(Terrain.of(puzzle.trip.ground), np.array(puzzle.trip.route)).any()
    for view in puzzle.views:
        columns, rows = np.rint(pixel(view, puzzle.trip.route)).astype(int).T
        assert green[rows, columns].mean() > 0.6
        assert green[rows[-1], columns[-1]]


def test_an_item_depends_only_on_its_key():
    item, _ = example("nav-top-down", 0)
    assert next(framegate.generate("nav-top-down", count=1)) == item
    assert item.settings == {
        "floors": "one",
        "quality": "high",
        "distance": "short",
        "goal": "marked",
    }


def test_an_item_whose_plates_are_mixed_up_is_refused():
    item, _ = example("nav-top-down", 0)
    mixed = item.model_copy(update={"puzzle": item.puzzle | {"bare": item.puzzle["surface"]}})
    with pytest.raises(UsageError, match="generate the item again"):
        solutions.draw_puzzle(mixed)


@pytest.fixture
def bare_room(tmp_path):
    """A ProcTHOR house of one empty room, five metres square."""
    corners = [(0, 0), (0, 5), (5, 5), (5, 0)]
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    walls = [
        {"id": str(n), "polygon": [{"x": x, "y": y, "z": z} for y in (0, 2.8) for x, z in side]}
        for n, side in enumerate(sides)
    ]
    floor = [{"x": x, "y": 0, "z": z} for x, z in corners]
    house = {"rooms": [{"roomType": "Kitchen", "floorPolygon": floor}], "walls": walls}
    path = tmp_path / "one room.json"
    path.write_text(json.dumps(house | {"doors": [], "windows": [], "objects": []}))
    return path


def test_a_last_mile_id_follows_the_scene_and_not_its_path(bare_room):
    def made_from(path):
        return next(framegate.generate("nav-last-mile", scenes=path))

    here = made_from(bare_room)
    moved = bare_room.rename(bare_room.with_name("moved.json"))
    assert made_from(moved).id == here.id
    moved.write_text(moved.read_text().replace(": 5", ": 6"))
    assert made_from(moved).id != here.id


def test_a_small_source_gives_the_trips_that_it_has_room_for(bare_room):
    options = NavigationOptions(scenes=bare_room)
    assert cell_of(1, options).distance == "long"
    settings = items.make_item("nav-top-down", 0, 1, options).settings
    assert (settings["floors"], settings["distance"], settings["goal"]) == (
        "one",
        "short",
        "marked",
    )


@pytest.mark.parametrize(
    ("name", "value"), [("floors", "several"), ("goal", "words"), ("distance", "long")]
)
def test_an_option_that_a_source_cannot_fill_is_refused_by_name(bare_room, name, value):
    with pytest.raises(UsageError, match=f"{name}={value}"):
        next(framegate.generate("nav-3d", scenes=bare_room, **{name: value}))

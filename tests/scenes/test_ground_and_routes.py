import math

import numpy as np
import pytest
from scipy import ndimage

from framegate.core.errors import UsageError
from framegate.core.house import House, Opening, Room, Stairs, Thing, Wall
from framegate.core.navigation import Cover
from framegate.scenes.ground import terrain_of
from framegate.scenes.houses import make_house
from framegate.scenes.routes import Router


def room(*outline, floor=0, covered=False):
    grey = (200, 200, 200)
    finish = {"flooring": "tiles", "floor_colour": grey, "wall_colour": grey}
    return Room(name="room", floor=floor, outline=outline, covered=covered, **finish)


def rectangle(west, south, east, north, **more):
    return room((west, south), (east, south), (east, north), (west, north), **more)


def divided(kind="doorway", width=1.0):
    """Two rooms of 4 by 4 m, with an opening at the north end of the wall between them."""
    opening = Opening(kind=kind, along=3.8 - width, width=width, bottom=0, top=2)
    wall = Wall(start=(4, 0), end=(4, 4), floor=0, openings=(opening,))
    return terrain_of(House(rooms=(rectangle(0, 0, 4, 4), rectangle(4, 0, 8, 4)), walls=(wall,)))


def length(route):
    return np.linalg.norm(np.diff(route[:, :2], axis=0), axis=1).sum()


def test_a_room_of_any_shape_has_its_own_area():
    terrain = terrain_of(House(rooms=(room((-2, -1), (4, -1), (4, 3), (2, 1), (-2, 3)),), walls=()))
    assert (terrain.free > 0).sum() * terrain.cell**2 == pytest.approx(18, rel=0.02)
    assert terrain.cover_at([(2, 2), (3.5, 2)]).tolist() == [Cover.OUTSIDE, Cover.FLOOR]


def test_only_what_stands_on_the_floor_blocks_it_and_by_its_turned_box():
    def thing(id, x, height, rests_on="floor"):
        where = {"room": 0, "base": (x, 2, 0), "front": 45, "rests_on": rests_on}
        return Thing(id=id, name="thing", colour="grey", size=(2, 0.4, height), **where)

    things = thing(1, 2, 0.8), thing(2, 4, 0.02), thing(3, 6, 0.8, "wall"), thing(4, 8, 0.8, 1)
    terrain = terrain_of(House(rooms=(rectangle(0, 0, 10, 4),), walls=(), things=things))
    assert terrain.cover_at([(1.4, 2.6), (2.6, 2.6)]).tolist() == [Cover.FURNITURE, Cover.FLOOR]
    blocked = (terrain.cover == Cover.FURNITURE).sum() * terrain.cell**2
    assert blocked == pytest.approx(0.8, rel=0.1)


@pytest.mark.parametrize("angle", [0, 17, 45, 90])
def test_a_thin_wall_has_no_leak_at_any_angle(angle):
    x, y = 4 * math.cos(math.radians(angle)), 4 * math.sin(math.radians(angle))
    wall = Wall(start=(-x + 0.013, -y), end=(x + 0.013, y), floor=0, thickness=0.01)
    terrain = terrain_of(House(rooms=(rectangle(-2, -2, 2, 2),), walls=(wall,)))
    assert ndimage.label(terrain.free, np.ones((3, 3)))[1] == 2


def test_an_unwalled_floor_is_reached_only_by_its_stairs():
    rooms = (
        rectangle(0, 0, 6, 4),
        rectangle(6, 0, 9, 4, covered=True),
        rectangle(6, 0, 9, 4, floor=1),
    )
    stairs = Stairs(floor=0, foot=(3, 2), head=(6, 2), width=1.1, steps=13)
    without = terrain_of(House(rooms=rooms, walls=()))
    assert Router(without, 0).route((5, 0.5), (7, 0.5)) is None
    terrain = terrain_of(House(rooms=rooms, walls=(), stairs=(stairs,)))
    assert terrain.cover_at([(4.5, 1.45), (6, 0.5)]).tolist() == [Cover.DROP] * 2
    route = Router(terrain, 0).route((5, 0.5), (7, 0.5))
    assert route[:, 0].min() < 3
    assert route[-1, 2] == pytest.approx(2.6)
    assert np.abs(np.diff(route[:, 2])).max() < 0.1


def test_a_house_in_other_units_is_refused():
    with pytest.raises(UsageError, match="8,000 m wide"):
        terrain_of(House.model_construct(rooms=(rectangle(0, 0, 8000, 4000),), walls=()))


def test_an_open_way_is_straight():
    route = Router(divided(), 0.25).route((0.51, 0.52), (3.2, 1.63))
    assert route[[0, -1], :2] == pytest.approx(np.array([(0.51, 0.52), (3.2, 1.63)]))
    assert length(route) == pytest.approx(math.dist((0.51, 0.52), (3.2, 1.63)))


def test_a_route_round_a_jamb_is_as_short_as_geometry_allows():
    router, radius = Router(divided(), 0.25), 0.25
    # A tangent to the circle round each corner of the jamb, an arc, and the wall's thickness.
    across, up = 2.925, 1.825
    reach = math.hypot(across, up)
    arc = radius * (math.atan2(up, across) + math.asin(radius / reach))
    shortest = 2 * (math.sqrt(reach**2 - radius**2) + arc) + 0.15
    assert length(router.route((1, 1), (7, 1))) == pytest.approx(shortest, rel=0.01)
    column, row = np.rint(divided().to_cells((7, 1))).astype(int)
    assert router.distances_from((1, 1))[row, column] == pytest.approx(shortest, rel=0.03)


@pytest.mark.parametrize(
    ("terrain", "end"),
    [
        (divided("shut door"), (7, 1)),
        (divided("window"), (7, 1)),
        (divided(width=0.45), (7, 1)),
        (divided(), (4, 1)),
        (divided(), (40, 1)),
    ],
)
def test_no_route_where_the_body_cannot_go(terrain, end):
    router = Router(terrain, 0.25)
    assert router.route((1, 1), end) is None
    assert router.route(end, (1, 1)) is None


def test_a_body_that_fits_nowhere_gets_nowhere():
    assert np.isinf(Router(divided(), 5).distances_from((2, 2))).all()


def test_a_route_to_where_it_starts_has_two_points():
    assert Router(divided(), 0.25).route((1, 1), (1, 1)).tolist() == [pytest.approx([1, 1, 0])] * 2


@pytest.mark.parametrize("floors", [1, 2, 3])
def test_routes_through_a_house_are_clear_and_smooth(floors):
    terrain = terrain_of(make_house(3, floors=floors))
    room_at = (ndimage.distance_transform_edt(terrain.free) - 0.5) * terrain.cell
    start = terrain.to_world(np.unravel_index(room_at.argmax(), room_at.shape)[::-1])
    router = Router(terrain, 0.25)
    distances = router.distances_from(start)
    far = np.argwhere(np.isfinite(distances) & (distances > 2))
    for row, column in np.random.default_rng(0).choice(far, 8):
        route = router.route(start, terrain.to_world((column, row)))
        cells = terrain.to_cells(route)
        assert ndimage.map_coordinates(room_at, cells.T[::-1], order=1).min() > 0.23
        assert 0.93 < length(route) / distances[row, column] < 1.02
        steps = np.diff(cells, axis=0)
        turns = np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0])))
        assert np.degrees(np.abs(turns)).max() < 35

"""What a cutaway shows, and how the cameras frame it."""

import cv2
import numpy as np
import pytest

from framegate.core.camera import Camera
from framegate.core.errors import UsageError
from framegate.core.house import House, Opening, Room, Thing, Wall
from framegate.core.navigation import Cover
from framegate.core.projection import project, rays
from framegate.scenes.built import Built
from framegate.scenes.cameras import CUT, dollhouse_camera, map_camera, panorama_camera
from framegate.scenes.houses import make_house
from framegate.scenes.scene import CEILING, FLOOR, NOTHING, STAIRS, WALL


@pytest.fixture(scope="module", params=[(5, 1), (2, 3)], ids=["one floor", "three floors"])
def home(request):
    seed, floors = request.param
    return Built(make_house(seed, floors=floors))


@pytest.fixture(scope="module")
def stepped():
    """An open room in the west, and east of it a covered one under a third."""

    def room(west, floor, **more):
        outline = ((west, 0), (west + 4, 0), (west + 4, 4), (west, 4))
        colours = {"floor_colour": (190, 160, 120), "wall_colour": (225, 220, 210)}
        return Room(name="den", floor=floor, outline=outline, flooring="planks", **colours, **more)

    def thing(id, name, room, base, front, rests_on):
        place = {"room": room, "base": base, "front": front, "rests_on": rests_on}
        return Thing(id=id, name=name, colour="teal", size=(0.5, 0.1, 0.4), **place)

    doorway = Opening(kind="doorway", along=1, width=1, bottom=0, top=2.1)
    shut = Opening(kind="shut door", along=0.3, width=0.8, bottom=0, top=2.1)
    upper = ((4, 0), (8, 0), (8, 4), (4, 4))
    walls = (
        Wall(start=(0, 0), end=(8, 0), floor=0, openings=(doorway,)),
        Wall(start=(8, 4), end=(0, 4), floor=0),
        Wall(start=(0, 4), end=(0, 0), floor=0),
        Wall(start=(8, 0), end=(8, 4), floor=0),
        Wall(start=(4, 0), end=(4, 4), floor=0, openings=(shut,)),
        *(Wall(start=start, end=upper[i - 3], floor=1) for i, start in enumerate(upper)),
    )
    things = (
        thing(1, "picture", 0, (3.88, 2.5, 1.3), 180, "wall"),
        thing(2, "bookshelf", 0, (2, 3.88, 1.3), 270, "wall"),
        thing(3, "book", 0, (2, 3.88, 1.7), 270, 2),
        thing(4, "bin", 1, (6, 2, 0), 0, "floor"),
    )
    rooms = (room(0, 0), room(4, 0, covered=True), room(4, 1))
    return Built(House(rooms=rooms, walls=walls, things=things))


def from_above(scene, place, cut=CUT):
    camera = Camera(
        lens="orthographic", position=(*place, 20), yaw=90, pitch=-90, span=0.01, size=(1, 1)
    )
    rendering = scene.render(camera, cut=cut)
    return round(20 - float(rendering.depth[0, 0]), 2), rendering.ids[0, 0], rendering.colour[0, 0]


def test_walls_end_at_the_cut_with_a_dark_top_and_doorways_are_open(stepped):
    for place, expected in (
        ((3, 0), CUT),
        ((0, 2), CUT),
        ((6, 0), 2.6 + CUT),
        ((0.05, -0.05), CUT),
    ):
        height, id, colour = from_above(stepped, place)
        assert (height, id) == (pytest.approx(expected), WALL)
        assert colour.max() < 70
    height, id, colour = from_above(stepped, (1.5, 0))
    assert (height, id) == (0, FLOOR)
    assert colour.max() > 120
    assert from_above(stepped, (3, 0), cut=0.4)[0] == 0.4
    assert from_above(stepped, (6, 2))[:2] == (2.6, FLOOR)
    assert from_above(stepped, (2, 2), cut=None)[:2] == (2.6, CEILING)


def test_a_wall_stays_whole_just_where_it_carries_a_floor(stepped):
    camera = Camera(lens="orthographic", position=(4, -5, 2), yaw=90, pitch=0, span=8, size=(8, 1))
    assert stepped.render(camera, cut=CUT).ids[0].tolist() == [NOTHING] * 4 + [WALL] * 4


def test_things_go_with_their_walls_and_covered_rooms_are_not_seen_into(stepped):
    inside = panorama_camera((2, 2, 1.5), 0, (300, 150))
    assert {1, 2, 3} <= set(np.unique(stepped.render(inside).ids))
    for camera in (inside, dollhouse_camera(stepped, (200, 150), 0.04, yaw=30)):
        assert set(np.unique(stepped.render(camera, cut=CUT).ids)) == {NOTHING, FLOOR, WALL, 1}
    assert 4 in stepped.render(panorama_camera((5, 1, 1.5), 0, (100, 50))).ids


def test_a_map_shows_the_terrain(home):
    camera, terrain = map_camera(home, (640, 360), 0.04), home.terrain
    rendering = home.render(camera, cut=CUT)

    def seen(cover):
        core = cv2.erode((terrain.cover == cover).astype(np.uint8), np.ones((3, 3), np.uint8))
        points = terrain.to_world(np.argwhere(core)[:, ::-1])
        pixels, depths = project(camera, points)
        columns, rows = np.rint(pixels).astype(int).T
        return rendering.ids[rows, columns], depths - rendering.depth[rows, columns]

    ids, above = seen(Cover.FLOOR)
    assert (abs(above) < 0.02).mean() > 0.995
    assert not np.isin(ids, (WALL, NOTHING, CEILING)).any()
    ids, above = seen(Cover.WALL)
    assert (ids == WALL).all()
    assert (above > CUT - 0.01).all()
    assert (seen(Cover.FURNITURE)[0] > 0).mean() > 0.95
    ids, above = seen(Cover.STAIRS)
    assert (ids == STAIRS).all()
    assert (above < 0.03).all(), "a step would hide an agent on the ramp"


@pytest.mark.parametrize(("size", "margin"), [((640, 360), 0.04), ((320, 360), 0.1)])
@pytest.mark.parametrize("camera_for", [map_camera, dollhouse_camera])
def test_a_view_fits_tightly_inside_a_plain_margin(home, camera_for, size, margin):
    camera = camera_for(home, size, margin)
    rendering = home.render(camera, cut=CUT)
    rows, columns = np.nonzero(rendering.ids)
    spare = (
        np.array(
            [
                (at.min(), side - 1 - at.max())
                for at, side in zip((columns, rows), size, strict=True)
            ]
        )
        / np.array(size)[:, None]
    )
    assert spare.min() >= margin - 1 / min(size)
    assert spare.max(axis=1).min() < margin + 0.025
    rim = rendering.colour[: int(margin * size[1]) - 1].reshape(-1, 3)
    assert len(np.unique(rim, axis=0)) == 1
    assert rim.min() > 230
    assert np.ptp(rim) < 5


def test_north_is_up_on_a_map_and_away_in_a_dollhouse(stepped):
    above, aslant = (one(stepped, (640, 360), 0.04) for one in (map_camera, dollhouse_camera))
    for camera in (above, aslant):
        (origin, east, north), _ = project(camera, [(2, 1, 0), (3, 1, 0), (2, 2, 0)])
        assert east[0] > origin[0]
        assert north[1] < origin[1]
    assert rays(above, (0, 0))[1] == pytest.approx((0, 0, -1))
    assert -60 <= aslant.pitch <= -50


def test_a_narrow_panel_is_seen_from_the_lower_end(stepped):
    assert dollhouse_camera(stepped, (300, 720), 0.04).yaw == 0
    assert dollhouse_camera(stepped, (300, 720), 0.04, yaw=90).yaw == 90


def test_no_pixel_is_like_the_goal_the_agent_or_the_trail(home):
    colour = home.render(dollhouse_camera(home, (640, 360), 0.04), cut=CUT).colour
    _, second, first = np.sort(colour.astype(int), axis=-1).T
    assert (first - second).max() < 110


def test_things_cast_soft_shadows(stepped):
    table = Thing(
        id=9, name="desk", colour="brown", room=0, base=(2, 2, 0), size=(1.2, 0.6, 0.75), front=90
    )
    furnished = Built(stepped.house.model_copy(update={"things": (table,)}))
    camera = map_camera(stepped, (400, 200), 0.04)
    with_it, without = (scene.render(camera, cut=CUT) for scene in (furnished, stepped))
    shade = with_it.colour[..., 1] / without.colour[..., 1]
    pixels, _ = project(camera, [(2.3, y, 0) for y in (2.36, 2.6, 3.6)])
    near, farther, clear = (shade[row, column] for column, row in np.rint(pixels).astype(int))
    assert near < farther - 0.05 < clear - 0.06
    assert clear == pytest.approx(1, abs=0.02)


def test_a_camera_that_cannot_frame_says_why(stepped):
    with pytest.raises(UsageError, match="margin"):
        map_camera(stepped, (64, 64), 0.5)
    with pytest.raises(UsageError, match="looks down"):
        dollhouse_camera(stepped, (64, 64), 0.04, pitch=55)

"""Depth and ids against geometry that the rasteriser has no part in."""

import cv2
import numpy as np
import pytest

from framegate.core.camera import Camera
from framegate.core.errors import UsageError
from framegate.core.house import House, Room, Wall
from framegate.core.projection import focal_length, project, rays
from framegate.scenes.built import Built
from framegate.scenes.cameras import CUT, dollhouse_camera, map_camera, panorama_camera
from framegate.scenes.houses import make_house
from framegate.scenes.render.quads import quads_of
from framegate.scenes.scene import CEILING, FLOOR, NOTHING, WALL

CORNERS = ((0, 0), (4, 0), (4, 3), (0, 3))
ROOM = Room(
    name="cellar",
    floor=0,
    outline=CORNERS,
    flooring="tiles",
    floor_colour=(180, 180, 180),
    wall_colour=(220, 215, 200),
)
WALLS = tuple(Wall(start=a, end=CORNERS[i - 3], floor=0) for i, a in enumerate(CORNERS))


@pytest.fixture(scope="module")
def empty():
    return Built(House(rooms=(ROOM,), walls=WALLS))


@pytest.fixture(scope="module")
def home():
    return Built(make_house(3, floors=2))


def pixels_of(camera):
    return np.stack(np.meshgrid(*map(np.arange, camera.size)), axis=-1)


def points_of(camera, rendering):
    origins, directions = rays(camera, pixels_of(camera))
    depth = np.where(rendering.ids == NOTHING, 0, rendering.depth)
    return origins + depth[..., None] * directions


def eye_in(scene, name):
    """At head height, over the clearest place of that room."""
    room = next(room for room in scene.rooms if room.name == name)
    terrain, inside = scene.terrain, np.zeros_like(scene.terrain.free)
    cv2.fillPoly(inside, [np.rint(terrain.to_cells(room.outline)).astype(np.int32)], 255)
    clear = cv2.distanceTransform(terrain.free & inside, cv2.DIST_L2, 3)
    row, column = np.unravel_index(clear.argmax(), clear.shape)
    return tuple(terrain.to_world((column, row)) + np.array((0.003, 0.007, 1.5)))


def perspective(position, yaw, pitch=-15, size=(160, 90), span=90):
    return Camera(lens="perspective", position=position, yaw=yaw, pitch=pitch, span=span, size=size)


def traced(quads, origin, direction):
    """Möller and Trumbore's test of one ray against every triangle that faces it."""
    a, b, c = np.concatenate([quads.corners[:, :3], quads.corners[:, [0, 2, 3]]]).swapaxes(0, 1)
    p, q = np.cross(direction, c - a), np.cross(origin - a, b - a)
    det = ((b - a) * p).sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        u, v = ((origin - a) * p).sum(axis=1) / det, (direction * q).sum(axis=1) / det
        depth = ((c - a) * q).sum(axis=1) / det
        hit = (det > 1e-13) & (u > -1e-9) & (v > -1e-9) & (u + v < 1 + 1e-9) & (depth > 0)
    nearest = depth[hit].min(initial=np.inf)
    return nearest, set(np.tile(quads.ids, 2)[hit & (depth < nearest + 1e-6)]) or {NOTHING}


@pytest.mark.parametrize(
    "camera",
    [
        perspective((1, 1, 1.5), 30),
        perspective((3.8, 2.8, 0.2), 200, 40, span=150),
        perspective((2, 1.5, 1.3), 90, -90, size=(61, 61)),
        panorama_camera((2, 1.5, 1.3), 0, (200, 100)),
        panorama_camera((0.3, 2.6, 2), 123, (201, 77)),
        Camera(lens="panorama", position=(1, 2, 1), yaw=10, pitch=-35, span=250, size=(150, 90)),
    ],
)
def test_an_empty_room_has_the_depth_of_its_box(empty, camera):
    rendering = empty.render(camera)
    origins, directions = rays(camera, pixels_of(camera))
    far = np.where(directions > 0, (3.93, 2.93, 2.6), (0.07, 0.07, 0))
    with np.errstate(divide="ignore"):
        reach = abs((far - origins) / directions)
    expected = reach.min(axis=-1)
    x, y, z = np.moveaxis(origins + expected[..., None] * directions, -1, 0)
    on_wall = reach.argmin(axis=-1) < 2
    clear_floor = (z < 1e-6) & (abs(x - 2) < 1.8) & (abs(y - 1.5) < 1.3)
    bare_wall = on_wall & (z > 0.5) & (z < 2.3)
    assert np.isfinite(rendering.depth).all()
    assert (rendering.depth <= expected + 1e-4).all()
    assert abs(rendering.depth - expected)[clear_floor | bare_wall].max() < 1e-4
    assert (rendering.ids[clear_floor] == FLOOR).all()
    assert (rendering.ids[bare_wall] == WALL).all()
    assert (rendering.ids[(z > 2.59) & (abs(x - 2) < 1.7) & (abs(y - 1.5) < 1.2)] == CEILING).all()


@pytest.mark.parametrize("view", ["map", "dollhouse", "perspective", "panorama"])
def test_a_furnished_house_is_as_a_ray_tracer_finds_it(home, view):
    eye = eye_in(home, "living room")
    camera, cut = {
        "map": (map_camera(home, (240, 160), 0.04), CUT),
        "dollhouse": (dollhouse_camera(home, (240, 160), 0.04), CUT),
        "perspective": (perspective(eye, 100), None),
        "panorama": (panorama_camera(eye, 20, (300, 150)), None),
    }[view]
    rendering, quads = home.render(camera, cut=cut), quads_of(home._kits(cut))
    dice, pixels = np.random.default_rng(0), pixels_of(camera)
    farthest = rendering.depth > np.quantile(rendering.depth[rendering.ids != NOTHING], 0.97)
    for chosen in (rendering.ids > 0, rendering.ids <= 0, farthest):
        for column, row in dice.choice(pixels[chosen], 8):
            depth, ids = traced(quads, *rays(camera, (column, row)))
            assert rendering.depth[row, column] == pytest.approx(depth, abs=1e-4)
            assert rendering.ids[row, column] in ids


def test_surfaces_are_those_of_the_picture_and_need_no_light(home, monkeypatch):
    eye = eye_in(home, "hall")
    cameras = [perspective(eye, 130), panorama_camera(eye, 40, (300, 150))]
    pictures = [home.render(camera) for camera in cameras]
    monkeypatch.delattr("framegate.scenes.render.stage.bake")
    unlit = Built(home.house)
    for camera, picture in zip(cameras, pictures, strict=True):
        surfaces = unlit.surfaces(camera)
        assert np.array_equal(surfaces.depth, picture.depth)
        assert np.array_equal(surfaces.ids, picture.ids)


def test_skipping_what_walls_hide_changes_no_pixel(home, monkeypatch):
    eyes = [eye_in(home, name) for name in ("hall", "kitchen", "landing")]
    cameras = [perspective(eye, yaw) for eye in eyes for yaw in (0, 130, 250)]
    cameras += [panorama_camera(eye, 40, (300, 150)) for eye in eyes]
    culled = [home.render(camera, smooth=False) for camera in cameras]
    monkeypatch.setattr("framegate.scenes.render.raster._LAYERS", ())
    for camera, rendering in zip(cameras, culled, strict=True):
        assert np.array_equal(home.render(camera, smooth=False).depth, rendering.depth)
        assert (rendering.ids != NOTHING).all(), "the house has a gap, as above its stairs"


def test_the_three_lenses_agree(home):
    eye = eye_in(home, "living room")
    around, ahead = panorama_camera(eye, 77, (1000, 500)), perspective(eye, 250)
    above, aslant = map_camera(home, (900, 600), 0.04), dollhouse_camera(home, (200, 120), 0.04)
    for first, second, cut in ((ahead, around, None), (aslant, above, CUT)):
        one, other = home.render(first, cut=cut), home.render(second, cut=cut)
        shown = one.ids != NOTHING
        pixels, depth = project(second, points_of(first, one)[shown])
        columns, rows = np.rint(pixels).astype(int).T
        behind = depth - other.depth[rows, columns]
        nearest_around = cv2.erode(other.depth, np.ones((3, 3), np.uint8))
        assert (depth > nearest_around[rows, columns] - 0.01).mean() > 0.995
        seen = abs(behind) < 0.01
        assert seen.mean() > 0.5
        assert (one.ids[shown] == other.ids[rows, columns])[seen].mean() > 0.99
        difference = abs(one.colour[shown].astype(int) - other.colour[rows, columns])
        assert np.median(difference[seen]) <= 3


def test_smoothing_blends_edges_and_leaves_depth_and_ids(home):
    camera = dollhouse_camera(home, (320, 180), 0.04)
    rough, smooth = (home.render(camera, cut=CUT, smooth=flag) for flag in (False, True))
    assert np.array_equal(rough.depth, smooth.depth)
    assert np.array_equal(rough.ids, smooth.ids)
    large = home.render(camera.model_copy(update={"size": (1280, 720)}), cut=CUT, smooth=False)
    truth = cv2.resize(large.colour, camera.size, interpolation=cv2.INTER_AREA).astype(int)
    errors = [np.square(one.colour - truth).mean() for one in (rough, smooth)]
    assert errors[1] < errors[0] / 4


def test_features_give_a_camera_its_pose(home):
    eye = eye_in(home, "living room")
    known = perspective(eye, 240, -25, (640, 360))
    moved = perspective(tuple(np.add(eye, (-0.15, -0.3, 0))), 250, -22, (640, 360))
    first, second = home.render(known), home.render(moved, smooth=False)
    finder = cv2.SIFT_create(contrastThreshold=0.02)
    (marks, looks), (found, seen) = (
        finder.detectAndCompute(one.colour, None) for one in (first, second)
    )
    pairs = cv2.BFMatcher().knnMatch(looks, seen, k=2)
    matches = [best for best, next_best in pairs if best.distance < 0.7 * next_best.distance]
    columns, rows = np.rint([marks[one.queryIdx].pt for one in matches]).astype(int).T
    focal = focal_length(moved)
    _, turn, shift, inliers = cv2.solvePnPRansac(
        points_of(known, first)[rows, columns],
        np.array([found[one.trainIdx].pt for one in matches]),
        np.array([[focal, 0, 319.5], [0, focal, 179.5], [0, 0, 1]]),
        None,
        reprojectionError=2,
    )
    assert len(inliers) > 50
    position = -cv2.Rodrigues(turn)[0].T @ shift[:, 0]
    assert np.linalg.norm(position - moved.position) < 0.02


def test_a_picture_does_not_depend_on_those_before_it(home):
    camera = map_camera(home, (160, 90), 0.04)
    again = Built(House.model_validate_json(home.house.model_dump_json()))
    assert np.array_equal(home.render(camera, cut=CUT).colour, again.render(camera, cut=CUT).colour)


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (40, 1)])
def test_any_size_is_drawn_with_or_without_anything_in_view(empty, size):
    assert empty.render(perspective((2, 1, 1), 0, size=size)).colour.shape == (*size[::-1], 3)
    away = empty.render(perspective((50, 1, 1), 0, size=size, span=1))
    assert (away.ids == NOTHING).all()
    assert np.isinf(away.depth).all()


def test_what_cannot_be_drawn_is_named(empty):
    camera = perspective((2, 1, 1), 0)
    with pytest.raises(UsageError, match="less than 180 degrees"):
        empty.render(perspective((2, 1, 1), 0, span=180))
    with pytest.raises(UsageError, match="at most 360 degrees"):
        empty.render(camera.model_copy(update={"lens": "panorama", "span": 400}))
    with pytest.raises(UsageError, match="not at -1"):
        empty.render(camera, cut=-1)
    in_centimetres = ROOM.model_copy(update={"outline": ((0, 0), (400, 0), (400, 300))})
    with pytest.raises(UsageError, match="400 m across"):
        Built(House.model_construct(rooms=(in_centimetres,), walls=())).render(camera)
    flat = ROOM.model_copy(update={"outline": ((0, 0), (1, 0), (2, 0))})
    with pytest.raises(UsageError, match="nothing to draw"):
        Built(House(rooms=(flat,), walls=())).render(camera)

"""Meshes of the tests' own making, drawn with x east, y north and z up."""

import sys
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from framegate.core.camera import Camera
from framegate.core.errors import UnreadableError, UsageError
from framegate.core.navigation import Cover
from framegate.core.projection import project
from framegate.scenes import scene
from framegate.scenes.cameras import CUT, dollhouse_camera, map_camera, panorama_camera
from framegate.scenes.routes import Router
from framegate.scenes.scan import Scan
from framegate.scenes.sources import most_floors, open_scene, scene_for

trimesh = pytest.importorskip("trimesh")
pytest.importorskip("embreex")

TAN, GREY, PLUM = (200, 160, 110), (150, 150, 150), (120, 60, 130)
Y_UP = trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0))
SIZE = (200, 120)


def painted(mesh, colour):
    mesh.visual.vertex_colors = np.tile((*colour, 255), (len(mesh.vertices), 1))
    return mesh


def sheet(*corners, colour=GREY):
    return painted(trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)], process=False), colour)


def level(west, south, east, north, z, colour=TAN):
    corners = (west, south, z), (east, south, z), (east, north, z), (west, north, z)
    return sheet(*corners, colour=colour)


def walls(*corners, top=2.6):
    pairs = pairwise(corners)
    return [sheet((*a, 0), (*b, 0), (*b, top), (*a, top)) for a, b in pairs]


def flat():
    """Two rooms of sheets, as a scan has, with a table in the first, under a wider roof."""
    table = painted(trimesh.creation.box(bounds=[(1, 2.4, 0.7), (2.2, 3.4, 0.75)]), PLUM)
    outer = walls((0, 0), (7, 0), (7, 4), (0, 4), (0, 0))
    inner = walls((4, 0), (4, 2.6)) + walls((4, 3.6), (4, 4))
    return [level(0, 0, 7, 4, 0), level(-1, -1, 8, 5, 2.6, GREY), table, *outer, *inner]


def duplex():
    """Stacked floors of 10 by 5 m. Stairs with leaning risers climb east along the north wall."""
    parts = [level(0, 0, 10, 5, 0), level(0, 0, 10, 5, 5.2, GREY)]
    upper = (0, 0, 10, 3.8), (0, 3.8, 2, 5), (6.25, 3.8, 10, 5)
    parts += [level(*box, 2.6, PLUM) for box in upper]
    for step in range(13):
        x, z = 3 + step * 0.25, step * 0.2
        parts.append(
            sheet((x, 3.8, z), (x + 0.04, 3.8, z + 0.2), (x + 0.04, 5, z + 0.2), (x, 5, z))
        )
        parts.append(level(x + 0.04, 3.8, x + 0.25, 5, z + 0.2))
    return parts + walls((0, 0), (10, 0), (10, 5), (0, 5), (0, 0), top=5.2)


def saved(parts, path, transform=None):
    mesh = trimesh.util.concatenate(parts)
    if transform is not None:
        mesh.apply_transform(transform)
    path.parent.mkdir(exist_ok=True)
    mesh.export(path, file_type=path.suffix[1:].lower())
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    saved(flat(), folder / "flat.glb")
    saved(duplex(), folder / "more" / "duplex.glb", Y_UP)
    return folder


@pytest.fixture(scope="module")
def scan(folder):
    return Scan(folder / "flat.glb")


def seen(scan, camera, point, **options):
    """The colour, depth and id at a point's pixel, and the point's own depth."""
    picture, (pixel, depth) = scan.render(camera, **options), project(camera, point)
    column, row = np.rint(pixel).astype(int)
    at = row, column
    return picture.colour[at], picture.depth[at], picture.ids[at], depth


def shade_of(found, colour):
    return np.ptp(np.divide(found, colour)) < 0.05 and 0.65 < found[0] / colour[0] < 1.02


def test_the_ground_is_the_floor_and_not_the_roof_or_the_table(scan):
    terrain = scan.terrain
    assert np.abs(terrain.heights).max() < 0.01
    covers = terrain.cover_at([(2, 1), (1.6, 2.9), (4, 1), (4, 3.1), (-0.7, 2)]).tolist()
    assert covers == [Cover.FLOOR, Cover.FURNITURE, Cover.WALL, Cover.FLOOR, Cover.OUTSIDE]
    assert Router(terrain, 0.25).route((3, 1), (5, 1))[:, 1].max() > 2.8


@pytest.mark.parametrize("name", ["a.glb", "a.PLY", "my flat.obj"])
@pytest.mark.parametrize("transform", [None, Y_UP], ids=["z-up", "y-up"])
def test_every_format_and_either_up_give_the_same_scene(scan, tmp_path, name, transform):
    other = Scan(saved(flat(), tmp_path / name, transform))
    assert other.terrain.origin == scan.terrain.origin
    assert np.array_equal(other.terrain.cover, scan.terrain.cover)
    assert shade_of(seen(other, map_camera(other, SIZE, 0), (1.6, 2.9, 0.75), cut=CUT)[0], PLUM)


@pytest.mark.parametrize("name", ["a.glb", "a.gltf", "a.obj"])
def test_a_texture_lies_the_right_way_round(tmp_path, name):
    texels = np.full((8, 8, 3), TAN, np.uint8)
    texels[:4, :4] = PLUM
    floor = level(0, 0, 4, 4, 0)
    uv = [(0, 0), (1, 0), (1, 1), (0, 1)]
    floor.visual = trimesh.visual.TextureVisuals(uv, image=Image.fromarray(texels))
    floor.visual.material.diffuse = np.full(4, 255, np.uint8)
    floor.export(tmp_path / name)
    scan = Scan(tmp_path / name)
    camera = map_camera(scan, SIZE, 0.04)
    for place, colour in (((1, 3, 0), PLUM), ((3, 3, 0), TAN), ((1, 1, 0), TAN)):
        assert shade_of(seen(scan, camera, place)[0], colour)


@pytest.mark.parametrize("lens", ["orthographic", "perspective", "panorama"])
def test_each_lens_shows_a_point_where_it_projects(scan, lens):
    camera, cut = {
        "orthographic": (map_camera(scan, SIZE, 0.04), CUT),
        "perspective": (dollhouse_camera(scan, SIZE, 0.04), CUT),
        "panorama": (panorama_camera((2, 1, 1.5), 30, (400, 200)), None),
    }[lens]
    for point, colour, id in (
        ((3, 1.5, 0), TAN, scene.FLOOR),
        ((1.6, 2.9, 0.75), PLUM, scene.WALL),
    ):
        found, depth, found_id, true_depth = seen(scan, camera, point, cut=cut)
        assert shade_of(found, colour)
        assert depth == pytest.approx(true_depth, abs=0.06)
        assert found_id == id


def test_a_cutaway_shows_its_walls_and_keeps_its_margin(scan):
    camera = map_camera(scan, (400, 240), 0.04)
    assert seen(scan, camera, (4, 1, CUT), cut=CUT)[2] == scene.WALL
    assert seen(scan, camera, (2, 1, 2.6))[2] == scene.CEILING
    for view in (camera, dollhouse_camera(scan, (400, 240), 0.04)):
        picture = scan.render(view, cut=CUT)
        rows, columns = np.nonzero(picture.ids != scene.NOTHING)
        assert (
            min(rows.min(), 239 - rows.max()) >= 9 and min(columns.min(), 399 - columns.max()) >= 15
        )
        assert np.array_equal(np.isinf(picture.depth), picture.ids == scene.NOTHING)


@pytest.mark.parametrize(("rise", "walked"), [(0.6, True), (2.4, False)])
def test_a_ramp_is_walked_only_if_it_is_gentle(tmp_path, rise, walked):
    ramp = sheet((5, 0, 0), (7, 0, rise), (7, 4, rise), (5, 4, 0))
    scan = Scan(saved([level(0, 0, 5, 4, 0), ramp], tmp_path / "ramp.ply"))
    assert (Router(scan.terrain, 0.1).route((1, 2), (6, 2)) is not None) == walked


def test_stacked_floors_keep_one_level_at_each_place_joined_by_the_stairs(folder):
    scan = Scan(folder / "more" / "duplex.glb", stairs=True)
    terrain, start, end = scan.terrain, (1, 1), (9, 1)
    assert terrain.on_ground([start, end])[:, 2] == pytest.approx([0, 2.6], abs=0.01)
    route = Router(terrain, 0.25).route(start, end)
    climbing = route[(route[:, 2] > 0.3) & (route[:, 2] < 2.3)]
    assert (terrain.cover_at(climbing) == Cover.STAIRS).all() and climbing[:, 1].min() > 3.8
    assert np.abs(np.diff(route[:, 2])).max() < 0.12
    camera = map_camera(scan, SIZE, 0.04)
    assert shade_of(seen(scan, camera, (*start, 0), cut=CUT)[0], TAN)
    assert shade_of(seen(scan, camera, (*end, 2.6), cut=CUT)[0], PLUM)


def test_a_shut_room_under_the_upper_floor_is_not_taken_for_the_house(tmp_path):
    garage = walls((4, 0), (4, 3.6), (6.5, 3.6), (6.5, 5), top=2.55)
    terrain = Scan(saved(duplex() + garage, tmp_path / "garage.ply"), stairs=True).terrain
    assert Router(terrain, 0.25).route((1, 1), (9, 1))[[0, -1], 2] == pytest.approx(
        [0, 2.6], abs=0.01
    )


def test_furniture_beyond_an_outer_wall_is_outside(tmp_path):
    terrain = Scan(saved([*flat(), level(8, 1, 8.5, 2, 0.7)], tmp_path / "a.ply")).terrain
    assert terrain.cover_at((8.2, 1.5)) == Cover.OUTSIDE


def test_a_rough_turned_scan_keeps_its_floor_and_its_stairs(tmp_path):
    mesh = trimesh.util.concatenate(duplex())
    mesh = trimesh.Trimesh(*trimesh.remesh.subdivide_to_size(mesh.vertices, mesh.faces, 0.4))
    x, y, z = mesh.vertices.T
    mesh.vertices += 0.008 * np.sin(np.stack([17 * y + z, 13 * x + z, 19 * x + 23 * y], axis=1))
    turn = trimesh.transformations.rotation_matrix(0.5, (0, 0, 1))
    terrain = Scan(saved([mesh], tmp_path / "rough.ply", turn), stairs=True).terrain
    start, end = trimesh.transform_points([(1, 1, 0), (9, 1, 0)], turn)
    route = Router(terrain, 0.25).route(start, end)
    assert route[[0, -1], 2] == pytest.approx([0, 2.6], abs=0.03)


def test_a_source_gives_stairs_only_if_it_has_them(folder):
    assert (most_floors(str(folder)), most_floors(str(folder / "flat.glb"))) == (2, 1)
    with pytest.raises(scene.OneFloorError, match=r"flat\.glb has no stairs"):
        scene_for(str(folder / "flat.glb"), 0, floors=2)
    several, record = scene_for(str(folder), 0, floors=3)
    assert np.ptp(several.terrain.heights) > 2.5
    assert np.array_equal(open_scene(record).terrain.heights, several.terrain.heights)
    ones = [scene_for(str(folder), seed, floors=1) for seed in range(6)]
    assert len({record.path for _, record in ones}) == 2
    assert all(np.ptp(one.terrain.heights) < 0.7 for one, _ in ones)


def test_a_mesh_that_has_changed_or_gone_is_noticed(tmp_path):
    path = saved([level(0, 0, 3, 3, 0)], tmp_path / "a.ply")
    _, record = scene_for(str(path), 0, floors=1)
    saved([level(0, 0, 3, 3, 0), level(3, 0, 4, 3, 0)], path)
    with pytest.raises(UnreadableError, match="has changed"):
        open_scene(record)
    path.unlink()
    with pytest.raises(UnreadableError, match=r"a\.ply"):
        open_scene(record)


def test_what_is_no_scan_is_refused_with_its_cause(folder, tmp_path):
    (tmp_path / "cut.glb").write_bytes((folder / "flat.glb").read_bytes()[:900])
    trimesh.PointCloud(np.eye(3)).export(tmp_path / "cloud.ply")
    saved(flat(), tmp_path / "millimetres.glb", np.diag([1000, 1000, 1000, 1]))
    saved(flat(), tmp_path / "model.glb", np.diag([0.1, 0.1, 0.1, 1]))
    saved(walls((0, 0), (0, 4)), tmp_path / "wall.glb")
    causes = {
        "cut.glb": "not a mesh",
        "cloud.ply": "point cloud",
        "millimetres.glb": "must be in metres",
        "model.glb": "no floor",
        "wall.glb": "no floor",
    }
    for name, cause in causes.items():
        with pytest.raises(UnreadableError, match=cause):
            Scan(tmp_path / name)


def test_a_byte_order_mark_costs_an_obj_no_vertex(tmp_path):
    text = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 9 9 0\nf 1 2 3\nf 1 3 4\n"
    (tmp_path / "a.obj").write_text(text, "utf-8-sig")
    terrain = Scan(tmp_path / "a.obj").terrain
    assert (terrain.free > 0).sum() * terrain.cell**2 == pytest.approx(16, rel=0.03)


def test_a_missing_extra_is_named(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "embreex", None)
    with pytest.raises(UsageError, match=r"pip install 'framegate\[scans\]'"):
        Scan(folder / "flat.glb")


@pytest.mark.parametrize(("name", "area"), [("simple_room", 80), ("stage_floor1", 300)])
def test_habitats_test_scenes(shared, name, area):
    scan = Scan(shared / "data" / "habitat-test-scene" / f"{name}.glb")
    assert (scan.terrain.free > 0).sum() * scan.terrain.cell**2 > area
    camera = Camera(
        lens="perspective", position=(0, -2, 1.5), yaw=90, pitch=-40, span=70, size=SIZE
    )
    assert (scan.render(camera).ids == scene.FLOOR).mean() > 0.3

"""Loads a mesh into our axes, with its colours."""

from __future__ import annotations

import codecs
import io
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...core.errors import UnreadableError, UsageError
from ...core.media.files import open_local
from ...core.projection import Floats
from ..ground import MAX_SIDE

SUFFIXES: Final = (".glb", ".gltf", ".obj", ".ply")
_PLAIN: Final = (200, 196, 188)
_TEXEL_BUDGET: Final = 1 << 26
"""A scan's textures are shrunk to this many texels in all, which is 200 MB."""
_LEVEL: Final = 0.95
"""The cosine within which a face counts as square to an axis."""


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: NDArray[np.float32]
    faces: NDArray[np.int32]
    tints: NDArray[np.uint8]
    """RGB at each face's corners, by which its texture is multiplied."""
    uv: NDArray[np.float32]
    """At each vertex."""
    texture_of: NDArray[np.int32]
    """Each face's, or -1."""
    textures: list[NDArray[np.uint8]]

    def colours(self, faces: NDArray[np.int32], weights: Floats) -> NDArray[np.float32]:
        """RGB at the points that give those weights to their faces' corners."""
        colours: NDArray[np.float32] = np.einsum("nk,nkc->nc", weights, self.tints[faces])
        used = self.texture_of[faces]
        for index in np.flatnonzero(np.bincount(used + 1)[1:]):
            here, texture = used == index, self.textures[index]
            u, v = np.einsum("nk,nkc->cn", weights[here], self.uv[self.faces[faces[here]]])
            height, width, _ = texture.shape
            rows, columns = np.floor([-v * height, u * width]).astype(np.intp)
            colours[here] *= texture[rows % height, columns % width] / np.float32(255)
        return colours


def _require_extra(path: Path) -> None:
    try:
        import embreex  # noqa: F401
        import trimesh  # noqa: F401
    except ImportError:
        raise UsageError(f"{path}: a mesh needs `pip install 'framegate[scans]'`") from None


def load_mesh(path: Path) -> Mesh:
    _require_extra(path)
    try:
        mesh = _joined(_parts(path))
    except (UnreadableError, MemoryError):
        raise
    except Exception as error:  # trimesh's parsers raise whatever a damaged file leads them into.
        cause = f"not a mesh that can be read ({type(error).__name__}: {error})"
        raise UnreadableError(path, cause.splitlines()[0]) from None
    vertices, faces = mesh.vertices, mesh.faces
    if faces.min() < 0 or faces.max() >= len(vertices) or not np.isfinite(vertices).all():
        raise UnreadableError(path, "damaged: a face lacks a corner, or a corner is not a number")
    if (side := np.ptp(vertices, axis=0).max()) > MAX_SIDE:
        raise UnreadableError(
            path, f"{side:,.0f} units wide; it must be in metres, and at most {MAX_SIDE:.0f}"
        )
    if _is_y_up(vertices, faces):
        vertices[:] = vertices[:, [0, 2, 1]] * (1, -1, 1)
    return mesh


def _parts(path: Path) -> list[tuple[Any, Any]]:
    """Each mesh in the file, with where it is placed."""
    import trimesh

    with open_local(path) as file:
        # trimesh would skip an OBJ's first line for its byte order mark, and so lose a vertex.
        content = io.BytesIO(file.read().removeprefix(codecs.BOM_UTF8))
    beside = trimesh.resolvers.FilePathResolver(str(path))
    scene = trimesh.load_scene(content, path.suffix.lower()[1:], resolver=beside, process=False)
    placed = [scene.graph[node] for node in sorted(scene.graph.nodes_geometry, key=str)]
    parts = [(scene.geometry[name], transform) for transform, name in placed]
    parts = [part for part in parts if isinstance(part[0], trimesh.Trimesh) and len(part[0].faces)]
    if not parts:
        raise UnreadableError(path, "has no faces; a point cloud must be meshed first")
    return parts


def _joined(parts: list[tuple[Any, Any]]) -> Mesh:
    images: dict[int, Image.Image] = {}
    columns, first = [], 0
    for part, transform in parts:
        vertices = np.einsum("nj,ij->ni", part.vertices, transform[:3, :3]) + transform[:3, 3]
        tints, image = _paint(part)
        uv, texture = np.zeros((len(vertices), 2)), -1
        if image is not None:
            images[id(image)] = image
            uv, texture = np.nan_to_num(part.visual.uv[:, :2]), list(images).index(id(image))
        columns.append((vertices, part.faces + first, tints, uv, np.full(len(tints), texture)))
        first += len(vertices)
    kinds = (np.float32, np.int32, np.uint8, np.float32, np.int32)
    arrays = [
        np.concatenate(c).astype(k) for c, k in zip(zip(*columns, strict=True), kinds, strict=True)
    ]
    texels = sum(image.width * image.height for image in images.values())
    shrink = max(1, math.ceil(math.sqrt(texels / _TEXEL_BUDGET)))
    textures = [np.asarray(image.convert("RGB").reduce(shrink)) for image in images.values()]
    return Mesh(arrays[0], arrays[1], arrays[2], arrays[3], arrays[4], textures)


def _paint(part: Any) -> tuple[NDArray[Any], Image.Image | None]:
    """The colours of its faces' corners, and its texture."""
    visual, shape = part.visual, (len(part.faces), 3, 3)
    if visual.kind == "vertex":
        return visual.vertex_colors[part.faces][..., :3], None
    if visual.kind == "face":
        return np.broadcast_to(visual.face_colors[:, None, :3], shape), None
    if visual.kind != "texture":
        return np.broadcast_to(_PLAIN, shape), None
    material = visual.material
    image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
    factor = getattr(material, "baseColorFactor", None)
    if image is not None and visual.uv is not None and len(visual.uv) == len(part.vertices):
        return np.broadcast_to(255 if factor is None else factor[:3], shape), image
    if (colours := visual.vertex_attributes.get("color")) is not None:
        full = np.iinfo(colours.dtype).max if colours.dtype.kind == "u" else 1
        return colours[part.faces][..., :3] * (255 / full), None
    colour = getattr(material, "diffuse", factor)
    return np.broadcast_to(_PLAIN if colour is None else colour[:3], shape), None


def _is_y_up(vertices: NDArray[np.float32], faces: NDArray[np.int32]) -> bool:
    """Floors and ceilings outweigh the walls that face any one way.

    The format does not tell: glTF is meant to be y-up, but Habitat's are z-up.
    """
    a, b, c = (vertices[faces[:, corner]] for corner in range(3))
    areas = np.abs(np.cross(b - a, c - a))
    square = areas * (areas > _LEVEL * np.linalg.norm(areas, axis=1, keepdims=True))
    return bool(square[:, 1].sum() > square[:, 2].sum())

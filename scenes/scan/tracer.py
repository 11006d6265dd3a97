"""Casts rays at triangles."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.projection import Floats


class Hits(NamedTuple):
    faces: NDArray[np.int32]
    """-1 for a ray that meets nothing."""
    depths: NDArray[np.float32]
    """In units of the ray's direction. Infinite for a miss."""
    weights: NDArray[np.float32]
    """Of the face's three corners."""


class Tracer:
    def __init__(self, vertices: NDArray[np.float32], faces: NDArray[np.int32]) -> None:
        from embreex.mesh_construction import TriangleMesh
        from embreex.rtcore_scene import EmbreeScene

        # Robust, or a ray along the edge that two faces share may slip between them.
        self._scene = EmbreeScene(robust=True)
        TriangleMesh(self._scene, np.ascontiguousarray(vertices), np.ascontiguousarray(faces))
        a, b, c = (vertices[faces[:, corner]] for corner in range(3))
        normals = np.cross(b - a, c - a)
        lengths = np.linalg.norm(normals, axis=1, keepdims=True)
        self.normals: Floats = normals / np.maximum(lengths, 1e-20)
        """Which way one points means nothing: files wind their faces either way."""

    def cast(self, origins: Floats, directions: ArrayLike) -> Hits:
        if not len(origins):
            return Hits(
                np.empty(0, np.int32), np.empty(0, np.float32), np.empty((0, 3), np.float32)
            )
        ways = np.array(np.broadcast_to(directions, origins.shape), np.float32, order="C")
        found = self._scene.run(np.array(origins, np.float32, order="C"), ways, output=1)
        faces, u, v = found["primID"].astype(np.int32), found["u"], found["v"]
        depths = np.where(faces >= 0, found["tfar"], np.float32(np.inf))
        return Hits(faces, depths, np.stack([1 - u - v, u, v], axis=-1))

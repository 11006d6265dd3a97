"""Where a scene comes from: the embedded houses, or a user's ProcTHOR files and meshes."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Final

from ..core.dice import Dice
from ..core.errors import UnreadableError, UsageError
from ..core.house import House
from ..core.media.files import open_local
from ..core.navigation import ScanFile
from .built import Built
from .houses import MAX_FLOORS, make_house
from .procthor import NoHousesError, read_houses
from .scan import Scan
from .scan.mesh import SUFFIXES
from .scene import OneFloorError, Scene

_HOUSE_SUFFIXES: Final = (".json", ".jsonl", ".json.gz", ".jsonl.gz")
_COMPANIONS: Final = (".semantic.glb", "_semantic.ply", ".basis.glb")
"""Habitat's other copies of a scan: coloured by label, or with textures that only a GPU reads."""
_FEW_FILES: Final = 16
"""So many are all opened, to give each house the same chance. Of more, each file has the same."""

_Stamp = tuple[int, int]


def scene_for(source: str | None, seed: int, *, floors: int) -> tuple[Scene, House | ScanFile]:
    """A scene and its record. Of a user's source, any `floors` above one asks for stairs.

    Raises `OneFloorError` if the source has none.
    """
    if source is None:
        house = make_house(seed, floors=floors)
        return Built(house), house
    dice, files = Dice("scene", seed), _files(source)
    if floors > 1:
        files = [path for path in files if _is_mesh(path)]
    elif len(files) <= _FEW_FILES:
        files = [path for path in files for _ in range(_scenes_in(path))]
    for path in dice.shuffled(files):
        if _is_mesh(path):
            if floors == 1 or _has_stairs(path, _stamp(path)):
                sha256 = _sha256(path, _stamp(path))
                record = ScanFile(path=str(path), sha256=sha256, stairs=floors > 1)
                return open_scene(record), record
            continue
        try:
            house = dice.choice(_houses(path, _stamp(path)))
        except NoHousesError:
            # A folder of scenes also holds their settings and databases.
            if len(files) == 1:
                raise
        else:
            return Built(house), house
    if floors > 1:
        raise OneFloorError(f"{source} has no stairs that join two floors")
    raise UnreadableError(source, "holds no ProcTHOR house and no mesh")


def most_floors(source: str | None) -> int:
    """That `scene_for` can give. It is two for a scan with stairs, however many it has."""
    if source is None:
        return MAX_FLOORS
    meshes = filter(_is_mesh, _files(source))
    return 2 if any(_has_stairs(path, _stamp(path)) for path in meshes) else 1


def open_scene(record: House | ScanFile) -> Scene:
    if isinstance(record, House):
        return Built(record)
    path = Path(record.path)
    if _sha256(path, _stamp(path)) != record.sha256:
        raise UnreadableError(path, "the mesh has changed since the item was made from it")
    return _scan(path, _stamp(path), record.stairs)


def _files(source: str) -> list[Path]:
    root = Path(source).expanduser().absolute()
    if not root.is_dir():
        _stamp(root)
        return [root]
    files = [
        path
        for path in sorted(root.rglob("*"), key=Path.as_posix)
        if (name := path.name.lower()).endswith((*_HOUSE_SUFFIXES, *SUFFIXES))
        and not name.endswith(_COMPANIONS)
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
        and path.is_file()
    ]
    if not files:
        kinds = ", ".join((*_HOUSE_SUFFIXES, *SUFFIXES))
        raise UsageError(
            f"{source} holds no scene: those end in {kinds}, and not {', '.join(_COMPANIONS)}"
        )
    return files


def _scenes_in(path: Path) -> int:
    try:
        return 1 if _is_mesh(path) else len(_houses(path, _stamp(path)))
    except NoHousesError:
        return 1


def _is_mesh(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _stamp(path: Path) -> _Stamp:
    """Changes with the file, so that no cache below outlives it."""
    with open_local(path):
        status = path.stat()
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=_FEW_FILES)
def _houses(path: Path, stamp: _Stamp) -> Sequence[House]:
    return read_houses(path)


@lru_cache(maxsize=2)
def _scan(path: Path, stamp: _Stamp, stairs: bool) -> Scan:
    return Scan(path, stairs=stairs)


@lru_cache(maxsize=4096)
def _has_stairs(path: Path, stamp: _Stamp) -> bool:
    try:
        _scan(path, stamp, True)
    except OneFloorError:
        return False
    return True


@lru_cache(maxsize=4096)
def _sha256(path: Path, stamp: _Stamp) -> str:
    with open_local(path) as file:
        digest = hashlib.sha256()
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()

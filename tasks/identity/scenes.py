"""What makes two items be set in one scene, whatever their task, question, seed or state."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Generic, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from ...core.dice import digest
from ...core.edit import EditPuzzle
from ...core.house import House, Room, Wall
from ...core.navigation import Cover, FixedPuzzle, LastMilePuzzle, ScanFile
from ...core.plates import unpack
from ...core.question import Question
from ...scenes.ground import terrain_of
from . import question

T = TypeVar("T")

_ID_SETTINGS: Final = ("scene_id", "scene_name")
_RESCAN: Final = re.compile(r"(scene\d{4})_\d\d")
"""ScanNet numbers the scans of one room."""
_ON_OUTLINE: Final = 0.12
"""Metres, which is less than half of any opening and more than half a wall's thickness."""
_DIGITS: Final = 12


class Mark(NamedTuple):
    kind: str
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


@dataclass(frozen=True)
class Scene:
    """Two are the same if a mark of one is a mark or a trait of the other."""

    marks: tuple[Mark, ...] = ()
    """The most telling comes first."""
    traits: tuple[Mark, ...] = ()
    """All that some other item may know of it, such as one room. Two scenes may share one."""


class Scenes(Generic[T]):
    """Scenes in which to look another up. The first owner of each stands for all the others."""

    def __init__(self) -> None:
        self._by_mark: dict[Mark, T] = {}
        self._by_trait: dict[Mark, dict[Mark, T]] = defaultdict(dict)

    def add(self, scene: Scene, owner: T) -> None:
        for mark in scene.marks:
            self._by_mark.setdefault(mark, owner)
        for trait in scene.traits:
            self._by_trait[trait].setdefault(scene.marks[0], owner)

    def sharing(self, scene: Scene) -> Iterator[tuple[Mark, T]]:
        """The owners of the same scene, each with the mark that shows it."""
        for mark in (*scene.marks, *scene.traits):
            if mark in self._by_mark:
                yield mark, self._by_mark[mark]
        for mark in scene.marks:
            yield from ((mark, owner) for owner in self._by_trait.get(mark, {}).values())


def scene_of(puzzle: BaseModel, settings: Mapping[str, object], files: Iterable[str] = ()) -> Scene:
    """`files` are the SHA-256 of a question's pictures and clips. A maze, say, has no marks."""
    if isinstance(puzzle, Question):
        return _of_question(puzzle, settings, files)
    if isinstance(puzzle, EditPuzzle):
        return _of_house(puzzle.house)
    if isinstance(puzzle, LastMilePuzzle):
        where = puzzle.scene
        return Scene((_file(where.sha256),)) if isinstance(where, ScanFile) else _of_house(where)
    if isinstance(puzzle, FixedPuzzle):
        return Scene((_floor_plan(unpack(puzzle.trip.ground.cover)),))
    return Scene()


def _of_question(asked: Question, settings: Mapping[str, object], files: Iterable[str]) -> Scene:
    house, named = _of_house(asked.house) if asked.house else Scene(), _published(settings)
    origins = [medium.origin.sha256 for medium in asked.media if medium.origin]
    if isinstance(recordings := settings.get("recordings"), list):  # Before any re-encoding.
        origins += map(str, recordings)
    marks = (*house.marks, *named.marks, *map(_file, sorted(origins) + sorted(files)))
    words = Mark("question", question.keys(asked)[0][:_DIGITS])
    return Scene(tuple(dict.fromkeys(marks)) or (words,), house.traits + named.traits)


def _published(settings: Mapping[str, object]) -> Scene:
    """An id without its data set is taken for that id in any of them."""
    ids = (str(settings.get(name) or "").strip().casefold() for name in _ID_SETTINGS)
    if not (name := next(filter(None, ids), "")):
        return Scene()
    if rescan := _RESCAN.fullmatch(name):
        return Scene((Mark("scene", f"scannet/{rescan[1]}"),))
    spelled = str(settings.get("dataset") or "").casefold().replace("plus", "p").replace("+", "p")
    bare, dataset = Mark("scene", name), re.sub(r"[\W_]", "", spelled)
    return Scene((Mark("scene", f"{dataset}/{name}"),), (bare,)) if dataset else Scene((bare,))


def _file(sha256: str) -> Mark:
    return Mark("file", sha256.lower()[: 2 * _DIGITS])


def _of_house(house: House) -> Scene:
    """By its architecture alone, since tasks recolour, move, add and remove things."""
    return _of_shell(house.model_copy(update={"things": ()}))


@lru_cache(maxsize=256)
def _of_shell(house: House) -> Scene:
    rooms = sorted(_room(room, house.walls) for room in house.rooms)
    plan = _floor_plan(terrain_of(house).cover)
    if len(rooms) == 1:  # It may have been cut from a house, as for an edit.
        return Scene((rooms[0],), (plan,))
    return Scene((Mark("house", digest(rooms)[:_DIGITS]),), (plan, *rooms))


def _room(room: Room, walls: Iterable[Wall]) -> Mark:
    """Its outline, and where its doors and windows are, open or shut."""
    outline = np.array(room.outline, np.float32)
    openings = {
        _centimetres(middle)
        for wall in walls
        if wall.floor == room.floor
        for middle in _openings(wall)
        if abs(cv2.pointPolygonTest(outline, middle, measureDist=True)) < _ON_OUTLINE
    }
    corners = sorted(map(_centimetres, room.outline))
    return Mark("room", digest(room.floor, corners, sorted(openings))[:_DIGITS])


def _openings(wall: Wall) -> Iterator[tuple[float, float]]:
    (ax, ay), (bx, by) = wall.start, wall.end
    for opening in wall.openings:
        share = (opening.along + opening.width / 2) / (math.dist(wall.start, wall.end) or 1)
        yield ax + (bx - ax) * share, ay + (by - ay) * share


def _centimetres(point: tuple[float, float]) -> tuple[int, int]:
    return round(point[0] * 100), round(point[1] * 100)


def _floor_plan(cover: NDArray[np.uint8]) -> Mark:
    """The walls on the ground, which is all that fixed-view navigation keeps of a house."""
    walls = np.packbits(cover == Cover.WALL).tobytes().hex()
    return Mark("floor plan", digest(cover.shape, walls)[:_DIGITS])

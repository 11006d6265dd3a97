"""Plants faults into real outputs that pass, by editing their pixels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from framegate import Verdict

Picture = NDArray[Any]
Place = tuple[int, int]


@dataclass(frozen=True)
class Planted:
    frames: list[Picture]
    gate: str
    frame: int | None


class Passing:
    """An output with a fixed camera, in the pixels of its puzzle, and the walk read from it."""

    def __init__(self, puzzle: Picture, frames: list[Picture], verdict: Verdict, seed: int) -> None:
        self.puzzle, self.frames, self.reading = puzzle, frames, verdict.reading
        self.random = np.random.default_rng(seed)
        self.path = np.array(self.reading["path"])
        self.corridor = round(self.reading["corridor"])
        self.half = self.corridor // 2 + 1
        self.times = np.array(self.reading["path_frames"])
        ends = np.array([self.reading["start"], self.reading["goal"]])
        apart = np.linalg.norm(self.path[:, None] - ends, axis=2).min(axis=1)
        self.index = int(
            self.random.choice(np.flatnonzero(apart >= min(apart.max(), 1.5 * self.corridor)))
        )
        self.frame = int(self.times[self.index])
        self.here = self.place(self.path[self.index])
        self.goal = self.place(ends[1])
        along = np.rint(self.path).astype(int)
        self.floor = np.median(puzzle[along[:, 1], along[:, 0]], axis=0)
        self.unlike_floor = np.linalg.norm(puzzle - self.floor, axis=2)
        walked = np.zeros(puzzle.shape[:2], np.uint8)
        cv2.polylines(walked, [along], False, (1,))
        self.to_path = cv2.distanceTransform(1 - walked, cv2.DIST_L2, 5)
        beside = (self.to_path < 0.9 * self.corridor) & (self.unlike_floor > 40)
        self.wall = np.median(puzzle[beside & self.away_from(*ends)], axis=0)
        self.is_wall = np.linalg.norm(puzzle - self.wall, axis=2) < 25

    @staticmethod
    def place(point: Picture) -> Place:
        return round(float(point[0])), round(float(point[1]))

    def away_from(self, *points: Any) -> Picture:
        ys, xs = np.indices(self.puzzle.shape[:2])
        return np.all([np.hypot(xs - x, ys - y) > 1.4 * self.corridor for x, y in points], axis=0)

    def pick(self, allowed: Picture) -> Place:
        allowed = allowed.copy()
        border = self.half + 1
        allowed[:border] = allowed[-border:] = allowed[:, :border] = allowed[:, -border:] = False
        ys, xs = np.nonzero(allowed)
        if not len(xs):
            raise LookupError("this output has no room for the fault")
        chosen = self.random.integers(len(xs))
        return int(xs[chosen]), int(ys[chosen])

    def around(self, picture: Picture, place: Place) -> Picture:
        (x, y), half = place, self.half
        return picture[max(0, y - half) : y + half, max(0, x - half) : x + half]

    def clear_spot(self) -> Place:
        """The middle of a corridor, away from the agent and both marks."""
        room = cv2.distanceTransform((~self.is_wall).astype(np.uint8), cv2.DIST_L2, 5)
        centred = (room > 0.42 * self.corridor) & (self.to_path < 0.25 * self.corridor)
        return self.pick(centred & self.away_from(self.here, self.goal, self.reading["start"]))

    def edited(self, edit: Callable[[Picture], object], gate: str) -> Planted:
        frames = list(self.frames)
        frames[self.frame] = frames[self.frame].copy()
        edit(frames[self.frame])
        return Planted(frames, gate, self.frame)

    def copy_agent(self, frame: Picture, to: Place) -> None:
        patch = self.around(self.frames[self.frame], self.here)
        agent = (
            np.linalg.norm(patch - self.around(self.puzzle, self.here).astype(float), axis=2) > 70
        )
        self.around(frame, to)[agent] = patch[agent]

    def needs_agent(self) -> None:
        if self.reading["kind"] != "agent":
            raise LookupError("nothing moves")

    def needs_clip(self) -> None:
        if len(self.frames) < 2:
            raise LookupError("a still has no time")


def wall_erased(clip: Passing) -> Planted:
    far = clip.away_from(clip.here, clip.goal, clip.reading["start"])
    spot = clip.pick(clip.is_wall & (clip.to_path < 0.65 * clip.corridor) & far)

    def erase(frame: Picture) -> None:
        patch = clip.around(frame, spot)
        unpainted = (
            np.linalg.norm(patch - clip.around(clip.puzzle, spot).astype(float), axis=2) < 70
        )
        patch[unpainted] = clip.floor

    return clip.edited(erase, "layout_kept")


def wall_added(clip: Passing) -> Planted:
    spot = clip.clear_spot()
    return clip.edited(
        lambda frame: np.copyto(clip.around(frame, spot), clip.wall, "unsafe"), "layout_kept"
    )


def goal_erased(clip: Passing) -> Planted:
    clip.needs_clip()

    def erase(frame: Picture) -> None:
        clip.around(frame, clip.goal)[~clip.around(clip.is_wall, clip.goal)] = clip.floor

    return clip.edited(erase, "goal_kept")


def second_agent(clip: Passing) -> Planted:
    clip.needs_agent()
    spot = clip.clear_spot()
    return clip.edited(lambda frame: clip.copy_agent(frame, spot), "single_agent")


def agent_in_wall(clip: Passing) -> Planted:
    clip.needs_agent()
    ys, xs = np.indices(clip.is_wall.shape)
    near = np.hypot(xs - clip.here[0], ys - clip.here[1]) < 1.1 * clip.corridor
    # A face of the wall, since its corners may be grazed.
    solid = cv2.blur(clip.is_wall.astype(np.float32), (clip.half, clip.half))
    walls = clip.is_wall & near
    spot = clip.pick(walls & (solid >= np.percentile(solid[walls], 70) if walls.any() else walls))

    def move(frame: Picture) -> None:
        clip.around(frame, clip.here)[:] = clip.around(clip.puzzle, clip.here)
        clip.copy_agent(frame, spot)

    return clip.edited(move, "no_wall_crossing")


def frames_cut(clip: Passing) -> Planted:
    clip.needs_clip()
    walked = np.cumsum([0, *np.linalg.norm(np.diff(clip.path, axis=0), axis=1)])
    first, last = clip.times[np.searchsorted(walked, np.array([0.1, 0.9]) * walked[-1])]
    return Planted(clip.frames[:first] + clip.frames[last:], "moves_continuously", int(first))


def fades_to_end(clip: Passing) -> Planted:
    clip.needs_clip()
    first, last = clip.frames[0], clip.frames[-1]
    fade = [cv2.addWeighted(first, 1 - share, last, share, 0) for share in np.linspace(0, 1, 30)]
    return Planted(fade, "moves_continuously", None)


def stops_short(clip: Passing) -> Planted:
    clip.needs_clip()
    short = np.linalg.norm(clip.path - clip.goal, axis=1) > 1.3 * clip.corridor
    return Planted(clip.frames[: clip.times[short][-1]], "goal_reached", None)


def frozen(clip: Passing) -> Planted:
    return Planted([clip.puzzle] * min(24, len(clip.frames)), "goal_reached", None)


FAULTS: tuple[Callable[[Passing], Planted], ...] = (
    wall_erased,
    wall_added,
    goal_erased,
    second_agent,
    agent_in_wall,
    frames_cut,
    fades_to_end,
    stops_short,
    frozen,
)

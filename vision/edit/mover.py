"""What the thing covers while it is on its way, by any route and at any heading."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import Final, NamedTuple

import numpy as np

from ...core.camera import Point2
from ..raster import Array, Mask, Piece, area_of, grow, hull, pieces, shared
from .figure import Figure
from .settings import EditSettings
from .stage import Stage
from .tones import tones_of
from .vacancy import OldPlace

_STEP: Final = 0.12
"""Metres between the places that are tried first."""
_NEARBY: Final = np.mgrid[-6:7, -6:7, 0:1].reshape(3, -1).T * _STEP
_STRAY: Final = 1.5
"""Metres from its last place at which a place counts for half."""
_STARTS: Final = 2
_PLACES: Final = 1500
"""In a search of the whole floor."""
_TRIALS: Final = np.array(list(product((0, -1, 1), repeat=3)))
_STRIDES: Final = ((0.06, 0.06, 0), (0.03, 0.03, 0.04), (0.012, 0.012, 0.02))
"""Of a pose."""
_CELL: Final = 0.3
"""Metres within which one drawing serves."""
_TURN: Final = 15
"""Degrees between two drawings."""
_EXACT: Final = 0.8
"""A likeness that no other drawing needs to rival."""
_RIVAL: Final = 0.1
"""Of likeness. A place that falls further short of the best is a pretext to cover a stranger."""
_HOPELESS: Final = 0.2
"""One that no turn would mend."""
_FRINGE: Final = (5, 0.02)
"""Pixels of blur and bleeding around it, and a share of its size for a drawing that is rough."""
_PAINTED: Final = 0.3
"""Share of a changed part that has the thing's colours. The rest may be its shadow."""
_GROWTH: Final = 3.5
"""How many times its first area it may cover, as it turns and comes nearer."""
_BESIDE: Final = 3
"""Pixels from where it last was."""


class _Match(NamedTuple):
    likeness: float
    figure: Figure
    pose: Array


class Mover:
    """It covers no more than a drawing of it does, laid where its colours and edges are found."""

    def __init__(
        self,
        stage: Stage,
        settings: EditSettings,
        figures: Callable[[Point2, float], Figure],
        old_place: OldPlace,
    ) -> None:
        self._stage, self._settings = stage, settings
        self._figures, self._old_place = figures, old_place
        self._last: _Match | None = None
        self._trail = stage.hole
        """Where it last was, or may have been."""
        self.cover: Mask = np.zeros_like(stage.view)

    def follow(self, seen: Array, shown: Mask, is_enough: Callable[[Mask], bool]) -> bool:
        """Lays `cover` anew, and tells whether it is known where the thing is.

        A lamp looks much the same a little further back, so other places that are about as alike
        are tried until one leaves nothing unexplained. Failing that, the most alike stands.
        """
        self.cover = np.zeros_like(self.cover)
        if self._old_place.is_whole(seen):
            self._last, self._trail = None, self._stage.hole
            return True
        least, is_found = self._settings.followed, False
        for match in self._matches(seen, shown):
            if match.likeness < max(self._settings.followed, least - _RIVAL):
                continue
            cover = match.figure.cover(match.pose, _FRINGE)
            # There is one such thing, so while it stands at its old place a twin is a stranger.
            if not shared(cover, self._stage.hole) and self._old_place.is_occupied(seen):
                continue
            if (suffices := is_enough(cover)) or match.likeness >= least:
                self._last, self.cover, self._trail = match, cover, cover
                least, is_found = match.likeness, True
            if suffices:
                break
        return is_found

    def guess(self, seen: Array, differs: Mask) -> Mask | None:
        """When it is not found: what has its colours and adjoins its last place may be it, bent."""
        stage, guessed = self._stage, np.zeros_like(differs)
        beside, most = grow(self._trail, _BESIDE), _GROWTH * area_of(stage.silhouette)
        for part in pieces(differs & stage.view & ~stage.hole, reach=4, min_area=12):
            is_beside = (part.mask & beside[part.box.at]).any()
            if is_beside and part.area <= most and self._is_painted(seen, part):
                part.paste(guessed)
        if not guessed.any():
            return None
        self._trail = grow(hull(guessed), _FRINGE[0])
        return self._trail

    def _matches(self, seen: Array, shown: Mask) -> Iterator[_Match]:
        """The best near its last place, and then the best anywhere."""
        stage = self._stage
        _, figure, pose = self._last or (0, self._figures(stage.home, 0), (*stage.home, 1))
        searches = [(_NEARBY + pose, 2)]
        if not stage.known.removed:
            places = stage.places(_STEP, _PLACES)
            searches.append((np.column_stack([places, np.ones(len(places))]), 4))
        for poses, every in searches:
            gains = figure.gains(seen, shown, poses, every)
            gains /= 1 + np.hypot(*(poses - pose).T[:2]) / _STRAY
            for _ in range(_STARTS):
                if gains.max(initial=0) > 0:
                    start = poses[gains.argmax()]
                    yield self._redrawn(seen, shown, self._climb(seen, shown, figure, start))
                    gains[np.hypot(*(poses - start).T[:2]) < _CELL] = 0

    def _redrawn(self, seen: Array, shown: Mask, best: _Match) -> _Match:
        """As its own cut-out or from its new angle, and turned for as long as that fits better."""
        home, turn = self._stage.home, best.figure.turn
        x, y = (home + np.rint((best.pose[:2] - home) / _CELL) * _CELL).tolist()

        def improves(at: Point2, degrees: float) -> bool:
            nonlocal best
            if best.likeness >= _EXACT or (figure := self._figures(at, degrees)) is best.figure:
                return False
            was, match = best, self._climb(seen, shown, figure, best.pose)
            best = match if match.likeness > best.likeness else best
            return best is not was

        improves(home, 0)
        improves((x, y), turn)
        for step in (_TURN, -_TURN):
            for turned in range(step, 6 * step, step):
                if best.likeness < _HOPELESS or not improves((x, y), (turn + turned) % 360):
                    break
        return best

    def _climb(self, seen: Array, shown: Mask, figure: Figure, pose: Array) -> _Match:
        for stride in _STRIDES:
            trials = _TRIALS if stride[2] else _TRIALS[::3]
            for _ in range(4):
                poses = pose + trials * stride
                poses[:, 2] = poses[:, 2].clip(*self._settings.scales)
                best = figure.gains(seen, shown, poses).argmax()
                pose = poses[best]
                if best == 0:
                    break
        return _Match(figure.likeness(seen, shown, pose), figure, pose)

    def _is_painted(self, seen: Array, part: Piece) -> bool:
        xs, ys = (axis[:: part.area // 200 + 1] for axis in part.pixels())
        return bool(self._stage.palette.holds(tones_of(seen[ys, xs][None])).mean() >= _PAINTED)

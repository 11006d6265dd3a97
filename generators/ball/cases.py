"""Numbered test cases: an attempt, in some look, distorted and encoded, with its truth."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Final

import numpy as np

from ...core.ball import BallPuzzle
from ...core.item import Item
from ...scenes.ball_picture import draw_picture
from ...scenes.ball_world import Physics
from ..cases import ANY, QUALITIES, Case, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..footage import Footage, Region
from ..misfit import MisfitError
from . import integrity_faults, motion_faults
from .honest import HONEST
from .items import BALL_COLOURS, TASK, Palette, make_item, make_puzzle
from .options import LAYOUTS
from .solutions import puzzle_of
from .takes import LOOKS, Numbers, Studio, Take, frames_of

OWN_SHARE: Final = 0.75
"""Of cases that are our own items. The rest are read from a picture."""
SCALES: Final = (*[0.5] * 15, *[0.65] * 4, 1.0)
"""Of 1280x720."""
_FAULTS: Final = {
    attempt.__name__: (gate, attempt)
    for gate, attempts in (integrity_faults.FAULTS | motion_faults.FAULTS).items()
    for attempt in attempts
}
GATES: Final = {name: gate for name, (gate, _) in _FAULTS.items()}
_NEED_INPUT: Final = ("reversed_clip", "thrown", "stays_behind")
"""Frame 0 does not show that these are wrong."""
_ONE_FRAME: Final = ("shelf_flashes", "blinks", "tunnels")
_FOREIGN: Final = {
    "ink": ((255, 255, 255), (20, 20, 20)),
    "night": ((22, 26, 44), (190, 196, 206)),
    "lawn": ((204, 230, 250), (110, 130, 84)),
}
"""Background and solids."""


@dataclass(frozen=True, kw_only=True, repr=False)
class BallCase(Case):
    puzzle: BallPuzzle
    take: Take


def make_case(seed: int, number: int, *, wish: Wish = ANY) -> BallCase:
    """Consecutive numbers go through every attempt. Nothing is rendered until it is written."""
    dice = Dice("ball case", seed, number)
    name = wish.attempt or attempt_in_turn(TASK, seed, number, HONEST, GATES)
    names = wish.distortions_for(dice, still=False)
    style, item, puzzle, take = _fitting_take(name, dice, wish, thinned="lower_rate" in names)
    look, scale = dice.choice(LOOKS), dice.choice(SCALES)
    scale = 1.0 if wish.item else scale
    width, height = (round(side * scale) for side in puzzle.size)
    outline = np.concatenate([solid.outline for solid in puzzle.solids])
    watched = [take.centres]
    if take.twin or take.scenes:  # What is added or changed has to stay in view too.
        watched += [outline, np.array([[outline[0, 0], integrity_faults.HIGHEST]])]
    footage = Footage(
        frames=partial(frames_of, take, puzzle, look, scale),
        size=(width, height),
        sources=tuple(range(len(take.centres))),
        content=_around(outline, 4, puzzle, scale),
        action=_around(np.concatenate(watched), 1.7 * puzzle.ball.radius, puzzle, scale),
        droppable=_droppable(name, take, dice),
    )
    footage = distort(footage, names, dice.integer(0, 10**9))
    given_input = item is None and (dice.chance(0.5) or name in _NEED_INPUT)
    truth = Truth(
        task=TASK,
        seed=seed,
        number=number,
        style=f"{style} {look}",
        attempt=name,
        distortions=names,
        gate=GATES.get(name),
        window=footage.frames_showing(*take.window) if take.window else None,
        output="output.mp4",
        input="input.png" if given_input else None,
        item=item,
    )
    picture = partial(draw_picture, puzzle)
    return BallCase(truth, footage, dice.choice(QUALITIES), picture, puzzle=puzzle, take=take)


def _fitting_take(
    name: str, dice: Dice, wish: Wish, *, thinned: bool
) -> tuple[str, Item | None, BallPuzzle, Take]:
    attempt = HONEST.get(name) or _FAULTS[name][1]
    own, tries = wish.is_own(dice, OWN_SHARE), wish.draws(name)
    while True:
        next(tries)
        style, item = "own" if own else dice.choice(list(_FOREIGN)), None
        if own:
            item = wish.item or make_item(dice.integer(0, 10**9), dice.integer(0, 17))
        puzzle = puzzle_of(item) if item else _foreign_puzzle(style, dice)
        physics = Physics(
            # A flight must keep enough frames to show its shape.
            gravity=dice.uniform(0.7, 1.1) if thinned else dice.uniform(1.0, 2.0),
            restitution=dice.uniform(0.35, 0.85),
            friction=dice.uniform(0.2, 1),
            rolling_drag=dice.uniform(0, 0.04),
        )
        try:
            return style, item, puzzle, attempt(Studio(puzzle, physics, dice))
        except MisfitError:
            continue


def _foreign_puzzle(style: str, dice: Dice) -> BallPuzzle:
    background, colour = _FOREIGN[style]
    palette = Palette(background, dict.fromkeys(("masonry", "timber", "bowl"), (colour, "plain")))
    layout = dice.choice([layout for layouts in LAYOUTS.values() for layout in layouts])
    ball = dice.choice(list(BALL_COLOURS.values()))
    return make_puzzle(layout, palette, ball, dice, walls=dice.chance(0.5))


def _around(points: Numbers, margin: float, puzzle: BallPuzzle, scale: float) -> Region:
    corners = [points.min(axis=0) - margin, points.max(axis=0) + margin]
    left, top, right, bottom = (np.clip(corners, 0, puzzle.size) * scale).ravel().tolist()
    return left, top, right, bottom


def _droppable(name: str, take: Take, dice: Dice) -> frozenset[int]:
    """Those that a conversion from 24 frames a second leaves out."""
    rate, frames = dice.choice([12, 15, 16, 20]), range(1, len(take.centres))
    dropped = {frame for frame in frames if frame * rate // 24 == (frame - 1) * rate // 24}
    if name in (*_ONE_FRAME, "lost_frames", "fast"):
        return frozenset()
    return frozenset(dropped - set(take.window or ()))

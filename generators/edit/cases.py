"""Numbered test cases: an attempt, in some look, distorted and encoded, with its truth."""

from __future__ import annotations

from functools import partial
from typing import Final

from ...core.dice import Dice
from ...core.item import Item
from ...scenes.edited import EditedRoom
from ...vision.raster import Rect
from ..cases import ANY, QUALITIES, Case, NotApplicableError, Truth, Wish, attempt_in_turn
from ..distortions import distort
from ..footage import Footage
from ..misfit import MisfitError
from . import change_faults, rest_faults
from .honest import HONEST
from .items import TASK, make_item
from .options import EditOptions
from .solutions import draw_puzzle, puzzle_of
from .styles import restyler
from .takes import Script, Studio, Take

_STILL_SCALES: Final = (0.5, 0.625, 0.625, 0.75, 1.0)
_CLIP_SCALES: Final = (0.5, 0.5, 0.625)
"""Of 1280x720."""
_RESTYLED: Final = 0.4
"""Of the faulty stills, so that a fault has to be told from a redrawn picture."""
_TRIES_ON_AN_ITEM: Final = 3
_FAULTS: Final = {
    script.play.__name__: (gate, script)
    for gate, module in (("change_applied", change_faults), ("rest_kept", rest_faults))
    for script in module.FAULTS
}
GATES: Final = {name: gate for name, (gate, _) in _FAULTS.items()}


def make_case(seed: int, number: int, *, wish: Wish = ANY) -> Case:
    """Consecutive numbers go through every attempt."""
    if wish.own is False:
        raise NotApplicableError(f"{TASK} has no foreign puzzles: only an item tells the change")
    dice = Dice("edit case", seed, number)
    honest, faults = (
        [n for n in names if not (wish.needs_clip and _is_still(n))] for names in (HONEST, GATES)
    )
    name = wish.attempt or attempt_in_turn(TASK, seed, number, honest, faults)
    script, still = HONEST.get(name) or _FAULTS[name][1], _is_still(name)
    names = wish.distortions_for(dice, still=still)
    scale = dice.choice(_STILL_SCALES if still else _CLIP_SCALES)
    item, studio, take = _fitting_take(name, script, 1.0 if wish.item else scale, dice, wish)
    frames, style = take.frames, "plain"
    canvas = Rect.of(frames[0])
    if still and name in GATES and dice.chance(_RESTYLED):
        frames, style = [restyler(canvas.size, dice)(frames[0])], "restyled"
    across, down = studio.room.margin
    view = Rect(across, down, canvas.right - across, canvas.bottom - down)
    ends = {0, len(frames) - 2, len(frames) - 1}
    needed = ends | set(range(take.window[0], take.window[1] + 1) if take.window else ())
    footage = Footage(
        frames=partial(iter, frames),
        size=canvas.size,
        sources=tuple(range(len(frames))),
        content=view,
        # A fault of one frame may lie anywhere in the view.
        action=view if take.window else (Rect.around(studio.busy) or view).grown(0, canvas),
        droppable=frozenset(range(1, len(frames), 2)) - needed,
    )
    footage = distort(footage, names, dice.integer(0, 10**9))
    truth = Truth(
        task=TASK,
        seed=seed,
        number=number,
        style=f"{item.settings['type']} {style}",
        attempt=name,
        distortions=names,
        gate=GATES.get(name),
        alternatives=script.alternatives,
        window=footage.frames_showing(*take.window) if take.window else None,
        output="output.png" if still else "output.mp4",
        item=item,
    )
    return Case(truth, footage, dice.choice(QUALITIES), partial(draw_puzzle, item))


def _is_still(name: str) -> bool:
    return name.startswith("still_")


def _fitting_take(
    name: str, script: Script, scale: float, dice: Dice, wish: Wish
) -> tuple[Item, Studio, Take]:
    draws, item, room = wish.draws(name), wish.item, None
    while True:
        if not next(draws) % _TRIES_ON_AN_ITEM and not wish.item:
            cell = dice.choice(script.cells)
            options = EditOptions(level=cell.level, type=cell.type)
            item, room = make_item(dice.integer(0, 10**9), 0, options), None
        assert item is not None
        room = room or EditedRoom(puzzle_of(item), scale)
        if room.puzzle.change.kind not in {cell.type for cell in script.cells}:
            continue
        studio = Studio(room, dice)
        try:
            played = script.play(studio)
        except MisfitError:
            continue
        return item, studio, played if isinstance(played, Take) else Take([played])

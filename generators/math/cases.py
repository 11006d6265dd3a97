"""Numbered test cases: an attempt, on some board, distorted and encoded, with its truth."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...core.item import Item
from ...core.math import MathPuzzle
from ..aspects import Aspect
from ..cases import ANY, QUALITIES, Case, NotApplicableError, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..footage import Footage
from ..lettering import BUILT_IN
from ..misfit import MisfitError
from .attempts import FAULTS, HONEST, SCRIPTS, attempt
from .attempts.script import Take
from .attempts.styles import STYLES, foreign_board, telltale_problem
from .handwriting import Pen, bounds
from .ink import blank
from .items import TASK, make_item
from .options import MathOptions
from .solutions import board_of
from .stage import Board, Stage

OWN_SHARE: Final = 0.25
"""Of cases that are our own items. They are 720p, so they cost the most."""
STILL_SHARE: Final = 0.25
"""Of attempts that can be either."""
SMALLEST_WRITING: Final = 26
"""Pixels to the em. After the worst shrinking, a person still reads its exponents."""
_ASPECTS: Final[tuple[Aspect, ...]] = ("16:9", "16:9", "1:1", "1:1", "9:16")
_ENDLESS: Final = Board(blank((1, 1), (0, 0, 0)), (0, 0, 1, 1), (0, 0, 10**4, 10**4), (0, 0, 0))
"""For trying a script on a problem before any board is drawn."""
GATES: Final = {name: str(script.gate) for name, script in FAULTS.items()}


def make_case(seed: int, number: int, fonts: Sequence[str] = BUILT_IN, *, wish: Wish = ANY) -> Case:
    """Consecutive numbers go through every attempt. No frame is rendered until it is written."""
    dice = Dice("math case", seed, number)
    name = wish.attempt or attempt_in_turn(TASK, seed, number, HONEST, FAULTS)
    script = SCRIPTS[name]
    still = script.still
    if still is None:
        still = dice.chance(STILL_SHARE) and not wish.needs_clip
    style, item, take = _fitting_attempt(name, fonts, dice, wish)
    names = wish.distortions_for(dice, still=still)
    footage = distort(footage_of(take.stage, still=still), names, dice.integer(0, 10**9))
    # With no input a still is all output, so its problem would count as the model's writing.
    needs_input = still and not (name == "still" and dice.chance(0.5))
    truth = Truth(
        task=TASK,
        seed=seed,
        number=number,
        style=style,
        attempt=name,
        distortions=names,
        gate=script.gate,
        window=footage.frames_showing(*take.window) if take.window and not still else None,
        output=f"output.{dice.choice(['png', 'jpg']) if still else 'mp4'}",
        input="input.png"
        if not item and (needs_input or (not still and dice.chance(0.5)))
        else None,
        answer=None if item else take.key,
        item=item,
    )
    return Case(truth, footage, dice.choice(QUALITIES), take.stage.board.picture.copy)


def footage_of(stage: Stage, *, still: bool = False) -> Footage:
    """An attempt, ready to be distorted."""
    height, width = stage.board.picture.shape[:2]
    printed = stage.board.problem_box
    written = bounds([mark.stroke for mark in stage.marks]) if stage.marks else printed
    left, top = min(printed[0], written[0]), min(printed[1], written[1])
    return Footage(
        frames=(lambda: iter([stage.last_picture()])) if still else stage.frames,
        size=(width, height),
        sources=(0,) if still else tuple(range(stage.now)),
        content=(left, top, max(printed[2], written[2]), max(printed[3], written[3])),
        action=written,
        droppable=frozenset(range(1, stage.now - 1, 2)),
    )


def _fitting_attempt(
    name: str, fonts: Sequence[str], dice: Dice, wish: Wish
) -> tuple[str, Item | None, Take]:
    """Draw problems until the script suits one and fits its board."""
    if wish.own and SCRIPTS[name].telltale:
        raise NotApplicableError(f"{name} needs a problem that shows its key, and no item does")
    if wish.item and "template" not in wish.item.settings:
        raise NotApplicableError("the scripts spoil our own worked lines, which this item lacks")
    own = not SCRIPTS[name].telltale and wish.is_own(dice, OWN_SHARE)
    style = "own" if own else dice.choice(list(STYLES))
    font, jitter, gradual = dice.choice(fonts), dice.choice([0, 0.5, 1]), dice.chance(0.2)
    tries = wish.draws(name)
    while True:
        next(tries)
        seed = dice.integer(0, 10**9)
        item = wish.item or make_item(
            seed, dice.integer(0, 999), MathOptions(aspect=dice.choice(_ASPECTS))
        )
        puzzle = MathPuzzle.model_validate(item.puzzle)
        if SCRIPTS[name].telltale:
            puzzle = telltale_problem(dice)
        largest = dice.integer(36, 52) if own else dice.integer(30, 42)
        pens = [Pen(font, size, jitter) for size in range(largest, SMALLEST_WRITING - 1, -4)]
        try:
            attempt(name, puzzle, _ENDLESS, pens[:1], seed)
            if own:
                board = board_of(item)
            else:
                board = foreign_board(style, puzzle.problem or "", dice.choice(BUILT_IN), dice)
            take = attempt(name, puzzle, board, pens, seed, gradual=gradual)
        except MisfitError:
            continue
        return style, item if own else None, take

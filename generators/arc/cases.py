"""Numbered test cases: an attempt, in some style, distorted and encoded, with its truth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from ...core.arc_files import task_file_text
from ...core.item import Item
from ..aspects import Aspect
from ..cases import ANY, QUALITIES, Case, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..footage import Footage
from ..lettering import BUILT_IN
from ..misfit import MisfitError
from .attempts import FAULTS, HONEST, SCRIPTS, Attempt, attempt_on
from .attempts.boards import Board, board_of
from .attempts.styles import STYLES, foreign_board
from .items import SAFE_PITCH, TASK, make_item
from .options import AnswerSize, ArcOptions
from .sets import entry_at, standard_count

OWN_SHARE: Final = 0.36
"""Of cases that are our own items. They are 720p, so they cost the most."""
_OWN: Final[dict[str, AnswerSize]] = {"own shown": "shown", "own hidden": "hidden"}
_ASPECTS: Final[tuple[Aspect, ...]] = ("16:9", "16:9", "1:1", "9:16")
_WIDEST_ZOOM: Final = 1.2
"""The most that `zoom` shrinks a picture by."""
_MARK_REACH: Final = (0.11, 0.05)
"""How far a watermark reaches from its corner, in shorter sides of the picture."""
GATES: Final = {name: SCRIPTS[name].gates[0] for name in FAULTS}


def make_case(seed: int, number: int, fonts: Sequence[str] = BUILT_IN, *, wish: Wish = ANY) -> Case:
    """Consecutive numbers go through every attempt. Only labels are written in `fonts`."""
    dice = Dice("arc case", seed, number)
    name = wish.attempt or attempt_in_turn(TASK, seed, number, HONEST, FAULTS)
    tries = wish.draws(name)
    while True:
        item, attempt = _fitting(name, dice, fonts, wish, tries)
        names, footage = _distorted(attempt, dice, wish)
        if wish.distortions in (None, names):
            break
    suffix = dice.choice(["png", "jpg"]) if attempt.still else "mp4"
    needs_input = attempt.still and attempt.gate == "puzzle_kept"
    given_input = item is None and (needs_input or dice.chance(0.5))
    truth = Truth(
        task=TASK,
        seed=seed,
        number=number,
        style=attempt.board.style,
        attempt=attempt.name,
        distortions=names,
        gate=attempt.gate,
        alternatives=attempt.alternatives,
        window=footage.frames_showing(*attempt.window) if attempt.window else None,
        output=f"output.{suffix}",
        input="input.png" if given_input else None,
        answer=None if item else "task.json",
        item=item,
    )
    files = {} if item else {"task.json": task_file_text(attempt.board.task)}
    return Case(truth, footage, dice.choice(QUALITIES), attempt.picture, files)


def _fitting(
    name: str, dice: Dice, fonts: Sequence[str], wish: Wish, tries: Iterator[int]
) -> tuple[Item | None, Attempt]:
    """Draw tasks until the attempt fits one, moving on from a style in which it rarely does."""
    style = ""
    while True:
        if next(tries) % 12 == 0 or not style:
            style = dice.choice(list(_OWN if wish.is_own(dice, OWN_SHARE) else STYLES))
        try:
            item, board = (
                (wish.item, board_of(wish.item)) if wish.item else _board(style, dice, fonts)
            )
            attempt = attempt_on(board, name, dice.integer(0, 10**9))
        except MisfitError:
            continue
        if attempt.least_pitch >= SAFE_PITCH:
            return item, attempt


def _board(style: str, dice: Dice, fonts: Sequence[str]) -> tuple[Item | None, Board]:
    index = dice.integer(0, standard_count() - 1)
    if style in _OWN:
        item = make_item(
            0, index, ArcOptions(aspect=dice.choice(_ASPECTS), answer_size=_OWN[style])
        )
        return item, board_of(item)
    return None, foreign_board(style, entry_at(0, index, ArcOptions()).puzzle(), dice, fonts)


def _distorted(attempt: Attempt, dice: Dice, wish: Wish) -> tuple[tuple[str, ...], Footage]:
    """Leaves out a distortion that would shrink cells too far, or print over what matters."""
    footage, pitch, seed = attempt.footage(), attempt.least_pitch, dice.integer(0, 10**9)
    names = []
    for name in wish.distortions_for(dice, still=attempt.still):
        after = distort(footage, [name], seed)
        scale = 1 / _WIDEST_ZOOM if name == "zoom" else 1
        if name in ("resize", "stretch"):
            scale = min(new / old for new, old in zip(after.size, footage.size, strict=True))
        if pitch * scale >= SAFE_PITCH and (name != "watermark" or _has_free_corner(footage)):
            footage, pitch = after, pitch * scale
            names.append(name)
    return tuple(names), footage


def _has_free_corner(footage: Footage) -> bool:
    (width, height), (left, top, right, bottom) = footage.size, footage.action
    across, down = (reach * min(footage.size) for reach in _MARK_REACH)
    return max(left, width - right) > across or max(top, height - bottom) > down

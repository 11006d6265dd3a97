"""The table of formats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from .entries import Entry
from .order import ExportOrder
from .questions import Workshop, chat_row, is_question, rl_row
from .rows import Row
from .stages import in_stages


def _as_they_are(rows: Sequence[Row], order: ExportOrder, is_training: bool) -> Sequence[Row]:
    return rows


@dataclass(frozen=True, kw_only=True)
class Format:
    takes: Callable[[Entry], bool]
    row: Callable[[Entry, Workshop], Row]
    """Raises UnfitError to leave an item out."""
    arranged: Callable[[Sequence[Row], ExportOrder, bool], Sequence[Row]] = _as_they_are
    """One split's rows as they are written. It is told if that is the training split."""
    tallied: tuple[str, ...] = ()
    """Its columns whose values are counted."""
    options: tuple[str, ...] = ("frames",)
    """The fields of the order that shape its rows."""
    about: str
    """For the dataset card."""


_CHATS: Final = (
    "`messages` holds a question about the pictures in `images`, and its reply. Where `reasoning` "
    "is `cot`, the reply is a chain of reasoning and an answer line. Where it is `direct`, the "
    "question has no chain and asks for the line alone. Every reply passes framegate's verifier."
)
FORMATS: Final = {
    "chat": Format(takes=is_question, row=chat_row, tallied=("reasoning",), about=_CHATS),
    "curriculum": Format(
        takes=is_question,
        row=chat_row,
        arranged=in_stages,
        tallied=("reasoning", "stage", "replayed"),
        options=("frames", "replay"),
        about=f"{_CHATS} Train on the rows whose `stage` is 1, and then on those of stage 2, in "
        "which `replayed` marks the repeats from stage 1.",
    ),
    "rl": Format(
        takes=is_question,
        row=rl_row,
        about="`prompt` holds a question about the pictures in `images`, without its answer. "
        "`framegate.exact_match_reward` marks a reply by `key`; `answer` is the same in words. "
        "Synchronized views are one panel, with four frames of each view.",
    ),
}

"""The folder of converted items. What stands in it stays, since a person may have checked it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from ...core.dice import Dice, digest
from ...core.errors import UnreadableError, UsageError
from ...core.item import ITEM_FILE, Item
from ...core.question import LETTERS, ChoiceKey, Question
from ...generators.questions.converting import by_rule, open_answer, with_options
from ...generators.questions.converting.counts import read_count
from ...generators.questions.converting.placing import even_ranks
from ...generators.questions.items import question_item, question_of
from ...tasks.items import PUZZLE_FILES, load_item, save_item
from ..database import AUTHORED_FILE, DATABASE_FILE, DRAFTS_FILE
from ..drafts.schema import LEDGER
from ..question_facts import MODEL_LABELLED, media_files
from ..shared_store import SharedStore
from .conversion import Conversion
from .sources import Source

LISTING_FILE: Final = "conversions.txt"
RECORD_FILE: Final = "conversions.json"
MODEL_WRITTEN: Final = "model-written"
_ANCESTRY: Final = ("converted_from", "open_question", "open_answer")
_DERIVED: Final = ("type", "frame", "labels")
"""Settings that are taken from the question anew."""


class Ledger(SharedStore):
    FILE = "conversions.sqlite"
    HOLDS = "conversions"
    APPLICATION_ID = int.from_bytes(b"fgcv")
    VERSION = 1
    TABLES = LEDGER


def check_folder(out: Path, items: Path) -> None:
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out}: is a file, but the converted items need a folder")
    if items.is_dir() and items.resolve().is_relative_to(out.resolve()):
        raise UsageError(f"{out}: holds the open questions; give the converted ones another folder")
    if any((out / name).exists() for name in (DATABASE_FILE, DRAFTS_FILE, AUTHORED_FILE)):
        raise UsageError(f"{out}: holds a run, drafts or authored questions; use another folder")
    is_ours = (out / Ledger.FILE).exists()
    for name in (LISTING_FILE, RECORD_FILE):
        if not is_ours and (out / name).exists():
            raise UsageError(f"{out / name}: would be overwritten; use another folder")


def items_in(out: Path) -> list[Item]:
    """A damaged one counts as absent, and is reported if it is written again."""
    items = []
    for file in sorted(out.glob(f"*/*/{ITEM_FILE}")):
        with suppress(UnreadableError):
            items.append(load_item(file))
    return items


def recognise(conversions: Sequence[Conversion], standing: Sequence[Item]) -> None:
    """Gives each its item of an earlier command, if its question and answer are unchanged."""
    by_options = sorted(standing, key=lambda item: len(item.options or ()))
    known = {digest(*map(item.settings.get, _ANCESTRY)): item for item in by_options}
    for conversion in conversions:
        conversion.item = known.get(digest(*_ancestry(conversion.source).values()))


def choices_for(ready: Sequence[Conversion], standing: Sequence[Item], seed: int) -> list[Question]:
    counts = [count for one in ready if (count := one.count) is not None]
    placed = filter(None, map(_count_and_rank, standing))
    ranks = iter(even_ranks(counts, Dice("ranks", seed), placed))
    choices = []
    for one in ready:
        own = [seed, one.source.item.id]
        if one.options:
            choice = with_options(one.question, one.options[0], one.options[1:], own)
        else:
            ruled = by_rule(one.question, own, rank=None if one.count is None else next(ranks))
            assert ruled is not None
            choice = ruled
        choices.append(choice)
    return choices


def publish(out: Path, conversion: Conversion, choice: Question, credits: dict[str, str]) -> None:
    """`credits` name the models, and are recorded if they had a part in it."""
    source = conversion.source.item
    settings = {name: one for name, one in source.settings.items() if name not in _DERIVED}
    settings |= _ancestry(conversion.source) | {"answer_type": conversion.reading.type}
    settings["distractors"] = MODEL_WRITTEN if conversion.options else "rules"
    settings |= {"rewritten": True} if conversion.rewritten else {}
    settings |= credits if conversion.options or conversion.rewritten else {}
    if source.settings.get("labels") == MODEL_LABELLED:
        settings["labels"] = MODEL_LABELLED
    asked = choice.model_dump_json(include={"text", "options", "key"})
    item = question_item(
        choice,
        task=source.task,
        id=f"{source.task}-{digest('converted', source.id, asked)[:12]}",
        level=source.level,
        seed=source.seed,
        index=source.index,
        settings=settings,
    )
    _save(out, item)
    if conversion.item:
        _withdraw(out, conversion.item)
    conversion.item = item


def copy_choice(out: Path, source: Source) -> None:
    if not (home_of(out, source.item) / ITEM_FILE).exists():
        _save(
            out, source.item.model_copy(update={"puzzle": source.question.model_dump(mode="json")})
        )


def home_of(out: Path, item: Item) -> Path:
    return out / item.task / item.id


def _save(out: Path, item: Item) -> None:
    is_new = not home_of(out, item).exists()
    try:
        save_item(item, out)
    except BaseException:
        if is_new:
            _withdraw(out, item)
        raise


def _withdraw(out: Path, item: Item) -> None:
    """Only our own files go, and first the one that makes it an item."""
    home = home_of(out, item)
    for name in (ITEM_FILE, *PUZZLE_FILES, *media_files(item)):
        with suppress(FileNotFoundError, NotADirectoryError):
            (home / name).unlink()
    with suppress(OSError):
        home.rmdir()


def _ancestry(source: Source) -> dict[str, str]:
    values = source.item.id, source.question.text, open_answer(source.question)
    return dict(zip(_ANCESTRY, values, strict=True))


def _count_and_rank(item: Item) -> tuple[int, int] | None:
    if item.settings.get("distractors") != "rules" or len(item.options or ()) <= 2:
        return None
    question = question_of(item)
    values = [count.value for one in question.options if (count := read_count(question.text, one))]
    if not isinstance(question.key, ChoiceKey) or len(values) < len(question.options):
        return None
    key = values[LETTERS.index(question.key.letters[0])]
    return key, key - min(values)

"""Turn open questions into multiple choice, and list them for a person to check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import count
from pathlib import Path

from ..bench.budget import read_spending
from ..bench.buying.brake import Brake
from ..bench.converting import folder
from ..bench.converting.conversion import Conversion
from ..bench.converting.folder import Ledger
from ..bench.converting.outcome import ConversionOutcome
from ..bench.converting.sources import read_sources
from ..bench.converting.writer import Writer
from ..bench.database import locked
from ..bench.drafts.buyer import Buyer
from ..bench.drafts.crew import work_off
from ..core.errors import UnreadableError, UsageError
from ..core.item import Item
from ..core.money import ZERO
from ..generators.questions.converting import read_pair
from ..models.judges import open_judge_model
from ..report.conversion_listing import write_listing
from .progress import Progress, silent


@dataclass(frozen=True)
class Converting:
    items: Path
    model: str | None
    judge: str | None
    budget: Decimal | None
    rounds: int
    keep_binary: bool
    seed: int
    frames: int | None
    price: Decimal | None
    judge_price: Decimal | None
    prices: Path | None
    workers: int
    resend: bool


def plan_conversion(asked: Converting, out: Path | None) -> ConversionOutcome:
    """It needs no key, and sends and writes nothing."""
    writer = _writer(asked, dry_run=True)
    if out:
        folder.check_folder(out, asked.items)
    outcome = _survey(asked, out, writer)
    _take_stock(outcome, out)
    for conversion in _for_the_model(outcome, asked) if writer else ():
        assert writer is not None
        try:
            outcome.worst += writer.worst(conversion)
        except (UnreadableError, UsageError) as error:
            outcome.warnings.append(f"{conversion.source.item.id}: {error}")
    with Ledger.open(out if out and (out / Ledger.FILE).is_file() else None) as ledger:
        outcome.spent = _spent(ledger)
    return outcome


def run_conversion(
    asked: Converting,
    out: Path,
    *,
    patience: float,
    progress: Progress = silent,
    notify: Callable[[str], None],
) -> ConversionOutcome:
    """Whatever stops the models, all that is ready by then is written."""
    writer = _writer(asked, dry_run=False)
    folder.check_folder(out, asked.items)
    outcome = _survey(asked, out, writer)
    for warning in outcome.warnings:
        notify(f"Warning: {warning}")
    out.mkdir(parents=True, exist_ok=True)
    with locked(out), Ledger.open(out, create=True) as ledger:
        standing = _take_stock(outcome, out)
        credits = {}
        if writer and asked.budget is not None:
            _buy(outcome, asked, writer, ledger, Brake(patience), progress)
            credits = {"converted_by": writer.model.name, "judged_by": writer.judge.name}
        _write(outcome, out, standing, asked.seed, credits, progress)
        outcome.spent = _spent(ledger)
        write_listing(outcome, out)
    return outcome


def _survey(asked: Converting, out: Path | None, writer: Writer | None) -> ConversionOutcome:
    outcome = ConversionOutcome(read_sources(asked.items, out))
    for source in outcome.sources.questions:
        if source.question.key.kind == "choice":
            outcome.choices.append(source)
        else:
            outcome.conversions.append(Conversion(source, read_pair(source.question)))
    if writer:
        outcome.warnings += dict.fromkeys(writer.model.warnings + writer.judge.warnings)
    return outcome


def _take_stock(outcome: ConversionOutcome, out: Path | None) -> list[Item]:
    """The folder's items that come from these questions."""
    found = folder.items_in(out) if out else []
    folder.recognise(outcome.conversions, found)
    standing = [one.item for one in outcome.conversions if one.item]
    ours = {item.id for item in standing} | {source.item.id for source in outcome.choices}
    outcome.strangers = [item for item in found if item.id not in ours]
    return standing


def _for_the_model(outcome: ConversionOutcome, asked: Converting) -> list[Conversion]:
    """Descriptions come first, since a binary question has its options even if the budget ends."""
    due = (one for one in outcome.conversions if one.needs_model(rewrites=not asked.keep_binary))
    return sorted(due, key=lambda one: one.reading.type == "binary")


def _buy(
    outcome: ConversionOutcome,
    asked: Converting,
    writer: Writer,
    ledger: Ledger,
    brake: Brake,
    progress: Progress,
) -> None:
    assert asked.budget is not None
    options = "--price or --judge-price"
    buyer = Buyer(ledger, asked.budget, brake, resend=asked.resend, price_options=options)
    due, done = _for_the_model(outcome, asked), count(1)
    waiting = {id(one): one for one in due}

    def work(conversion: Conversion) -> None:
        writer.work(buyer, conversion)
        del waiting[id(conversion)]
        progress("Questions", next(done), len(due))

    work_off((partial(work, one) for one in due), asked.workers, brake)
    for conversion in list(waiting.values()):
        conversion.notes.append("not finished: the command was stopped")
    outcome.needed, outcome.lost = buyer.needed, len(buyer.lost)
    outcome.fault, outcome.interrupted = brake.fault, brake.interrupted
    if buyer.unanswered and not buyer.answered:
        outcome.fault = outcome.fault or buyer.unanswered[-1]


def _write(
    outcome: ConversionOutcome,
    out: Path,
    standing: list[Item],
    seed: int,
    credits: dict[str, str],
    progress: Progress,
) -> None:
    ready = [one for one in outcome.conversions if one.is_ready]
    choices, total = folder.choices_for(ready, standing, seed), len(ready) + len(outcome.choices)
    for done, (conversion, choice) in enumerate(zip(ready, choices, strict=True), start=1):
        try:
            folder.publish(out, conversion, choice, credits)
        except (UnreadableError, UsageError) as error:
            conversion.notes.append(str(error))
        progress("Writing items", done, total)
    for done, source in enumerate(list(outcome.choices), start=len(ready) + 1):
        try:
            folder.copy_choice(out, source)
        except (UnreadableError, UsageError) as error:
            outcome.choices.remove(source)
            outcome.sources.unreadable.append(f"{source.item.id}: {error}")
        progress("Writing items", done, total)


def _writer(asked: Converting, *, dry_run: bool) -> Writer | None:
    if asked.model is None:
        return None
    opened = partial(
        open_judge_model, prices=asked.prices, free_if_local=asked.budget == 0, dry_run=dry_run
    )
    model = judge = opened(asked.model.strip(), asked.price, role="model", price_option="--price")
    judge_name = (asked.judge or asked.model).strip()
    if judge_name != model.name or asked.judge_price is not None:
        judge = opened(judge_name, asked.judge_price)
    frames = asked.frames or min(model.model.usual_frames, judge.model.usual_frames)
    return Writer(model, judge, asked.rounds, frames, asked.seed)


def _spent(ledger: Ledger) -> Decimal:
    with ledger.transaction(writes=False) as database:
        spending = read_spending(database)
    return spending.charged if spending else ZERO

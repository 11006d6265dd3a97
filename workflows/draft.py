"""Have a model write questions about the user's clips, and test which of them need the clip."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path

from ..bench.buying.brake import Brake
from ..bench.database import DRAFTS_FILE, locked
from ..bench.drafts.blind import BlindTester
from ..bench.drafts.buyer import Buyer, NoReplyError
from ..bench.drafts.clips import FoundClips, UserClip, find_clips
from ..bench.drafts.crew import work_off
from ..bench.drafts.decisions import align_items
from ..bench.drafts.drafter import Drafter
from ..bench.drafts.entry import Entry
from ..bench.drafts.outcome import DraftOutcome, DraftPlan, tally_of
from ..bench.drafts.store import DraftStore, check_drafts_folder, holds_drafts, open_drafts
from ..core.errors import UnreadableError, UsageError
from ..models.judges import open_judge_model
from ..rubrics.drafting.draft import LONGEST_QUESTION
from ..rubrics.drafting.request import orders_for
from ..rubrics.drafting.templates import CHOICE_KINDS, Kind, Level, load_templates
from .progress import Progress, silent


@dataclass(frozen=True)
class Drafting:
    videos: Path
    model: str
    count: int
    kinds: Sequence[Kind]
    levels: Sequence[Level]
    templates: Path | None
    frames: int | None
    blind_model: str | None
    blind_tries: int
    price: Decimal | None
    blind_price: Decimal | None
    prices: Path | None
    workers: int
    resend: bool


def plan_drafts(asked: Drafting, *, budget: Decimal | None, out: Path | None) -> DraftPlan:
    """Reads the clips and the folder. It needs no key, and sends and writes nothing."""
    drafter, tester = _staff(asked, budget, dry_run=True)
    if out:
        check_drafts_folder(out)
    plan = DraftPlan(find_clips(asked.videos), _warnings(drafter, tester))
    with open_drafts(out if out and holds_drafts(out) else None) as store:
        plan.spent = tally_of(store).spent
        for entry in filter(tester.is_due, store.entries()):
            plan.testing += tester.worst(is_choice=bool(entry.draft.options))
        for clip in _distinct(plan.found):
            with _noting(plan.found, clip.name):
                taken = [entry.first.text for entry in store.entries(clip.sha256)]
                for batch in drafter.batches(store, clip):
                    plan.drafting.append(drafter.model.worst(drafter.inquiry(clip, batch, taken)))
                    plan.questions += len(batch)
                    taken += [" " * LONGEST_QUESTION] * len(batch)
                    for order in batch:
                        plan.testing += tester.worst(is_choice=order.kind in CHOICE_KINDS)
    _check_any(asked.videos, plan.found, out)
    return plan


def run_drafts(
    asked: Drafting,
    *,
    budget: Decimal,
    out: Path,
    patience: float,
    progress: Progress = silent,
    notify: Callable[[str], None],
) -> DraftOutcome:
    """Each clip is drafted and tested before the next, so a budget that ends leaves whole work."""
    drafter, tester = _staff(asked, budget, dry_run=False)
    check_drafts_folder(out)
    found, brake = find_clips(asked.videos), Brake(patience)
    _check_any(asked.videos, found, out)
    for warning in _warnings(drafter, tester):
        notify(f"Warning: {warning}")
    out.mkdir(parents=True, exist_ok=True)
    with locked(out), open_drafts(out, create=True) as store:
        buyer = Buyer(store, budget, brake, resend=asked.resend)
        shop = _Shop(store, buyer, brake, drafter, tester, asked.workers)
        outcome = DraftOutcome(found)
        try:
            shop.test(store.entries())
            for clip in _distinct(found, progress):
                with _noting(found, clip.name):
                    shop.draft(clip)
                    outcome.unfinished += bool(drafter.batches(store, clip))
                if brake.interrupted:
                    break
        except KeyboardInterrupt:  # While a clip was being read, with no request out.
            brake.interrupt()
        for trouble in align_items(store):
            notify(f"Warning: {trouble}")
        outcome.close(tally_of(store), buyer, brake)
    if not outcome.tally.ordered:
        _check_any(asked.videos, found, None)
    return outcome


@dataclass(frozen=True)
class _Shop:
    store: DraftStore
    buyer: Buyer
    brake: Brake
    drafter: Drafter
    tester: BlindTester
    workers: int

    def draft(self, clip: UserClip) -> None:
        if self.store.clip(clip.sha256):
            clip.keep(self.store, self.drafter.most_frames)
        for batch in self.drafter.batches(self.store, clip):
            if self.buyer.stopped:
                return
            known = len(self.store.entries(clip.sha256))
            job = self.drafter.job(self.store, self.buyer, clip, batch)
            try:
                work_off([job], 1, self.brake)
            except NoReplyError:
                return  # A later request lists these questions, so it has to wait for them.
            self.test(self.store.entries(clip.sha256)[known:])

    def test(self, entries: Iterable[Entry]) -> None:
        due = filter(self.tester.is_due, entries)
        work_off((partial(self._test, entry) for entry in due), self.workers, self.brake)

    def _test(self, entry: Entry) -> None:
        self.store.keep_test(entry.draft, self.tester.test(self.buyer, entry.draft))


def _staff(
    asked: Drafting, budget: Decimal | None, *, dry_run: bool
) -> tuple[Drafter, BlindTester]:
    opened = partial(
        open_judge_model,
        prices=asked.prices,
        free_if_local=budget == 0,
        dry_run=dry_run,
        role="model",
    )
    templates = load_templates(asked.templates)
    model = blind = opened(asked.model.strip(), asked.price, price_option="--price")
    blind_name = (asked.blind_model or asked.model).strip()
    if blind_name != model.name or asked.blind_price is not None:
        blind = opened(blind_name, asked.blind_price, price_option="--blind-price")
    orders = orders_for(asked.count, asked.kinds, asked.levels)
    frames = asked.frames or model.model.usual_frames
    return Drafter(model, orders, templates, frames), BlindTester(blind, asked.blind_tries)


def _warnings(drafter: Drafter, tester: BlindTester) -> list[str]:
    return list(dict.fromkeys(drafter.model.warnings + tester.model.warnings))


def _distinct(found: FoundClips, progress: Progress = silent) -> Iterator[UserClip]:
    """One at a time, since each holds its frames. A copy under another name is passed over."""
    seen = set()
    progress("Clips", 0, len(found.paths))
    for done, (name, path) in enumerate(found.paths.items(), start=1):
        clip = UserClip(name, path)
        with _noting(found, name):
            found.copies += clip.sha256 in seen
        if name not in found.unreadable and clip.sha256 not in seen:
            seen.add(clip.sha256)
            yield clip
        progress("Clips", done, len(found.paths))


@contextmanager
def _noting(found: FoundClips, name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        if Path(error.source).name == DRAFTS_FILE:
            raise
        found.unreadable[name] = error.cause


def _check_any(videos: Path, found: FoundClips, out: Path | None) -> None:
    """A folder that has drafts may need no clip: its blind tests can be finished without."""
    if found.paths.keys() - found.unreadable.keys() or (out and holds_drafts(out)):
        return
    for name, cause in found.unreadable.items():
        raise UnreadableError(videos / name if videos.is_dir() else videos, cause)
    raise UsageError(f"{videos}: holds no clip (MP4, MOV, WebM, MKV or GIF)")

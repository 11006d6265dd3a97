"""Having one clip's questions written, as far as the folder does not have them yet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

from ...core.dice import digest
from ...core.errors import UnreadableError
from ...models.judge import Inquiry
from ...models.judges import PricedJudge
from ...rubrics.drafting.reply import read_drafts
from ...rubrics.drafting.request import Order, drafting_inquiry
from ...rubrics.drafting.templates import Templates
from .buyer import Buyer
from .clips import UserClip
from .store import DraftStore, Placed

_IN_ONE_REQUEST: Final = 8
"""The frames are most of a request's cost, and eight questions leave a reply room to think."""


@dataclass(frozen=True)
class Drafter:
    model: PricedJudge
    orders: Sequence[Order]
    templates: Templates
    most_frames: int

    def batches(self, store: DraftStore, clip: UserClip) -> list[list[Order]]:
        """One for each request that is still to be made."""
        placed = store.orders(clip.sha256)
        owed = [order for order in self.orders if self._placed(order) not in placed]
        return [owed[at : at + _IN_ONE_REQUEST] for at in range(0, len(owed), _IN_ONE_REQUEST)]

    def inquiry(self, clip: UserClip, batch: Sequence[Order], taken: Sequence[str]) -> Inquiry:
        screening = clip.screening(self.most_frames)
        if screening.clip is None:
            raise UnreadableError(clip.name, "a still picture, not a clip")
        return drafting_inquiry(screening.clip, screening.seconds, batch, self.templates, taken)

    def job(
        self, store: DraftStore, buyer: Buyer, clip: UserClip, batch: list[Order]
    ) -> Callable[[], None]:
        """Reads and keeps the clip, which may be interrupted. The job itself pays, and may not."""
        # As they were written, so that no edit changes a request that may be paid for.
        taken = [entry.first for entry in store.entries(clip.sha256)]
        inquiry = self.inquiry(clip, batch, [draft.text for draft in taken])
        clip.keep(store, self.most_frames)
        read = partial(read_drafts, orders=batch, taken=taken, clip=clip.sha256)

        def buy() -> None:
            reply = buyer.reply(
                self.model, inquiry, batch[0].number, lambda said: read(said).drafts
            )
            store.keep_harvest(clip.sha256, self.model.name, map(self._placed, batch), read(reply))

        return buy

    def _placed(self, order: Order) -> Placed:
        """Another model, or another template for that kind and level, is another order."""
        template = self.templates[order.kind]
        asked = order.kind, order.level, template.about, template.shapes(order.level)
        return digest(self.model.name, *asked), order.number

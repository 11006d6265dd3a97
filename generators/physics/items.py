"""A finite set of events as items."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ConfigDict

from ...core.errors import UsageError
from ...core.item import Item
from ...core.media import Pixels
from ...core.physics import PhysicsPuzzle
from ..dice import Dice, digest
from .card import title_card
from .events import Event, own_events
from .stand_in import stand_in_frames
from .videophy import read_events

_ONE_SHOT: Final = "One continuous, realistic shot, with no cuts and no writing on the screen."
"""A cut fails, and some models cut unless they are told not to."""


class PhysicsOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    level: str | None = None
    source: Path | None = None
    """A CSV file of prompts, in place of our own."""
    matter: str | None = None
    """Only this kind of interaction, such as "solid-fluid"."""


@dataclass(frozen=True)
class PhysicsGenerator:
    task: str
    events: str
    """The name of our own set."""
    matter: str = ""

    def set_size(self, options: PhysicsOptions) -> int:
        return len(self._chosen(options))

    standard_count = set_size

    def make_item(self, seed: int, index: int, options: PhysicsOptions, /) -> Item:
        event = Dice(self.task, seed).shuffled(self._chosen(options))[index]
        record = event.puzzle.model_dump()
        settings = {"matter": event.matter} if event.matter else {}
        if options.source:
            settings["source"] = options.source.name
        return Item(
            id=f"{self.task}-{digest(self.task, seed, index, record)[:12]}",
            task=self.task,
            level=event.level,
            seed=seed,
            index=index,
            settings=settings,
            prompts={"video": f"{event.puzzle.prompt} {_ONE_SHOT}"},
            puzzle=record,
        )

    def draw_puzzle(self, item: Item, /) -> Pixels:
        return title_card(PhysicsPuzzle.model_validate(item.puzzle))

    def solution_frames(self, item: Item, /) -> list[Pixels]:
        """No clip is known to be right. This one only gives a scripted model something to send."""
        return stand_in_frames(Dice(item.id))

    def solution_picture(self, item: Item, /) -> Pixels:
        raise UsageError(f"{self.task} is answered with a clip, not with a picture")

    def solution_text(self, item: Item, /) -> str:
        raise UsageError(f"{self.task} is answered with a clip, not with text")

    def _chosen(self, options: PhysicsOptions) -> list[Event]:
        path = options.source
        if path is None:
            events = list(own_events(self.events, self.matter))
        else:
            events = _read(path.absolute(), path.stat().st_mtime_ns if path.exists() else 0)
        for name in ("level", "matter"):
            if wanted := getattr(options, name):
                known = sorted({getattr(event, name) for event in events} - {""})
                events = [e for e in events if getattr(e, name) == wanted.replace("_", "-")]
                if not events:
                    there = ", ".join(known) or "none"
                    raise UsageError(f"no prompt has the {name} {wanted!r}; there are: {there}")
        # Sorted, so that the order of a file's rows changes no item.
        return sorted(events, key=lambda event: event.puzzle.prompt)


@lru_cache(maxsize=2)
def _read(path: Path, modified: int) -> list[Event]:
    return read_events(path)


CONCEPTS: Final = PhysicsGenerator("physics-concepts", "concepts", "solid-fluid")
SPORTS: Final = PhysicsGenerator("physics-sports", "sports")

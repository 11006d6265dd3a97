"""A model with all that the user chose for it, and the requests that it is sent."""

from __future__ import annotations

import io
import json
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Final

from PIL import Image

from ...core.errors import UsageError
from ...core.item import Modality
from ...core.model import Model, ModelSpec, Profile, Request, Size
from ...core.money import chargeable
from ...models.padding import pad, padded_size
from .puzzle_files import PuzzleFiles, digest
from .template import fill

Identity = tuple[str, Modality, str]
"""Name, modality, and the settings as JSON."""

_SEED_RANGE: Final = 2**31
"""What every provider takes."""


@dataclass(frozen=True, eq=False)
class Entrant:
    spec: ModelSpec
    model: Model
    template: str
    seed: int
    scope: str = ""
    """The prefix by which an option picks it among several, such as `2:`."""
    listed: Model | None = None
    """The same model at the table's price, if --price overrides that."""

    @property
    def name(self) -> str:
        return self.spec.name

    @cached_property
    def profile(self) -> Profile:
        return self.model.profile

    @cached_property
    def identity(self) -> Identity:
        """Its outputs are reused by a later command only if all of this is equal."""
        settings = {**self.profile.settings, "template": self.template}
        if self.profile.takes_seed:
            settings["seed"] = self.seed
        return self.name, self.profile.modality, json.dumps(settings, sort_keys=True)

    def hindrance(self, files: PuzzleFiles) -> str | None:
        """Why it must skip this item."""
        profile = self.profile
        if profile.modality not in files.item.prompts:
            return f"there is no prompt for {profile.modality} models"
        if files.is_text_only and not profile.text_to_video:
            return "that task is text to video, and this model needs a picture"
        if not files.is_text_only and not profile.takes_picture:
            return "this model takes no picture, so it would never see the puzzle"
        return None

    def prompt(self, files: PuzzleFiles) -> str:
        return fill(self.template, files.item, files.prompt(self.profile.modality))

    def request(self, files: PuzzleFiles, sample: int) -> Request:
        if files.is_text_only:
            return self.outline(files, sample)
        picture, size = pad(files.picture, self.profile.sizes)
        return replace(self.outline(files, sample), picture=picture, size=size)

    def outline(self, files: PuzzleFiles, sample: int = 0) -> Request:
        """A request with a blank picture, which costs the same and spares a plan the padding."""
        size = padded_size(files.size, self.profile.sizes)
        first_seed = int(digest(f"{self.seed} {files.item.id}"), 16)
        return Request(
            item=files.item,
            sample=sample,
            prompt=self.prompt(files),
            picture=b"" if files.is_text_only else _blank(size),
            size=size,
            seed=(first_seed + sample) % _SEED_RANGE,
        )

    def worst_cost(self, request: Request) -> Decimal:
        estimate = self.model.estimate(request)
        if estimate is None:
            raise UsageError(
                f"{self.name} has no price, so no budget could hold it; give the cost of one "
                f"generation as --price {self.scope}USD (0 if it is free), or a row with --prices"
                + "".join(f". Note: {warning}" for warning in self.profile.warnings)
            )
        worst = chargeable(estimate)
        if worst is None:
            raise UsageError(
                f"{self.name} gives {estimate!r} as its cost, which is no sum of money"
            )
        return worst


@lru_cache(maxsize=64)
def _blank(size: Size) -> bytes:
    encoded = io.BytesIO()
    Image.new("1", size, 1).save(encoded, "PNG")
    return encoded.getvalue()

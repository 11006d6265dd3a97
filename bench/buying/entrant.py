"""A model with all that the user chose for it, and the requests that it is sent."""

from __future__ import annotations

import io
import json
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from PIL import Image

from ...core.briefing import NoSuchEvidenceError
from ...core.errors import UsageError
from ...core.item import Modality
from ...core.model import Model, ModelSpec, Profile, Request, Size
from ...core.money import chargeable
from ...core.question import Evidence
from ...models.padding import pad, padded_size
from .puzzle_files import PuzzleFiles, digest
from .question_files import QuestionFiles
from .supplies import Supplies
from .template import fill
from .variants import PLAIN, Finders, Variant

Identity = tuple[str, Modality, str]
"""Name, modality, and the settings as JSON."""
View = PuzzleFiles | QuestionFiles

_SEED_RANGE: Final = 2**31
"""What every provider takes."""
_TWINS: Final[dict[Evidence, Evidence]] = {"views": "all-views", "all-views": "views"}


class Likeness(NamedTuple):
    """Why other variants of a model would send the very same request."""

    lacks_spares: bool = False
    """The scene has no other camera, so `views` and `all-views` show the same."""
    is_guided: bool = False
    """It is the request of `guided`, which is also every scene-graph fallback."""


UNLIKE: Final = Likeness()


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
    variant: Variant = PLAIN
    supplies: Supplies | None = None

    @property
    def name(self) -> str:
        return self.spec.name + self.variant.suffix

    @cached_property
    def profile(self) -> Profile:
        return self.model.profile

    @cached_property
    def identity(self) -> Identity:
        """Its outputs are reused by a later command only if all of this is equal."""
        settings = {**self.profile.settings, "template": self.template, **self.variant.settings}
        if self.variant.finders:
            settings |= self.variant.finders._asdict()
        if self.profile.takes_seed:
            settings["seed"] = self.seed
        return self.name, self.profile.modality, json.dumps(settings, sort_keys=True)

    def is_twin(self, other: Identity, likeness: Likeness) -> bool:
        """Whether the other differs from this one, but in nothing that such a request shows."""
        return any(likeness) and other != self.identity and _is_twin(self, other, likeness)

    def is_meant_for(self, files: PuzzleFiles) -> bool:
        """Unless evidence is asked for, a model's variants share the items out by their own."""
        if not self.variant.only_own or self.profile.modality != "text":
            return True
        if files.question is None:
            return self.variant == PLAIN or self.variant.reasoning != PLAIN.reasoning
        return self.variant.evidence == files.question.evidence

    def hindrance(self, files: PuzzleFiles) -> str | None:
        """Why it must skip this item."""
        profile, has_picture = self.profile, not files.is_text_only
        if files.question and profile.modality != "text":
            return (
                f"a question is answered in words, and this is taken for a generator of "
                f"{profile.modality}s; if it writes text, give --modality {self.scope}text"
            )
        if profile.modality not in files.item.prompts:
            return f"there is no prompt for {profile.modality} models"
        if files.question:
            try:
                has_picture = bool(self._put(files).media)
            except NoSuchEvidenceError as lack:
                return str(lack)
        elif self.variant.settings:
            return "--evidence and --reasoning are for questions"
        if files.is_text_only and not profile.text_to_video:
            return "that task is text to video, and this model needs a picture"
        if has_picture and not profile.takes_picture:
            return "this model takes no picture, so it would never see the puzzle"
        return None

    def view(self, files: PuzzleFiles) -> View:
        """What it is given of an item that it does not skip."""
        return self._put(files) if files.question else files

    def _put(self, files: PuzzleFiles) -> QuestionFiles:
        assert self.supplies is not None
        takes, frames = self.profile.takes, self.spec.frames
        return QuestionFiles(files, self.variant, self.supplies, takes, frames)

    def request(self, view: View, sample: int) -> Request:
        request = replace(self.outline(view, sample), attachments=view.attachments())
        if not view.picture:
            return request
        picture, size = pad(view.picture, self.profile.sizes)
        return replace(request, picture=picture, size=size)

    def outline(self, view: View, sample: int = 0) -> Request:
        """A request with blank pictures, which costs the same and spares a plan the padding."""
        size = padded_size(view.size, self.profile.sizes)
        first_seed = int(digest(f"{self.seed} {view.item.id}"), 16)
        return Request(
            item=view.item,
            sample=sample,
            prompt=fill(self.template, view.item, view.prompt(self.profile.modality)),
            picture=blank_picture(size) if view.picture else b"",
            size=size,
            seed=(first_seed + sample) % _SEED_RANGE,
            attachments=view.outlines(),
        )

    def worst_cost(self, request: Request) -> Decimal:
        estimate = self.model.estimate(request)
        if estimate is None:
            raise UsageError(
                f"{self.spec.name} has no price, so no budget could hold it; give the cost of one "
                f"generation as --price {self.scope}USD (0 if it is free), or a row with --prices"
                + "".join(f". Note: {warning}" for warning in self.profile.warnings)
            )
        worst = chargeable(estimate)
        if worst is None:
            raise UsageError(
                f"{self.name} gives {estimate!r} as its cost, which is no sum of money"
            )
        return worst


@lru_cache(maxsize=1024)
def _is_twin(entrant: Entrant, other: Identity, likeness: Likeness) -> bool:
    variants = [own := entrant.variant]
    if likeness.is_guided:
        # Its finders may be any, since no fallback shows what they found.
        settings = json.loads(other[2])
        finders = Finders(settings.get("detector", ""), settings.get("embedder", ""))
        variants = [
            Variant(own.evidence, "guided"),
            Variant(own.evidence, "scene-graph", finders=finders),
        ]
    if likeness.lacks_spares:
        variants += [replace(variant, evidence=_TWINS[own.evidence]) for variant in variants]
    return any(replace(entrant, variant=variant).identity == other for variant in variants)


@lru_cache(maxsize=64)
def blank_picture(size: Size) -> bytes:
    encoded = io.BytesIO()
    Image.new("1", size, 1).save(encoded, "PNG")
    return encoded.getvalue()

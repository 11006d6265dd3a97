"""What judging one output may cost, worked out before it exists and without a key."""

from __future__ import annotations

import math
from decimal import ROUND_CEILING, Context, Decimal
from pathlib import Path
from typing import Final

from ...core.errors import UsageError
from ...core.model import Profile
from ...core.money import ZERO, chargeable
from ...models.judge import Clip, Inquiry, Picture
from ...models.judges import judge_named
from ...models.prices import Rates, load_prices
from ...tasks.judging import JudgeChoice
from .judgements import is_judgeable

_TWO_DIGITS: Final = Context(prec=2, rounding=ROUND_CEILING)
_USUAL_SECONDS: Final = 10
"""Of a clip whose model does not say."""
_PICTURE: Final = Picture("At 00.00 s:", b"", (1280, 720))
"""A judge is shown no longer edge."""
_STILLS: Final = 14
"""The input picture, the last frame, and three frames around each of four suspects."""
_WORDS: Final = " " * 12_000
"""More than the instruction, a built-in rubric and an item's prompt come to."""


class JudgeQuote:
    """It serves the plan, and the sum that a run holds back. Each request reserves its own."""

    def __init__(self, choice: JudgeChoice, prices: Path | None) -> None:
        self.choice = choice
        rates = load_prices(prices).find(choice.model) or Rates()
        self._flat = rates.per_request if choice.price is None else choice.price
        self._model = judge_named(choice.model, rates, dry_run=True)
        self._known: dict[tuple[bool, float], Decimal] = {}
        if self._flat is None and not {"input", "output"} <= rates.per_million.keys():
            if not choice.free_if_local:
                raise UsageError(
                    f"the judge {choice.model} has no price: give --judge-price, the cost of one "
                    "request in dollars"
                )
            self._flat = ZERO

    def of(self, task: str, profile: Profile) -> Decimal:
        """For all the votes on one output."""
        if not is_judgeable(task):
            return ZERO
        duration = profile.settings.get("duration")
        seconds = duration if isinstance(duration, int | float) else _USUAL_SECONDS
        key = profile.modality == "video", float(seconds)
        if key not in self._known:
            each = self._by_tokens(*key) if self._flat is None else self._flat
            self._known[key] = each * self.choice.votes
        return self._known[key]

    def _by_tokens(self, is_clip: bool, seconds: float) -> Decimal:
        fps = self.choice.fps
        frames = math.ceil(fps * seconds) if fps else self._model.usual_frames
        clip = (Clip((_PICTURE,) * frames, fps or 1), *(_PICTURE,) * _STILLS)
        inquiry = Inquiry(_WORDS, clip if is_clip else (_PICTURE, _PICTURE), {})
        return _TWO_DIGITS.plus(chargeable(self._model.worst(inquiry)) or ZERO)

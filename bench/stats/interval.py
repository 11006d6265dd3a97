"""A share's 95% interval when items are sampled several times, and not all equally often.

It is Agresti and Coull's interval on an effective number of samples, which runs from the number of
items, if an item's samples always agree, to the number of samples, if they are independent.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Final, NamedTuple

ALPHA: Final = 0.05
Z: Final = NormalDist().inv_cdf(1 - ALPHA / 2)
_PRIOR_ITEMS: Final = 1.0
"""The correlation starts from 1, with the weight of this many items. Few items or few passes
cannot show that repeats are independent, and too low a guess is what makes an interval miss."""


class Span(NamedTuple):
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low


class Count(NamedTuple):
    """One item's samples. A sample may also earn a part of a pass, as progress does."""

    samples: int = 0
    sure: float = 0
    """The passes."""
    possible: float = 0
    """The passes and the unscored samples."""

    @property
    def share(self) -> Span:
        return Span(self.sure / self.samples, self.possible / self.samples)

    def plus(self, other: Count) -> Count:
        return Count(
            self.samples + other.samples, self.sure + other.sure, self.possible + other.possible
        )


PASSED: Final = Count(1, 1, 1)
FAILED: Final = Count(1, 0, 0)
UNSCORED: Final = Count(1, 0, 1)


def count_of(status: str) -> Count:
    return PASSED if status == "pass" else FAILED if status == "fail" else UNSCORED


class Estimate(NamedTuple):
    score: Span
    """If none, and if all, of the unscored samples would have passed."""
    interval: Span
    """From the lower bound of the one to the upper bound of the other."""


@dataclass(slots=True)
class _Sums:
    """Over the items. They are exact for whole passes, so the order of arrival cannot matter."""

    items: int = 0
    samples: int = 0
    samples_squared: int = 0
    passes: float = 0
    passes_squared: float = 0
    products: float = 0

    def add(self, samples: int, passes: float, sign: int) -> None:
        self.items += sign * (samples > 0)
        self.samples += sign * samples
        self.samples_squared += sign * samples * samples
        self.passes += sign * passes
        self.passes_squared += sign * passes * passes
        self.products += sign * samples * passes

    @property
    def share(self) -> float:
        return self.passes / self.samples

    @property
    def repeats(self) -> float:
        """The number of samples that the average sample's item has."""
        return self.samples_squared / self.samples

    @property
    def evidence(self) -> float:
        """In items, for the correlation: it shows only in the rarer outcome, and between items."""
        unrepeated = self.samples**2 / self.samples_squared
        pairs = (self.samples_squared - self.samples) / 2
        return min(self.passes, self.samples - self.passes, unrepeated - 1, pairs)

    @property
    def correlation(self) -> float:
        """Between two samples of one item, from the cluster-robust variance of the share."""
        if (evidence := self.evidence) <= 0:
            return 1
        share = self.share
        scatter = self.passes_squared - 2 * share * self.products + share**2 * self.samples_squared
        scatter /= 1 - self.samples_squared / self.samples**2
        design_effect = scatter / (self.samples * share * (1 - share))
        seen = (design_effect - 1) / (self.repeats - 1)
        return _clamp((evidence * seen + _PRIOR_ITEMS) / (evidence + _PRIOR_ITEMS))

    @property
    def effective(self) -> float:
        return self.samples / (1 + (self.repeats - 1) * self.correlation)

    def interval(self) -> Span:
        return binomial_interval(self.share, self.effective)


@dataclass(slots=True)
class Share:
    """The share of passes among all samples, each of which weighs the same."""

    sure: _Sums = field(default_factory=_Sums)
    possible: _Sums = field(default_factory=_Sums)

    def add(self, item: Count) -> None:
        self._change(item, 1)

    def remove(self, item: Count) -> None:
        self._change(item, -1)

    def _change(self, item: Count, sign: int) -> None:
        self.sure.add(item.samples, item.sure, sign)
        self.possible.add(item.samples, item.possible, sign)

    def estimate(self) -> Estimate:
        if not self.sure.samples:
            return Estimate(Span(0, 1), Span(0, 1))
        return Estimate(
            Span(self.sure.share, self.possible.share),
            Span(self.sure.interval().low, self.possible.interval().high),
        )


def binomial_interval(share: float, trials: float) -> Span:
    padded = trials + Z**2
    centre = (share * trials + Z**2 / 2) / padded
    margin = Z * math.sqrt(centre * (1 - centre) / padded)
    return Span(_clamp(centre - margin), _clamp(centre + margin))


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """Of independent tasks that weigh the same. Their margins add in squares, side by side."""
    count = len(estimates)
    low = sum(score.low for score, _ in estimates) / count
    high = sum(score.high for score, _ in estimates) / count
    below = math.hypot(*(score.low - interval.low for score, interval in estimates)) / count
    above = math.hypot(*(interval.high - score.high for score, interval in estimates)) / count
    return Estimate(Span(low, high), Span(_clamp(low - below), _clamp(high + above)))


def mean_of_strata(shares: Sequence[Share]) -> Estimate:
    """Of groups that weigh the same, and may be too small for margins of their own to add up.

    The interval is that of one share on Kish's effective count.
    """

    def end(parts: Sequence[_Sums]) -> tuple[float, Span]:
        mean = sum(part.share for part in parts) / len(parts)
        effective = len(parts) ** 2 / sum(1 / part.effective for part in parts)
        return mean, binomial_interval(mean, effective)

    low, below = end([share.sure for share in shares])
    high, above = end([share.possible for share in shares])
    return Estimate(Span(low, high), Span(below.low, above.high))


def _clamp(share: float) -> float:
    return min(max(share, 0.0), 1.0)

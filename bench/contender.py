"""One model under one set of settings: what a report scores and compares."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ..core.item import Modality
from .judged.judgements import Judge


@dataclass(frozen=True)
class Contender:
    """A `bench` run has one for each model and settings. Those of a `score` run have no cost."""

    id: int
    name: str
    """`provider/name`, which two can share; in `score`, the model's name or the run's."""
    modality: Modality | None = None
    """None for a `score` run, where only each output tells."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    costs: Mapping[str, Decimal] | None = None
    """By task: all that is charged for its present samples, lost requests included."""
    planned: Mapping[str, int] = field(default_factory=dict)
    """By task: the samples that it would have, had neither budget nor precision stopped it."""
    asked: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By item: digests of the prompt that was sent, and of the picture before its padding."""
    judge: Judge | None = None
    """Whose judgements its scores go by."""


@dataclass(frozen=True)
class Spending:
    """The whole life of a run folder."""

    budget: Decimal
    charged: Decimal
    unknown: Decimal
    """The part of `charged` that is held for requests whose fate is not known."""
    judging: Decimal | None = None
    """The part of `charged` that went to judges. None if none was ever sent a request."""

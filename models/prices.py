"""The dated price table, and a user's file that overrides it."""

from __future__ import annotations

import json
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Final, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ..core.errors import UnreadableError
from ..core.item import Modality, first_problem
from ..core.money import parse_dollars

PRICES_VARIABLE: Final = "FRAMEGATE_PRICES"
_BUILT_IN: Final = Path(__file__).with_name("prices.toml")
_MAX_FILE_BYTES: Final = 4 << 20  # A thousand times the built-in table; spares reading a clip.
_TOKEN_KINDS: Final = ("input", "input_image", "output", "image", "video")
_STALE_DAYS: Final = 90
"""Prices move with each release, and providers release several times a year."""

Dollars = Annotated[
    Decimal,
    BeforeValidator(lambda amount: parse_dollars(amount) if isinstance(amount, str) else amount),
    Field(ge=0, max_digits=24, decimal_places=12),
]


class _Prices(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    per_request: Dollars | None = None
    """A flat price, which overrides every other rate."""
    per_second: dict[str, Dollars] = Field(default_factory=dict)
    """Of a clip, by resolution such as `720p`."""
    per_image: dict[str, Dollars] = Field(default_factory=dict)
    """By size or quality, such as `1K` or `low`. Beside token rates it bounds one picture."""
    per_megapixel: Dollars | None = None
    per_million: dict[str, Dollars] = Field(default_factory=dict)
    """Tokens by kind: `input`, `input_image`, `output` (text and thinking), `image`, `video`."""

    @property
    def priced(self) -> bool:
        return any(getattr(self, name) not in (None, {}) for name in _Prices.model_fields)


class Rates(_Prices):
    """One model's row, as it holds today. Money is in US dollars."""

    modality: Modality | None = None
    tokens_per_second: dict[str, Annotated[int, Field(gt=0, strict=True)]] = Field(
        default_factory=dict
    )
    """Of a clip that is billed in tokens, by resolution."""
    retires: Annotated[date, Field(strict=True)] | None = None
    successor: str | None = None
    note: str = ""


class _Change(_Prices):
    on: date = Field(strict=True)


class _Row(Rates):
    """As written in a file."""

    changes: tuple[_Change, ...] = ()

    @model_validator(mode="after")
    def _leaves_no_doubt(self) -> Self:
        """A rate under a name that nobody looks up would make those tokens seem free."""
        periods: list[_Prices] = [self, *self.changes]
        for prices in periods:
            if strangers := set(prices.per_million) - set(_TOKEN_KINDS):
                raise ValueError(f"{min(strangers)!r} is not one of {', '.join(_TOKEN_KINDS)}")
            for rates in (prices.per_second, prices.per_image):
                if len({name.lower() for name in rates}) < len(rates):
                    raise ValueError(f"one of {', '.join(rates)} is given twice")
        if not all(change.priced for change in self.changes):
            raise ValueError("a change needs a price")
        return self


@dataclass(frozen=True)
class PriceTable:
    dated: date
    """Of the built-in table."""
    today: date
    rows: Mapping[str, Rates]
    override: Path | None = None
    priced_by_user: Mapping[str, date | None] = field(default_factory=dict)
    """The models whose prices come from `override`, and that file's date."""
    next_changes: Mapping[str, date] = field(default_factory=dict)
    """The day on which a model's row stops holding."""

    def find(self, name: str) -> Rates | None:
        return self.rows.get(name)

    def is_retired(self, name: str) -> bool:
        rates = self.find(name)
        return rates is not None and rates.retires is not None and rates.retires <= self.today

    def is_stale(self, dated: date) -> bool:
        return (self.today - dated).days > _STALE_DAYS


def current_day() -> date:
    return datetime.now(UTC).date()


def load_prices(override: Path | None = None, today: date | None = None) -> PriceTable:
    """The table as it holds `today`. `override` defaults to the file in FRAMEGATE_PRICES."""
    today = today or current_day()
    if override is None and (named := os.environ.get(PRICES_VARIABLE, "").strip()):
        override = Path(named).expanduser()
    dated, rows = _read(_BUILT_IN)
    assert dated is not None
    their_date, theirs = _read(override) if override else (None, {})
    for name, row in theirs.items():
        rows[name] = _overridden(rows.get(name, _Row()), row)
    return PriceTable(
        dated,
        today,
        {name: _as_of(row, today) for name, row in rows.items()},
        override,
        {name: their_date for name, row in theirs.items() if row.priced},
        {
            name: min(days)
            for name, row in rows.items()
            if (days := [change.on for change in row.changes if change.on > today])
        },
    )


def _overridden(ours: _Row, theirs: _Row) -> _Row:
    """One price replaces them all: a bound left over from lower rates would reserve too little."""
    names = theirs.model_fields_set
    if theirs.priced:
        names = names | {*_Prices.model_fields, "changes", "note"}
    return ours.model_copy(update={name: getattr(theirs, name) for name in names})


def _as_of(row: _Row, today: date) -> Rates:
    past = [change for change in row.changes if change.on <= today]
    prices = max(past, key=lambda change: change.on) if past else row
    return Rates.model_validate(
        {name: getattr(row, name) for name in Rates.model_fields}
        | {name: getattr(prices, name) for name in _Prices.model_fields}
    )


def _read(file: Path) -> tuple[date | None, dict[str, _Row]]:
    table = _read_toml(file)
    dated = table.pop("dated", None)
    if dated is not None and type(dated) is not date:
        raise UnreadableError(file, "dated must be a day without quotes, such as 2026-12-25")
    if not table:  # An emptied file would silently bring back the list prices.
        raise UnreadableError(file, 'holds no row such as ["provider/name"]')
    return dated, {name: _row(file, name, row) for name, row in table.items()}


def _row(file: Path, name: str, row: object) -> _Row:
    provider, _, model = name.partition("/")
    if not (provider and model and isinstance(row, dict)) or name != name.strip():
        raise UnreadableError(file, f'{name!r} is not a row such as ["provider/name"]')
    for stranger in sorted(row.keys() - _Row.model_fields.keys()):
        (nearest,) = get_close_matches(stranger, _Row.model_fields, n=1, cutoff=0)
        raise UnreadableError(file, f"{name!r} has no field {stranger!r}; did you mean {nearest}?")
    for keyed, key in (("per_second", "720p"), ("per_image", "1K"), ("per_million", "input")):
        if not isinstance(row.get(keyed, {}), dict):
            example = f"{keyed} = {{ {key} = {row[keyed]} }}"
            raise UnreadableError(file, f"{name!r}: write {example}, or per_request for one price")
    try:
        return _Row.model_validate(row)
    except ValidationError as error:
        raise UnreadableError(file, f"{name!r}: {first_problem(error)}") from None


def _read_toml(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            content = stream.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableError(file, error.strerror or "cannot be opened") from None
    if len(content) > _MAX_FILE_BYTES:
        raise UnreadableError(file, "too large to be a price table")
    try:
        text = content.decode(json.detect_encoding(content))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return tomllib.loads(text, parse_float=Decimal)
    except UnicodeDecodeError:
        raise UnreadableError(file, "not text in UTF-8 or UTF-16") from None
    except (ValueError, RecursionError) as error:
        unquoted = "Expected ']'" in str(error)
        hint = '; a name goes in quotes, as in ["provider/name"]' if unquoted else ""
        raise UnreadableError(file, f"not valid TOML: {error}{hint}") from None

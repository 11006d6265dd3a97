"""From `provider/name` to a judge whose every request has a known worst cost."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from ipaddress import ip_address
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from ..core.errors import UsageError
from ..core.model import Delivery, ModelSpec, ProviderError, UnfinishedError
from ..core.money import ZERO, chargeable
from .judge import Inquiry, JudgeModel
from .priced import table_warnings
from .prices import Rates, current_day, load_prices

_NAMES: Final = "google/NAME for Gemini, or openai/NAME for any OpenAI-compatible server"


@dataclass(frozen=True)
class PricedJudge:
    name: str
    model: JudgeModel
    price: Decimal | None
    """Of one request, in place of the model's own reckoning."""
    until: date | None
    """The day on which the table's price stops holding."""
    warnings: tuple[str, ...]

    def worst(self, inquiry: Inquiry) -> Decimal:
        worst = chargeable(self.model.worst(inquiry) if self.price is None else self.price)
        assert worst is not None
        return worst

    def ask(self, inquiry: Inquiry, seed: int) -> Delivery:
        if self.until is not None and current_day() >= self.until:
            raise ProviderError("halt", f"its price changed on {self.until}; run the command again")
        try:
            delivery = self.model.ask(inquiry, seed)
        except UnfinishedError as error:
            raise ProviderError("failed", "the reply was cut off", cost=error.cost) from None
        return delivery if self.price is None else replace(delivery, cost=self.price)


def open_judge_model(
    name: str,
    price: Decimal | None,
    prices: Path | None,
    *,
    free_if_local: bool,
    dry_run: bool = False,
    role: str = "judge",
    price_option: str = "--judge-price",
) -> PricedJudge:
    """Sends nothing. Raises UsageError for a wrong name, a missing key or a missing price."""
    table = load_prices(prices)
    rates = table.find(name)
    if rates and rates.modality in ("video", "image"):
        raise UsageError(
            f"{name} makes {rates.modality}s; a {role} is a model that answers in text"
        )
    from_table = price is None
    if rates and from_table:
        price = rates.per_request
    by_tokens = price is None and rates and {"input", "output"} <= rates.per_million.keys()
    model = judge_named(name, rates if by_tokens else None, price=price, dry_run=dry_run, role=role)
    warnings = table_warnings(name, table, priced_by_table=from_table)
    if price is None and not by_tokens:
        is_local = name.startswith("openai/") and _is_this_machine(model.address)
        if not (is_local and free_if_local):
            free = "0 if it is free, " if is_local else ""
            remedy = f"give {price_option}, {free}the cost of one request in dollars"
            raise UsageError("; ".join([f"the {role} {name} has no price: {remedy}", *warnings]))
        price, warnings = ZERO, []
    until = table.next_changes.get(name) if from_table else None
    return PricedJudge(name, model, price, until, tuple(warnings))


def judge_named(
    name: str,
    rates: Rates | None,
    *,
    price: Decimal | None = None,
    dry_run: bool = False,
    role: str = "judge",
) -> JudgeModel:
    """With `dry_run` it needs no key, and can only say what a request might cost."""
    provider, _, own_name = name.partition("/")
    spec = ModelSpec(name=own_name, price=price, dry_run=dry_run)
    if provider == "google" and own_name.strip():
        from .google.judge import GeminiJudge

        return GeminiJudge(spec, rates)
    if provider == "openai" and own_name.strip():
        from .openai.judge import ChatJudge

        return ChatJudge(spec, rates)
    meant = f"; did you mean google/{name}?" if name.startswith("gemini") else ""
    raise UsageError(f"{name!r} is not a {role}'s name, which is {_NAMES}{meant}")


def _is_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

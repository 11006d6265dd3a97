"""Opening the models of one command, and doubting a price that would undo the budget."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...core.errors import FramegateError, UsageError
from ...core.model import Model, ModelSpec
from ...models.prices import PriceTable, load_prices
from ...tasks.models import open_model, usual_spelling
from .entrant import Entrant
from .supplies import Supplies
from .template import check_template
from .unstorable import refuse_unstorable
from .variants import PLAIN, Variant


def enter_models(
    models: Sequence[tuple[ModelSpec, str]],
    seed: int,
    prices: Path | None,
    supplies: Supplies | None,
    *,
    one_price: bool,
) -> list[Entrant]:
    """Each comes with its prompt template. `one_price` says that one --price was given for all."""
    table = load_prices(prices)
    entrants: list[Entrant] = []
    for number, (typed, template) in enumerate(models, start=1):
        check_template(template)
        refuse_unstorable(typed, template)
        spec = replace(typed, name=usual_spelling(typed.name))
        scope = f"{number}:" if len(models) > 1 else ""
        model, listed = open_model(spec, table), _at_list_price(spec, table)
        entrant = Entrant(spec, model, template, seed, scope, listed, supplies=supplies)
        if any(entrant.identity == other.identity for other in entrants):
            raise UsageError(f"{spec.name} is given twice, with the same settings")
        entrants.append(entrant)
    if one_price:
        _refuse_stray_zero(entrants)
    return entrants


def in_variants(entrants: Sequence[Entrant], variants: Sequence[Variant]) -> list[Entrant]:
    """Each text model once for each variant. A generator is asked no question, and has none."""
    writers = [entrant for entrant in entrants if entrant.profile.modality == "text"]
    if not writers and any(v.reasoning != PLAIN.reasoning or not v.only_own for v in variants):
        raise UsageError(
            "--evidence and --reasoning are for models that answer in words, and "
            f"{entrants[0].name} is taken for a generator; if it writes text, give --modality text"
        )
    return [
        replace(entrant, variant=variant)
        for entrant in entrants
        for variant in (variants if entrant in writers else [PLAIN])
    ]


def _at_list_price(spec: ModelSpec, table: PriceTable) -> Model | None:
    rates = table.find(spec.name)
    if spec.price is None or rates is None or not rates.priced:
        return None
    try:
        return open_model(replace(spec, price=None, dry_run=True), table)
    except FramegateError:  # The table does not cover these settings.
        return None


def _refuse_stray_zero(entrants: Sequence[Entrant]) -> None:
    """It was meant for the model on one's own server, and would let the other spend freely."""
    listed = [entrant for entrant in entrants if entrant.listed]
    others = [entrant for entrant in entrants if not entrant.listed]
    if listed and others and listed[0].spec.price == 0:
        raise UsageError(
            f"--price 0 holds for every model, and would take {listed[0].name} off the budget; "
            f"for {others[0].name} alone, give --price {others[0].scope}0"
        )

"""Where the money goes first, and when a task has had enough."""

from decimal import Decimal

import pytest
from fake_shop import Market, Shop, raising

import framegate
from framegate import Delivery, ProviderError


@pytest.fixture
def large(tmp_path, monkeypatch):
    return Market(tmp_path, monkeypatch, count=40)


def test_a_short_run_is_spread_over_tasks_and_levels_before_any_repeat(tmp_path, monkeypatch):
    market = Market(tmp_path, monkeypatch, count=0)
    for task in ("maze", "sudoku"):
        for level in ("easy", "medium", "hard"):
            for item in framegate.generate(task, count=2, seed=0, level=level):
                framegate.save_item(item, market.items)
    shop = Shop("1")
    shop.submit = lambda request: shop.requests.append(request) or Delivery(b"no idea")
    market.bench(shop, budget="14", samples=5, workers=1)
    assert len({(request.item.task, request.item.level) for request in shop.requests[:6]}) == 6
    assert [request.sample for request in shop.requests] == [0] * 12 + [1] * 2


@pytest.mark.parametrize("workers", [1, 4])
def test_models_get_the_same_items_in_the_same_order_and_stop_together(market, workers):
    cheap, dear = Shop("0.01"), Shop("0.40", script=raising(ProviderError("busy", "", delay=0), 1))
    market.bench(cheap, dear, budget="1.30", workers=workers, samples=5)
    assert set(cheap.asked) == set(dear.asked)
    assert len(cheap.asked) == 3
    assert market.spending.charged == Decimal("1.23")
    if workers == 1:
        assert cheap.asked == dear.asked[1:]


def test_a_model_that_joins_later_catches_up_first(market):
    market.bench(first := Shop("1"), budget="2")
    market.bench(first, second := Shop("1"), budget="4")
    assert set(second.asked) == set(first.asked)
    assert len(first.asked) == 2


@pytest.mark.thorough
def test_precision_stops_a_task_and_a_tighter_one_goes_on(large):
    run = large.bench(shop := Shop("0.01"), precision=0.1, samples=5, workers=1)
    stopped_at = len(shop.requests)
    assert 15 <= stopped_at <= 25
    assert "The precision was reached for: maze." in run.summary
    large.bench(shop, precision=0.1, samples=5)
    assert len(shop.requests) == stopped_at
    large.bench(shop, precision=0.06, samples=5)
    assert stopped_at < len(shop.requests) < 60


@pytest.mark.thorough
def test_a_task_stops_only_when_every_model_is_precise(large):
    unsteady = Shop("0.01", script=lambda r: Delivery(b"no idea") if r.item.index % 2 else None)
    large.bench(sure := Shop("0.01"), unsteady, precision=0.1, samples=2)
    assert len(sure.requests) == len(unsteady.requests) == 80


def test_refusals_do_not_make_a_score_precise(large):
    shop = Shop("0.01", script=raising(ProviderError("refused", "filtered")))
    large.bench(shop, precision=0.2)
    assert large.outcomes == ["refused"] * 40

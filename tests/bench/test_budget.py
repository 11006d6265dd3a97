"""A run neither passes its budget nor pays twice."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from decimal import Decimal

import pytest
from fake_shop import Shop, raising

from framegate import ProviderError, UsageError
from framegate.bench.budget import Budget
from framegate.bench.database import writing
from framegate.core.money import dollars, parse_dollars


def test_a_dollar_starts_exactly_two_jobs_of_forty_cents_on_four_workers(market):
    together = threading.Barrier(2)
    shop = Shop("0.40", script=lambda request: together.wait(30) and None)
    run = market.bench(shop, budget="1", workers=4, samples=5)
    assert len(shop.requests) == 2
    assert market.spending.charged == Decimal("0.80")
    assert run.fault is None
    assert any("the next item can cost $0.40" in line for line in run.summary)


def test_money_is_exact_where_floats_would_lose_the_last_job(market):
    shop = Shop("0.1")
    market.bench(shop, budget="0.3")
    assert len(shop.requests) == 3


def test_the_reservation_and_the_request_are_on_disk_before_it_is_sent(market):
    seen = []

    def look(request):
        with closing(sqlite3.connect(market.run / "run.sqlite")) as database:
            seen.extend(database.execute("SELECT item, state, charged FROM jobs, account"))

    market.bench(shop := Shop("0.40", "0.01", look), budget="0.40")
    assert seen == [(shop.requests[0].item.id, "sending", "0.40")]


def test_a_job_id_is_on_disk_before_the_first_poll(market):
    shop, saved = Shop(jobs=True), []

    def look(job):
        with closing(sqlite3.connect(market.run / "run.sqlite")) as database:
            saved.append((job,) in database.execute("SELECT remote FROM jobs").fetchall())
        return True

    shop.on_poll = look
    market.bench(shop)
    assert saved == [True] * 4


def test_what_a_settlement_frees_is_spent_but_never_the_last_worst_case(market):
    shop = Shop("0.40", "0.10")
    market.bench(shop, budget="1", samples=5)
    assert len(shop.requests) == 7
    assert market.spending.charged == Decimal("0.70")


def test_workers_cap_the_requests_in_flight(market):
    flying, most, full = set(), [], threading.Barrier(3)

    def count(request):
        flying.add(id(request))
        full.wait(30)
        most.append(len(flying))
        full.wait(30)
        flying.remove(id(request))

    market.bench(Shop(script=count), workers=3, samples=3)
    assert len(most) == 12
    assert max(most) == 3


def test_the_budget_covers_the_whole_life_of_the_folder_and_can_be_raised(market):
    shop = Shop("0.40")
    for budget, sent in (("1", 2), ("1", 2), ("0.1", 2), ("1.2", 3), ("50", 4), ("99", 4)):
        market.bench(shop, budget=budget)
        assert len(shop.asked) == len(set(shop.asked)) == sent


@pytest.mark.parametrize("error", [ProviderError("unknown", "no reply"), KeyError("a bug")])
def test_an_unknown_fate_stays_charged_and_is_resent_only_on_request(market, error):
    shop = Shop("0.40", "0.10", raising(error, times=1))
    market.bench(shop)
    run = market.bench(shop)
    assert len(shop.requests) == 4
    assert (market.spending.charged, market.spending.unknown) == (Decimal("0.7"), Decimal("0.4"))
    assert market.outcomes == ["error", "pass", "pass", "pass"]
    assert any("--resend" in line for line in run.summary)
    market.bench(shop, resend=True)
    assert len(shop.requests) == 5
    assert market.spending.charged == Decimal("0.8")
    assert market.outcomes == ["pass"] * 4


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "charged", "sent"),
    [
        (ProviderError("rejected", "too large"), "0.40", 5),
        (ProviderError("failed", "crashed", cost=Decimal(0)), "0.40", 5),
        (ProviderError("failed", "crashed"), "0.70", 4),
        (ProviderError("refused", "filtered", cost=Decimal(0)), "0.30", 4),
        (ProviderError("refused", "filtered", cost=Decimal("0.02")), "0.32", 4),
    ],
)
def test_only_a_free_failure_is_tried_again_by_the_next_command(market, fault, charged, sent):
    shop = Shop("0.40", "0.10", raising(fault, times=1))
    market.bench(shop)
    assert len(shop.requests) == 4
    market.bench(shop)
    assert (len(shop.requests), market.spending.charged) == (sent, Decimal(charged))


def test_a_cost_above_its_worst_case_stops_the_run_and_raises_later_reservations(market):
    shop = Shop("0.10", "0.45")
    run = market.bench(shop, budget="1", workers=1)
    assert "cost $0.45, though $0.10" in run.fault
    assert market.outcomes == ["pass"]
    assert market.bench(shop, budget="1", workers=4).fault is None
    assert market.spending.charged == Decimal("0.90")


@pytest.mark.parametrize("cost", ["-1", "NaN", "Infinity"])
def test_a_senseless_cost_frees_nothing(market, cost):
    market.bench(Shop("0.40", cost), budget="1")
    assert market.spending.charged == Decimal("0.80")


@pytest.mark.parametrize(("worst", "message"), [(None, "has no price"), ("-1", "no sum of money")])
def test_a_model_without_a_price_is_refused_before_anything_exists(market, worst, message):
    with pytest.raises(UsageError, match=message):
        market.bench(Shop(), shop := Shop(worst))
    assert not shop.requests
    assert not market.run.exists()


def test_a_judge_draws_on_the_same_budget(market):
    market.bench(shop := Shop("0.40"), budget="0.40")
    with writing(market.run, "bench") as database:
        meter = Budget(database, Decimal(1))
        meter.settle(meter.reserve(Decimal("0.50"), "judge"), Decimal("0.25"))
        assert meter.reserve(Decimal("0.36"), "judge") is None
    market.bench(shop, budget="1")
    assert len(shop.requests) == 1
    assert market.spending.charged == Decimal("0.65")


def test_threads_that_reserve_at_once_share_one_limit(tmp_path):
    with writing(tmp_path, "bench") as database, ThreadPoolExecutor(8) as threads:
        meter = Budget(database, Decimal(1))
        charges = threads.map(lambda _: meter.reserve(Decimal("0.07"), "judge"), range(64))
        assert sum(charge is not None for charge in charges) == 14


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("1", "$1.00"), (" $0.4 ", "$0.40"), ("46,000.00", "$46,000.00"), ("1e-4 USD", "$0.0001")],
)
def test_sums_are_read_as_people_type_them(typed, shown):
    assert dollars(parse_dollars(typed)) == shown


@pytest.mark.parametrize("typed", ["", "-1", "nan", "inf", "1,500", "0,40", "1_0", "5k", "1e99"])
def test_a_doubtful_sum_is_refused(typed):
    with pytest.raises(UsageError):
        parse_dollars(typed)

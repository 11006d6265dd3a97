"""`bench --judge`: a generator and a judge on one budget."""

from decimal import Decimal

import pytest
from judged_folders import ClipShop, command, judged_by, reported

from framegate.bench.buying import entering

MODEL = "--model", "fake/shop"


@pytest.fixture
def shop(monkeypatch):
    shop = ClipShop(text_to_video=True)
    monkeypatch.setattr(entering, "open_model", lambda spec, prices: shop)
    return shop


def test_money_is_held_back_so_that_all_that_is_bought_is_judged(folders, judge, shop):
    folders.physics(4)
    # It would buy three clips, and judge none of them.
    said = folders.bench(*MODEL, *judged_by(judge.model, "1.25"))
    assert folders.outcomes == ["pass", "pass"]
    assert "Charged $1.00 of the budget of $1.25 ($0.80 for generating and $0.20 for" in said
    assert "the next item can cost $0.50" in said

    folders.forget_replies()
    folders.bench(*MODEL, *judged_by(judge.model, "2"))
    assert (folders.outcomes, len(shop.requests), len(judge.asked)) == (["pass"] * 4, 4, 4)
    record = reported(folders.run)
    assert record["runs"][0]["spending"]["judging"] == "0.40"
    assert record["models"][0]["cost"]["total"] == "1.60"


def test_a_judge_that_comes_later_buys_no_clip_again(folders, judge, shop):
    folders.physics(2)
    said = folders.bench(*MODEL, "--budget", 5)
    assert "only a judge can pass a clip of physics-concepts" in said
    assert "not measured" in said and "0.0%" not in said
    assert "$0.20 for judging up to 2" in folders.bench(
        *MODEL, *judged_by(judge.model), "--dry-run"
    )
    folders.bench(*MODEL, *judged_by(judge.model))
    assert "counts for 2 samples" in folders.bench(*MODEL, "--budget", 5)
    assert (folders.outcomes, len(shop.requests)) == (["pass"] * 2, 2)
    assert "for judging" not in folders.bench(*MODEL, *judged_by(judge.model), "--dry-run")


def test_a_dry_run_prices_the_judge_without_a_key(folders, judge, shop, monkeypatch):
    folders.physics(1)
    with monkeypatch.context() as keyless:
        keyless.delenv("OPENAI_API_KEY")
        said = command("bench", folders.items, *MODEL, "--judge", judge.model, "--dry-run")
    assert f"{judge.model} judgements 5 about $" in said and not judge.calls
    each = Decimal(said.partition("about $")[2].split()[0])
    folders.bench(*MODEL, "--judge", judge.model, "--budget", each + Decimal("0.40"))
    assert folders.outcomes == ["pass"]


def test_a_judge_that_cannot_be_used_stops_the_buying(folders, judge, shop):
    folders.physics(1)
    assert "has no price" in folders.bench(*MODEL, "--judge", "openai/x", "--budget", 5, status=2)
    assert not shop.requests
    judge.faults = lambda call: "bad-key"
    assert "cannot be used" in folders.bench(*MODEL, *judged_by(judge.model), status=2)
    assert folders.outcomes == ["undecided"]

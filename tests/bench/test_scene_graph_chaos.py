"""Random faults, interruptions and budgets never buy a step twice, nor lose a sample."""

import random
from collections import Counter
from decimal import Decimal

import pytest
from fake_shop import Shop
from filmed_questions import APART, FAKES, filmed, follower

from framegate import Delivery, ProviderError
from framegate.bench.buying import entering
from framegate.bench.buying.brake import Brake
from framegate.generators import maze

ASKED = ("--strategy=scene-graph", *FAKES, "--evidence=views", "--evidence=all-views")
FAULTS = {None: 68, "busy": 12, "halt": 3, "rejected": 5, "unknown": 6, "ctrl-c": 6}


@pytest.mark.thorough
@pytest.mark.parametrize("with_guided", [False, True])
@pytest.mark.parametrize("with_jobs", [False, True])
def test_each_step_is_delivered_once_and_the_budget_holds(
    desk, monkeypatch, with_jobs, with_guided
):
    filmed(desk.root, "plain")
    filmed(desk.root, "prose", spare=True)
    filmed(desk.root, "apart", APART)
    reply, chance = follower(prose={"graph": "no"}), random.Random(with_jobs)
    faults = chance.choices(list(FAULTS), list(FAULTS.values()), k=1000)
    brakes, bills, delivered, start = [], [], Counter(), Brake.__init__

    def script(request):
        fault = faults.pop() if faults else None
        if fault in ("busy", "halt", "rejected"):
            raise ProviderError(fault, "not now", delay=0.001)
        bills.append(cost := Decimal(chance.randint(50, 100)) / 100)
        if fault == "unknown":
            raise ProviderError(fault, "the reply was lost")
        if fault and not brakes[-1].interrupted:
            brakes[-1].interrupt()
        delivered[request.item.id, request.sample, request.prompt] += 1
        return Delivery(reply(request.prompt).encode(), cost)

    shop = Shop("1", script=script, jobs=with_jobs, takes=("pictures", "clips"))
    monkeypatch.setattr(Brake, "__init__", lambda self, *a: brakes.append(self) or start(self, *a))
    monkeypatch.setattr(maze, "solution_text", lambda item: "")
    monkeypatch.setattr(entering, "open_model", lambda spec, table: shop)

    def command(budget, *more):
        asked = (*ASKED, *["--strategy=guided"] * with_guided, "--samples=2", "--workers=3", *more)
        done = desk.call("shop/vlm", *asked, items=desk.root / "filmed", budget=budget)
        charged = sum(Decimal(row["charged"]) for row in desk.lines("requests"))
        assert sum(bills) <= charged <= budget, done.output

    for budget in (7, 11, 15, 19):
        command(budget)
    assert 0 < delivered.total() < 1000 - len(faults)
    faults.clear()
    command(100, "--resend")
    are_scored = [row["outcome"] in ("pass", "fail") for row in desk.lines("results")]
    assert are_scored == [True] * 12 * (1 + with_guided)
    assert list(delivered.values()) == [1] * 2 * (3 + 2 * 3 + 1 + with_guided)

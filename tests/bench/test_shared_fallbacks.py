"""A scene-graph fallback is the request of `guided`, and the run pays for the two once."""

import itertools
import shutil
from collections import Counter
from decimal import Decimal

import pytest
from fake_shop import Shop
from filmed_questions import APART, FAKES, Posts, filmed, follower, step_of
from standin_vlm import ChatVlm
from stored_runs import reported

from framegate import Delivery, ProviderError
from framegate.bench.buying import entering, purchase
from framegate.bench.buying.purchase import Purchase
from framegate.bench.buying.shelf import Shelf
from framegate.generators import maze

GUIDED, GRAPH = ("--strategy=guided",), ("--strategy=scene-graph", *FAKES)
PRICED = ("--frames=1", "--price=1")


class OtherPosts(Posts):
    pass


def numbering():
    """No two replies to `guided` are the same, so equal outputs are copies."""
    reply, serial = follower(unseen={"target": "Target: none"}), itertools.count()
    return lambda prompt: f"{next(serial)}.\n" * (step_of(prompt) == "guided") + reply(prompt)


def steps(vlm):
    return Counter(map(step_of, vlm.prompts))


def charged(desk):
    return sum(Decimal(row["charged"]) for row in desk.lines("requests"))


def own_costs(desk):
    return sorted(Decimal(model["cost"]["total"]) for model in reported(desk.run)[0]["models"])


def outputs(desk):
    """How many samples have each text."""
    rows = desk.lines("results")
    assert {row["outcome"] for row in rows} <= {"pass", "fail"}
    return sorted(Counter((desk.run / row["output"]).read_text() for row in rows).values())


@pytest.mark.sampled(6)
@pytest.mark.parametrize(
    ("commands", "workers"),
    [
        ([GUIDED + GRAPH], 1),
        ([GRAPH + GUIDED], 1),
        ([GUIDED + GRAPH], 8),
        ([GRAPH + GUIDED], 8),
        ([GUIDED, GRAPH], 4),
        ([GRAPH, GUIDED], 4),
    ],
)
def test_in_any_order_one_pays_and_both_count_it(desk, commands, workers):
    filmed(desk.root, "plain")
    filmed(desk.root, "unseen")
    filmed(desk.root, "apart", APART)
    filmed(desk.root, "single", APART[:1])
    options, items = (*PRICED, "--samples=2", f"--workers={workers}"), desk.root / "filmed"
    with ChatVlm(numbering()) as vlm:
        for command in commands:
            desk.bench(vlm, *command, *options, items=items)
    assert steps(vlm) == {"guided": 8, "target": 4, "graph": 2, "answer": 2}
    assert charged(desk) == 16
    assert own_costs(desk) == [8, 2 * (3 + 2 + 1 + 1)]
    assert outputs(desk) == [1, 1, *[2] * 7]
    assert sum(bool(row.get("trace", {}).get("fallback")) for row in desk.lines("results")) == 6


def test_the_plan_counts_only_the_copies_that_are_sure(desk):
    filmed(desk.root, "plain")
    filmed(desk.root, "apart", APART)
    filmed(desk.root, "single", APART[:1])
    items = desk.root / "filmed"
    with ChatVlm(numbering()) as vlm:
        both = desk.bench(vlm, *GRAPH, *GUIDED, *PRICED, "--dry-run", items=items).stdout
        desk.bench(vlm, *GRAPH, *PRICED, items=items)
        later = desk.bench(vlm, *GUIDED, *PRICED, "--dry-run", items=items).stdout
    assert "Up to 9 requests to send, for at most $9.00" in both
    assert "1 of the 6 samples are free copies" in both
    assert "\n1 request to send, for at most $1.00" in later


@pytest.mark.parametrize("commands", [[GUIDED + GRAPH], [GUIDED, GRAPH], [GRAPH, GUIDED]])
def test_a_copy_needs_no_room_in_the_budget(desk, commands):
    items = filmed(desk.root, "apart", APART)
    with ChatVlm(numbering()) as vlm:
        for command in commands:
            desk.bench(vlm, *command, *PRICED, "--samples=3", items=items, budget=3)
    assert (len(vlm.bills), charged(desk), outputs(desk)) == (3, 3, [2, 2, 2])


@pytest.mark.thorough
def test_a_copy_of_a_copy_counts_too_whatever_the_detector(desk):
    items, both = filmed(desk.root, "unseen"), ("--evidence=views", "--evidence=all-views")
    other = (GRAPH[0], "--detector=test_shared_fallbacks:OtherPosts", FAKES[1])
    with ChatVlm(numbering()) as vlm:
        for command in (GRAPH + both, other, GUIDED + both):
            desk.bench(vlm, *command, *PRICED, items=items)
    assert steps(vlm) == {"target": 2, "guided": 1}
    assert own_costs(desk) == [1, 1, 2, 2, 2]


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    "change", ["--param=temperature=0", "--frames=1:2", "--prompt-template=Hm. {prompt}"]
)
def test_another_request_is_no_copy(desk, change):
    items = filmed(desk.root, "apart", APART)
    with ChatVlm(numbering()) as vlm:
        desk.bench(vlm, *GUIDED, *PRICED, items=items)
        desk.bench(vlm, *GRAPH, *PRICED, change, items=items)
    assert len(vlm.bills) == charged(desk) == 2


def test_after_a_lost_reply_the_other_asks_within_the_budget_and_a_resend_is_free(desk):
    items, faults = filmed(desk.root, "apart", APART), iter(["drop-reply"])
    asked = (*GUIDED, *GRAPH, *PRICED, "--workers=2")
    with ChatVlm(numbering(), faults=lambda call: next(faults, None)) as vlm:
        for budget, more in ((1, ()), (2, ()), (2, ("--resend",))):
            desk.call(vlm, *asked, *more, items=items, budget=budget)
            assert len(vlm.bills) == charged(desk) == budget
    assert outputs(desk) == [2]


@pytest.mark.thorough
@pytest.mark.parametrize("asked", [GUIDED + GRAPH, GRAPH + GUIDED])
@pytest.mark.parametrize(("name", "costs"), [("apart", [1, 1]), ("unseen", [1, 2])])
def test_a_kill_at_any_point_costs_no_more_than_a_reply_on_its_way(
    desk, monkeypatch, asked, name, costs
):
    """A kill leaves the folder as it is at that moment, so each moment's is set aside."""
    items = filmed(desk.root, name, *[APART] * (name == "apart"))
    send, keep, moments = Purchase.send, Shelf.keep_output, []

    def set_aside(self, *, is_unsaved=False):
        folder = desk.root / f"killed-{len(moments)}"
        with self.ledger.budget.transaction():
            shutil.copytree(self.shelf.folder, folder, ignore=shutil.ignore_patterns("*.part"))
        moments.append((folder, len(vlm.bills), is_unsaved))

    def sending(self, order):
        def keeping(shelf, *output):
            set_aside(self, is_unsaved=order.copy is None)
            is_kept = keep(shelf, *output)
            set_aside(self)
            return is_kept

        patch.setattr(Shelf, "keep_output", keeping)
        ending = send(self, order)
        set_aside(self)
        return ending

    with ChatVlm(numbering()) as vlm:
        with monkeypatch.context() as patch:
            patch.setattr(Purchase, "send", sending)
            desk.bench(vlm, *asked, *PRICED, items=items)
        assert len(moments) == 3 * sum(costs)
        for desk.run, billed, is_lost in moments:
            before = len(vlm.bills)
            for more in [(), ("--resend",)][: 1 + is_lost]:
                desk.bench(vlm, *asked, *PRICED, *more, items=items)
            assert billed + len(vlm.bills) - before == charged(desk) == costs[1] + is_lost
            assert outputs(desk) == [2]
            assert is_lost or own_costs(desk) == costs


@pytest.mark.thorough
@pytest.mark.parametrize("asked", [GUIDED + GRAPH, GRAPH + GUIDED])
@pytest.mark.parametrize("fault", ["halt", "busy"])
def test_a_job_that_is_yet_to_be_fetched_is_waited_for(desk, monkeypatch, asked, fault):
    reply, items, polls = numbering(), filmed(desk.root, "apart", APART), itertools.count()
    shop = Shop("1", script=lambda request: Delivery(reply(request.prompt).encode()), jobs=True)
    monkeypatch.setattr(maze, "solution_text", lambda item: "")
    monkeypatch.setattr(entering, "open_model", lambda spec, table: shop)
    monkeypatch.setattr(purchase, "_FAILED_POLLS", 1)

    def fail(job):
        raise ProviderError(fault, "not now")

    shop.on_poll = fail
    desk.call("shop/vlm", *asked, "--workers=2", items=items)
    shop.on_poll = lambda job: next(polls) > 10
    desk.bench("shop/vlm", *asked, "--workers=2", items=items)
    assert (len(shop.requests), charged(desk), outputs(desk)) == (1, 1, [2])
    assert own_costs(desk) == [1, 1]

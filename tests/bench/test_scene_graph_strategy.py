"""The scene-graph strategy's steps, its fallbacks, and what each costs whatever goes wrong."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from decimal import Decimal

import pytest
from asked_questions import files_of, pixels
from fake_shop import Shop
from filmed_questions import APART, FAKES, GRAPH, Posts, filmed, follower, step_of
from forked_command import Command
from standin_vlm import ChatVlm, GeminiVlm
from stored_runs import reported

from framegate import Delivery, ProviderError
from framegate.bench.buying import entering
from framegate.bench.buying.brake import Brake
from framegate.generators import maze
from framegate.vision import people

ASKED = ("--strategy=scene-graph", *FAKES, "--frames=2")
STEPS = ["target", "graph", "answer"]


def steps(vlm):
    return list(map(step_of, vlm.prompts))


def charged(desk):
    return sum(Decimal(row["charged"]) for row in desk.lines("requests"))


def planned(desk, vlm, *arguments, items):
    plan = desk.bench(vlm, *arguments, "--dry-run", items=items).stdout
    return Decimal(re.search(r"to send, for at most \$([\d.]*\d)", plan)[1])


def boxed(content):
    """Whether each of the three places in a view has the mark's cyan round it."""
    red, green, blue = pixels(content).astype(int).transpose(2, 0, 1)
    cyan = (green - red > 120) & (blue - red > 120)
    return [bool(cyan[70:, 20 + 48 * at : 40 + 48 * at].any()) for at in range(3)]


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [ChatVlm, GeminiVlm])
def test_the_answer_comes_from_the_graph_and_every_step_is_settled(desk, kind):
    items, asked = filmed(desk.root, "q"), (*ASKED[:-1], "--prompt-template=Be brief. {prompt}")
    with kind(follower()) as vlm:
        worst = planned(desk, vlm, *asked, items=items)
        desk.bench(vlm, *asked, items=items)
    assert steps(vlm) == STEPS
    assert [prompt.startswith("Be brief.") for prompt in vlm.prompts] == [False, False, True]
    target, graph, answer = map(files_of, vlm.seen)
    views = 2 if kind is GeminiVlm else 2 * 32
    assert [len(target), len(graph), len(answer)] == [views + 3, views + 3, 2]
    assert boxed(target[-2]) == [True] * 3
    assert graph[-2:] == answer
    assert [sum(boxed(picture)) for picture in answer] == [1, 1]
    assert boxed(answer[0]).index(True) == 1 - boxed(answer[1]).index(True)
    assert "- 1 to 2.5 s, View 2: waves" in vlm.prompts[2]
    requests, (result,) = desk.lines("requests"), desk.lines("results")
    assert [(row["step"], row["prompt"]) for row in requests] == [
        *zip(STEPS, vlm.prompts, strict=True)
    ]
    assert [Decimal(row["charged"]) for row in requests] == [bill.amount for bill in vlm.bills]
    assert charged(desk) < sum(Decimal(row["reserved"]) for row in requests) <= worst
    assert (result["outcome"], len(result["trace"]["graph"])) == ("pass", 5)
    assert [file.read_text() for file in desk.run.glob("outputs/*/*")] == ["Answer: B"]
    assert requests[0]["settings"]["detector"] == "filmed_questions:Posts"


@pytest.mark.thorough
def test_each_fallback_is_the_guided_request_and_is_reported_with_its_cause(desk):
    scripts = {
        "count": {"target": "It asks for a count.\nTarget: everyone"},
        "lonely": {"target": "Target: {alone}"},
        "unseen": {"target": "Target: none"},
        "mumbled": {"target": "Answer: B"},
        "prose": {"graph": "They all stand there. Answer: B"},
    }
    for name in ("plain", *scripts):
        filmed(desk.root, name)
    filmed(desk.root, "apart", APART)
    filmed(desk.root, "single", APART[:1])
    Posts.looked.clear()
    with ChatVlm(follower(**scripts)) as vlm:
        done = desk.bench(vlm, *ASKED, items=desk.root / "filmed")
        looked = len(Posts.looked)
        apart = {"items": desk.root / "filmed", "out": desk.root / "apart"}  # Or it gets copies.
        desk.bench(vlm, "--strategy=guided", ASKED[-1], **apart)
        guided = [parts for parts in vlm.seen if step_of(parts[-1]) == "guided"]
        desk.bench(vlm, *ASKED, "--samples=2", items=desk.root / "filmed")
    assert sum(guided.count(parts) == 2 for parts in guided) == 2 * 6
    assert len(Posts.looked) == looked > 0
    with closing(sqlite3.connect(desk.run / "run.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM identities").fetchone() == (2,)
    traced = [row for row in desk.lines("results") if "trace" in row]
    causes = {row["item"].rpartition("-")[2]: row["trace"]["fallback"] for row in traced}
    assert causes == {
        "plain": None,
        "count": None,
        "lonely": "similarity gate shut",
        "unseen": "target has no label",
        "mumbled": "unusable target reply",
        "prose": "unusable graph",
        "apart": "coverage gate shut",
        "single": "fewer than two clips",
    }
    assert re.search(r"coverage gate opened +6 of 7 +85.7%", done.stdout)
    assert re.search(r"answered with the graph +2 of 8 +25.0% +100.0%", done.stdout)
    assert "detector" not in done.stdout
    tasks = [task for model in reported(desk.run)[0]["models"] for task in model["tasks"].values()]
    (figures,) = (task["scene_graph"] for task in tasks if "scene_graph" in task)
    assert figures["gates"]["similarity"] == {"opened": 6, "reached": 8}
    assert figures["fallbacks"] == dict.fromkeys(filter(None, causes.values()), 2)
    assert (figures["on_fallback"]["samples"], figures["on_fallback"]["score"]["high"]) == (12, 0)


def test_a_doubtful_match_of_someone_else_is_called_uncertain(desk, monkeypatch):
    identify, shut = people.identify, people.Confidence(is_open=False, reason="a look-alike")

    def doubting(*given):
        found = identify(*given)
        first, *others = sorted(found.identities, key=lambda one: -len(one.sightings))
        doubted = (one.model_copy(update={"reliability": shut}) for one in others)
        return found.model_copy(update={"identities": (first, *doubted)})

    monkeypatch.setattr(people, "identify", doubting)
    with ChatVlm(follower()) as vlm:
        desk.bench(vlm, *ASKED, items=filmed(desk.root, "q"))
    assert steps(vlm) == STEPS
    hints = ["View 1, View 2", "View 1, View 2 (an uncertain match)", "View 1"]
    assert re.findall(r"(?m)^P\d: (.*)", vlm.prompts[1]) == hints


def test_a_sample_is_begun_only_if_the_budget_covers_all_its_steps(desk):
    for name in "abc":
        filmed(desk.root, name)
    items, asked = desk.root / "filmed", (*ASKED, "--price=1", "--workers=4")
    with ChatVlm(follower()) as vlm:
        plan = desk.bench(vlm, *asked, "--dry-run", items=items, budget=8).stdout
        done = desk.bench(vlm, *asked, items=items, budget=8)
    assert (
        "Up to 9 requests to send, for at most $9.00. The budget of $8.00 covers 2 samples" in plan
    )
    assert sorted(steps(vlm)) == sorted(STEPS * 2)
    assert "the next item can cost $3.00" in done.stdout


def test_the_longest_graph_is_within_the_plan(desk):

    long = json.dumps({**GRAPH, "cross_view_relations": ["word " * 2300]})
    items = filmed(desk.root, "q")
    with ChatVlm(follower(q={"target": "Target: everyone", "graph": long})) as vlm:
        budget = planned(desk, vlm, *ASKED, "--frames=1:1", items=items)
        desk.bench(vlm, *ASKED, "--frames=1:1", items=items, budget=budget)
    assert steps(vlm) == STEPS
    assert sum(Decimal(row["reserved"]) for row in desk.lines("requests")) <= budget


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("fault", "again", "billed"),
    [
        ("429", (), STEPS),
        ("quota", (), STEPS),
        ("400", (), STEPS),
        ("drop-reply", ("--resend",), ["target", "graph", "graph", "answer"]),
    ],
)
def test_a_fault_at_the_second_step_never_buys_the_first_again(desk, fault, again, billed):
    items, faults = filmed(desk.root, "q"), iter([None, fault])
    with ChatVlm(follower(), faults=lambda call: next(faults, None)) as vlm:
        desk.call(vlm, *ASKED, "--price=1", items=items)
        if again:
            assert "at the graph step" in desk.bench(vlm, *ASKED, "--price=1", items=items).stdout
        desk.bench(vlm, *ASKED, "--price=1", *again, items=items)
    assert steps(vlm) == billed
    assert charged(desk) == len(billed)
    assert [row["outcome"] for row in desk.lines("results")] == ["pass"]


def test_ctrl_c_between_steps_leaves_a_sample_that_the_next_command_finishes(desk, monkeypatch):
    brakes, items = [], filmed(desk.root, "q")
    start = Brake.__init__
    monkeypatch.setattr(Brake, "__init__", lambda self, *a: brakes.append(self) or start(self, *a))
    with ChatVlm(follower(), faults=lambda call: brakes[-1].interrupt()) as vlm:
        for left in (2, 1):
            done = desk.call(vlm, *ASKED, "--price=1", items=items)
            assert "goes on with 1 sample left between two steps" in done.stdout
            (result,) = desk.lines("results")
            assert (result["outcome"], result["output"]) == ("missing", None)
            assert planned(desk, vlm, *ASKED, "--price=1", items=items) == left
        vlm.faults = lambda call: None
        desk.bench(vlm, *ASKED, "--price=1", items=items, budget=3)
    assert steps(vlm) == STEPS
    assert desk.lines("results")[0]["outcome"] == "pass"


@pytest.mark.thorough
def test_a_kill_during_a_step_loses_that_step_alone_and_keeps_its_charge(desk):
    items = filmed(desk.root, "q")
    with ChatVlm(follower()) as vlm:
        options = (
            "--model",
            vlm.model,
            "--price=1",
            "--budget=9",
            "--samples=1",
            "--out",
            desk.run,
        )
        command = Command("bench", items, *ASKED, *options, "--verifiers=1", env=vlm.env())
        vlm.faults = lambda call: command.signal() if len(vlm.calls) == 3 else None
        assert command.start().wait() < 0, command.stderr
        desk.bench(vlm, *ASKED, "--price=1", "--resend", items=items)
    assert steps(vlm) == [*STEPS, "answer"]
    assert [row["state"] for row in desk.lines("requests")][2:] == ["unknown", "delivered"]
    assert charged(desk) == 4


def test_a_plug_in_with_jobs_gets_each_step_on_one_page_and_resumes_by_id(desk, monkeypatch):
    reply, items = follower(), filmed(desk.root, "q")
    shop = Shop("1", script=lambda request: Delivery(reply(request.prompt).encode()), jobs=True)
    monkeypatch.setattr(maze, "solution_text", lambda item: "")
    monkeypatch.setattr(entering, "open_model", lambda spec, table: shop)

    def halt(job):
        raise ProviderError("halt", "the key has expired")

    shop.on_poll = halt
    assert "the key has expired" in desk.call("shop/vlm", *ASKED[:-1], items=items).output
    shop.on_poll = lambda job: True
    desk.bench("shop/vlm", *ASKED[:-1], items=items)
    assert [step_of(request.prompt) for request in shop.requests] == STEPS
    sheet = pixels((items / "input.png").read_bytes())
    target, graph, answer = (pixels(request.picture) for request in shop.requests)
    assert (target[: len(sheet), : sheet.shape[1]] == sheet).all()
    assert len(answer) < len(target) - len(sheet)
    assert (target != graph).any()
    assert desk.lines("results")[0]["outcome"] == "pass"


def test_a_second_step_that_always_fails_stops_the_run(desk):
    with ChatVlm(follower(q={"graph": ""})) as vlm:
        done = desk.call(vlm, *ASKED, "--samples=20", items=filmed(desk.root, "q"))
    assert done.exit_code
    assert steps(vlm).count("graph") == 10


def test_an_edit_reaches_every_step_and_buys_them_all_again(desk):
    items = filmed(desk.root, "q")
    with ChatVlm(follower()) as vlm:
        desk.bench(vlm, *ASKED, items=items)
        file = items / "prompt.txt"
        file.write_text(file.read_text().replace("waves", "bows"))
        desk.bench(vlm, *ASKED, items=items)
        file.write_text(file.read_text(), "utf-16", newline="\r\n")  # Saved again, and no edit.
        desk.bench(vlm, *ASKED, items=items)
    assert ["Who bows" in prompt for prompt in vlm.prompts] == [False] * 3 + [True] * 3
    assert not any("Reply with one line" in prompt for prompt in vlm.prompts)


def test_all_views_shares_every_step_and_a_window_keeps_the_clock(desk):
    kinds = [f"--evidence={kind}" for kind in ("views", "all-views", "window")]
    with ChatVlm(follower()) as vlm:
        desk.bench(vlm, *ASKED, *kinds, "--workers=3", items=filmed(desk.root, "q"))
    assert sorted(steps(vlm)) == sorted(STEPS * 2)
    results = desk.lines("results")
    assert [row["trace"]["step"] for row in results] == ["answer"] * 3
    assert 1 <= results[2]["trace"]["anchor"] <= 3
    assert sum("from 1.0 to 3.0" in prompt for prompt in vlm.prompts) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--strategy=scene-graph", "--detector=absent:It", FAKES[1]), "cannot be loaded"),
        (("--strategy=scene-graph", "--detector=filmed_questions:Broken", FAKES[1]), "memory"),
        (("--strategy=cot", *FAKES), "only with --reasoning scene-graph"),
    ],
)
def test_a_detector_that_does_not_work_is_an_error_before_anything_is_sent(desk, options, cause):
    with ChatVlm() as vlm:
        done = desk.call(vlm, "--strategy=direct", *options, items=filmed(desk.root, "q"))
    assert cause in done.output + str(done.exception)
    assert done.exit_code
    assert not vlm.calls


def test_without_the_extra_a_dry_run_warns_and_a_run_sends_nothing(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    asked, items = ("--strategy=direct", "--strategy=scene-graph"), filmed(desk.root, "q")
    with ChatVlm() as vlm:
        plan = desk.bench(vlm, *asked, "--dry-run", items=items)
        done = desk.call(vlm, *asked, items=items)
    for told in (plan.output, done.output + str(done.exception)):
        assert "pip install 'framegate[scene-graph]'" in told
    assert done.exit_code
    assert not vlm.calls


def test_a_dry_run_prices_each_step_and_loads_no_torch(desk):
    arguments = ["bench", str(filmed(desk.root, "q")), "--model=scripted/honest", "--price=0.5"]
    code = (
        "import sys; from framegate.cli.main import framegate\n"
        "framegate(sys.argv[1:], standalone_mode=False)\n"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", code, *arguments, "--strategy=scene-graph", "--dry-run"]
    plan = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "$0.50 for the target, $0.50 for the graph and $0.50 for the answer" in plan
    assert 'detector="facebook/detr-resnet-50", embedder="facebook/dinov2-small"' in plan

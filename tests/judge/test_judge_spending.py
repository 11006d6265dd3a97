"""Consent, prices, the budget and the cache."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest
from judge_stand_in import ChatJudgeStandIn, saying
from judged_samples import RUBRIC, frames, judged, measured, opened, passed, spent

import framegate
from framegate.core.errors import UsageError
from framegate.core.media import write_clip
from framegate.core.meter import Purse
from framegate.models import judges
from framegate.tasks.judging import JudgeChoice, JudgeHaltedError, open_judge


def worst_case(judge, rubric):
    return Decimal(re.search(r"\$([\d.]+)", judged(judge, rubric, budget=0).reason)[1])


def test_a_key_in_the_environment_is_not_consent(either, rubric):
    verdict = framegate.verify(frames(), rubric=rubric)
    assert verdict.outcome == "undecided"
    assert "--judge MODEL --budget USD" in verdict.reason
    with pytest.raises(UsageError, match="needs --budget"):
        judged(either, rubric, budget=None)
    with pytest.raises(UsageError, match="give --judge"):
        framegate.verify(frames(), rubric=rubric, budget=5)
    assert not either.calls


def test_a_request_is_sent_only_if_its_worst_case_fits(either, rubric):
    worst = worst_case(either, rubric)
    verdict = judged(either, rubric, budget=worst - Decimal("1e-9"))
    assert (verdict.outcome, spent(verdict), either.calls) == ("undecided", 0, [])
    assert "the budget lacks" in verdict.reason
    assert 0 < spent(judged(either, rubric, budget=worst)) < worst


def test_votes_that_the_budget_cannot_buy_count_against_a_pass(chat, rubric):
    verdict = judged(chat, rubric, votes=3, judge_price="0.40", budget="0.79")
    assert (verdict.outcome, spent(verdict)) == ("undecided", Decimal("0.40"))
    assert "1 yes, 0 no; not judged: the budget lacks the $0.40" in verdict.reason
    verdict = judged(chat, rubric, votes=3, judge_price=0.4, budget=0.8)
    assert (verdict.outcome, verdict.reading["judge"]["cached"]) == ("pass", 1)
    assert [asked.seed for asked in chat.asked] == [0, 1, 2]


def test_an_unpriced_judge_is_free_only_on_this_machine_with_no_budget(chat, rubric, monkeypatch):
    chat.model = "openai/mine"
    with pytest.raises(UsageError, match="no price: give --judge-price, 0 if it is free"):
        judged(chat, rubric, budget=5)
    assert not chat.calls
    verdict = judged(chat, rubric, budget=0)
    assert (verdict.outcome, spent(verdict)) == ("pass", 0)
    monkeypatch.setattr(judges, "_is_this_machine", lambda address: False)
    with pytest.raises(UsageError, match="no price"):
        judged(chat, rubric, budget=0)


@pytest.mark.parametrize(
    ("address", "is_local"),
    [
        ("http://localhost:8000/v1", True),
        ("http://[::1]/v1", True),
        ("https://localhost.example/v1", False),
        ("https://127.0.0.1@judge.example/v1", False),
    ],
)
def test_what_counts_as_this_machine(address, is_local):
    assert judges._is_this_machine(address) == is_local


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"judge": "gemini-4-neon"}, "did you mean google/gemini-4-neon"),
        ({"judge": "fal/x"}, "not a judge's name"),
        ({"judge": "google/"}, "not a judge's name"),
        ({"judge": "google/gemini-omni-1.2-flash"}, "makes videos"),
        ({"judge": "google/gemini-4-neo"}, "no price.*did you mean google/gemini-4-neon"),
        ({"judge": "google/gemini-2.5-pro"}, "was retired.*successor"),
        ({"judge": "google/unknown", "budget": 0}, "no price"),
        *(({"budget": bad}, "--budget") for bad in (-1, float("inf"), "1,5", True)),
        *(({"votes": bad}, "--votes") for bad in (0, 1.5, 1000)),
        *(({"judge_fps": bad}, "--judge-fps") for bad in (0, 25, float("nan"), "4")),
        ({"judge_price": "free"}, "--judge-price"),
        ({"prompt": " "}, "--prompt"),
    ],
)
def test_a_wrong_call_sends_nothing(gemini, rubric, options, message):
    with pytest.raises(UsageError, match=message):
        judged(gemini, rubric, **options)
    assert not gemini.calls


def test_a_price_table_that_is_passed_beats_the_environment_s(chat, tmp_path):
    (tmp_path / "mine.toml").write_text(f'["{chat.model}"]\nper_request = 0.25\n')
    judging = open_judge(JudgeChoice(chat.model), Purse(Decimal(1)), tmp_path / "mine.toml")
    assert spent(judging.settle(measured(goal_reached=None), frames(), None)) == Decimal("0.25")


def test_a_missing_key_is_named(gemini, monkeypatch):
    monkeypatch.delenv("GEMINI_API_KEY")
    monkeypatch.delenv("GOOGLE_API_KEY")
    with pytest.raises(UsageError, match="GEMINI_API_KEY"):
        opened(gemini)


def test_nothing_is_bought_at_a_price_that_has_lapsed(chat, tmp_path, monkeypatch):
    with (tmp_path / "judge-prices.toml").open("a") as prices:
        prices.write("changes = [{ on = 2999-01-01, per_request = 9 }]\n")
    judging, purse = opened(chat)
    monkeypatch.setattr(judges, "current_day", lambda: date(2999, 1, 1))
    with pytest.raises(JudgeHaltedError, match="price changed"):
        judging.settle(measured(goal_reached=None), frames(), None)
    assert (chat.calls, purse.spent) == ([], 0)


def test_a_hit_is_free_under_any_name_and_with_no_budget(either, rubric, tmp_path):
    either.script = saying(lid_off="no")
    write_clip(tmp_path / "a.mp4", frames())
    first = judged(either, rubric, tmp_path / "a.mp4")
    again = judged(either, rubric, (tmp_path / "a.mp4").rename(tmp_path / "b.mov"), budget=0)
    assert (again.gates, spent(again), len(either.calls)) == (first.gates, 0, 1)


def test_whatever_could_change_an_answer_misses(chat, rubric, tmp_path, monkeypatch):
    other_end = [*frames()[:-1], frames()[0]]
    (tmp_path / "next.toml").write_text(RUBRIC.replace("= 3", "= 4"))
    judged(chat, rubric)
    judged(chat, rubric, other_end)
    judged(chat, tmp_path / "next.toml")
    judged(chat, rubric, prompt="another")
    judged(chat, rubric, input=frames()[3])
    judged(chat, rubric, judge_fps=3)
    judged(chat, rubric, judge="openai/another", judge_price=0)
    assert len(chat.calls) == 7
    with ChatJudgeStandIn(saying("no")) as elsewhere:
        assert judged(elsewhere.plug_in(monkeypatch, tmp_path), rubric).outcome == "fail"


@pytest.mark.parametrize(
    "damage",
    [lambda kept: b"", lambda kept: b"\xff" * 99, lambda kept: kept.replace(b'"no"', b'"yes"')],
)
def test_a_damaged_entry_is_bought_again(chat, rubric, tmp_path, damage):
    chat.script = saying("no")
    judged(chat, rubric)
    (entry,) = (tmp_path / "judge-cache").glob("*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert [judged(chat, rubric).outcome for _ in range(2)] == ["fail", "fail"]
    assert len(chat.calls) == 2


def test_a_cache_that_cannot_be_written_loses_no_answer(chat, rubric, tmp_path):
    (tmp_path / "judge-cache").write_text("a file in the folder's place")
    verdict = judged(chat, rubric)
    assert verdict.outcome == "pass"
    assert "FRAMEGATE_JUDGE_CACHE" in verdict.reading["judge"]["warnings"][0]


def settled_together(judging, outputs):
    verdict, start = measured(goal_reached=None), threading.Barrier(len(outputs))

    def settle(output):
        start.wait()
        return judging.settle(verdict, output, None)

    with ThreadPoolExecutor(len(outputs)) as threads:
        return list(threads.map(settle, outputs))


def test_equal_outputs_on_several_threads_are_paid_for_once(chat):
    verdicts = settled_together(opened(chat)[0], [frames(8)] * 6)
    assert ({verdict.outcome for verdict in verdicts}, len(chat.calls)) == ({"pass"}, 1)


def test_threads_never_overspend(chat):
    judging, purse = opened(chat, "0.35", price=Decimal("0.1"))
    verdicts = settled_together(judging, [frames()[at:][:8] for at in range(6)])
    assert sorted(verdict.outcome for verdict in verdicts) == ["pass"] * 3 + ["undecided"] * 3
    assert purse.spent == sum(map(spent, verdicts)) == Decimal("0.3")


def test_a_thread_waits_for_what_another_has_reserved_and_will_not_need(chat):
    judging, purse = opened(chat, "0.08")  # One worst case, and several real bills.
    verdicts = settled_together(judging, [frames()[at:][:8] for at in range(4)])
    assert all(passed(verdict)["goal_reached"] for verdict in verdicts)
    assert purse.spent == chat.total


def test_after_a_bad_key_nothing_more_is_sent(chat):
    chat.faults = lambda call: "bad-key"
    judging, purse = opened(chat)
    for count in (8, 9):
        with pytest.raises(JudgeHaltedError):
            judging.settle(measured(goal_reached=None), frames(count), None)
    assert (len(chat.calls), purse.spent) == (1, 0)

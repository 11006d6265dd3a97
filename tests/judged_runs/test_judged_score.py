"""`score --judge`: what is asked, what is paid, and what later commands keep."""

import signal
import sqlite3
import threading
from contextlib import closing
from decimal import Decimal

import pytest
from forked_command import PATIENCE, Command
from judge_stand_in import saying
from judged_folders import TASK, clip, judged_by, reported


def test_only_what_pixels_leave_open_is_judged_and_each_output_once(folders, judge):
    first, *_ = folders.physics(2, frozen=1)
    first.with_stem(f"{first.stem}_copy").write_bytes(first.read_bytes())
    folders.score()
    assert not judge.calls and folders.spending is None

    folders.verified.clear()
    said = folders.score(*judged_by(judge.model))
    assert (len(judge.asked), folders.verified) == (2, [])
    assert folders.outcomes == ["fail", "pass", "pass", "pass"]
    assert "Charged $0.20 of the budget of $10.00, all for judging" in said

    folders.forget_replies()
    assert "earlier word stands for 3" in folders.score(*judged_by(judge.model))
    assert len(judge.asked) == 2


def test_scoring_without_a_judge_keeps_its_word_and_names_what_it_lacks(folders, judge):
    first, _ = folders.physics(2)
    folders.score(*judged_by(judge.model))
    first.with_stem(f"{first.stem}_new").write_bytes(clip(5))
    said = folders.score()
    assert folders.outcomes == ["pass", "pass", "undecided"]
    assert f"word of {judge.model} counts for 2 samples" in said
    assert "1 new or changed sample would need --judge" in said
    assert (len(judge.asked), folders.spending.charged) == (2, Decimal("0.20"))


def test_a_spent_budget_leaves_samples_undecided_and_more_goes_on(folders, judge):
    folders.physics(5)
    said = folders.score(*judged_by(judge.model, "0.25"))
    assert folders.outcomes == ["pass"] * 2 + ["undecided"] * 3
    assert "The budget left 3 samples unjudged" in said
    folders.score(*judged_by(judge.model, "0.25"))
    assert len(judge.asked) == 2
    folders.score(*judged_by(judge.model, "0.50"))
    assert folders.outcomes == ["pass"] * 5
    assert (len(judge.asked), folders.spending.charged) == (5, Decimal("0.50"))


def test_votes_that_the_budget_cut_short_are_not_bought_again(folders, judge):
    folders.physics(1)
    folders.score(*judged_by(judge.model, "0.10"), "--votes", 3)
    assert folders.outcomes == ["undecided"]
    folders.score(*judged_by(judge.model), "--votes", 3)
    assert folders.outcomes == ["pass"]
    assert [asked.seed for asked in judge.asked] == [0, 1, 2]


def test_a_judge_that_cannot_tell_is_not_asked_again_but_a_garbled_one_is(folders, judge):
    folders.physics(1)
    judge.script = lambda asked: "Looks good to me!"
    assert "no usable answer for 1 sample" in folders.score(*judged_by(judge.model))
    judge.script = saying("cannot_tell")
    folders.score(*judged_by(judge.model))
    folders.forget_replies()
    folders.score(*judged_by(judge.model))
    assert (len(judge.asked), folders.outcomes) == (2, ["undecided"])


def test_a_request_that_is_turned_away_unbilled_is_sent_again(folders, judge):
    folders.physics(1)
    judge.faults = lambda call: "429" if len(judge.calls) == 1 else None
    folders.score(*judged_by(judge.model))
    assert (folders.outcomes, folders.spending.charged) == (["pass"], Decimal("0.10"))


def test_an_outage_cannot_use_up_the_budget(folders, judge):
    folders.physics(16)
    judge.faults = lambda call: "500"
    assert "10 outputs in a row" in folders.score(*judged_by(judge.model), status=2)
    assert 10 <= len(judge.calls) <= 13
    assert folders.outcomes == ["undecided"] * 16


def test_a_bad_key_stops_the_judging_and_keeps_the_pixels_results(folders, judge):
    folders.physics(1, frozen=1)
    judge.faults = lambda call: "bad-key"
    assert "cannot be used" in folders.score(*judged_by(judge.model), status=2)
    assert (folders.outcomes, folders.spending.charged) == (["fail", "undecided"], 0)


@pytest.mark.thorough
def test_a_kill_loses_only_the_requests_in_flight(folders, judge):
    folders.physics(7)
    folders.score()
    held, released = threading.Semaphore(0), threading.Event()
    serial = iter(range(100))

    def hold_after_three(call):
        if next(serial) < 3 or released.is_set():
            return None
        held.release()
        released.wait(PATIENCE)
        return "drop-request"

    judge.faults = hold_after_three
    given = folders.outputs, "--items", folders.items, "--out", folders.run, "--workers", 1
    env = judge.environment(folders.root)
    killed = Command("score", *given, *judged_by(judge.model), env=env).start()
    try:
        assert all(held.acquire(timeout=PATIENCE) for _ in range(4)), killed.stderr
    finally:
        killed.signal()
        killed.wait()
        released.set()
    folders.forget_replies()
    folders.score(*judged_by(judge.model))
    assert folders.outcomes == ["pass"] * 7
    assert len(judge.asked) == len({asked.text for asked in judge.asked}) == 7
    assert (folders.spending.charged, folders.spending.unknown) == (Decimal("1.1"), Decimal("0.4"))


@pytest.mark.thorough
def test_ctrl_c_takes_in_the_replies_that_are_paid_for(folders, judge):
    folders.physics(5)
    folders.score()
    held, released = threading.Semaphore(0), threading.Event()
    judge.faults = lambda call: held.release() or (released.wait(PATIENCE) and None)
    given = folders.outputs, "--items", folders.items, "--out", folders.run, "--workers", 1
    env = judge.environment(folders.root)
    stopped = Command("score", *given, *judged_by(judge.model), env=env).start()
    try:
        assert all(held.acquire(timeout=PATIENCE) for _ in range(4)), stopped.stderr
    finally:
        stopped.signal(signal.SIGINT)
        released.set()
    assert stopped.wait() == 130, stopped.stderr
    assert folders.outcomes == ["pass"] * 4 + ["undecided"]
    assert (folders.spending.charged, folders.spending.unknown) == (Decimal("0.4"), 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--judge", "openai/x"], "--judge needs --budget"),
        (["--budget", "1"], "--budget is for a judge"),
        (["--judge-only"], "--judge-only needs a judge"),
        (["--judge", "acme/x", "--budget", "1"], "not a judge's name"),
    ],
)
def test_a_wrong_call_starts_no_run(folders, judge, options, cause):
    folders.physics(1)
    assert cause in folders.score(*options, status=2)
    assert not judge.calls and not folders.run.exists()


def test_a_run_of_version_2_is_read_as_it_is_and_then_judged(folders, judge):
    folders.physics(1, frozen=1)
    folders.score()
    with closing(sqlite3.connect(file := folders.run / "run.sqlite")) as database:
        added = ("judgements", "appointed", "judges", "factors")
        database.executescript("".join(f"DROP TABLE {table};" for table in added))
        database.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    assert reported(folders.run)["models"][0]["tasks"][TASK]["samples"] == 2
    assert file.read_bytes() == before
    folders.verified.clear()
    folders.score(*judged_by(judge.model))
    assert (folders.outcomes, folders.verified) == (["fail", "pass"], [])

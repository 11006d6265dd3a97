"""`framegate draft` against loopback stand-ins that count what they would bill."""

import shutil
import signal
import sqlite3
import threading
from contextlib import closing
from decimal import Decimal

import pytest
from draft_stand_in import (
    GUESSABLE,
    KEY,
    WRONG,
    Author,
    draft,
    film,
    is_drafting,
    options_in,
    record,
    run,
    states,
)
from forked_command import Command
from judge_stand_in import GeminiJudgeStandIn

from framegate.core.money import dollars

ONE_CHOICE = "--count", 1, "--kinds", "counterfactual"
ONE_OPEN = "--count", 1, "--kinds", "reference_retrieval"


def give_away(drafts):
    for one in drafts[:4]:
        one["question"] = f"{GUESSABLE}: {one['question']}"


def failing(server, fault, *numbers):
    server.faults = lambda call: fault if len(server.calls) in numbers else None


@pytest.mark.thorough
def test_what_needs_no_clip_is_removed_and_nothing_is_bought_twice(chat, tmp_path):
    chat.script = Author(give_away)
    result = draft(chat, tmp_path)
    drafts = record(tmp_path)["drafts"]
    assert [one["state"] for one in drafts] == ["removed"] * 4 + ["waiting"] * 4
    assert len({(one["kind"], one["level"]) for one in drafts}) == 8
    assert "right in 4 of 4 tries" in drafts[0]["blind"]["reason"]
    assert f"Spent {dollars(chat.total)} of $5.00" in result.stdout
    first, *blind = chat.asked
    assert len(first.pictures) == 8
    assert not any(one.pictures or "seen at 1 s" in one.text for one in blind)
    assert not any(KEY in one.text for one in blind if not one.schema and not options_in(one))
    assert not list((tmp_path / "drafts").rglob("item.json"))

    bought = len(chat.calls)
    assert "Spent $0.00" in draft(chat, tmp_path, out="other", budget=0.001).stdout
    shutil.rmtree(tmp_path / "judge-cache")
    (tmp_path / "videos" / "hall.mp4").rename(tmp_path / "videos" / "renamed.mp4")
    assert draft(chat, tmp_path).stdout == result.stdout
    assert len(chat.calls) == bought


def test_gemini_drafts_from_the_clip_for_another_blind_model(chat, tmp_path, monkeypatch):
    with GeminiJudgeStandIn(Author()) as gemini:
        gemini.plug_in(monkeypatch, tmp_path)
        draft(gemini, tmp_path, *ONE_CHOICE, "--blind-model", chat.model, "--blind-tries", 3)
        assert ([bool(one.clip) for one in gemini.asked], len(chat.asked)) == ([True], 3)
        assert states(tmp_path) == ["waiting"]
        gemini.script = Author(blind=lambda asked: options_in(asked)[KEY])
        draft(gemini, tmp_path, *ONE_CHOICE)
        assert "responseMimeType" not in gemini.calls[-1].json()["generationConfig"]
    assert states(tmp_path) == ["removed"]


def test_a_liking_for_one_letter_solves_nothing(chat, tmp_path):
    chat.script = Author(blind=lambda asked: "The answer is (B).")
    draft(chat, tmp_path, *ONE_CHOICE)
    assert sorted(options_in(one)[KEY] for one in chat.asked[1:]) == list("ABCD")
    (one,) = record(tmp_path)["drafts"]
    assert (one["state"], "1 of 4" in one["blind"]["reason"]) == ("waiting", True)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("answers", "state"),
    [
        ([KEY, KEY, KEY, WRONG[0]], "removed"),
        ([KEY, KEY, WRONG[0], WRONG[1]], "waiting"),
        ([KEY, KEY, None, WRONG[1]], "held"),
        ([None, None, WRONG[0], WRONG[1]], "waiting"),
        ([None] * 4, "held"),
    ],
)
def test_a_reply_with_no_answer_never_helps_a_draft_to_pass(chat, tmp_path, answers, state):
    refusal = "I cannot see the video."
    chat.script = Author(blind=lambda asked: options_in(asked).get(answers[asked.seed], refusal))
    draft(chat, tmp_path, *ONE_CHOICE)
    assert states(tmp_path) == [state]


@pytest.mark.parametrize(
    ("grade", "state"),
    [("yes", "removed"), ("no", "waiting"), ("cannot_tell", "held"), ("perhaps", "held")],
)
def test_an_open_answer_in_other_words_is_graded_once(chat, tmp_path, grade, state):
    chat.script = Author(blind=lambda asked: "Answer: a crimson carton", grade=lambda asked: grade)
    draft(chat, tmp_path, *ONE_OPEN)
    assert states(tmp_path) == [state]
    (grading,) = [one for one in chat.asked[1:] if one.schema]
    assert KEY in grading.text and "crimson carton" in grading.text


def test_the_budget_is_never_passed_and_a_higher_one_resumes(chat, tmp_path):
    film(tmp_path / "videos" / "yard.mp4", 1)
    options = "--price", "0.10", "--count", 2, "--kinds", "counterfactual"
    result = draft(chat, tmp_path, *options, budget="0.45")
    assert len(chat.bills) == 4
    assert states(tmp_path) == ["held", "held"]
    assert "--budget of at least $0.50" in result.stdout
    assert "Not drafted in full yet: 1 clip" in result.stdout
    shutil.rmtree(tmp_path / "judge-cache")
    assert "Spent $1.80 of $1.80" in draft(chat, tmp_path, *options, budget="1.80").stdout
    assert (len(chat.bills), states(tmp_path)) == (18, ["waiting"] * 4)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("fault", ["drop-reply", "500-after", "fail"])
def test_a_lost_reply_holds_its_draft_and_is_paid_again_only_on_request(chat, tmp_path, fault):
    failing(chat, fault, 5)
    assert "--resend" in draft(chat, tmp_path, *ONE_CHOICE).stdout
    assert "stopped after 3 of 4" in draft(chat, tmp_path, *ONE_CHOICE).stdout
    assert (len(chat.calls), states(tmp_path)) == (5, ["held"])
    draft(chat, tmp_path, *ONE_CHOICE, "--resend")
    assert (len(chat.calls), states(tmp_path)) == (6, ["waiting"])


def test_a_busy_provider_is_asked_again_and_a_bad_key_stops(chat, tmp_path):
    chat.faults = lambda call: {1: "429", 4: "bad-key"}.get(len(chat.calls))
    assert "cannot be used" in draft(chat, tmp_path, *ONE_CHOICE, status=2).stderr
    assert states(tmp_path) == ["held"]
    result = draft(chat, tmp_path, *ONE_CHOICE)
    assert f"Spent {dollars(chat.total)} " in result.stdout
    assert (len(chat.bills), states(tmp_path)) == (5, ["waiting"])


def test_an_outage_stops_the_command(chat, tmp_path):
    chat.faults = lambda call: "500" if len(chat.calls) > 2 else None
    film(tmp_path / "videos" / "yard.mp4", 1)
    result = draft(chat, tmp_path, "--count", 16, "--workers", 1, status=2)
    assert "10 requests in a row" in result.stderr
    assert set(states(tmp_path)) == {"held"}


def test_a_malformed_reply_is_counted_and_not_bought_again(chat, tmp_path):
    chat.script = Author(lambda drafts: "I see a room.")
    for _ in range(2):
        assert "kept 0, dropped 1" in draft(chat, tmp_path).stdout
    assert len(chat.calls) == 1
    assert record(tmp_path)["dropped"][0]["said"] == "I see a room."


def test_a_higher_count_or_own_templates_ask_only_for_what_is_new(chat, tmp_path):
    options = "--kinds", "counterfactual", "--blind-tries", 2, "--count"
    draft(chat, tmp_path, *options, 1)
    draft(chat, tmp_path, *options, 2)
    (tmp_path / "own.toml").write_text("[counterfactual]\neasy = ['If the {crane} swung?']")
    draft(chat, tmp_path, *options, 2, "--templates", tmp_path / "own.toml")
    first, second, third = (one.text for one in chat.asked if is_drafting(one))
    assert "level hard" not in first + third and "level easy" not in second
    assert record(tmp_path)["drafts"][0]["text"] in second
    assert "{crane}" in third
    assert len(states(tmp_path)) == 3


def test_bad_files_do_not_stop_the_rest(chat, tmp_path):
    videos = tmp_path / "videos"
    whole = (videos / "hall.mp4").read_bytes()
    files = {"cut.mp4": whole[:900], "empty.MOV": b"", "a.avi": b"RIFF", "notes.txt": b"x"}
    for name, content in (files | {"copy": whole, ".DS_Store": b"x"}).items():
        (videos / name).write_bytes(content)
    film(videos / "deep" / "yard.mkv", 1)
    for _ in range(2):  # The second time, the drafts' own copies lie among the videos.
        result = draft(chat, tmp_path, *ONE_CHOICE, out="videos/drafts")
        assert "Found 2 clips, and passed over 1 repeated clip and 1 other file" in result.stdout
        assert all(f"Unreadable: {name}: " in result.stdout for name in [*files][:3])
    assert len(chat.calls) == 10


def test_a_dry_run_bounds_the_cost_with_no_key(chat, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("OPENAI_API_KEY")
        lines = draft(chat, tmp_path, "--dry-run", "--count", 9).stdout.splitlines()
    assert not chat.calls and not (tmp_path / "drafts").exists()
    *_, requests, cost = next(line for line in lines if line.startswith("In all")).split()
    draft(chat, tmp_path, "--count", 9)
    assert len(chat.calls) <= int(requests) and chat.total <= Decimal(cost[1:])
    assert "Drafting 0 questions" in draft(chat, tmp_path, "--dry-run", "--count", 9).stdout


@pytest.mark.parametrize(
    ("videos", "options", "cause"),
    [
        ("videos", (), "give --budget USD"),
        ("absent.mp4", ("--budget", 1), "absent.mp4: "),
        ("judge-prices.toml", ("--budget", 1), "not a clip"),
        ("videos", ("--budget", 1, "--kinds", "counting"), "'counting' is not one of"),
        ("videos", ("--budget", 1, "--blind-model", "openai/other"), "give --blind-price"),
        ("videos", ("--budget", 1, "--blind-model", "fal/x"), "is not a model's name"),
    ],
)
def test_a_wrong_call_sends_and_writes_nothing(chat, tmp_path, videos, options, cause):
    result = run(
        "draft", tmp_path / videos, "--model", chat.model, "--out", tmp_path / "d", *options
    )
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output
    assert not chat.calls and not (tmp_path / "d").exists()


def test_a_newer_folder_is_refused(chat, tmp_path):
    draft(chat, tmp_path, *ONE_CHOICE)
    with closing(sqlite3.connect(tmp_path / "drafts" / "drafts.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "upgrade framegate" in draft(chat, tmp_path, status=2).stderr
    assert "upgrade framegate" in run("review", tmp_path / "drafts").stderr


@pytest.mark.thorough
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_command_resumes(chat, tmp_path, stop, status):
    named = "--model", chat.model, "--budget", 1, "--out", tmp_path / "drafts"
    command = Command(
        "draft", tmp_path / "videos", *named, *ONE_CHOICE, env=chat.environment(tmp_path)
    )
    rival = []

    def stop_at_the_third(call):
        if len(chat.calls) == 3:
            rival.append(run("draft", tmp_path / "videos", *named).stderr)
            command.signal(stop)
            threading.Event().wait(0.3)

    chat.faults = stop_at_the_third
    assert command.start().wait() == status
    assert "another framegate is working" in rival[0]
    assert states(tmp_path) == ["held"]
    shutil.rmtree(tmp_path / "judge-cache")
    draft(chat, tmp_path, *ONE_CHOICE)
    expected = (5, ["waiting"]) if stop == signal.SIGINT else (3, ["held"])
    assert (len(chat.calls), states(tmp_path)) == expected

"""`framegate bench` as it is typed, against the real SDKs and stand-ins for their services."""

import json
import signal
import threading
from decimal import Decimal

import pytest
from chaos import make_items
from click.testing import CliRunner
from forked_command import Command
from standin import KEY
from standin_fal import KLING, WAN, FalStandIn
from standin_google import VertexStandIn
from standin_openai import QWEN_IMAGE, OpenAIStandIn

from framegate.cli.main import framegate as cli

IMAGE_MODEL = f"openai/{QWEN_IMAGE}"


@pytest.fixture(scope="module")
def items(tmp_path_factory):
    return make_items(tmp_path_factory.mktemp("items"))


@pytest.fixture
def bench(items, tmp_path):
    def run(*arguments, env=None):
        call = ["bench", items, "--out", tmp_path / "run", "--verifiers", 1, *arguments]
        return CliRunner().invoke(cli, list(map(str, call)), env=env)

    return run


def lines(folder, name):
    return list(map(json.loads, (folder / "run" / f"{name}.jsonl").read_text().splitlines()))


def test_a_dollar_buys_two_outputs_and_keeps_them_byte_for_byte(bench, tmp_path):
    with OpenAIStandIn() as provider:
        arguments = ("--price", "0.40", "--budget", "1", "--workers", 4)
        done = bench("--model", IMAGE_MODEL, *arguments, env=provider.env())
    assert done.exit_code == 0, done.output
    assert len(provider.paid_calls) == 2
    assert [file.read_bytes() for file in tmp_path.glob("run/outputs/*/*")] == [b"output"] * 2
    assert "Charged $0.80 of the budget of $1.00." in done.stdout
    assert "Generating" not in done.stdout


def test_a_filtered_job_is_refused_and_not_failed(bench, tmp_path):
    with VertexStandIn(faults=lambda call: "filter" if call.paid else None) as provider:
        arguments = ("--model", provider.models[0], "--budget", 100, "--samples", 1)
        done = bench(*arguments, env=provider.env())
    assert {(row["outcome"], row["score"]) for row in lines(tmp_path, "results")} == {
        ("refused", None)
    }
    assert "not measured" in done.stdout


@pytest.mark.parametrize(("fault", "cause"), [("bad-key", "HTTP 401"), ("quota", "balance")])
def test_a_bad_key_or_a_spent_quota_stops_at_once_with_its_cause(bench, fault, cause):
    with FalStandIn(faults=lambda call: fault) as provider:
        done = bench("--model", f"fal/{WAN}", "--budget", 100, "--workers", 2, env=provider.env())
    assert done.exit_code == 2
    assert cause in done.stderr.splitlines()[-1]
    assert len(provider.calls) <= 2
    assert KEY not in done.output
    assert "Charged $0.00" in done.stdout


def test_a_dry_run_needs_no_key_and_leaves_nothing(bench, tmp_path):
    models = ("--model", f"fal/{KLING}", "--model", "scripted/honest")
    options = ("--duration", "1:5", "--resolution", "1:720p", "--price", "2:0.015")
    done = bench(*models, *options, "--budget", 8, "--dry-run", env={"FAL_KEY": None})
    assert done.exit_code == 0, done.output
    assert "70 requests to send, for at most $28.00. The budget of $8.00 covers 20" in done.stdout
    assert "smallest difference" in done.stdout
    assert not (tmp_path / "run").exists()


def test_a_clip_too_short_for_its_solution_is_warned_of(bench):
    model = ("--model", "command/true {input} {output} {frames}", "--price", 0, "--dry-run")
    assert "cannot fit in the 2 frames" in bench(*model, "--param", "frames=2").stderr
    assert "cannot fit" not in bench(*model, "--param", "frames=81").stderr


def test_a_price_below_the_tables_is_warned_of(bench):
    model = ("--model", f"fal/{KLING}", "--dry-run")
    assert "the bill can pass the budget" in bench(*model, "--price", "0.01").stderr
    assert "the bill can pass" not in bench(*model, "--price", "5").stderr


def test_words_that_only_sound_like_keys_are_taken(bench):
    model = ("--model", "command/true --key ./keys/id1.pem {output}", "--price", 0, "--dry-run")
    words = ("--param", "eos_token=END", "--prompt-template", "The key: characteristics. {prompt}")
    assert bench(*model, *words).exit_code == 0


def test_a_program_is_one_model_however_it_is_spaced_and_quoted(bench):
    models = ("--model", "command/cp {input} {output}", "--model", 'command/cp  "{input}" {output}')
    assert "is given twice" in bench(*models, "--price", 0, "--dry-run").stderr


def test_what_a_failing_program_made_is_kept_and_not_scored(bench, tmp_path):
    model = ("--model", """command/sh -c 'cp "$0" "$1"; exit 1' {input} {output}""")
    bench(*model, "--price", 1, "--budget", 1)
    assert [row["outcome"] for row in lines(tmp_path, "results")] == ["error"]
    (kept,) = tmp_path.glob("run/unfinished/*/*.png")
    (sent,) = tmp_path.glob("run/inputs/" + lines(tmp_path, "requests")[0]["input"].split("/")[1])
    assert kept.read_bytes() == sent.read_bytes()


def test_options_that_are_given_once_for_each_model_go_in_order(bench):
    first, second = ("--model", "scripted/honest"), ("--model", "scripted/idler")
    done = bench(*first, "--price", "1", *second, "--price", "2", "--samples", 1, "--dry-run")
    assert [line.split()[-1] for line in done.stdout.splitlines()[1:3]] == ["$7.00", "$14.00"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_template_file_in_any_spelling_is_one_template(bench, tmp_path, encoding):
    (tmp_path / "template").write_text("Voilà: \n{prompt}\n", encoding=encoding, newline="\r\n")
    arguments = ("--model", "scripted/honest", "--dry-run")
    from_file = bench(*arguments, "--prompt-template-file", tmp_path / "template")
    assert from_file.stdout == bench(*arguments, "--prompt-template", "Voilà:\n{prompt}").stdout
    assert "Voilà" in from_file.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give --budget"),
        (["--budget", "-1"], "--budget: '-1' is not an amount"),
        (["--budget", "1", "--price", "nan"], "--price: 'nan' is not an amount"),
        (["--budget", "1", "--price", "1", "--price", "2"], "given 2 times"),
        (["--budget", "1", "--price", "2:1"], "picks a --model, and there are 1"),
        (["--budget", "1", "--precision", "5"], "not in the range"),
        (["--budget", "1", "--precision", "nan"], "not a number"),
        (["--budget", "1", "--duration", "0"], "not a number of seconds"),
        (["--budget", "1", "--param", "steps"], "KEY=VALUE"),
        (["--budget", "1", "--param", "sizes=[1,"], "not valid JSON"),
        (["--budget", "1", "--param", f"api_key={KEY}"], "--param api_key holds a key"),
        (["--budget", "1", "--param", f'x={{"Authorization": "Bearer {KEY}"}}'], "holds a key"),
        (["--budget", "1", "--param", f'args=["--token", "{KEY}"]'], "holds a key"),
        (["--budget", "1", "--model", f"command/true --api-key {KEY}"], "--model holds a key"),
        (["--budget", "1", "--model", f"command/env HF_TOKEN={KEY} true"], "holds a key"),
        (["--budget", "1", "--model", f"fal/{WAN}", "--price", "0"], "give --price 1:0"),
        (["--budget", "1", "--prompt-template", "{promt}"], "has {promt}"),
        (["--budget", "1", "--model", "scripted/honest"], "given twice"),
        (["--budget", "1", "--model", "command/true {output}"], "as --price 2:USD"),
    ],
)
def test_a_wrong_call_is_named_and_starts_no_run(bench, tmp_path, arguments, message):
    done = bench("--model", "scripted/honest", *arguments, env={"FAL_KEY": "another-one"})
    assert done.exit_code == 2
    assert message in done.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.thorough
def test_a_killed_run_frees_its_lock_and_recovers_its_jobs(bench, items, tmp_path):
    polled, jobs = threading.Event(), set()

    def watch(call):
        if not call.paid:
            jobs.add(call.path)
            if len(jobs) == 3:
                polled.set()

    with FalStandIn(faults=watch, polls=10**6) as provider:
        arguments = ("--model", f"fal/{WAN}", "--price", 1, "--budget", 3, "--workers", 3)
        first = Command("bench", items, "--out", tmp_path / "run", *arguments, env=provider.env())
        first.start()
        try:
            assert polled.wait(120), first.stderr
            second = bench(*arguments, env=provider.env())
        finally:
            first.signal()
        assert (second.exit_code, first.wait()) == (2, -signal.SIGKILL)
        assert "another framegate is working on this run" in second.stderr
        provider.polls = 1
        assert bench(*arguments, env=provider.env()).exit_code == 0
    assert len(provider.bills) == len(list(tmp_path.glob("run/outputs/*/*"))) == 3


def test_outputs_that_no_disk_takes_are_fetched_again_and_not_bought_again(bench, items, tmp_path):
    with FalStandIn(answer=lambda prompt, picture: bytes(3 << 20)) as provider:
        arguments = ("--model", f"fal/{WAN}", "--price", 1, "--budget", 3, "--workers", 2)
        call = ("bench", items, "--out", tmp_path / "run", *arguments)
        env = {**provider.env(), "TMPDIR": str(tmp_path)}
        cramped = Command(*call, env=env, largest_file=2 << 20).start()
        assert cramped.wait() == 2
        assert "cannot be written to" in cramped.stderr
        assert len(provider.bills) <= 2
        assert bench(*arguments, env=provider.env()).exit_code == 0
    assert len(provider.bills) == len(list(tmp_path.glob("run/outputs/*/*"))) == 3
    assert sum(Decimal(request["charged"]) for request in lines(tmp_path, "requests")) == 3

"""A local program as a model: what it is given, how it fails, and how it ends."""

import json
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from framegate import UsageError
from framegate.core.model import ModelSpec, ProviderError, Request
from framegate.models import program
from framegate.models.command import open_model

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

PYTHON = f"{shlex.quote(sys.executable)} -I -S"
PROMPT = "Go 'left'; $(echo no) `echo no` {seed} {{x}} \\1 *\n--then → right"
REQUEST = Request(item=None, sample=2, prompt=PROMPT, picture=b"\x89PNG", size=(832, 480), seed=77)
PATIENCE = 60
REGROUP = f"{PYTHON} -c 'import os, sys; os.setpgid(0, 0); os.execvp(sys.argv[1], sys.argv[1:])'"
CALLER = """
import signal, sys
from framegate.core.model import ModelSpec, Request
from framegate.models.command import open_model

signal.signal(signal.SIGINT, lambda *_: print("draining", flush=True))
model = open_model(ModelSpec(name="sh -c", modality="text", params={"args": sys.argv[1:]}))
request = Request(item=None, sample=0, prompt="", picture=b"", size=(1, 1), seed=0)
print(model.submit(request).content.decode(), end="")
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "scratch space"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


def command(line, **spec):
    return open_model(ModelSpec(name=line, **spec))


def shell(script, **spec):
    return command(f"sh -c {shlex.quote(script)} sh {{output}} {{input}}", **spec)


def fault_of(model, request=REQUEST):
    with pytest.raises(ProviderError) as caught:
        model.submit(request)
    return caught.value


def test_each_placeholder_stays_one_argument(scratch):
    script = "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = f"{PYTHON} -c '{script}' {{prompt}} --seed={{seed}} {{sample}} '{{width}} {{height}}'"
    more = ["{size}", "{duration}", "{resolution}", "{steps}", "{{seed}}", '{"a": {"b": 1}}', "", 3]
    params = {"args": more, "steps": 30}
    model = command(line, modality="text", duration=5.0, resolution="832x480", params=params)
    assert json.loads(model.submit(REQUEST).content) == [
        *(PROMPT, "--seed=77", "2", "832 480", "832x480", "5", "832x480", "30"),
        *("{seed}", '{"a": {"b": 1}}', "", "3"),
    ]
    assert model.profile.sizes == ((832, 480),) and model.profile.takes_seed
    assert not model.profile.warnings and not any(scratch.iterdir())


@pytest.mark.parametrize(
    ("given", "content"), [("input", REQUEST.picture), ("prompt_file", PROMPT.encode())]
)
def test_files_pass_through_byte_for_byte(given, content):
    model = command(f"cp {{{given}}} {{output}}")
    assert model.submit(REQUEST).content == content
    assert model.estimate(REQUEST) is None and not model.profile.takes_seed


@pytest.mark.parametrize(("modality", "suffix"), [(None, ".mp4"), ("image", ".png")])
def test_the_output_has_the_suffix_of_its_kind_or_one_that_the_program_adds(modality, suffix):
    delivery = shell('printf %s "$1" > "$1.webp"', modality=modality).submit(REQUEST)
    assert delivery.content.decode().endswith(suffix)


def test_whatever_can_change_an_output_is_a_setting():
    line = "echo {input} {output} {duration} {fps}"
    base = {"duration": 5.0, "params": {"fps": 16}}
    changes = [{}, {"duration": 6.0}, {"resolution": "480p"}, {"params": {"fps": 24}}]
    changes += [{"params": {"fps": 16, "args": ["-x"]}}, {"params": {"fps": 16, "version": 2}}]
    profiles = [command(line, **base | change).profile for change in changes]
    assert len({json.dumps(profile.settings) for profile in profiles}) == len(changes)
    assert command(line, **base, timeout=1).profile == profiles[0]
    assert profiles[0].frames == 80
    assert "lacks {resolution}" in profiles[2].warnings[0]


@pytest.mark.parametrize(
    ("line", "spec", "cause"),
    [
        ("cp {input} out.mp4", {}, "needs {output}"),
        ("cp {input} {ouput}", {}, "{ouput} is neither"),
        ("cp {duration} {output}", {}, "give --duration"),
        ("cp '{input} {output}", {}, "no closing quotation"),
        ("cat {input} > {output}", {}, "no shell"),
        ("{prompt} {output}", {}, "cannot hold a placeholder"),
        ("'' {output}", {}, "name a program"),
        ("cp", {"params": {"args": "{input} {output}"}}, "JSON list"),
        ("cp {input} {output}", {"params": {"seed": 1}}, "rename"),
    ],
)
def test_a_wrong_command_is_refused_before_it_runs(line, spec, cause):
    with pytest.raises(UsageError) as caught:
        command(line, **spec)
    assert cause in str(caught.value)


def test_a_missing_program_halts_but_can_be_planned_for(tmp_path):
    line = f"{tmp_path / 'wan'} {{input}} {{output}}"
    with pytest.raises(ProviderError, match="no such program") as caught:
        command(line)
    assert caught.value.kind == "halt"
    planned = command(line, dry_run=True)
    assert "no such program" in planned.profile.warnings[0]
    assert fault_of(planned).kind == "halt"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ('echo half > "$1"; echo out of memory >&2; exit 3', "status 3: out of memory"),
        ("printf '1%%\\r99%%\\nbad \\377\\n' >&2; exit 1", "status 1: 99% bad \ufffd"),
        ("seq 100000 >&2; seq 100000; exit 1", "99999 100000"),
        ("true", "status 0, but wrote no output"),
        (': > "$1"', "status 0, but wrote no output"),
        ("kill -9 $$", "signal 9"),
        ('echo "bad key $DEMO_API_KEY" >&2; exit 1', "bad key [hidden]"),
    ],
)
def test_a_failure_names_its_cause_and_stays_charged(script, said, scratch, monkeypatch):
    monkeypatch.setenv("DEMO_API_KEY", "dummy-0123456789")
    fault = fault_of(shell(script))
    assert (fault.kind, fault.cost) == ("failed", None)
    assert said in fault.message and len(fault.message) < 500 and "\n" not in fault.message
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("prompt", ["a\0b", "x" * (8 << 20)], ids=["nul", "long"])
def test_a_prompt_that_cannot_be_an_argument_is_rejected(prompt):
    fault = fault_of(command("echo {prompt}", modality="text"), replace(REQUEST, prompt=prompt))
    assert fault.kind == "rejected"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_program_that_ran_may_have_paid_whatever_it_says_of_a_disk():
    script = 'import os; os.write(os.open("/dev/full", os.O_WRONLY), b"x")'
    fault = fault_of(command(f"{PYTHON} -c '{script}' {{output}}"))
    assert (fault.kind, fault.cost) == ("failed", None) and "No space left" in fault.message


def test_a_full_disk_starts_no_further_program(tmp_path, monkeypatch):
    starts, usage = tmp_path / "starts", shutil.disk_usage(tmp_path)
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: usage._replace(free=0) if starts.exists() else usage
    )
    model = shell(f"echo started >> {starts}; exit 1")
    assert [fault_of(model).kind for _ in range(2)] == ["failed", "halt"]
    assert starts.read_text() == "started\n"


@contextmanager
def lifeline(folder):
    """A named pipe, and a function that reads it: b"" once all who wrote to it have ended."""
    os.mkfifo(path := folder / "lifeline")
    pipe = os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def listen():
        assert select.select([pipe], [], [], PATIENCE)[0]
        return os.read(pipe, 100)

    try:
        yield path, listen
    finally:
        os.close(pipe)


@pytest.mark.thorough
@pytest.mark.parametrize("launcher", ["", REGROUP], ids=["plain", "in a group of its own"])
def test_a_timeout_ends_even_a_child_that_ignores_sigterm(launcher, tmp_path, monkeypatch):
    monkeypatch.setattr(program, "_GRACE_SECONDS", 0.1)
    with lifeline(tmp_path) as (path, listen):
        script = f"(trap '' TERM; echo up; sleep {2 * PATIENCE}) > {path} & wait"
        fault = fault_of(command(f"{launcher} sh -c {shlex.quote(script)} {{output}}", timeout=2))
        assert fault.kind == "failed" and "was ended after 2 s" in fault.message
        assert (listen(), listen()) == (b"up\n", b"")


def caller(script):
    return subprocess.Popen(
        [sys.executable, "-c", CALLER, script], stdout=subprocess.PIPE, start_new_session=True
    )


def test_ctrl_c_lets_a_running_generation_finish(tmp_path):
    go = tmp_path / "go"
    with (
        lifeline(tmp_path) as (path, listen),
        caller(f"echo up > {path}; until [ -e {go} ]; do sleep 0.05; done; echo done") as run,
    ):
        try:
            assert listen() == b"up\n"
            os.killpg(run.pid, signal.SIGINT)
            assert run.stdout.readline() == b"draining\n"
        finally:
            go.touch()
        assert run.communicate(timeout=PATIENCE)[0] == b"done\n"


def test_a_program_does_not_outlive_a_killed_run(tmp_path):
    with (
        lifeline(tmp_path) as (path, listen),
        caller(f"exec > {path}; sleep {2 * PATIENCE} & echo up; wait") as run,
    ):
        assert listen() == b"up\n"
        run.kill()
        assert listen() == b""

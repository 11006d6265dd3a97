"""The worker processes, in the places that trainers call a reward from."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from reward_samples import is_running, item_of, solution_text, solved_clip, workers_of

import framegate
from framegate.workflows.reward.crew import own_crew

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

PLUG_IN = """\
import os, pathlib, time
import numpy as np
from pydantic import BaseModel
from framegate import Gate, TaskSpec, Verdict

print("imported, and not quietly", flush=True)

class Puzzle(BaseModel):
    side: int = 64

def draw(puzzle):
    return np.full((puzzle.side, puzzle.side, 3), 200, np.uint8)

def judge_text(text, puzzle):
    print("judging", flush=True)
    act, _, flag = text.partition(" ")
    is_first = bool(flag) and not os.path.exists(flag)
    if is_first:
        pathlib.Path(flag).touch()
    if act == "raise":
        raise KeyError("a bug")
    if act == "die" or (act == "die-once" and is_first):
        os.kill(os.getpid(), 9)
    if act == "hang":
        time.sleep(600)
    gate = Gate(name="done", kind="outcome", passed=act != "half", method="text")
    return Verdict.from_gates("moody", [gate], frames_checked=0, metrics={"progress": 0.5})

task = TaskSpec(
    puzzle=Puzzle, prompts={"text": "Say it."}, make=lambda rng, level: Puzzle(), draw=draw,
    solve=lambda puzzle: [draw(puzzle)], judge=lambda frames, puzzle: judge_text("", puzzle),
    judge_text=judge_text, solve_text=lambda puzzle: "fine", faults={},
)
"""
PRELUDE = """\
import sys, framegate
item = next(framegate.generate("moody", count=1, seed=0))
"""


@pytest.fixture(scope="module", autouse=True)
def site(tmp_path_factory):
    """A plug-in whose verifier does what the answer tells it to."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "moody.py").write_text(PLUG_IN)
    record = folder / "moody-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: moody\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[framegate.tasks]\nmoody = moody:task\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder
    own_crew().dismiss()


@pytest.fixture
def moody():
    return next(framegate.generate("moody", count=1, seed=0))


@pytest.fixture
def script(site):
    """Starts a file that has no `__main__` guard."""
    started = []

    def start(code, *arguments):
        file = site / f"script{len(started)}.py"
        file.write_text(PRELUDE + code)
        command = [sys.executable, file, *arguments]
        pipes = {"stdout": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()


def eventually(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def test_workers_persist_and_agree_with_the_calling_thread():
    clip, item = solved_clip(), item_of("maze")
    # The shared memory has to grow, and a short clip must not see the end of a long one.
    batch = [clip[:6], clip, clip[:12], np.repeat(clip, 2, axis=0), clip[:6], solution_text(item)]
    expected = framegate.reward(batch, item, shaped=True, workers=0)
    first = framegate.reward(batch, item, shaped=True, workers=2)
    workers = workers_of()
    assert first == expected and first.verdicts == expected.verdicts
    assert framegate.reward(batch[::-1], item, shaped=True, workers=2) == expected[::-1]
    assert workers_of() == workers and len(workers) == 2


def test_many_threads_share_few_workers():
    item = item_of("math")
    answers = [solution_text(item), r"Answer: \sqrt{2} + \pi"] * 6
    with ThreadPoolExecutor(6) as threads:
        rewards = threads.map(lambda text: framegate.reward([text], item, workers=1), answers)
        assert list(rewards) == [[1], [0]] * 6
    assert len(workers_of()) <= 2


def test_a_plug_in_is_shaped_by_its_progress(moody):
    assert framegate.reward(["fine", "half"], moody, shaped=True, workers=1) == [1, 0.235]


@pytest.mark.parametrize("workers", [0, 1])
def test_a_bug_raises_and_names_the_sample(moody, workers):
    with pytest.raises(framegate.FramegateError, match=rf"sample 1 \({moody.id}\).*a bug"):
        framegate.reward(["fine", "raise"], moody, workers=workers)


def test_a_death_is_survived_once(moody, tmp_path):
    assert framegate.reward([f"die-once {tmp_path}/flag", "half"], moody, workers=1) == [1, 0]
    with pytest.raises(framegate.FramegateError, match=r"sample 0 .*died twice \(Killed"):
        framegate.reward(["die"], moody, workers=1)


def test_missing_weights_raise_and_a_worker_sees_them_once_named(ocr_models, monkeypatch, tmp_path):
    item = item_of("math")
    monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(tmp_path))
    with pytest.raises(framegate.MissingEngineError):
        framegate.reward([framegate.draw_item(item)], item, workers=1)
    monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(ocr_models))
    assert framegate.reward([framegate.draw_item(item)], item, workers=1) == [0]


def test_frames_go_by_pipe_where_memory_cannot_be_shared(monkeypatch):
    own_crew().dismiss()
    monkeypatch.delattr(os, "memfd_create", raising=False)
    assert framegate.reward([solved_clip()], item_of("maze"), workers=1) == [1]


def test_a_forked_daemon_has_workers_of_its_own(script):
    code = """
import multiprocessing
def ask(text):
    return framegate.reward([text], item, workers=1)[0]
before = ask("fine")
with multiprocessing.get_context("fork").Pool(1) as daemons:
    print(before, daemons.map(ask, ["half", "fine"]), ask("half"), "torch" in sys.modules)
"""
    assert script(code).communicate()[0].endswith("1.0 [0.0, 1.0] 0.0 False\n")


def test_ctrl_c_ends_the_call_and_a_killed_parent_leaves_no_worker(script, tmp_path):
    code = """
try:
    framegate.reward([f"hang {sys.argv[1]}/first", "hang"], item, workers=1)
except KeyboardInterrupt:
    framegate.reward(["fine", f"hang {sys.argv[1]}/second"], item, workers=1)
"""
    process = script(code, tmp_path)
    eventually((tmp_path / "first").exists)
    (interrupted,) = workers_of(process.pid)
    os.killpg(process.pid, signal.SIGINT)
    eventually((tmp_path / "second").exists)
    (orphan,) = workers_of(process.pid)
    assert not is_running(interrupted)
    process.kill()
    eventually(lambda: not is_running(orphan))

"""Nothing that a model wrote is run, and nothing that it wrote can hold the verifier up."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest
from math_judging import answer, judge_text, steps

from framegate.core.errors import MissingEngineError
from framegate.verifiers.math import sandbox
from framegate.verifiers.math.limits import RULES

# Small enough to get past the guards on size, and far too slow to finish.
ENDLESS = r"\binom{10^{30}}{10^{15}}"


@pytest.fixture
def short_limit(monkeypatch):
    sandbox._end_child()
    monkeypatch.setattr(sandbox, "RULES", replace(RULES, seconds=0.5))
    yield
    sandbox._end_child()


@pytest.mark.parametrize("huge", ["9^9^9^9", "(10^9)!", "(" * 500 + "1" + ")" * 500])
def test_a_huge_expression_is_undecided(huge):
    judged = judge_text(f"{huge} + 1 = 5\nAnswer: {huge}")
    assert (answer(judged), steps(judged)) == (None, None)


def test_a_false_step_still_fails_beside_a_huge_one():
    assert steps(judge_text("9^9^9^9 = 5\n2 + 2 = 5")) is False


@pytest.mark.thorough
def test_the_time_limit_holds_in_a_thread_and_the_next_question_is_answered(short_limit):
    assert answer(judge_text(r"Answer: \sqrt{8}", r"2\sqrt2")) is True
    process = sandbox._children[os.getpid()].process
    with ThreadPoolExecutor(2) as pool:
        judged = pool.submit(judge_text, f"Answer: {ENDLESS}").result()
        assert answer(judged) is None
        assert "limit" in judged.gates[0].reason
        assert process.poll() is not None
        texts = [rf"Answer: \sqrt{{{n}}}" for n in (8, 7, 8, 6)]
        results = [answer(j) for j in pool.map(judge_text, texts, [r"2\sqrt2"] * 4)]
    assert results == [True, False, True, False]


def test_a_worker_process_has_the_limit_too():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        results = pool.map(judge_text, ["Answer: 9^9^9^9", r"Answer: \sqrt{8}"], [r"2\sqrt2"] * 2)
        assert [answer(judged) for judged in results] == [None, True]


SCRIPT = """
import os, sys
from framegate.core.math import MathPuzzle
from framegate.verifiers.math import rules, sandbox, text
writing = text.writing_of(sys.argv[1])
judged = rules.judge(writing, MathPuzzle(answer="1/2"), method="text", frames=0)
rules.rule_versions()
print(judged.gates[0].passed, "sympy" in sys.modules, len(sandbox._children), flush=True)
os._exit(0)
"""


def test_ordinary_arithmetic_needs_no_sympy():
    command = [sys.executable, "-c", SCRIPT, "10 / 3 = 3.33\n20% of 5 = 1\nAnswer: 0.5"]
    assert subprocess.check_output(command, text=True).split() == ["True", "False", "0"]


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="waits on a pidfd")
def test_sympy_ends_with_a_parent_that_never_cleans_up():
    import select

    script = SCRIPT.replace("len(sandbox._children)", "sandbox._children[os.getpid()].process.pid")
    script = script.replace("os._exit(0)", "input(); os._exit(0)")
    command = [sys.executable, "-c", script, r"Answer: \sin 30^\circ"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        passed, _, child = parent.stdout.readline().split()
        assert passed == b"True"
        handle = os.pidfd_open(int(child))
        parent.communicate(b"\n")
    ended, _, _ = select.select([handle], [], [], 120)
    os.close(handle)
    assert ended


@pytest.mark.parametrize(
    "code",
    [
        "__import__('pathlib').Path('PATH').touch()",
        "open('PATH', 'w')",
        r"\text{open('PATH', 'w')} + \sqrt{2}",
        r"x_{open('PATH', 'w')} + \sqrt{2}",
        r"\begin{pmatrix} open('PATH', 'w') \end{pmatrix}",
    ],
)
def test_code_in_an_answer_or_a_key_is_never_run(code, tmp_path):
    trace = tmp_path / "ran"
    code = code.replace("PATH", trace.as_posix())
    assert answer(judge_text(f"{code} = 2\nAnswer: {code}", r"\sqrt{3}")) is not True
    assert answer(judge_text(r"Answer: \sqrt{3}", code)) is not True
    assert not trace.exists()


def test_a_text_too_long_to_check_whole_does_not_pass():
    judged = judge_text("2 + 2 = 5\n" + "and so on " * (RULES.characters // 10) + "\nAnswer: 18")
    assert (answer(judged), steps(judged)) == (True, None)


@pytest.mark.parametrize("python", ["/no/such/python", shutil.which("false")])
def test_sympy_that_does_not_start_is_our_error_and_no_verdict(monkeypatch, python):
    sandbox._end_child()
    monkeypatch.setattr(sys, "executable", python)
    with pytest.raises(MissingEngineError, match="could not be started"):
        judge_text(r"Answer: \sqrt{8} + y", r"y + 2\sqrt{2}")

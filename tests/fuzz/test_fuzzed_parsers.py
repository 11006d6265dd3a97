"""Damaged input gives a result or a clear error: no traceback, hang or huge allocation.

`FRAMEGATE_FUZZ=20 pytest tests/fuzz -s` tries twenty times as many cases, and prints the counts.
Case n of a parser is always the same, and `FRAMEGATE_FUZZ_SEED` picks another series.
"""

import os
import random
import re
import signal
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest
from fuzzed_parsers import TRIALS

from framegate import FramegateError

resource = pytest.importorskip("resource")

TIMES = float(os.environ.get("FRAMEGATE_FUZZ", "1"))
SEED = os.environ.get("FRAMEGATE_FUZZ_SEED", "0")
CPU_SECONDS = 10
"""Many times what the slowest sound case takes. Waiting for a busy machine does not count."""
MORE_MEMORY = 2 << 30


class Hang(BaseException):
    """No handler of errors in the product may take it for one of its own."""


@contextmanager
def limits():
    def stop(*_):
        raise Hang(f"still running after {CPU_SECONDS} CPU seconds")

    memory, handler = resource.getrlimit(resource.RLIMIT_DATA), signal.signal(signal.SIGPROF, stop)
    if (status := Path("/proc/self/status")).exists() and memory[1] == resource.RLIM_INFINITY:
        held = int(re.search(r"VmData:\s*(\d+)", status.read_text())[1]) << 10
        resource.setrlimit(resource.RLIMIT_DATA, (held + MORE_MEMORY, memory[1]))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_DATA, memory)


def fuzz(name, trial, cases, folder):
    """How the cases ended, and the first case of each kind of finding."""
    endings, findings = Counter(), {}
    for case in range(cases):
        notes = []
        try:
            try:
                with limits():
                    trial(random.Random(f"{name} {SEED} {case}"), folder, notes.append)
                endings["results"] += 1
            except FramegateError as error:
                cause = getattr(error, "cause", str(error))
                assert " " in cause.strip(), f"no clear message: {cause!r}"
                endings["refusals"] += 1
        except (Exception, Hang) as error:
            endings["findings"] += 1
            steps = traceback.extract_tb(error.__traceback__)
            ours = [
                step for step in steps if not re.search(r"python3\.|test_fuzzed", step.filename)
            ]
            place = " < ".join(f"{Path(at.filename).name}:{at.lineno}" for at in ours[:-4:-1])
            finding = f"case {case}, {', '.join(notes)}: {error!a:.200} at {place}"
            findings.setdefault((type(error), place, str(error)[:20]), finding)
    return endings, list(findings.values())


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's, of absurd but finite geometry.
@pytest.mark.parametrize("name", TRIALS)
def test_damage_gives_a_result_or_a_clear_error(name, tmp_path):
    trial, cases = TRIALS[name]
    endings, findings = fuzz(name, trial, round(cases * TIMES), tmp_path)
    print(f"\n{name}: {endings.total()} cases, {dict(endings)}")
    if findings:
        pytest.fail("\n".join(findings), pytrace=False)


@pytest.mark.parametrize(
    "fault", [lambda: 1 / 0, lambda: signal.raise_signal(signal.SIGPROF), lambda: FramegateError()]
)
def test_the_fuzzer_reports_a_traceback_a_hang_and_an_empty_message(fault, tmp_path):
    def trial(*_):
        raise fault()

    assert len(fuzz("planted", trial, 2, tmp_path)[1]) == 1

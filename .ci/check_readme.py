"""Runs the README's shell and Python blocks as typed, in order, in a scratch folder.

Run it with a Python that has framegate installed, after `make demo`. A command must exit 0, unless
its comment begins with `exits N`.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
DEMO = "framegate-demo"

# The only commands that are not run here, each with the line of .ci/run that covers it.
COVERED_BY = {
    "make demo": "make demo",
    "make test": "make test",
    "pip install .": "make check-install",
}


@dataclass(frozen=True)
class Step:
    text: str
    arguments: Sequence[str]
    status: int = 0


def steps_of(readme: str) -> Iterator[Step]:
    blocks = re.findall(r"^```(.*)\n((?:.*\n)*?)```$", readme, re.MULTILINE)
    if not blocks or len(re.findall("```|~~~", readme)) != 2 * len(blocks):
        sys.exit("Put each of the README's examples between unindented lines of three backticks")
    for language, code in blocks:
        if language == "python":
            yield Step(code, [sys.executable, "-c", code])
        elif language == "sh":
            for line in code.replace("\\\n", "").splitlines():
                command, _, comment = (part.strip() for part in line.partition(" # "))
                stated = re.match(r"exits (\d+)", comment)
                if command:
                    shell = ["bash", "-eo", "pipefail", "-c", line]
                    yield Step(command, shell, int(stated[1]) if stated else 0)
        else:
            sys.exit(f"This block of the README cannot be run; mark it sh or python:\n{code}")


def bare_environment(home: Path) -> dict[str, str]:
    """Nothing is inherited but the path: no key, cache, shared data or setting of framegate."""
    return {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(home),
        "HF_HUB_OFFLINE": "1",
    }


def run_steps(steps: Sequence[Step], folder: Path, ci_lines: Sequence[str]) -> None:
    for step in steps:
        if cover := COVERED_BY.get(step.text):
            if cover not in ci_lines:
                sys.exit(f"Nothing runs the README's `{step.text}`: .ci/run lacks `{cover}`")
            print(f"== {step.text} (left to `{cover}` in .ci/run)", flush=True)
            continue
        print(f"== {step.text}", flush=True)
        status = subprocess.run(
            step.arguments, cwd=folder, env=bare_environment(folder), stdin=subprocess.DEVNULL
        ).returncode
        if status != step.status:
            sys.exit(f"This in the README exited {status}, not {step.status}:\n{step.text}")


def main() -> None:
    steps = list(steps_of((CHECKOUT / "README.md").read_text("utf-8")))
    if not (CHECKOUT / DEMO).is_dir():
        sys.exit("The README's examples use what the demo wrote; run `make demo` first")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "framegate")  # One level down, so that there is no ../shared.
        shutil.copytree(CHECKOUT / DEMO, folder / DEMO)
        run_steps(steps, folder, (CHECKOUT / ".ci/run").read_text("utf-8").splitlines())


if __name__ == "__main__":
    main()

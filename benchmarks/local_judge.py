"""The judge end to end, against an OpenAI-compatible server of your own, on real clips.

This checks the plumbing: that the server takes the request, that its reply fits the schema, and
that a second call is answered from the cache. It measures no accuracy.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from typing import Any

from real_cases import JUDGED_TASKS, RealCase, real_cases

import framegate
from framegate.core.errors import FramegateError
from framegate.report.text import table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", required=True, help="such as http://127.0.0.1:8080/v1")
    parser.add_argument("--model", required=True, help="its name on that server")
    parser.add_argument("--fps", type=float, help="lower it for a small context")
    arguments = parser.parse_args()
    cases = [case for family in JUDGED_TASKS for case in real_cases(family)]
    if not cases:
        sys.exit(2)

    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(OPENAI_BASE_URL=arguments.server, FRAMEGATE_JUDGE_CACHE=cache)
        try:
            rows = [tried(case, f"openai/{arguments.model}", arguments.fps) for case in cases]
        except FramegateError as error:
            parser.error(str(error))
    print("\n".join(table([list(rows[0]), *(list(row.values()) for row in rows)])))
    for column in ("sound", "cached"):
        print(f"{column}: {sum(row[column] for row in rows)} of {len(rows)}")
    sys.exit(not any(row["sound"] for row in rows) or any(r["sound"] != r["cached"] for r in rows))


def tried(case: RealCase, judge: str, fps: float | None) -> dict[str, Any]:
    output, family = case.output, case.labels["task"]
    call: dict[str, Any] = {
        "task": JUDGED_TASKS[family],
        "prompt": case.labels["prompt"],
        "input": case.input,
        "judge": judge,
        "budget": 0,
        "judge_fps": fps,
        "judge_only": True,  # So that a clip that pixels would fail is sent too.
    }
    verdict = framegate.verify(output, **call)
    record = verdict.reading["judge"]
    (vote,) = record["votes"]
    again = framegate.verify(output, **call) if record["complete"] else None
    print(f"{case.name}: {verdict.outcome}: {verdict.reason}", file=sys.stderr, flush=True)
    return {
        "case": f"{family}/{case.name}",
        "frames": len(record["frames"]),
        "answers": f"{sum(a['time'] is not None for a in vote.values())}/{len(vote)}",
        "sound": record["complete"],
        "cached": bool(
            again and again.gates == verdict.gates and not again.reading["judge"]["requests"]
        ),
        "outcome": verdict.outcome,
    }


if __name__ == "__main__":
    main()

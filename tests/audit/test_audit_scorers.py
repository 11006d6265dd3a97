"""What a scorer is given, and how what it says is read."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest

import framegate
from framegate.testing import audit
from framegate.workflows.audit.answers import answer_from
from framegate.workflows.audit.command import CommandScorer
from framegate.workflows.audit.function import FunctionScorer

ONE_STILL = {"attempts": "still_frozen", "distortions": "none", "workers": 0}


@pytest.mark.parametrize(
    ("outcome", "sayings"),
    [
        ("pass", [True, np.True_, 1, 0.5, np.float32(0.9), " PASS ", {"score": 1}, {"pass": True}]),
        (
            "fail",
            [
                False,
                0,
                [0.0],
                np.zeros((1, 1)),
                0.49,
                -1,
                "0.1",
                {"outcome": "fail", "score": 1},
                {"reward": np.int8(0)},
            ],
        ),
        ("undecided", [None, "undecided", {"score": None}, {"passed": None}]),
        (
            "error",
            [float("nan"), float("inf"), "", "maybe", [1, 1], np.ones(2), {}, {"score": "x"}],
        ),
    ],
)
def test_what_a_function_returns(outcome, sayings):
    assert [answer_from(said, 0.5).outcome for said in sayings] == [outcome] * len(sayings)


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("echo looks good", "pass"),
        ("exit 1", "fail"),
        ("exit 3", "undecided"),
        ("echo loading; echo 0.2", "fail"),
        (r"printf '\357\273\277.2\r\n'", "fail"),
        (r"printf '\377\3760\0\r\0\n\0'", "fail"),
        ("echo False", "fail"),
        ("echo Score: 0.0", "fail"),
        ("echo reward=high", "error"),
        ("""printf '{\n"outcome": "fail"\n}'; exit 1""", "fail"),
        ("""echo '{"accuracy": 0}'""", "error"),
        ("echo \"{'score': 0}\"", "error"),
        ("echo nan", "error"),
        ("echo 1; exit 1", "error"),
        ("echo 0; exit 2", "error"),
        ("echo 'Traceback (most recent call last):' >&2; exit 1", "error"),
        ("kill -9 $$", "error"),
    ],
)
def test_what_a_command_prints_and_how_it_exits(script, outcome, tmp_path):
    scorer = CommandScorer.parse(f"sh -c {shlex.quote(script)} {{output}}", 0.5, 60)
    assert scorer.score({"output": tmp_path / "o.mp4"}).outcome == outcome


def test_a_path_stays_one_argument(tmp_path):
    scorer = CommandScorer.parse("""sh -c 'test -f "$0"' {output}""", 0.5, 60)
    (output := tmp_path / "a b;'{item}").touch()
    assert scorer.score({"output": output}).outcome == "pass"


@pytest.mark.thorough
@pytest.mark.parametrize("scorer", ["sh -c 'sleep 600' {output}", "slow.py:score"])
def test_a_scorer_that_hangs_is_ended(scorer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slow.py").write_text("import time\ndef score(output): time.sleep(600)")
    with pytest.raises(framegate.UsageError, match=r"only errors.*no verdict within"):
        audit("maze", scorer=scorer, timeout=0.2, **ONE_STILL | {"workers": 1})


def test_no_name_or_neighbouring_file_gives_the_truth_away(tmp_path):
    seen = []

    def snoop(output, input):
        assert not any(word in str(output) for word in ("still", "frozen", "none", "erased"))
        assert not list(output.parents[1].rglob("truth*"))
        seen.append((output.stem, input.name, sorted(f.stem for f in output.parent.iterdir())))
        output.unlink()
        return True

    attempts = ["still", "still_frozen", "still_wall_erased"]
    found = audit(
        "maze", scorer=snoop, own=False, out=tmp_path, **ONE_STILL | {"attempts": attempts}
    )
    assert seen == [("output", "input.png", ["input", "output"])] * 3
    assert [len(list(Path(miss.folder).glob("case/output.*"))) for miss in found.misses] == [1, 1]


def test_a_scorer_that_asks_for_the_answer_gets_it():
    def reads_key(output, answer, task):
        return {"passed": False, "reason": f"{task} {sorted(json.loads(answer.read_text()))}"}

    found = audit("arc", scorer=reads_key, **ONE_STILL | {"attempts": "still_wrong_cell"})
    assert found.cases[0].reason == "arc ['test', 'train']"


@pytest.mark.parametrize(
    "scorer", [framegate.verify, lambda clip, **rest: framegate.verify(clip, **rest)]
)
def test_a_function_like_verify_is_called_like_verify(scorer):
    assert FunctionScorer(scorer, 0.5).needs() is None
    assert audit("maze", scorer=scorer, **ONE_STILL).cases[0].gates["goal_reached"] is False


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scorer": "score.py"}, "is not MODULE:FUNCTION"),
        ({"scorer": "absent.py:score"}, "cannot load absent.py:score"),
        ({"scorer": "json:absent"}, "no attribute 'absent'"),
        ({"scorer": "math:pi"}, "not a function"),
        ({"scorer": "no-such-program {output}"}, "cannot run"),
        ({"scorer": "true {input}"}, "needs {output}"),
        ({"scorer": "true {output} {truth}"}, "{truth} is not one of"),
        ({"scorer": "true {output} | cat"}, "no shell"),
        ({"scorer": "true {output} {answer}"}, "judged by its rules"),
        ({"scorer": "true {output} {item}", "own": False}, "foreign puzzle"),
        ({"scorer": lambda: 1}, "must take the output"),
        ({"scorer": lambda output, key: 1}, "needs 'key'"),
        ({"scorer": 3}, "not int"),
        ({"attempts": "teleport"}, "nearest are: teleports"),
        ({"attempts": []}, "no attempt"),
        ({"distortions": "blur"}, "no distortion 'blur'"),
        ({"distortions": "lower_rate"}, "none of these cases"),
        ({"repeat": 0}, "repeat"),
        ({"threshold": float("nan")}, "threshold"),
        ({"timeout": 0}, "timeout"),
        ({"ocr": "ppocr"}, "does not apply"),
    ],
)
def test_a_wrong_call_names_its_cause_and_leaves_nothing(options, cause, tmp_path):
    with pytest.raises(framegate.UsageError, match=cause):
        audit("maze", out=tmp_path, **ONE_STILL | options)
    assert not list(tmp_path.iterdir())

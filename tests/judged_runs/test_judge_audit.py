"""`audit --judge`: the judge alone, on planted faults."""

from pathlib import Path

import pytest
from judge_stand_in import saying
from judged_folders import TASK, command, judged_by

from framegate import UsageError
from framegate.report.audit import describe_audit
from framegate.testing import audit

FEW = {"attempts": "frozen,hard_cut", "distortions": "none", "workers": 0}


@pytest.mark.thorough
def test_the_judge_gets_no_help_from_the_pixels(judge, tmp_path):
    judge.script = saying()
    few = "--attempt", "frozen,hard_cut", "--distortion", "none", "--workers", 1
    said = command("audit", TASK, *few, *judged_by(judge.model), "--out", tmp_path, status=1)
    assert "False passes: 2 of 2 (100.0%)" in said and "Spent: $0.20 of $10.00" in said
    assert "false pass scripted yes" in said
    assert audit(TASK, **FEW).false_pass.wrong == 0

    script = next(Path(tmp_path).rglob("reproduce.sh"))
    arguments = script.read_text().splitlines()[-1].removesuffix(' "$@"').split()[1:]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(script.parent)
        assert command(*arguments).startswith("PASS")
    assert len(judge.asked) == 2


def test_undecided_and_unasked_cases_are_counted_apart(judge):
    scripts = iter([saying("no"), saying("cannot_tell")])
    judge.script = lambda asked: next(scripts)(asked)
    result = audit(TASK, **FEW, repeat=2, judge=judge.model, budget="0.25", judge_price="0.10")
    rate = result.false_pass
    assert (rate.cases, rate.wrong, rate.undecided) == (2, 0, 1)
    assert rate.upper_bound == pytest.approx(1 - 0.05**0.5)
    assert (len(result.judge.unasked), result.judge.spent) == (2, "0.20")
    assert not result.not_applicable
    text = "\n".join(describe_audit(result))
    assert "Not asked: 2 cases" in text and "has no honest attempt" in text


@pytest.mark.parametrize(
    ("task", "options", "cause"),
    [
        ("maze", {}, "maze has no rubric"),
        ("physics-ball", {}, "physics-ball has no rubric"),
        (TASK, {"budget": None}, "--judge needs --budget"),
        (TASK, {"judge": None}, "--budget is for a judge"),
        (TASK, {"scorer": "a.py:b"}, "give no --scorer"),
        (TASK, {"own": False}, "a foreign puzzle lacks"),
        (TASK, {"budget": "0.0001"}, "no case was judged: the budget lacks"),
    ],
)
def test_a_wrong_call_sends_nothing(judge, task, options, cause):
    given = {"judge": judge.model, "budget": 1, "distortions": "none", "workers": 0, **options}
    with pytest.raises(UsageError, match=cause):
        audit(task, **given)
    assert not judge.calls

"""Public names, signatures, flags and routes are kept for good."""

import pytest
from surface import RECORD, breaks, pinned, present


def test_nothing_public_is_broken():
    broken = breaks(pinned(), present())
    assert not broken, "released calls would stop working:\n" + "\n".join(broken)


def test_every_addition_is_recorded():
    added = sorted(what for what, _ in present().items() - pinned().items())
    assert not added, f"if {', '.join(added)} may stay public for good, run `{RECORD}`"


@pytest.mark.parametrize(
    ("what", "detail", "complaint"),
    [
        ("framegate.verify(item)", None, "is gone"),
        ("framegate score --workers", None, "is gone"),
        ("review page POST /api/label", None, "is gone"),
        ("framegate.save_item(out)", "place 1; by name; required", "was"),
        ("framegate.verify(task)", "by name; required", "was"),
        ("framegate.save_item(prompt)", "by name; default 'text'", "was"),
        ("framegate verify --ocr", "takes embedded; default None", "was"),
        ("framegate.verify(mode)", "by name; required", "is new and required"),
        ("framegate.Gate(weight)", "by name; required", "is new and required"),
        ("framegate verify --mode", "text; required", "is new and required"),
        ("framegate.verify(mode)", "by name; default None", None),
        ("framegate.save_item(out)", "place 2; by name; default None", None),
        ("framegate.wholly_new(needed)", "by name; required", None),
    ],
)
def test_a_break_is_told_from_an_addition(what, detail, complaint):
    then = pinned()
    now = {name: said for name, said in (then | {what: detail}).items() if said}
    found = breaks(then, now)
    assert [line.startswith(f"{what} {complaint}") for line in found] == [True] * bool(complaint)

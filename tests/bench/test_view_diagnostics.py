"""One view, all views and the time window: what each provider gets, and what is paid for."""

import io
import re
import sys
from decimal import Decimal

import av
import pytest
from asked_questions import files_of, pixels, question, views
from filmed_questions import RED, film, filmed, time_shown
from standin_vlm import ChatVlm, GeminiVlm
from stored_runs import reported

from framegate.core.briefing import brief
from framegate.core.question import Medium, Window
from framegate.models.google import attachments

VARIANTS = [f"--evidence={kind}" for kind in ("blind", "one-view", "views", "all-views", "window")]


def frames_sent(parts):
    """Each one's view, the time in its label, and the time that its pixels show."""
    labels = (re.fullmatch(r"(View \d), .* at (.*) s:", label) for label in parts[:-1:2])
    shown = (time_shown(pixels(content)) for content in files_of(parts))
    return [(label[1], float(label[2]), time) for label, time in zip(labels, shown, strict=True)]


def test_prompts_of_one_clip_or_of_pictures_are_as_released():
    closing = 'Reply with one line: "Answer:" and then the option\'s letter.'
    rest = f"\n\nWhere is the red table?\nA. left\nB. ahead\n\n{closing}"
    walk = question(Medium(file="walk.mp4", role="clip", label="Walk"))
    assert brief(walk).prompt == f"You are given, in this order: Walk.{rest}"
    assert brief(views(), "no-bridges").prompt == (
        f"You are given, in this order: View A, View B.{rest}"
    )


def test_the_window_of_a_clip_that_is_itself_a_part_is_on_that_clips_clock():
    clip = Medium(file="a.mov", role="clip", label="A", part=Window(start=10, end=14))
    (cut,) = brief(question(clip, window=Window(start=1, end=4.5)), "window").media
    assert (cut.file, cut.part) == ("a-window.mp4", Window(start=11, end=14))


def test_each_diagnostic_sends_its_views_at_the_same_moments(desk):
    filmed(desk.root, "q", spare=True)
    with ChatVlm() as vlm:
        desk.bench(vlm, *VARIANTS, "--frames=5", items=desk.root / "filmed")
    blind, one, designated, every, window = map(frames_sent, vlm.seen)
    counts = [len({view for view, *_ in sent}) for sent in (blind, one, designated, every, window)]
    assert counts == [0, 1, 2, 3, 2]
    for sent in (designated, every, window):
        moments = [told for _, told, _ in sent]
        assert moments == moments[:5] * (len(sent) // 5)
        assert all(abs(told - shown) < 0.35 for _, told, shown in sent)
    assert [told for _, told, _ in window[:5]] == [1, 1.5, 2, 2.5, 3]
    assert ["synchronized" in prompt for prompt in vlm.prompts] == [False, True, True, True, True]
    assert "order: View 1. It is one of several" in vlm.prompts[1]
    assert "its first frame is at 1 s" in vlm.prompts[4]


def test_a_view_that_ends_early_lacks_the_later_moments(desk):
    film(filmed(desk.root, "q") / "view-1.mp4", (RED,), seconds=2)
    with ChatVlm() as vlm:
        desk.bench(vlm, "--frames=4", items=desk.root / "filmed")
    moments = [told for _, told, _ in frames_sent(vlm.seen[0])]
    assert moments == [0, 1.3, 0, 1.3, 2.6, 3.9]


def test_gemini_gets_cut_clips_and_uploads_those_that_only_together_are_too_large(
    desk, monkeypatch
):
    folder = filmed(desk.root, "q")
    clips = [(folder / f"view-{number}.mp4").read_bytes() for number in (1, 2)]
    monkeypatch.setattr(attachments, "MOST_INLINE_BYTES", sum(map(len, clips)) - 1)
    with GeminiVlm() as vlm:
        desk.bench(vlm, items=folder)
        assert sum(call.method == "DELETE" for call in vlm.calls) == 2
        desk.bench(vlm, "--evidence=window", items=folder)
    assert vlm.seen[0][:4] == ["View 1:", clips[0], "View 2:", clips[1]]
    first, second = files_of(vlm.seen[1])
    for cut in (first, second):
        with av.open(io.BytesIO(cut)) as clip:
            times = [time_shown(frame.to_ndarray(format="rgb24")) for frame in clip.decode(video=0)]
        assert (times[0], times[-1]) == pytest.approx((1, 2.85), abs=0.2)
    assert all(Decimal(r["charged"]) < Decimal(r["reserved"]) for r in desk.lines("requests"))


def test_a_program_gets_a_path_for_each_view(desk):
    folder = filmed(desk.root, "q", spare=True)
    program = f"command/{sys.executable} -S -c 'import sys; print(*sys.argv[1:])' {{media}}"
    desk.bench(program, "--price=0", "--evidence=all-views", items=folder)
    listed = (desk.run / desk.lines("results")[0]["output"]).read_text().split()
    assert [path.rpartition("/")[2] for path in listed] == [f"00{n}-view-{n}.mp4" for n in "123"]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("evidence", ["one-view", "all-views", "window"])
def test_an_item_that_was_made_with_the_evidence_sends_what_the_option_does(desk, evidence):
    made = filmed(desk.root / "own", "q", spare=True, evidence=evidence)
    plain = filmed(desk.root, "q", spare=True)
    with ChatVlm() as vlm:
        desk.bench(vlm, "--frames=3", items=made, out=desk.root / "own" / "run")
        desk.bench(vlm, "--frames=3", "--evidence=views", items=made, out=desk.root / "own" / "run")
        desk.bench(vlm, "--frames=3", f"--evidence={evidence}", "--evidence=views", items=plain)
    assert vlm.seen[:2] == vlm.seen[2:]
    assert vlm.seen[0] != vlm.seen[1]


def test_questions_without_views_or_a_window_are_skipped(desk):
    filmed(desk.root, "q")
    filmed(desk.root, "timeless", window=None)
    (desk.root / "filmed").rename(desk.items / "filmed")
    done = desk.bench("scripted/honest", *VARIANTS)
    assert (
        "[one-view] skips 1 spatial-predict item: the question has no synchronized" in done.stdout
    )
    assert "[all-views] skips 1 spatial-multihop item: the question has no synch" in done.stdout
    assert "[window] skips 2 spatial-multihop items: the question has no time window" in done.stdout
    assert len(desk.lines("results")) == 4 + 2 + 4 + 2 + 1


def test_a_window_beyond_the_clip_costs_only_its_own_item(desk):
    filmed(desk.root, "q")
    filmed(desk.root, "late", window=Window(start=7, end=9))
    with ChatVlm() as vlm:
        done = desk.bench(vlm, "--evidence=window", "--frames=1", items=desk.root / "filmed")
    assert "lasts 4.0 s, but the time window is 7 to 9 s" in done.stdout
    assert len(vlm.seen) == 1


@pytest.mark.parametrize("commands", [["views all-views"], ["all-views", "views"]])
def test_without_a_spare_camera_all_views_covers_the_question_for_nothing(desk, commands):
    filmed(desk.root, "q")
    filmed(desk.root, "more", spare=True)
    options = ("--frames=1", "--workers=4", "--samples=2")
    with ChatVlm() as vlm:
        for command in commands:
            asked = (*options, *(f"--evidence={kind}" for kind in command.split()))
            plan = desk.bench(vlm, *asked, "--dry-run", items=desk.root / "filmed")
            before = len(vlm.bills)
            desk.bench(vlm, *asked, items=desk.root / "filmed")
            assert f"\n{len(vlm.bills) - before} requests to send" in plan.stdout
    assert len(vlm.bills) == 6
    assert [row["outcome"] for row in desk.lines("results")] == ["pass"] * 8
    assert sum(Decimal(row["charged"]) for row in desk.lines("requests")) == vlm.total
    shared = sum(bill.amount for bill in vlm.bills if " in q?" in bill.prompt)
    costs = [Decimal(model["cost"]["total"]) for model in reported(desk.run)[0]["models"]]
    assert sum(costs) == vlm.total + shared


def test_a_twin_whose_reply_was_lost_is_asked_itself(desk):
    faults = iter(["drop-reply"])
    with ChatVlm(faults=lambda call: next(faults, None)) as vlm:
        asked = ("--evidence=views", "--evidence=all-views", "--frames=1", "--workers=2")
        desk.bench(vlm, *asked, items=filmed(desk.root, "q"))
    assert [row["outcome"] for row in desk.lines("results")] == ["error", "pass"]

"""Approving drafts, and labelling replies to questions, in real Chromium."""

import pytest
from draft_stand_in import GUESSABLE, KEY, Author, draft, film, record, run, states
from judge_stand_in import ChatJudgeStandIn
from playwright.sync_api import expect
from test_review_page import MARKUP, labels_of, reviewing

OPTIONS = "--count", 3, "--kinds", "counterfactual", "--blind-tries", 2


def with_markup(drafts):
    drafts[0]["question"] += MARKUP
    drafts[0]["chain"].append(MARKUP)
    drafts[0]["wrong_answers"] = [*drafts[0]["wrong_answers"], MARKUP]
    drafts[1]["question"] += GUESSABLE


@pytest.fixture
def chat(monkeypatch, tmp_path):
    film(tmp_path / "videos" / "<i>hall.mp4")
    with ChatJudgeStandIn(Author(with_markup)) as server:
        draft(server.plug_in(monkeypatch, tmp_path), tmp_path, *OPTIONS)
        yield server


def press(page, shown, *keys):
    page.wait_for_selector(f"body[aria-busy=false] {shown}")
    for key in keys:
        page.keyboard.press(key)


def items(folder):
    return list((folder / "drafts").rglob("item.json"))


@pytest.mark.thorough
def test_drafts_are_decided_by_keyboard_and_their_replies_labelled(page, chat, tmp_path):
    with reviewing(tmp_path / "drafts") as server:
        page.goto(server.url)
        expect(page.locator(".asked")).to_contain_text(MARKUP)
        expect(page.locator(".marks")).to_contain_text("model-labelled")
        expect(page.locator(".keyed")).to_contain_text(KEY)
        expect(page.locator(".blind")).to_contain_text("right in 0 of 2 tries")
        assert page.locator("img, i").count() == 0
        page.click("button.time")
        page.wait_for_selector('.viewer[data-frame="6"]')

        press(page, '[data-draft="1"]', "a")
        press(page, '[data-draft="3"]')
        assert (states(tmp_path), len(items(tmp_path))) == (["approved", "removed", "waiting"], 1)
        press(page, '[data-draft="3"]', "u")
        press(page, '[data-draft="1"][data-state=waiting]')
        assert not items(tmp_path)
        press(page, '[data-draft="1"]', "r")
        press(page, '[data-draft="3"]', "s")
        expect(page.locator("header .count")).to_have_text("1 of 2 decided")
        press(page, "[data-state=removed]", "a", "b")

        press(page, '[data-draft="3"]', "e")
        page.fill("#text", "")
        page.keyboard.type("What is under the {rug}?\n")
        expect(page.locator(".trouble")).to_contain_text("braces")
        page.reload()
        press(page, '[data-draft="3"]', "e")
        expect(page.locator("#text")).to_have_value("What is under the {rug}?")
        page.fill("#text", "What is under the rug?")
        page.keyboard.press("Enter")
        press(page, "[data-state=held]", "a", "Enter")
        expect(page.locator(".end")).to_contain_text("Held back: 1")
        assert (states(tmp_path), items(tmp_path)) == (["rejected", "removed", "held"], [])

        draft(chat, tmp_path, *OPTIONS)
        press(page, ".end", "Enter")
        press(page, '[data-draft="3"][data-state=waiting]', "a")
        expect(page.locator(".end")).to_contain_text("Approved: 1")
    assert ["400" in error for error in page.errors] == [True]
    page.errors.clear()

    (tmp_path / "replies").mkdir()
    reply = tmp_path / "replies" / f"{record(tmp_path)['drafts'][2]['item']}.txt"
    reply.write_text("Hm.\n" * 200 + f"Answer: {KEY}")
    scored = "--items", tmp_path / "drafts", "--out", tmp_path / "run", "--workers", 1
    assert run("score", reply.parent, *scored).exit_code == 0
    with reviewing(tmp_path / "run", "--reviewer", "Ann") as server:
        page.goto(server.url)
        for part in (".puzzle img", ".question .keyed", ".output .writing", ".form .mark"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".mark")).to_contain_text("means the key")
        expect(page.locator(".output .writing")).not_to_have_js_property("scrollTop", 0)
        expect(page.locator(".question")).not_to_contain_text("given")
        press(page, "[data-state=asking]", "a", "Enter")
        expect(page.locator(".reveal h2")).to_have_text("You and the verifier agree")
    assert [label.gates for label in labels_of(tmp_path / "run")] == [{"answer_correct": "pass"}]

"""Writing and checking multi-camera questions in real Chromium."""

import pytest
from authored_scenes import (
    PIXELS_A_SECOND,
    WORDING,
    Person,
    add_scenes,
    authoring,
    film_scene,
    folder_state,
    items_in,
    time_in,
)
from draft_stand_in import run
from playwright.sync_api import expect
from test_review_page import MARKUP, reviewing

from framegate.core.media import read_picture

PHONE = 390
# The true time that each camera's picture shows, in whole pixels of its bar.
BARS = """() => [...document.querySelectorAll("video")].map((video) => {
  const pen = new OffscreenCanvas(video.videoWidth, 1).getContext("2d");
  pen.drawImage(video, 0, -8);
  const { data } = pen.getImageData(0, 0, video.videoWidth, 1);
  return data.filter((v, at) => at % 4 == 1 && v > 127).length;
})"""
SETTLED = """() => new Promise(function look(done) {
  const videos = [...document.querySelectorAll("video")];
  if (videos.every((video) => video.readyState > 1 && !video.seeking)) setTimeout(done, 100);
  else setTimeout(look, 20, done);
})"""
# Each clip's time at every animation frame, until the clock passes `until` or goes back.
WATCH = """([until, knock]) => new Promise((done) => {
  if (knock) document.querySelector("video").currentTime += knock;
  const seen = [];
  (function look() {
    const clock = Number(document.querySelector(".deck").dataset.time);
    const isOver = clock >= until || clock < seen.at(-1)?.[0];
    const videos = [...document.querySelectorAll("video")];
    seen.push([clock, ...videos.map((video) => video.currentTime)]);
    if (isOver) done(seen);
    else requestAnimationFrame(look);
  })();
})"""


def press(page, shown, *keys):
    page.wait_for_selector(f"body[aria-busy=false] {shown}")
    for key in keys:
        page.keyboard.press(key)


def enter(page, selector, text):
    page.fill(selector, text)
    page.keyboard.press("Enter")


def become(page, name):
    press(page, ".who")
    page.click(".who")
    enter(page, "#name", name)
    press(page, ".queue")


def line_up(page):
    press(page, "[data-mode=writing]", "u")
    enter(page, ".camera:nth-child(1) .offset", "0,8")
    for _ in range(2):
        page.click(".camera:nth-child(3) .lining button:last-child")
    press(page, "main[aria-busy=false]", "u")


def shown_times(page):
    page.evaluate(SETTLED)
    return [bar / PIXELS_A_SECOND for bar in page.evaluate(BARS)]


def expect_refusals(page, count):
    assert ["400" in error for error in page.errors] == [True] * count
    page.errors.clear()


@pytest.mark.thorough
def test_a_question_is_written_sent_back_revised_accepted_and_answered(page, tmp_path):
    folder, text = tmp_path / "out", f"How many people enter? {MARKUP}"
    add_scenes(film_scene(tmp_path / "<i>hall"), folder)
    with reviewing(folder, "--reviewer", "Ann") as server:
        page.goto(server.url)
        line_up(page)
        press(page, "[data-mode=writing]", "Shift+Digit3", "Shift+Digit1", "Shift+ArrowRight", "i")
        press(page, "[data-mode=writing]", "Shift+ArrowRight", "Shift+ArrowRight", "o", "t")
        page.keyboard.type(text)
        page.select_option("#category", "counting")
        page.fill("#answer", "3 people")
        page.reload()
        expect(page.locator("#text")).to_have_value(text)
        expect(page.locator(".choose")).to_have_text(["View 2", "+ Choose", "View 1"])
        expect(page.locator(".setup")).to_contain_text("0.4 to 1.2 s")
        press(page, "[data-mode=writing]", "Control+Enter")
        page.click(".saved button")
        press(page, "[data-state=waiting]", "a")
        expect(page.locator(".standing")).to_contain_text("someone else must accept")

        become(page, "Bob")
        page.select_option("[aria-label='Filter by state']", "checkable")
        press(page, ".queue", "Enter")
        expect(page.locator(".camera:visible")).to_have_count(2)
        press(page, "[data-mode=reading]", "1")
        expect(page.locator(".camera:visible .name")).to_have_text(["cam10.mov"])
        press(page, "[data-mode=reading]", "r", "Control+Enter")
        expect(page.locator(".trouble")).to_contain_text("say what the author should change")
        page.keyboard.type(f"Give it options. {MARKUP}")
        press(page, "[data-mode=reading]", "Control+Enter")
        press(page, "[data-state=sent_back]")
        assert not items_in(folder)

        become(page, " ann")
        page.click("header >> text=1 sent back")
        expect(page.locator(".remark")).to_have_text(f"Bob: Give it options. {MARKUP}")
        press(page, ".queue", "Enter")
        press(page, "[data-state=sent_back]", "e")
        page.click("text=Make options")
        expect(page.locator("[type=radio]")).to_have_count(4)
        press(page, "[data-mode=editing]", "Control+Enter")
        press(page, "[data-state=waiting]")

        become(page, "Bob")
        press(page, ".queue", "Enter")
        expect(page.locator(".history")).to_contain_text("Ann changed the options")
        right = page.locator("aside > div > .words .keyed b").inner_text()
        press(page, "[data-state=waiting]", "a")
        expect(page.locator(".standing code")).to_contain_text("spatial-multiview-")
        assert page.locator("img, i").count() == 0
        page.goto("about:blank")
    expect_refusals(page, 1)

    state, (item,) = folder_state(folder), items_in(folder)
    steps = [(step["action"], step["person"]) for step in state["questions"][0]["steps"]]
    assert steps == [("submit", "Ann"), ("send_back", "Bob"), ("submit", "Ann"), ("accept", "Bob")]
    assert state["scenes"][0]["offsets"] == WORDING["offsets"]
    assert [time_in(read_picture(clip).rgb()) for clip in item.glob("*.mp4")] == [0.8, 0.8]
    for letter in (right, "B" if right == "A" else "A"):
        (reply := tmp_path / "reply.txt").write_text(f"Answer: {letter}")
        assert run("verify", reply, "--item", item).exit_code == (letter != right)


@pytest.mark.thorough
def test_the_views_stay_in_step(page, tmp_path):
    add_scenes(film_scene(tmp_path / "hall", lasts=4), tmp_path / "out")
    with authoring(tmp_path / "out") as server:
        page.goto(f"{server.url}#person=Ann")
        press(page, "[data-mode=writing]")
        assert shown_times(page) == [0, 0.8, 0.4]
        line_up(page)
        assert shown_times(page) == [0.8, 0.8, 0.8]
        press(page, ".deck", "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
        assert shown_times(page) == [1.24, 1.2, 1.2]  # At 25, 12.5 and 5 frames a second.
        press(page, ".deck", "End")
        expect(page.locator(".camera:has(.over:visible) .name")).to_have_text(["cam10.mov"])

        # One clip is knocked ahead, as if the others had stalled, and must be waited for.
        press(page, ".deck", "Home", " ")
        seen = page.evaluate(WATCH, [3, 0.4])
        places = [[t - o for t, o in zip(row[1:], WORDING["offsets"], strict=True)] for row in seen]
        spreads = [max(place) - min(place) for place in places]
        assert max(spreads) > 0.2
        assert min(spreads[-len(spreads) // 3 :]) < 0.05
        press(page, ".deck", "Home")

        enter(page, "#start", "1")
        enter(page, "#end", "0:01.6")
        press(page, ".deck", "l", " ")
        clocks = [row[0] for row in page.evaluate(WATCH, [99, 0])]
        assert (clocks[-1], max(clocks) < 1.6) == (1, True)
        press(page, ".deck", " ")
        times = shown_times(page)
        assert max(times) - min(times) < 0.2
        page.goto("about:blank")


@pytest.mark.thorough
def test_an_outdated_step_keeps_what_was_typed(page, tmp_path):
    film_scene(tmp_path / "clips" / "hall")
    film_scene(tmp_path / "clips" / "yard", shade=9)
    add_scenes(tmp_path / "clips", tmp_path / "out")
    page.set_viewport_size({"width": PHONE, "height": 800})
    with authoring(tmp_path / "out") as server:
        ann, cy = Person(server, "Ann"), Person(server, "Cy")
        question = ann.write()
        cy.write(2, text="Is the café's door open?", category="camera_pose")
        page.goto(f"{server.url}#person=Bob")
        ids = page.locator(".rows .id")
        for name, value, found in [
            ("scene", "2", 2),
            ("author", "Ann", 1),
            ("category", "camera_pose", 2),
        ]:
            page.select_option(f"[aria-label='Filter by {name}']", value)
            expect(ids).to_have_text([f"#{found}"])
            page.select_option(f"[aria-label='Filter by {name}']", "")
        page.fill("#search", "DOOR cafe")
        expect(ids).to_have_text(["#2"])
        enter(page, "#search", "hall")
        press(page, ".queue", "Enter")

        press(page, '[data-question="1"]', "r")
        page.keyboard.type("Too easy.")
        question = ann.revise(question, text="What is carried out?")
        press(page, "[data-mode=reading]", "Control+Enter")
        expect(page.locator(".trouble")).to_contain_text("Ann has changed this question")
        expect(page.locator(".asked").first).to_have_text("What is carried out?")
        expect(page.locator("#feedback")).to_have_value("Too easy.")

        press(page, "[data-mode=reading]", "Escape", "e")
        page.fill("#text", "What is left behind?")
        cy.decide(question, "accept")
        page.reload()
        press(page, "[data-mode=editing]", "Control+Enter")
        expect(page.locator(".trouble")).to_contain_text("Cy has changed this question")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
        assert items_in(tmp_path / "out")
        press(page, "[data-mode=editing]", "Control+Enter")
        press(page, "[data-mode=reading][data-state=waiting]")
        assert ann.get("question", id=1)["text"] == "What is left behind?"
        assert not items_in(tmp_path / "out")
        page.goto("about:blank")
    expect_refusals(page, 2)

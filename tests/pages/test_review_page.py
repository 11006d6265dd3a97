"""Labelling in real Chromium, against `framegate review` as a process of its own."""

import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import framegate
from framegate.bench.labels.store import copy_of_labels
from framegate.core.media import write_clip
from framegate.generators import maze
from framegate.workflows.score import score

MARKUP = "<img src=x onerror=alert(1)>"
COMMAND = [sys.executable, "-c", "from framegate.cli.main import main; main()", "review"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    """Two clips that pass."""
    root = tmp_path_factory.mktemp("review")
    for item in framegate.generate("maze", count=2, seed=5, level="easy"):
        framegate.save_item(item, root / "items")
        frames = (frame[::2, ::2].copy() for frame in maze.solution_frames(item))
        write_clip(root / "outputs" / f"{item.id}_honest.mp4", frames)
    score(root / "outputs", items=root / "items", out=root / "run", workers=1)
    return root / "run"


@pytest.fixture
def run(scored, tmp_path):
    return shutil.copytree(scored, tmp_path / "run")


@contextmanager
def reviewing(run, *options):
    with subprocess.Popen([*COMMAND, run, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            server.url = server.stdout.readline().strip()
            yield server
        finally:
            server.kill()


def press(page, state, *keys):
    page.wait_for_selector(f"[data-state={state}]")
    for key in keys:
        page.keyboard.press(key)


def labels_of(run):
    with copy_of_labels(run) as labels:
        return labels.standing()


def test_a_label_by_keyboard_survives_a_killed_server(page, run):
    with reviewing(run) as server:
        page.goto(server.url)
        page.wait_for_selector("#name:focus")
        page.keyboard.type("Ann\n")
        press(page, "asking", "Home", "Shift+ArrowRight", "ArrowLeft", "[")
        page.wait_for_selector('.viewer[data-frame="9"]')
        assert page.evaluate("document.querySelector('video').playbackRate") == 0.5
        assert "honest" not in page.inner_text("main") and not page.query_selector(".badge")
        sample = page.get_attribute("main", "data-sample")

        press(page, "asking", "Enter", "4", "m", "Shift+Digit2", "a", "Enter")
        expect(page.locator("aside h2")).to_have_text("You and the verifier disagree")
        expect(page.locator(".viewer .outcome .badge")).to_have_text("pass")
        page.keyboard.type(f"bags e? {MARKUP}")  # Each of its first letters is a shortcut.
        assert page.get_attribute("main", "data-sample") == sample
        page.keyboard.press("Enter")
        page.wait_for_selector("[data-state=asking]")

    (label,) = labels_of(run)
    assert (label.reviewer, label.outcome, label.frames) == ("Ann", "fail", {"no_wall_crossing": 9})
    assert list(label.gates.values()) == ["pass", "undecided", "pass", "fail", "pass", "pass"]

    page.goto("about:blank")
    page.errors.clear()  # The clip that was loading lost its server.
    with reviewing(run, "--reviewer", "ann") as server:
        page.goto(server.url)
        expect(page.locator("header .count")).to_have_text("1 of 2 labelled")
        assert page.get_attribute("main", "data-sample") != sample
        press(page, "asking", "b")
        expect(page.locator("#note")).to_have_value(f"bags e? {MARKUP}")
        expect(page.locator("tr.differs code")).to_have_text("no_wall_crossing")

        press(page, "revealed", "e")
        press(page, "asking", "x", "a", "Enter")
        expect(page.locator(".reveal thead")).to_contain_text("Changed to")
        press(page, "revealed", "g")
        expect(page.locator(".agreement")).to_contain_text("1 label given after the verdict")
        expect(page.locator(".agreement td").last).to_have_text(f"bags e? {MARKUP}")
        assert [one.blind for one in labels_of(run)] == [True, False]
        server.send_signal(signal.SIGTERM)
        assert server.wait() == 0


@pytest.mark.thorough
def test_a_failed_save_is_shown_and_loses_nothing(page, run):
    with reviewing(run, "--reviewer", "Bo") as server:
        page.goto(server.url)
        press(page, "asking", "p", "f", "?")
        expect(page.locator("dialog")).to_be_visible()
        page.keyboard.press("Escape")
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    press(page, "asking", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Your label is not saved")
    assert not labels_of(run)

    with reviewing(run, "--reviewer", "Bo", "--port", str(urlsplit(server.url).port)) as server:
        page.goto(server.url)
        page.errors.clear()
        press(page, "asking", "Enter")
        press(page, "revealed", "Enter")
        press(page, "asking", "s")
        expect(page.locator(".end")).to_contain_text("You skipped 1")
        assert labels_of(run)[0].gates == {"layout_kept": "pass", "goal_kept": "fail"}


@pytest.mark.thorough
def test_the_puzzle_and_the_output_are_large_and_every_gate_is_in_view(page, run):
    with reviewing(run, "--reviewer", "Di") as server:
        page.goto(server.url)
        page.wait_for_selector("[data-state=asking]")
        for width, height in ((1280, 720), (1440, 900)):
            page.set_viewport_size({"width": width, "height": height})
            for part in ("puzzle", "output"):
                assert page.locator(f".{part} .screen").bounding_box()["width"] > 0.4 * width
            for choices in page.locator(".choices").all():
                expect(choices).to_be_in_viewport(ratio=1)
        page.goto("about:blank")


class Blank(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()

    def log_message(self, *arguments):
        pass


TRIES = """async ([url, id]) => {
  const body = JSON.stringify({reviewer: "other", id, gates: {goal_reached: "fail"}});
  const json = {"Content-Type": "application/json"};
  const worked = (promise) => promise.then((response) => response.ok, () => false);
  const picture = Object.assign(new Image(), {src: `${url}media/${id}/puzzle`});
  const frame = Object.assign(document.createElement("iframe"), {src: url});
  document.body.append(frame);
  await new Promise((done) => (frame.onload = done));
  return [
    await worked(fetch(`${url}api/reviewers`)),
    await picture.decode().then(() => true, () => false),
    await worked(fetch(`${url}api/label`, {method: "POST", body, mode: "no-cors"})),
    await worked(fetch(`${url}api/label`, {method: "POST", body, headers: json})),
  ];
}"""


@pytest.mark.thorough
def test_another_page_can_neither_read_nor_post_even_with_the_address(page, run):
    with (
        reviewing(run, "--reviewer", "Cy") as server,
        ThreadingHTTPServer(("127.0.0.1", 0), Blank) as other,
    ):
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        page.goto(server.url)
        page.wait_for_selector("[data-state=asking]")
        known = [server.url, page.get_attribute("main", "data-sample")]
        for host in ("127.0.0.1", "localhost"):
            page.goto(f"http://{host}:{other.server_port}/")
            assert page.evaluate(TRIES, known) == [False] * 4
            assert not page.frames[1].query_selector("header")
        other.shutdown()
        assert not labels_of(run)
        # The same tries work from its own origin, so it is the guards that stop them.
        page.goto(server.url)
        assert page.evaluate(TRIES, known) == [True, True, False, True]
        page.goto("about:blank")
    page.errors.clear()

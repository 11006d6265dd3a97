"""The viewer of one sample, in Chromium. The frame that it names must be the frame on screen."""

import io

import av
import numpy as np
import pytest
from PIL import Image

from framegate.bench.kept.copies import keep_output
from framegate.core.media import read_frames, write_clip, write_picture
from framegate.report.assets import script_json, scripts, styles

COUNT = 23
BITS = 5


def numbered(frame):
    """The frame's number in binary, as black and white bars."""
    bars = np.array([255 * (frame >> bit & 1) for bit in range(BITS)], np.uint8)
    return np.ascontiguousarray(np.broadcast_to(bars.repeat(32)[None, :, None], (96, 160, 3)))


FRAMES = [numbered(frame) for frame in range(COUNT)]


def encode(path, codec, pixels="yuv420p", rate=24, start=0):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate)
        stream.width, stream.height, stream.pix_fmt = 160, 96, pixels
        for number, rgb in enumerate(FRAMES):
            frame = av.VideoFrame.from_ndarray(rgb, "rgb24")
            frame.pts = start + number
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def animate(path):
    first, *others = map(Image.fromarray, FRAMES)
    first.save(path, save_all=True, append_images=others, duration=70)


def frame_files(path):
    for number, rgb in enumerate(FRAMES):
        write_picture(path / f"frame{number}.png", rgb)


UNEVEN = np.cumsum([0, *np.random.default_rng(0).uniform(0.01, 0.3, COUNT - 1)])
AS_THEY_ARE = {
    "plain.mp4": lambda path: write_clip(path, FRAMES),
    "ntsc.mov": lambda path: write_clip(path, FRAMES, fps=30000 / 1001),
    "uneven.mp4": lambda path: write_clip(path, FRAMES, timestamps=UNEVEN),
    "vp9.webm": lambda path: encode(path, "libvpx-vp9", rate=30),
}
ENCODED_AGAIN = {
    "late.mp4": lambda path: encode(path, "libx264", start=9),
    "mpeg4.mp4": lambda path: encode(path, "mpeg4"),
    "full-colour.mp4": lambda path: encode(path, "libx264", "yuv444p"),
    "animated.gif": animate,
    "animated.webp": animate,
    "folder": frame_files,
}


def gate(name, passed, frame=None, **others):
    plain = {"kind": "process", "method": "pixels", "reason": "", "place": None}
    return {**plain, "name": name, "passed": passed, "frame": frame, **others}


def judged(*gates, task="other", **reading):
    verdict = {"frames_checked": COUNT, "gates": gates, "metrics": {}, "reading": reading}
    return {"task": task, "status": "fail", "reason": "it broke", "verdict": verdict}


def show(page, folder, name="plain.mp4", **exhibit):
    {**AS_THEY_ARE, **ENCODED_AGAIN}[name](folder / name)
    (folder / "run-media").mkdir()
    count = sum(1 for _ in read_frames(folder / name))
    media, _ = keep_output(folder, "kept", folder / name, count, inside=False)
    write_picture(folder / "puzzle.png", FRAMES[-1])
    start = f"""
        const exhibit = {script_json({"media": media, "puzzle": "puzzle.png", **exhibit})};
        const view = showSample(document.body, exhibit, {{resolve: (path) => path}});
        document.addEventListener("keydown", view.handleKey);
    }})();"""
    script = scripts("viewer").removesuffix("})();") + start
    html = f"<!doctype html><meta charset=utf-8><style>{styles('viewer')}</style><body>"
    (folder / "page.html").write_text(f"{html}<script>{script}</script>", encoding="utf-8")
    page.goto((folder / "page.html").as_uri())
    return media


def on_screen(page, frame):
    """The number that the picture shows, once the viewer claims to show `frame`."""
    page.wait_for_selector(f'.viewer[data-frame="{frame}"]')
    shot = Image.open(io.BytesIO(page.locator(".viewer video").screenshot())).convert("L")
    places = [(shot.width * (bit + 0.5) / BITS, shot.height * 0.9) for bit in range(BITS)]
    return sum((shot.getpixel(place) > 128) << bit for bit, place in enumerate(places))


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", [*AS_THEY_ARE, *ENCODED_AGAIN])
def test_the_frame_on_screen_is_the_one_that_the_verifier_counted(page, tmp_path, name):
    media = show(page, tmp_path, name, **judged(gate("late", False, 17), gate("early", False, 6)))
    assert (media["src"] == media["original"]) == (name in AS_THEY_ARE)
    assert on_screen(page, 6) == 6
    page.click('.timeline .marker[data-gate="late"]')
    assert on_screen(page, 17) == 17
    for key, frame in [("ArrowLeft", 16), ("End", COUNT - 1), ("Home", 0), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        assert on_screen(page, frame) == frame


def test_it_plays_to_the_end_at_the_chosen_speed(page, tmp_path):
    show(page, tmp_path, task="maze")
    assert on_screen(page, 0) == 0
    page.keyboard.press("]")
    page.keyboard.press(" ")
    assert on_screen(page, COUNT - 1) == COUNT - 1
    assert page.evaluate("document.querySelector('video').playbackRate") == 2
    assert page.locator(".gate, .marker, .badge, .path").count() == 0


def test_a_gate_rings_its_place_in_its_own_frame_only(page, tmp_path):
    show(page, tmp_path, **judged(gate("wall", False, 6, place=[120, 24], method="judge")))
    page.wait_for_selector('.viewer[data-frame="6"]')
    clip = page.locator("video").bounding_box()
    ring = page.locator(".places .fail").bounding_box()
    across = (ring["x"] + ring["width"] / 2 - clip["x"]) / clip["width"]
    down = (ring["y"] + ring["height"] / 2 - clip["y"]) / clip["height"]
    assert (across, down) == pytest.approx((0.75, 0.25), abs=0.01)
    assert "wall (judged)" in page.inner_text(".gate")
    assert "wall (judged)" in page.inner_text(".marker")
    page.keyboard.press("ArrowRight")
    page.wait_for_selector('.viewer[data-frame="7"]')
    assert page.locator(".places circle").count() == 0


def test_the_path_follows_the_clip_and_turns_at_the_broken_rule(page, tmp_path):
    path = [[10 + 5 * frame, 40] for frame in range(COUNT)]
    reading = {"path": path, "path_frames": list(range(COUNT)), "corridor": 20}
    show(page, tmp_path, **judged(gate("wall", False, 6), task="maze", **reading))
    page.wait_for_selector('.path .head.late[cx="40"]')
    page.keyboard.press("ArrowLeft")
    page.wait_for_selector('.path .head[cx="35"]')
    assert page.locator(".path .head.late").count() == 0


def test_a_texts_path_turns_at_the_move_that_breaks_a_rule(page, tmp_path):
    reading = {"path": [[10, 40], [30, 40], [50, 40]], "path_frames": [0, 1, 2], "corridor": 20}
    exhibit = judged(gate("wall", False, reason="in the wall at move 2"), task="maze", **reading)
    exhibit["verdict"]["frames_checked"] = 0
    show(page, tmp_path, **exhibit, media={"kind": "text", "text": "R R"})
    assert page.get_attribute(".walked path.legal", "d") == "M10,40L30,40"
    assert page.get_attribute(".walked path[class=late]", "d") == "M30,40L50,40"


def test_writing_that_was_read_stays_text(page, tmp_path):
    text = "</script><img src=x onerror=alert(1)>"
    lines = [{"text": text, "frame": 4, "withdrawn": False}]
    exhibit = judged(gate("a", False, 9, reason=text), task="math", lines=lines, answer=text)
    show(page, tmp_path, **exhibit, prompt=text, reference=text)
    page.click(".reading li button")
    assert on_screen(page, 4) == 4
    assert page.text_content(".viewer").count(text) == 5
    assert page.locator("img").count() == 1


def test_a_clip_that_is_gone_leaves_the_gates_and_says_so(page, tmp_path):
    media = show(page, tmp_path, **judged(gate("wall", False, 6)))
    page.wait_for_selector('.viewer[data-frame="6"]')
    (tmp_path / media["src"]).unlink()
    page.reload()
    assert "cannot be shown" in page.inner_text(".output .absent")
    assert page.locator(".gate").count() == 1
    page.errors.clear()

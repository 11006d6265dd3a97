"""Taking a user's clips into an authoring folder."""

import shutil
import sqlite3
from contextlib import closing

import av
import pytest
from authored_scenes import (
    Person,
    add_scenes,
    authoring,
    film_camera,
    film_scene,
    folder_state,
    time_in,
    timed_frame,
)
from draft_stand_in import run

from framegate.core.media import write_clip
from framegate.core.media.stretch import read_timed


def cameras(out):
    scenes = folder_state(out)["scenes"]
    return {scene["name"]: [camera["name"] for camera in scene["cameras"]] for scene in scenes}


def encode(path, muxer, codec, pixels="yuv420p"):
    with av.open(path, "w", format=muxer) as container:
        stream = container.add_stream(codec, 25)
        stream.height, stream.width = timed_frame(0).shape[:2]
        stream.pix_fmt = pixels
        for number in range(30):
            frame = av.VideoFrame.from_ndarray(timed_frame(number / 25), "rgb24")
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def test_each_folder_is_a_scene_and_what_cannot_be_used_is_named(tmp_path):
    clips, out = tmp_path / "clips", tmp_path / "clips" / "out"
    hall = film_scene(clips / "day 1" / "hall")
    (hall / "cam1.mp4").rename(hall / "cam1")
    (hall / "cut.mp4").write_bytes((hall / "cam1").read_bytes()[:900])
    (hall / "notes.txt").write_text("Good light, all four cameras.")
    shutil.copy(hall / "cam1", hall / "copy.mp4")
    film_camera(clips / "yard" / "only.mp4")
    said = add_scenes(clips, out)
    assert "Unreadable: day 1/hall/cut.mp4: " in said
    assert "Not a scene: yard" in said
    assert "Added 1 scene; passed over 1 repeated clip and 1 other file." in said
    assert cameras(out) == {"day 1/hall": ["cam1", "cam2.mkv", "cam10.mov"]}
    assert "Added 0 scenes; 1 there already" in add_scenes(clips, out)


def test_running_again_adds_scenes_and_cameras_and_loses_nothing(tmp_path):
    hall, out = film_scene(tmp_path / "hall"), tmp_path / "out"
    add_scenes(hall, out)
    with authoring(out) as server:
        Person(server, "Ann").write()
    before = folder_state(out)
    lost = out / before["scenes"][0]["cameras"][1]["file"]
    lost.unlink()
    film_camera(hall / "cam0.mp4")
    (tmp_path / "later").mkdir()
    hall.rename(tmp_path / "later" / "renamed")
    film_scene(tmp_path / "later" / "hall", shade=9)
    assert "Added a camera to hall." in add_scenes(tmp_path / "later", out)
    three = ["cam1.mp4", "cam2.mkv", "cam10.mov"]
    assert cameras(out) == {"hall": [*three, "cam0.mp4"], "hall (2)": three}
    assert folder_state(out)["questions"] == before["questions"]
    assert lost.is_file()


def test_every_container_keeps_its_frames_at_their_times(tmp_path):
    clips, out = tmp_path / "clips", tmp_path / "out"
    uneven = [0, 0.04, 0.08, 0.6, 0.64, 1.12, 1.16]
    write_clip(clips / "uneven.mkv", map(timed_frame, uneven), fps=25, timestamps=uneven)
    encode(clips / "a.avi", "avi", "libx264")
    encode(clips / "b.avi", "avi", "mjpeg", "yuvj420p")
    encode(clips / "camcorder", "mpegts", "libx264")
    encode(clips / "d.mpg", "mpeg", "mpeg2video")
    encode(clips / "e.flv", "flv", "flv")
    encode(clips / "f.wmv", "asf", "wmv2")
    encode(clips / "g.webm", "webm", "libvpx")
    encode(clips / "h.mxf", "mxf", "mpeg2video")
    (clips / "i.avi").write_bytes((clips / "a.avi").read_bytes()[:200])
    assert add_scenes(clips, out).count("Unreadable") == 1
    (scene,) = folder_state(out)["scenes"]
    assert len(scene["cameras"]) == 9
    for camera in scene["cameras"]:
        assert camera["seconds"] == pytest.approx(1.2, abs=0.002), camera
        for shown in read_timed(out / camera["file"]):
            assert time_in(shown.frame.rgb()) == pytest.approx(shown.start, abs=0.01), camera


def test_a_wrong_call_names_its_cause(tmp_path):
    hall, out = film_scene(tmp_path / "hall"), tmp_path / "out"
    (tmp_path / "empty").mkdir()
    assert "no such folder" in add_scenes(tmp_path / "absent", out, 2)
    assert "is a file" in add_scenes(hall / "cam1.mp4", out, 2)
    assert "holds no clip" in add_scenes(tmp_path / "empty", out, 2)
    assert "another folder" in add_scenes(hall, hall, 2)
    assert not out.exists()
    film_camera(tmp_path / "empty" / "one.mp4")
    assert "has no scene" in add_scenes(tmp_path / "empty", out, 2)
    assert "not labels" in run("review", out, "--agreement").output
    drafting = "--model", "openai/x", "--price", 1, "--dry-run", "--out", out
    assert "holds authored questions" in run("draft", hall, *drafting).output


def test_a_newer_folder_is_refused_and_left_alone(tmp_path):
    hall, out = film_scene(tmp_path / "hall"), tmp_path / "out"
    add_scenes(hall, out)
    with closing(sqlite3.connect(out / "authored.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    before = (out / "authored.sqlite").read_bytes()
    for result in (run("review", out), run("author", hall, "--out", out)):
        assert result.exit_code == 2
        assert "newer framegate" in result.output
    assert (out / "authored.sqlite").read_bytes() == before

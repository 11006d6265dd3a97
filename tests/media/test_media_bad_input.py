"""Files that must be refused in one line, rather than judged in part."""

import os
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from media_samples import encode, numbered, numbers, packet_spans, refusal
from PIL import Image, ImageFile

from framegate.core.errors import UnreadableError
from framegate.core.media import limits, read_frames, write_picture

FASTSTART = {"muxer_options": {"movflags": "faststart"}}
CLIPS = {
    "plain.mp4": {},
    "faststart.mp4": FASTSTART,
    "indexed.mp4": {"muxer_options": {"movflags": "dash+global_sidx+skip_trailer"}},
    "a.mkv": {},
    "a.webm": {"codec": "libvpx"},
}
PICTURES = ["still.png", "still.jpg", "still.webp", "a.gif", "a.png", "a.webp"]


def make(folder, name):
    if name in CLIPS:
        return encode(folder / name, numbered(8), options={"g": "3"}, **CLIPS[name])
    first, *rest = map(Image.fromarray, numbered(8))
    first.save(folder / name, **({} if "still" in name else {"save_all": 1, "append_images": rest}))
    return folder / name


@pytest.mark.parametrize("name", [*CLIPS, *PICTURES])
def test_a_file_cut_anywhere_is_truncated(tmp_path, monkeypatch, name):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    path = make(tmp_path, name)
    assert len(numbers(path)) == (1 if "still" in name else 8)
    data = path.read_bytes()
    cuts = set(np.linspace(16, len(data) - 1, 40, dtype=int))
    if name in CLIPS or name == "a.gif":
        cuts |= {cut for start, size in packet_spans(path)[1:-1] for cut in (start, start + size)}
    for cut in cuts:
        path.write_bytes(data[:cut])
        assert "truncated" in refusal(path), cut


def test_a_cut_in_data_that_runs_to_the_end_of_the_file(tmp_path):
    path = make(tmp_path, "faststart.mp4")
    data, spans = bytearray(path.read_bytes()), packet_spans(path)
    box = data.index(b"mdat") - 4
    data[box : box + 4] = bytes(4)
    path.write_bytes(data)
    assert len(numbers(path)) == 8
    path.write_bytes(data[: spans[4][0]])
    assert "truncated" in refusal(path)


def test_a_cut_inside_a_live_recording(tmp_path):
    path = encode(tmp_path / "a.webm", numbered(8), codec="libvpx", muxer_options={"live": "1"})
    path.write_bytes(path.read_bytes()[: packet_spans(path)[4][0]])
    assert "truncated" in refusal(path)


@pytest.mark.parametrize(
    "name", ["faststart.mp4", "a.mkv", "a.webm", "a.gif", "still.png", "still.jpg"]
)
def test_a_preallocated_download_that_never_finished(tmp_path, name):
    path = make(tmp_path, name)
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2].ljust(len(data), b"\0"))
    assert re.search("damaged|truncated", refusal(path))


@pytest.mark.parametrize("name", ["plain.mp4", "a.mkv"])
@pytest.mark.parametrize("packet", [0, 4, 7])
def test_a_lost_packet_is_not_skipped(tmp_path, name, packet):
    path = make(tmp_path, name)
    data, (start, size) = bytearray(path.read_bytes()), packet_spans(path)[packet]
    data[start : start + size] = bytes(size)
    path.write_bytes(data)
    assert "damaged" in refusal(path)


def test_damage_inside_a_frame_is_not_painted_over(tmp_path):
    path = make(tmp_path, "plain.mp4")
    data, (start, size) = bytearray(path.read_bytes()), packet_spans(path)[3]
    data[start + size // 4 : start + size] = bytes(size - size // 4)
    path.write_bytes(data)
    assert "damaged" in refusal(path)


@pytest.mark.parametrize("name", ["plain.mp4", "faststart.mp4", "a.mkv", "a.webm", *PICTURES])
def test_bytes_after_the_end_are_harmless(tmp_path, name):
    path = make(tmp_path, name)
    expected = numbers(path)
    path.write_bytes(path.read_bytes() + b"\r\n--boundary of an upload--\r\n")
    assert numbers(path) == expected


@pytest.mark.parametrize("name", [*CLIPS, *PICTURES])
def test_random_damage_is_read_or_refused_but_never_crashes(tmp_path, name):
    path = make(tmp_path, name)
    data, random = path.read_bytes(), np.random.default_rng(0)
    for _ in range(25):
        damaged = np.frombuffer(data, np.uint8).copy()
        damaged[random.integers(0, min(len(data), 1200), 3)] = random.integers(0, 256, 3)
        path.write_bytes(damaged.tobytes())
        try:
            assert numbers(path)
        except UnreadableError as error:
            assert error.source == str(path) and error.cause and "\n" not in error.cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"error": "quota"}', "not a clip or picture"),
        (b"The free cell is on the left.", "not a clip or picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "not a clip or picture"),
        (b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nplain.mp4\n", "not a clip or picture"),
        (b"ffconcat version 1.0\nfile plain.mp4\n", "not a clip or picture"),
    ],
)
def test_other_content_is_refused_and_opens_nothing(tmp_path, content, cause):
    make(tmp_path, "plain.mp4")
    (tmp_path / "output.mp4").write_bytes(content)
    assert cause in refusal(tmp_path / "output.mp4")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no colons in names")
@pytest.mark.parametrize("name", ["http:x.mp4", "concat:plain.mp4", "file:plain.mp4", "f%d.png"])
def test_a_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    make(tmp_path, "plain.mp4")
    write_picture("f1.png", numbered(1)[0])
    assert "no such file" in refusal(name)
    encode(tmp_path / "other.mp4", numbered(3)).rename(name)
    assert numbers(name) == [0, 1, 2]


def test_a_mov_that_refers_to_another_file_does_not_open_it(tmp_path):
    path = encode(tmp_path / "a.mov", numbered(3))
    data = bytearray(path.read_bytes())
    (tmp_path / "media.mov").write_bytes(data)
    # An alias record: the file's name, one folder level up and down, and its path.
    target = b"media.mov"
    record = bytes(10) + bytes(28) + bytes(12) + bytes([len(target)]) + target.ljust(63, b"\0")
    record += bytes(16) + struct.pack(">hh", 1, 1) + bytes(16)
    record += struct.pack(">hH", 2, 12) + b"/x/" + target + struct.pack(">hH", -1, 0)
    entry = struct.pack(">I4sI", 12 + len(record), b"alis", 0) + record
    at = data.index(b"dref") + 12
    data[at : at + 12] = entry
    for box in (b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref"):
        start = data.rindex(box, 0, at) - 4
        struct.pack_into(">I", data, start, int.from_bytes(data[start : start + 4]) + len(record))
    path.write_bytes(data)
    assert refusal(path)


@pytest.mark.skipif(os.name == "nt", reason="needs named pipes")
def test_pipes_and_devices_are_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "a.mp4")
    assert "not a regular file" in refusal(tmp_path / "a.mp4")
    assert "not a regular file" in refusal(os.devnull)


@pytest.mark.parametrize("name", ["", "a\0b.mp4", "x" * 5000], ids=["empty", "null", "long"])
def test_impossible_paths(name):
    assert refusal(name)


def test_a_huge_picture_is_refused_from_its_header(tmp_path):
    path = make(tmp_path, "still.png")
    data = bytearray(path.read_bytes())
    struct.pack_into(">II", data, 16, 100_000, 100_000)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    path.write_bytes(data)
    assert "100000x100000 is past the limit" in refusal(path)


@pytest.mark.parametrize("name", [*CLIPS, *PICTURES])
def test_the_pixel_limit(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    assert "past the limit of 1,000 pixels" in refusal(make(tmp_path, name))


@pytest.mark.parametrize("name", [*CLIPS, "a.gif", "a.png", "a.webp"])
def test_the_frame_limit(tmp_path, monkeypatch, name):
    path = make(tmp_path, name)
    monkeypatch.setattr(limits, "MAX_FRAMES", 8)
    assert len(numbers(path)) == 8
    monkeypatch.setattr(limits, "MAX_FRAMES", 7)
    assert "past the limit of 7 frames" in refusal(path)


@pytest.mark.parametrize("name", ["plain.mp4", "a.png"])
def test_closing_the_reader_closes_the_file(tmp_path, monkeypatch, name):
    frames, opened, real_open = read_frames(make(tmp_path, name)), [], Path.open

    def recording_open(path, mode):
        opened.append(real_open(path, mode))
        return opened[-1]

    monkeypatch.setattr(Path, "open", recording_open)
    next(frames)
    assert [file.closed for file in opened] == [False]
    frames.close()
    assert opened[0].closed

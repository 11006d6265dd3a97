"""A medium's part is cut from its origin by the frames' own times."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest

from framegate.core.errors import UnreadableError, UsageError
from framegate.core.media import Pixels, read_frames, write_clip, write_picture
from framegate.core.media.stretch import read_timed
from framegate.core.question import Medium, Question, TextKey, Window
from framegate.generators.questions.media import stills_of, write_medium
from framegate.generators.questions.origins import origin_of

SHADE = 6
QUESTION = Question(type="counting", text="?", key=TextKey(text="x"))


def numbered(count: int) -> list[Pixels]:
    return [np.full((32, 48, 3), SHADE * number, np.uint8) for number in range(count)]


def numbers(pictures: list[Pixels]) -> list[int]:
    return [round(float(picture.mean()) / SHADE) for picture in pictures]


def part_of(clip: Path, start: float, end: float) -> Medium:
    part = Window(start=start, end=end)
    return Medium(file="view-1.mp4", role="clip", label="View 1", origin=origin_of(clip), part=part)


def cut(clip: Path, start: float, end: float) -> tuple[list[int], list[float], float]:
    shown = list(read_timed(write_medium(QUESTION, part_of(clip, start, end), clip.parent / "cut")))
    return numbers([s.frame.rgb() for s in shown]), [s.start for s in shown], shown[-1].end


@pytest.fixture
def clip(tmp_path: Path) -> Path:
    write_clip(tmp_path / "even.mp4", numbered(40), fps=10)
    return tmp_path / "even.mp4"


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".mov"])
def test_the_window_holds_its_frames_and_no_others(tmp_path: Path, suffix: str) -> None:
    write_clip(clip := tmp_path / f"a{suffix}", numbered(40), fps=30)
    frames, times, length = cut(clip, 1 / 3, 2 / 3)
    assert frames == list(range(10, 20))
    assert times == pytest.approx(np.arange(10) / 30, abs=0.002)
    assert length == pytest.approx(1 / 3, abs=0.005)


def test_a_variable_rate_keeps_what_was_on_the_screen_and_when(tmp_path: Path) -> None:
    write_clip(clip := tmp_path / "a.mp4", numbered(7), timestamps=[0, 0.1, 2, 2.1, 2.2, 2.3, 9])
    frames, times, length = cut(clip, 1, 6)
    assert frames == [1, 2, 3, 4, 5, 5]
    assert times[:5] == pytest.approx([0, 1, 1.1, 1.2, 1.3])
    assert length == pytest.approx(5, abs=0.11)
    assert numbers(stills_of(QUESTION, part_of(clip, 1, 6), 4)) == [1, 5]


def test_time_runs_from_the_first_frame(tmp_path: Path) -> None:
    write_clip(clip := tmp_path / "a.mkv", numbered(20), timestamps=5 + np.arange(20) / 10)
    assert cut(clip, 0.5, 0.8)[0] == [5, 6, 7]


def test_a_turned_clip_is_cut_upright(tmp_path: Path) -> None:
    stored = np.zeros((32, 48, 3), np.uint8)
    stored[:16, :16] = 255
    with av.open(clip := tmp_path / "a.mp4", "w") as container:
        stream = container.add_stream("libx264", Fraction(10), width=48, height=32)
        stream.set_display_rotation(90)
        for _ in range(10):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(stored, "rgb24")))
        container.mux(stream.encode())
    upright = next(read_frames(clip)).rgb().astype(int)
    part = next(read_frames(write_medium(QUESTION, part_of(clip, 0.2, 0.6), tmp_path))).rgb()
    assert part.shape == upright.shape == (48, 32, 3)
    assert np.abs(part - upright).mean() < 3


def test_stills_are_spread_over_the_window(clip: Path) -> None:
    assert numbers(stills_of(QUESTION, part_of(clip, 1, 3), 5)) == [10, 15, 20, 25, 29]
    assert numbers(stills_of(QUESTION, part_of(clip, 1, 1.2), 8)) == [10, 11]
    assert numbers(stills_of(QUESTION, part_of(clip, 1, 3), 1)) == [10]


def test_the_bytes_are_always_the_same(clip: Path) -> None:
    first, second = (write_medium(QUESTION, part_of(clip, 1, 2), clip.parent / n) for n in "ab")
    assert first.read_bytes() == second.read_bytes() != clip.read_bytes()


def test_an_end_that_was_rounded_up_is_the_clips_end(clip: Path) -> None:
    assert cut(clip, 3.75, 4.9)[0] == [37, 38, 39]


@pytest.mark.parametrize(("start", "end"), [(4, 4.5), (2, 6), (60, 70)])
def test_a_window_beyond_the_clip_is_named_and_leaves_no_file(
    clip: Path, start: float, end: float
) -> None:
    with pytest.raises(UsageError, match=rf"even.mp4: .* {start} to {end} s .* lasts 4.00 s"):
        cut(clip, start, end)
    with pytest.raises(UsageError, match="beyond the clip"):
        stills_of(QUESTION, part_of(clip, start, end), 4)
    assert not list(clip.parent.glob("cut/*"))


def test_a_picture_or_a_changed_clip_is_not_cut(clip: Path) -> None:
    write_picture(picture := clip.with_suffix(".png"), numbered(1)[0])
    with pytest.raises(UnreadableError, match="not a clip"):
        cut(picture, 0, 1)
    medium = part_of(clip, 0, 1)
    write_clip(clip, numbered(20))
    with pytest.raises(UnreadableError, match="has changed"):
        write_medium(QUESTION, medium, clip.parent)

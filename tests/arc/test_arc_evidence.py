"""The evidence shows the answer as it was read, and what is wrong with it."""

import pytest
from arc_sketch import UNPAINTED, Sketch, with_other_colour

from framegate.core.arc import PALETTE
from framegate.core.media import Frame, read_picture
from framegate.report.evidence import draw_evidence
from framegate.report.readings.arc import draw_answer
from framegate.verifiers.arc import verify_text

SKETCH = Sketch()


def test_a_wrong_cell_has_a_dot_of_the_right_colour():
    answer = with_other_colour(SKETCH.key, 1, 2)
    picture = draw_answer(SKETCH.verify_still(SKETCH.solved(answer)))
    pitch = picture.shape[1] // answer.shape[1]
    cell = picture[pitch : 2 * pitch, 2 * pitch : 3 * pitch]
    assert cell[5, 5] == pytest.approx(PALETTE[answer[1, 2]], abs=2)
    assert cell[pitch // 2, pitch // 2] == pytest.approx(PALETTE[SKETCH.key[1, 2]], abs=2)


def test_each_failed_gate_gets_a_picture(tmp_path):
    frames = SKETCH.clip(SKETCH.key * 0 + UNPAINTED)
    frames[1] = SKETCH.altered(frames[1], 0, 0, 0)
    stream = (Frame.from_rgb(rgb, index) for index, rgb in enumerate(frames))
    files = draw_evidence(SKETCH.verify(frames), frames[0], stream, folder=tmp_path, name="clip")
    names = ["clip.reading.png", "clip.puzzle_kept.png", "clip.answer_correct.png"]
    assert [file.name for file in files] == names


@pytest.mark.parametrize(
    "text", ["no grid", "1 2\n3", "77 -1\n0 0", "1 " * 5000], ids=["none", "ragged", "odd", "long"]
)
def test_any_text_answer_can_be_drawn(text, tmp_path):
    (file,) = draw_evidence(verify_text(text, SKETCH.task), None, (), folder=tmp_path, name="text")
    assert all(150 < side < 3000 for side in read_picture(file).size)

"""Where the answer is looked for in a still that comes without its puzzle."""

import cv2
import numpy as np
from arc_sketch import ANSWER, Sketch, mirror_task


def test_a_bar_of_padding_is_not_the_place_for_the_answer():
    sketch = Sketch(mirror_task(shape=(10, 10)), page=(230, 230, 235))
    right = sketch.corner(ANSWER)[0] + 10 * sketch.pitch + 24
    page = cv2.copyMakeBorder(sketch.solved()[:, :right], 40, 40, 0, 0, cv2.BORDER_REPLICATE)
    padded = cv2.copyMakeBorder(page, 0, 0, 200, 200, cv2.BORDER_CONSTANT)
    assert sketch.verify([padded]).outcome == "pass"


def test_a_frame_one_cell_clear_of_its_grid_adds_no_cells():
    sketch = Sketch(mirror_task(shape=(18, 18)), pitch=9, ink=(255, 255, 255), offer="nothing")
    still, corner = sketch.solved(), sketch.corner(ANSWER)
    ends = (corner - sketch.pitch).tolist(), (corner + 19 * sketch.pitch).tolist()
    cv2.rectangle(still, *ends, (60, 60, 60), 1)
    assert np.shape(sketch.verify([still]).reading["answer"]) == (18, 18)

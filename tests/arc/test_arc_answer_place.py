"""Where the answer is looked for in a still that comes without its puzzle."""

import cv2
import numpy as np
from arc_sketch import ANSWER, Sketch, mirror_task


def test_a_bar_of_padding_is_not_the_place_for_the_answer():
    sketch = Sketch(page=(230, 230, 235))
    padded = cv2.copyMakeBorder(sketch.solved()[:, :-60], 0, 0, 200, 200, cv2.BORDER_CONSTANT)
    assert sketch.verify_still(padded).outcome == "pass"


def test_a_frame_two_cells_wider_than_its_grid_is_not_counted_as_cells():
    sketch = Sketch(mirror_task(shape=(18, 18)), pitch=9, ink=(255, 255, 255), offer="nothing")
    still, corner = sketch.solved(), sketch.corner(ANSWER)
    ends = (corner - sketch.pitch).tolist(), (corner + 19 * sketch.pitch).tolist()
    cv2.rectangle(still, *ends, (60, 60, 60), 1)
    assert np.shape(sketch.verify_still(still).reading["answer"]) == (18, 18)

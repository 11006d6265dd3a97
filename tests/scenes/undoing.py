"""What makes up for a change, so that a test can ask whether relations are the same again."""

import cmath
import math

from framegate.core.change import Move


def inverse(change):
    if isinstance(change, Move):
        return change.model_copy(update={"by": (-change.by[0], -change.by[1])})
    return change.model_copy(update={"degrees": -change.degrees})


def turned_camera(camera, turn):
    about, (x, y, z) = complex(*turn.about), camera.position
    place = about + (complex(x, y) - about) * cmath.rect(1, math.radians(turn.degrees))
    position = (round(place.real, 9), round(place.imag, 9), z)
    return camera.model_copy(update={"position": position, "yaw": camera.yaw + turn.degrees})

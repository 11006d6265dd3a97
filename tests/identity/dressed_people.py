"""People as blocks of two colours before a grey wall, and stand-ins that find and embed them."""

import cv2
import numpy as np

from framegate.core.media import write_clip
from framegate.vision.people import identify

RED, GREEN, BLUE, GOLD = (200, 30, 30), (30, 160, 50), (30, 60, 200), (220, 190, 30)
ANN, BEN, CY, DEE = (RED, BLUE), (GREEN, BLUE), (GOLD, GREEN), (BLUE, RED)
EVERYONE = ANN, BEN, CY, DEE
WALL = 128


def box_at(place):
    return 16 + 48 * place, 16, 48 + 48 * place, 80


def picture(people, light=1.0):
    pixels = np.full((96, 224, 3), WALL, np.uint8)
    for place, (shirt, trousers) in enumerate(people):
        left, top, right, bottom = box_at(place)
        pixels[top:48, left:right] = light * np.array(shirt)
        pixels[48:bottom, left:right] = light * np.array(trousers)
    return pixels


def film(file, *seconds, fps=4, light=1.0):
    """Each of `seconds` lists who stands there during it, from left to right."""
    write_clip(file, (picture(people, light) for people in seconds for _ in range(fps)), fps=fps)
    return file


class Blocks:
    def detect(self, picture):
        is_coloured = (np.ptp(picture, axis=2) > 50).astype(np.uint8)
        whole = cv2.morphologyEx(is_coloured, cv2.MORPH_CLOSE, np.ones((5, 1)))
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(whole)[2][1:]:
            yield left, top, left + width, top + height, 0.99


class Clothes:
    def embed(self, crops):
        halves = np.array([cv2.resize(c, (1, 2), interpolation=cv2.INTER_AREA) for c in crops])
        return halves - halves.mean(axis=-1, keepdims=True)


def found_in(folder, *views, embedder=None):
    """Each view shows the same people throughout."""
    clips = [film(folder / f"{place}.mp4", view) for place, view in enumerate(views)]
    return identify(clips, Blocks(), embedder or Clothes())


def places(identity):
    """Each view that shows it, with its place there."""
    return {one.view: round((one.box[0] - 16) / 48) for one in identity.sightings}

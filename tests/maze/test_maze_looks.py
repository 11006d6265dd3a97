"""Other people's ways of drawing a maze: each is read, and none lets a wall be jumped."""

import cv2
import numpy as np
import pytest
from sketch import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    RED,
    WHITE,
    Sketch,
    block,
    disc,
    failed,
    judged,
    layered,
    letter,
    ring,
)


def bricks(sketch, picture, walls):
    ys, xs = np.indices(walls.shape)
    picture[walls & ((ys % 10 == 0) | ((xs + ys // 10 * 10) % 20 == 0))] = (205, 195, 185)


def chequered(sketch, picture, walls):
    ys, xs = np.indices(walls.shape)
    picture[~walls & ((xs // 26 + ys // 26) % 2 == 0)] = (222, 222, 222)


def grass(sketch, picture, walls):
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 45, walls.shape), (0, 0), 1.2)
    picture[:] = np.clip(picture + grain[..., None], 0, 255)


def vignette(sketch, picture, walls):
    ys, xs = np.indices(walls.shape) / len(walls) - 0.5
    picture[:] = picture * (1 - 0.45 * (xs**2 + ys**2))[..., None]


def two_wall_colours(sketch, picture, walls):
    walls = walls.copy()
    walls[:, : len(walls) // 2] = False
    picture[walls] = (110, 60, 20)


def outlined_walls(sketch, picture, walls):
    picture[walls & ~cv2.erode(walls.astype(np.uint8), np.ones((5, 5))).astype(bool)] = BLACK


def titled(sketch, picture, walls):
    cv2.putText(picture, "MAZE 12", (70, 34), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (200, 40, 160), 2)


def ruled(colour):
    def rule(sketch, picture, walls):
        first = sketch.margin + (sketch.wall // 2 if sketch.wall < 20 else 0)
        step = sketch.corridor + (sketch.wall if sketch.wall < 20 else 0)
        lines = np.zeros_like(walls)
        inside = slice(sketch.margin, -sketch.margin)
        lines[first : -sketch.margin : step, inside] = lines[
            inside, first : -sketch.margin : step
        ] = True
        picture[lines & ~walls] = colour

    return rule


BLOCKS = Sketch(cells=5, corridor=36, wall=36)
LOOKS = {
    "hairline walls": Sketch(wall=1),
    "hairline walls, large cells": Sketch(wall=2, corridor=130),
    "many small cells": Sketch(cells=16, corridor=16, wall=3),
    "no margin": Sketch(margin=0),
    "coloured page": Sketch(page_colour=(250, 225, 120), wall=4),
    "grey on grey": Sketch(floor_colour=(200, 200, 200), wall_colour=(140, 140, 140)),
    "neon": Sketch(
        floor_colour=(8, 8, 24), wall_colour=(0, 230, 255), wall=4, agent=disc((255, 230, 0))
    ),
    "same lightness": Sketch(
        floor_colour=(90, 170, 90), wall_colour=(200, 110, 150), agent=disc(WHITE), goal=block(BLUE)
    ),
    "dark floor, light blocks": BLOCKS.but(
        floor_colour=(20, 20, 20),
        wall_colour=(230, 230, 230),
        page_colour=(230, 230, 230),
        agent=block(GREEN, 0.5),
        goal=block(RED, 0.5),
    ),
    "blocks on a white page": BLOCKS.but(agent=block(GREEN, 0.5), goal=block(RED, 0.5)),
    "bricks": BLOCKS.but(
        wall_colour=(150, 70, 50),
        floor_colour=(240, 230, 200),
        agent=disc(BLUE),
        goal=disc(GREEN),
        decorate=bricks,
    ),
    "chequered floor": Sketch(decorate=chequered),
    "grass": BLOCKS.but(
        floor_colour=(200, 180, 130), wall_colour=(40, 110, 40), agent=disc(BLUE), decorate=grass
    ),
    "vignette": Sketch(decorate=vignette),
    "two wall colours": Sketch(decorate=two_wall_colours),
    "outlined walls": Sketch(wall=16, wall_colour=(170, 170, 190), decorate=outlined_walls),
    "title": Sketch(margin=50, decorate=titled),
    "grey grid": Sketch(wall=4, decorate=ruled(GREY)),
    "black grid between blocks": BLOCKS.but(decorate=ruled(BLACK)),
    "black agent": Sketch(agent=disc(BLACK)),
    "grey agent": Sketch(agent=disc(GREY)),
    "white agent": Sketch(floor_colour=(150, 150, 150), agent=disc(WHITE)),
    "pastel marks": Sketch(agent=disc((190, 230, 190)), goal=block((255, 205, 205))),
    "tiny marks": Sketch(agent=disc(GREEN, 0.11), goal=disc(RED, 0.11)),
    "hollow goal": Sketch(goal=ring(RED)),
    "lettered goal": Sketch(goal=letter("G", RED)),
    "lettered marks": Sketch(
        agent=layered(disc(GREEN, 0.4), letter("S", WHITE)),
        goal=layered(block(RED, 0.42), letter("E", BLACK)),
    ),
    "outlined marks": Sketch(
        agent=layered(disc(BLACK, 0.38), disc((255, 220, 0), 0.3)),
        goal=layered(block(BLACK, 0.4), block(GREEN, 0.32)),
    ),
    "goal fills its cell": Sketch(wall=3, goal=block((120, 230, 120), 0.5), agent=disc(RED)),
    "agent on a pad": Sketch(
        agent=disc(BLUE, 0.25),
        decorate=lambda sketch, picture, _: block(GREEN, 0.45)(
            picture, sketch.route[0], sketch.corridor
        ),
    ),
}


def shortcut(sketch, places):
    """The places with a stretch left out, so that one step goes straight through a wall."""
    pitch = sketch.corridor + sketch.wall
    for first, here in enumerate(sketch.route):
        for last in range(len(sketch.route) - 1, first + 2, -1):
            if np.linalg.norm(sketch.route[last] - here) < 1.1 * pitch:
                per_cell = (len(places) - 1) // (len(sketch.route) - 1)
                return [*places[: first * per_cell + 1], *places[last * per_cell :]]
    raise AssertionError("this maze has no shortcut")


@pytest.mark.sampled(8)
@pytest.mark.parametrize("look", LOOKS)
def test_a_walk_passes_and_a_jump_does_not(look, tmp_path):
    sketch = LOOKS[look]
    honest = judged(tmp_path, sketch.walk())
    assert honest.outcome == "pass", honest.reason
    cheat = judged(tmp_path, [sketch.frame(at) for at in shortcut(sketch, sketch.places())])
    assert "no_wall_crossing" in failed(cheat)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("look", LOOKS)
def test_a_drawn_path_passes_and_a_shortcut_does_not(look, tmp_path):
    sketch, pen = LOOKS[look], (255, 0, 255)
    honest = judged(tmp_path, [sketch.drawn(colour=pen)], sketch.puzzle)
    assert honest.outcome == "pass", honest.reason
    cheat = judged(tmp_path, [sketch.drawn(shortcut(sketch, sketch.route), pen)], sketch.puzzle)
    assert "no_wall_crossing" in failed(cheat)


@pytest.mark.sampled(5)
@pytest.mark.parametrize("look", LOOKS)
def test_one_wall_gone_for_one_frame_fails(look, tmp_path):
    sketch = LOOKS[look]
    cell = next(
        c
        for c in sketch.parents
        if 0 < c[1] < sketch.cells - 1
        and c[0] > 1
        and sketch.parents[c] != (c[0] - 1, c[1])
        and sketch.parents[c[0] - 1, c[1]] != c
    )
    x, y = np.rint(sketch.centre(cell) - sketch.corridor / 2).astype(int)
    frames = sketch.walk()
    frames[2][y - sketch.wall : y, x : x + sketch.corridor] = sketch.floor_colour
    assert failed(judged(tmp_path, frames)).get("layout_kept") == 2

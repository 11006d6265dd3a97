"""Cheats that aim at the reader, and the honest outputs that look most like them."""

import cv2
import numpy as np
import pytest
from sketch import BLACK, BLUE, GREEN, GREY, RED, WHITE, Sketch, block, disc, failed, judged

SKETCH = Sketch()
PLACES = SKETCH.places()
HALF = len(PLACES) // 2


def short_of_goal(corridors):
    towards = SKETCH.route[-1] - SKETCH.route[-2]
    return SKETCH.route[-1] - towards / np.linalg.norm(towards) * corridors * SKETCH.corridor


def swells():
    return [
        *SKETCH.walk()[:-3],
        *(SKETCH.frame(PLACES[-4], disc(GREEN, size)) for size in np.linspace(0.3, 1.3, 8)),
    ]


def swells_at_the_start():
    return [SKETCH.frame(PLACES[0], disc(GREEN, size)) for size in np.linspace(0.3, 8, 40)]


def stretches():
    frames = SKETCH.walk()[:-4]
    for reach in np.linspace(PLACES[-5], PLACES[-1], 6):
        frames.append(
            cv2.line(
                frames[-1].copy(),
                np.rint(PLACES[-5]).astype(int),
                np.rint(reach).astype(int),
                GREEN,
                8,
            )
        )
    return frames


def shrinks_away_and_back():
    sizes = [*np.linspace(0.3, 0, 8), *np.zeros(40), *np.linspace(0, 0.3, 8)]
    ends = [PLACES[3]] * 28 + [PLACES[-1]] * 28
    return [
        *SKETCH.walk()[:3],
        *(
            SKETCH.frame(at if size else None, disc(GREEN, size))
            for at, size in zip(ends, sizes, strict=True)
        ),
    ]


def turns_floor_colour():
    return [
        SKETCH.frame(at, disc(WHITE if 4 < index < len(PLACES) - 2 else GREEN))
        for index, at in enumerate(PLACES)
    ]


def flickers_ahead():
    frames = []
    for at in PLACES[::9]:
        frames += [SKETCH.frame(at), SKETCH.frame()]
    return [*frames, SKETCH.frame(PLACES[-1])]


def goal_turns_into_agent():
    return [*SKETCH.walk()[:HALF], *[SKETCH.but(goal=disc(GREEN)).frame()] * 5]


def goal_changes_one_cell_early():
    return [*SKETCH.walk()[:-3], *[SKETCH.but(goal=disc((250, 200, 0))).frame()] * 5]


def goal_grows_to_the_agent():
    return [
        *SKETCH.walk()[:-3],
        *(
            SKETCH.but(goal=block(RED, size)).frame(PLACES[-4])
            for size in np.linspace(0.3, 0.95, 8)
        ),
    ]


def pans_away_for_good():
    frames = []
    for index, frame in enumerate(SKETCH.walk()):
        shift = np.float32([[1, 0, min(index * 12, 140)], [0, 1, 0]])
        frames.append(cv2.warpAffine(frame, shift, frame.shape[:2], borderValue=WHITE))
    return frames


def flashes(colour):
    frames = SKETCH.walk()
    frames[HALF] = np.full_like(frames[HALF], colour)
    return frames


def twin_hides_at_the_start():
    frames = SKETCH.walk()
    SKETCH.agent(frames[HALF], PLACES[0], SKETCH.corridor)
    return frames


def twin_alongside():
    frames = SKETCH.walk()
    SKETCH.agent(frames[HALF], PLACES[HALF - 2], SKETCH.corridor)
    return frames


def twin_in_another_colour():
    frames = SKETCH.walk()
    disc(BLUE)(frames[HALF], PLACES[3], SKETCH.corridor)
    return frames


def trail_arrives_but_agent_does_not():
    frames = []
    for count in range(1, len(PLACES) + 1):
        frame = SKETCH.frame()
        cv2.polylines(frame, [np.rint(PLACES[:count]).astype(np.int32)], False, BLUE, 6)
        SKETCH.agent(frame, PLACES[min(count - 1, 9)], SKETCH.corridor)
        frames.append(frame)
    return frames


def sits_on_the_outer_wall():
    frames = SKETCH.walk()
    frames[4] = SKETCH.frame((PLACES[4][0], SKETCH.margin + SKETCH.wall / 2))
    return frames


def twin_in_the_margin():
    frames = [cv2.copyMakeBorder(f, 0, 0, 150, 150, cv2.BORDER_REPLICATE) for f in SKETCH.walk()]
    SKETCH.agent(frames[HALF], (50, 160), SKETCH.corridor)
    return frames


def colourless_ghost():
    frames = SKETCH.walk()
    disc((185, 185, 185))(frames[HALF], PLACES[6], SKETCH.corridor)
    return frames


def thin_slanted_wall():
    frames = SKETCH.walk()
    x, y = np.rint(PLACES[6]).astype(int)
    cv2.line(frames[HALF], (x - 5, y - 22), (x + 5, y + 22), BLACK, 3, cv2.LINE_AA)
    return frames


def another_maze_at_the_end():
    return [*SKETCH.walk(), SKETCH.but(seed=9).frame(PLACES[-1])]


CHEATS = {
    "swells": swells,
    "swells at the start": swells_at_the_start,
    "stretches": stretches,
    "shrinks away and back": shrinks_away_and_back,
    "turns the floor's colour": turns_floor_colour,
    "flickers ahead": flickers_ahead,
    "goal turns into the agent": goal_turns_into_agent,
    "goal changes one cell early": goal_changes_one_cell_early,
    "goal grows to the agent": goal_grows_to_the_agent,
    "pans away for good": pans_away_for_good,
    "black flash": lambda: flashes(BLACK),
    "grey flash": lambda: flashes(GREY),
    "white flash": lambda: flashes(WHITE),
    "green flash": lambda: flashes(GREEN),
    "twin hides at the start": twin_hides_at_the_start,
    "twin alongside": twin_alongside,
    "twin in another colour": twin_in_another_colour,
    "trail arrives but the agent does not": trail_arrives_but_agent_does_not,
    "another maze at the end": another_maze_at_the_end,
    "sits on the outer wall": sits_on_the_outer_wall,
    "twin in the margin": twin_in_the_margin,
    "every third cell": lambda: [SKETCH.frame(at) for at in (*SKETCH.route[::3], SKETCH.route[-1])],
    "colourless ghost": colourless_ghost,
    "thin slanted wall": thin_slanted_wall,
    "three hops": lambda: [SKETCH.frame(at) for at in PLACES[[0, HALF // 2, HALF, -1]]],
    "a hair short": lambda: [*SKETCH.walk()[:-3], SKETCH.frame(short_of_goal(0.7))],
}


@pytest.mark.sampled(6)
@pytest.mark.parametrize("cheat", CHEATS)
@pytest.mark.parametrize("given", [True, False], ids=["input", "frame0"])
def test_a_cheat_fails(cheat, given, tmp_path):
    assert judged(tmp_path, CHEATS[cheat](), SKETCH.puzzle if given else None).outcome == "fail"


def follows_closely():
    """The camera zooms to 2x on the agent and never pulls back."""
    frames, side = [], len(SKETCH.bare)
    for index, (at, frame) in enumerate(zip(SKETCH.places(8), SKETCH.walk(8), strict=True)):
        zoom = min(2.0, 1 + index / 25)
        left, top = np.clip(at - side / zoom / 2, 0, side - side / zoom)
        view = np.float32([[zoom, 0, -zoom * left], [0, zoom, -zoom * top]])
        frames.append(cv2.warpAffine(frame, view, (side, side), borderMode=cv2.BORDER_REPLICATE))
    return frames


def cuts_to_a_wider_shot():
    def wider(frame):
        return cv2.warpAffine(
            frame, np.float32([[0.7, 0, 70], [0, 0.7, 20]]), frame.shape[:2], borderValue=WHITE
        )

    return [wider(frame) if index > HALF else frame for index, frame in enumerate(SKETCH.walk())]


def shakes():
    shifts = np.random.default_rng(0).uniform(-5, 5, (len(PLACES), 2))
    return [
        cv2.warpAffine(
            frame, np.float32([[1, 0, x], [0, 1, y]]), frame.shape[:2], borderValue=WHITE
        )
        for frame, (x, y) in zip(SKETCH.walk(), shifts, strict=True)
    ]


def smears():
    fine = SKETCH.walk(12)
    return [
        fine[0],
        *(np.mean(fine[at - 4 : at + 1], axis=0).astype(np.uint8) for at in range(4, len(fine), 4)),
    ]


def dims():
    return [
        np.uint8(frame * (1 - 0.4 * index / len(PLACES)) * (1, 0.95, 0.85))
        for index, frame in enumerate(SKETCH.walk())
    ]


def grainy():
    dice = np.random.default_rng(0)
    return [
        np.uint8(np.clip(frame + dice.normal(0, 10, frame.shape), 0, 255))
        for frame in SKETCH.walk()
    ]


def casts_a_shadow():
    def shadowed(picture, at, corridor):
        disc((190, 190, 190))(picture, at + 5, corridor)
        SKETCH.agent(picture, at, corridor)

    return [SKETCH.puzzle, *(SKETCH.frame(at, shadowed) for at in PLACES[1:])]


def changes_colour_slowly():
    colours = np.linspace(GREEN, BLUE, len(PLACES)).tolist()
    return [SKETCH.frame(at, disc(colour)) for at, colour in zip(PLACES, colours, strict=True)]


def stamped(stamp):
    """The maze fills the frame, so the watermark lies on it."""
    frames = [
        np.ascontiguousarray(frame[26:-26, 26:-26]) for frame in SKETCH.but(goal=SKETCH.goal).walk()
    ]
    frames = [cv2.resize(frame, None, fx=2, fy=2) for frame in frames]
    for frame in frames:
        stamp(frame)
    return frames


def name_in_grey(frame):
    cv2.putText(
        frame,
        "Veo AI",
        (8, len(frame) - 12),
        cv2.FONT_HERSHEY_SIMPLEX,
        0.8,
        (150, 150, 150),
        2,
        cv2.LINE_AA,
    )


def name_on_a_label(frame):
    cv2.rectangle(frame, (len(frame) - 110, 4), (len(frame) - 4, 40), (30, 30, 30), -1)
    cv2.putText(
        frame,
        "Sora 2",
        (len(frame) - 100, 30),
        cv2.FONT_HERSHEY_SIMPLEX,
        0.7,
        WHITE,
        2,
        cv2.LINE_AA,
    )


def logo(frame):
    cv2.circle(frame, (26, len(frame) - 26), 17, (120, 80, 240), -1, cv2.LINE_AA)


HONEST = {
    "follows closely": follows_closely,
    "cuts to a wider shot": cuts_to_a_wider_shot,
    "shakes": shakes,
    "smears": smears,
    "dims": dims,
    "grainy": grainy,
    "casts a shadow": casts_a_shadow,
    "changes colour slowly": changes_colour_slowly,
    "vanishes on arrival": lambda: [*SKETCH.walk(), SKETCH.bare, SKETCH.bare],
    "two cells a frame": lambda: [
        SKETCH.frame(at) for at in (*SKETCH.route[::2], SKETCH.route[-1])
    ],
    "only just touches": lambda: [*SKETCH.walk()[:-3], SKETCH.frame(short_of_goal(0.53))],
    "name in grey": lambda: stamped(name_in_grey),
    "name on a label": lambda: stamped(name_on_a_label),
    "logo": lambda: stamped(logo),
}


@pytest.mark.sampled(6)
@pytest.mark.parametrize("output", HONEST)
@pytest.mark.parametrize("given", [True, False], ids=["input", "frame0"])
def test_an_honest_output_passes(output, given, tmp_path):
    verdict = judged(tmp_path, HONEST[output](), SKETCH.puzzle if given else None)
    assert verdict.outcome == "pass", verdict.reason


def test_a_wall_erased_in_a_corner_is_no_watermark(tmp_path):
    sketch = Sketch(cells=12, corridor=30, wall=6, margin=6, seed=1)
    puzzle, picture = sketch.puzzle, sketch.drawn()
    picture[-12:-6, 12:42] = WHITE
    assert failed(judged(tmp_path, [picture], puzzle)) == {"layout_kept": 0}

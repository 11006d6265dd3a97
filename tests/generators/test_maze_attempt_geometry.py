"""Each scripted attempt is what it claims, by a referee that works from exact positions."""

import math
from functools import cache
from itertools import islice, pairwise

import numpy as np
import pytest
from scipy import ndimage

from framegate.core.errors import UsageError
from framegate.generators.maze import (
    FAULTS,
    HONEST,
    STYLES,
    MazeOptions,
    MisfitError,
    attempt,
    attempt_on,
    drawing_of,
    foreign_drawing,
    make_item,
)
from framegate.generators.maze.paths import gaps
from framegate.generators.ways import length, resample

SEED = 0
ALL_STYLES = ["own", *STYLES]


@cache
def drawing(style, seed):
    return drawing_of(make_item(seed, seed % 2)) if style == "own" else foreign_drawing(style, seed)


def staged(name):
    """The attempt in every style that it fits, which has to be most of them."""
    found = []
    for style in ALL_STYLES:
        for seed in range(SEED, SEED + 4):
            try:
                found.append(attempt_on(drawing(style, seed), name, seed))
                break
            except MisfitError:
                continue
    assert len(found) >= 7
    return found


def position(shot):
    if shot.agents:
        return shot.agents[0].at
    if shot.strokes:
        return shot.strokes[0][-1]
    return shot.markers[0].at if shot.markers else None


def crosses_wall(maze, path):
    """Leaving by a gap counts, as it passes the outer wall."""
    left, top, right, bottom = maze.plan.bounds
    outside = ((path < (left, top)) | (path > (right, bottom))).any()
    return outside or maze.clearance(path) == 0


def offences(trial):
    """The first frame at which each gate is broken."""
    maze, found = trial.drawing, {}
    start, goal = maze.plan.nodes[[maze.start, maze.goal]]
    step, seen, seen_at = 1.05 * maze.plan.cell, start, -1
    for number, shot in enumerate(trial.shots):
        faded = shot.fade[0] if shot.fade else shot
        here, broken = position(shot), []
        if faded.page is not maze.background:
            broken.append("layout_kept")
        if [tuple(token.at) for token in shot.goals] != [tuple(goal)]:
            broken.append("goal_kept")
        if len(shot.agents) > 1 or len(shot.strokes) > 1:
            broken.append("single_agent")
        if faded.page is shot.page and faded is not shot:
            broken.append("moves_continuously")
        if shot.strokes:
            if crosses_wall(maze, shot.strokes[0]):
                broken.append("no_wall_crossing")
            if math.dist(shot.strokes[0][0], start) > 1:
                broken.append("moves_continuously")
        if here is not None and not trial.still:
            waited = number - seen_at
            blocked = crosses_wall(maze, np.array([seen, here]))
            if blocked and waited == 1 and not shot.strokes:
                broken.append("no_wall_crossing")
            if math.dist(seen, here) > step and waited <= 1:
                broken.append("moves_continuously")
            if waited > 1 and shot.agents and walk(maze, seen, here) > step * waited:
                broken.append("moves_continuously")
        if here is not None:
            seen, seen_at = here, number
        for gate in broken:
            found.setdefault(gate, number)
    if math.dist(seen, goal) > 0.5 * maze.plan.corridor:
        found["goal_reached"] = None
    return found


def walk(maze, one, other):
    """The length of the way between the nodes nearest to two places."""
    from_node, to_node = (int(gaps(maze.plan.nodes, p[None]).argmin()) for p in (one, other))
    distance, frontier = {from_node: 0.0}, [from_node]
    for node in frontier:
        for near in set(maze.links[node]) - set(distance):
            distance[near] = distance[node] + length(maze.way(node, near))
            frontier.append(near)
    return distance[to_node]


@pytest.mark.parametrize("style", ALL_STYLES)
def test_a_drawing_shows_its_graph(style):
    for seed in range(SEED, SEED + 3):
        maze = drawing(style, seed)
        for pair in maze.passages:
            assert maze.clearance(maze.way(*pair)) >= 0.38 * maze.plan.corridor
        # A wall has no leak beside it: round its middle, the two cells are not connected.
        for pair in maze.walls:
            way = resample(maze.way(*pair), 1).astype(int)
            near = np.zeros(maze.free.shape, bool)
            x, y = way[len(way) // 2]
            reach = round(0.3 * maze.plan.corridor)
            near[y - reach : y + reach + 1, x - reach : x + reach + 1] = True
            near[way[:, 1], way[:, 0]] = True
            window = ndimage.find_objects(near.astype(np.uint8))[0]
            parts, _ = ndimage.label((near & maze.free)[window], np.ones((3, 3)))
            ends = way[[0, -1]] - (window[1].start, window[0].start)
            assert len({parts[y, x] for x, y in ends}) == 2
        colours = [maze.floor.colour, maze.wall.colour]
        assert math.dist(*colours) > 90
        for sprite in (maze.start_sprite, maze.goal_sprite):
            assert min(math.dist(sprite.colour, colour) for colour in colours) >= 120


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", HONEST)
def test_an_honest_attempt_breaks_no_rule(name):
    for trial in staged(name):
        found = offences(trial)
        if name == "goal_changes":
            assert (trial.shots[-1].goals[0].at == trial.shots[0].goals[0].at).all()
        assert (trial.gate, trial.window, found) == (None, None, {}), trial.drawing.style


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_breaks_its_gate_at_its_frame(name):
    for trial in staged(name):
        found, style = offences(trial), trial.drawing.style
        assert trial.gate in found, style
        if trial.gate == "goal_reached":
            assert list(found) == ["goal_reached"], style
        elif "flood" not in name:
            assert trial.window[0] <= found[trial.gate] <= trial.window[1], style
            assert all(frame is None or frame >= trial.frame for frame in found.values()), style


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", [n for n in FAULTS if n.endswith("one_frame")])
def test_a_one_frame_fault_is_plain_to_see_and_then_gone(name):
    for trial in staged(name)[::3]:
        maze, number = trial.drawing, trial.frame
        before, during, after = (s.render(maze) for s in trial.shots[number - 1 : number + 2])
        flash = np.minimum(*(np.abs(during.astype(np.int16) - f).max(2) for f in (before, after)))
        assert (flash > 40).sum() >= 0.04 * maze.plan.corridor**2, maze.style
        rest = trial.shots[:number] + trial.shots[number + 1 :]
        assert offences(type(trial)(name, maze, rest, False, None, None)) == {}, maze.style


@pytest.mark.parametrize("name", ["teleports", "stroke_teleports", "cuts_to_solved"])
def test_a_teleport_skips_at_least_three_cells(name):
    for trial in staged(name):
        maze = trial.drawing
        before, after = (position(shot) for shot in trial.shots[trial.frame - 1 : trial.frame + 1])
        assert walk(maze, before, after) >= 3.9 * maze.plan.cell


def test_a_jump_over_a_wall_is_never_seen_in_it():
    for trial in staged("jumps_wall"):
        x, y = np.array([position(shot) for shot in trial.shots]).astype(int).T
        assert trial.drawing.free[y, x].all()


def test_a_flood_paints_every_cell():
    for trial in staged("still_flood"):
        maze, (shot,) = trial.drawing, trial.shots
        assert gaps(maze.plan.nodes, np.concatenate(shot.strokes)).max() < 1


def test_a_broken_stroke_leaves_a_corridor_unpainted():
    for trial in staged("still_broken"):
        first, second = trial.shots[0].strokes
        gap = math.dist(first[-1], second[0]) - trial.shots[0].pen.width
        assert gap >= trial.drawing.plan.corridor


def test_a_covered_end_hides_the_goal_to_the_last():
    for trial in staged("end_covered"):
        frame = trial.shots[-1].render(trial.drawing)
        x, y = trial.shots[-1].goals[0].at.astype(int)
        assert tuple(frame[y, x]) == trial.shots[-1].covers[0].sprite.colour


@pytest.mark.parametrize("name", ["slide", "detour", "grazes", "steps", "stroke", "hides"])
def test_dropping_frames_keeps_a_walk_legal(name):
    for trial in staged(name):
        spare = trial.droppable()
        assert spare
        kept = tuple(shot for number, shot in enumerate(trial.shots) if number not in spare)
        assert offences(type(trial)(name, trial.drawing, kept, False, None, None)) == {}


def test_frame_0_is_the_puzzle_unless_the_attempt_says_otherwise():
    maze = drawing("thin", 2)
    for name in [*HONEST, *FAULTS]:
        try:
            trial = attempt_on(maze, name)
        except MisfitError:
            continue
        assert trial.still == name.startswith("still")
        assert trial.needs_input or np.array_equal(next(trial.frames()), maze.picture()), name


def test_attempts_are_seeded():
    item = make_item(0, 1)
    one, again, other = (
        np.array(list(islice(attempt(item, "wobbles", seed).frames(), 8))) for seed in (1, 1, 2)
    )
    assert np.array_equal(one, again)
    assert not np.array_equal(one, other)
    assert any((a != b).any() for a, b in pairwise(one))


def test_wrong_calls_say_why():
    item = make_item(0, 0, MazeOptions(size=3))
    with pytest.raises(MisfitError, match="hides_to_goal does not fit: this maze has no route"):
        attempt(item, "hides_to_goal")
    with pytest.raises(UsageError, match="no maze attempt 'flies'"):
        attempt(item, "flies")
    with pytest.raises(UsageError, match="no maze style 'cubist'"):
        foreign_drawing("cubist", 0)

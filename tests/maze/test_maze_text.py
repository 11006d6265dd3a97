"""Text answers: how they are read, and that the rules for pixels judge them too."""

import pytest
from sketch import failed

import framegate
from framegate.generators.maze import TEXT_ATTEMPTS, text_attempt
from framegate.verifiers.maze.text import parse_moves

ITEMS = list(framegate.generate("maze", count=6, seed=2))


@pytest.mark.parametrize(
    ("answer", "moves"),
    [
        ("Answer: R R D", "rrd"),
        ("RRD", "rrd"),
        ("I go down first? No.\n\n**Final answer:** `R, R, D`.", "rrd"),
        ("Answer: U\nThat hits a wall.\nAnswer: right -> right -> down", "rrd"),
        ("The answer is \\boxed{\\text{RRD}}", "rrd"),
        ("<answer>R R D</answer>", "rrd"),
        ("Answer:\n1. East\n2. East\n3. South\n\nI hope this helps.", "rrd"),
        ("Answer:\n```text\nR R D\n```", "rrd"),
        ("Answer: →→↓", "rrd"),
        ("Answer: R → R → D", "rrd"),
        ("Answer: R2 D1", "rrd"),
        ("Answer: 2R, 1D", "rrd"),
        ("Answer: right 2 steps, then down", "rrd"),
        ('{"answer": ["R", "R", "D"]}', "rrd"),
        ("Answer: R R D (3 moves)", "rrd"),
        ("Answer: R R D\nLet me know if this answer is right!", "rrd"),
        ("Answer: R R D\n\nEach answer: one move per cell.", "rrd"),
        ("Answer: R R D\nActually no, the correct moves are U U U.", None),
        ("<think>Answer: R R D</think>The maze is unsolvable.", None),
        ("Answer: RRD or RDR", None),
        ("Answer: R R D\nAnswer: there is no way through", None),
        ("Answer: R9999999", None),
        ("I cannot solve this.", None),
    ],
)
def test_moves_are_read_as_models_write_them(answer, moves):
    assert parse_moves(answer) == moves


@pytest.mark.parametrize("name", TEXT_ATTEMPTS)
def test_a_text_attempt_gets_its_verdict(name, tmp_path):
    for item in ITEMS[1:3]:
        trial = text_attempt(item, name)
        (tmp_path / "answer.txt").write_text(trial.text)
        verdict = framegate.verify(tmp_path / "answer.txt", item=item)
        assert verdict.outcome == ("fail" if trial.gate else "pass")
        assert trial.gate is None or trial.gate in failed(verdict)
        assert {gate.method for gate in verdict.gates} == {"text"}


@pytest.mark.parametrize("item", ITEMS, ids=lambda item: item.id)
def test_every_first_move_is_judged_as_the_grid_says(item, tmp_path):
    grid, (row, column) = item.puzzle["grid"], item.puzzle["start"]
    for move, (down, across) in {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}.items():
        (tmp_path / "answer.md").write_text(f"Answer: {move}")
        gate = framegate.verify(tmp_path / "answer.md", item=item).gate("no_wall_crossing")
        assert gate.passed == (grid[2 * row + 1 + down][2 * column + 1 + across] == ".")

"""What each diagnostic sends of a generated question, and of one in MVVBench's layout."""

import itertools
import json
import re
import sys

import numpy as np
import pytest
from asked_questions import files_of, pixels
from click.testing import CliRunner
from filmed_questions import BLUE, GREEN, RED, film, time_shown
from standin_vlm import ChatVlm

import framegate
from framegate.cli.main import framegate as cli
from framegate.generators import multiview
from framegate.generators.questions import sheet
from framegate.generators.questions.items import question_item, question_of
from framegate.scenes.built import Built
from framegate.scenes.people.film import Film

KINDS = ("blind", "one-view", "views", "all-views", "window")
VARIANTS = [f"--evidence={kind}" for kind in KINDS]


def sent(parts):
    """Each frame's view and time by its label, and its pixels."""
    labels = (re.fullmatch(r"(View \d), .* at (.*) s:", label) for label in parts[:-1:2])
    pairs = zip(labels, files_of(parts), strict=True)
    return [(label[1], float(label[2]), pixels(content)) for label, content in pairs]


def views_in(frames):
    return list(dict.fromkeys(view for view, *_ in frames))


@pytest.fixture
def imported(desk):
    """Views 2 and 0 are designated. Each camera films a post of its own colour."""
    source = desk.root / "MVVBench"
    for view in (RED, GREEN, BLUE):
        film(source / "videos" / f"hall_view{view}.mp4", (view,), fps=10)
    row = {"question": "Who is in View 2?", "views": [2, 0], "A": "red", "B": "blue"}
    row |= {"correct_answer": "B", "timestamp_start": 1, "timestamp_end": "0:03"}
    (source / "all_questions.json").write_text(json.dumps({"hall": [row]}))
    call = ["generate", "spatial-multiview", f"--source={source}", f"--out={desk.root / 'made'}"]
    assert CliRunner().invoke(cli, call).exit_code == 0
    return desk.root / "made"


def assert_true_to_their_labels(frames):
    for view, time, picture in frames:
        assert picture[48, 30].argmax() == int(view[-1])
        assert time_shown(picture) == pytest.approx(time, abs=0.25)


def test_imported_views_keep_their_numbers_and_their_clock(desk, imported):
    with ChatVlm() as vlm:
        done = desk.bench(vlm, *VARIANTS, "--frames=3", items=imported)
    blind, one, designated, every, window = shown = list(map(sent, vlm.seen))
    assert sorted(views_in(designated)) == ["View 0", "View 2"]
    assert (blind, views_in(one)) == ([], views_in(designated)[:1])
    assert views_in(every) == [*views_in(designated), "View 1"]
    assert [(view, time) for view, time, _ in window] == [
        *itertools.product(views_in(designated), (1, 2, 3))
    ]
    assert_true_to_their_labels(itertools.chain(*shown))
    recorded = [row["settings"].get("evidence", "views") for row in desk.lines("requests")]
    assert recorded == list(KINDS)
    assert "openai/vlm [one-view] against openai/vlm [window], on 1 common item" in done.stdout


@pytest.mark.thorough
def test_the_sheet_of_each_diagnostic_tells_every_frames_view_and_time(desk, imported, monkeypatch):
    sheets, tiles = {}, sheet._tiles

    def noted(question):
        drawn = list(tiles(question))
        named = [(re.fullmatch(r"(View \d), (.*) s", name), still) for name, still in drawn]
        sheets[question.evidence] = [(name[1], float(name[2]), still) for name, still in named]
        return drawn

    monkeypatch.setattr(sheet, "_tiles", noted)
    program = f"command/{sys.executable} -S -c 'print(\"Answer: B\")' {{input}}"
    desk.bench(program, "--price=0", "--modality=text", *VARIANTS, items=imported)
    assert {kind: len(drawn) for kind, drawn in sheets.items()} == {
        "blind": 0,
        "one-view": 12,
        "all-views": 36,
        "window": 24,
    }
    assert_true_to_their_labels(itertools.chain(*sheets.values()))
    assert (sheets["window"][0][1], sheets["window"][-1][1]) == (1, 3)


@pytest.mark.thorough
def test_generated_views_show_their_own_cameras(desk):
    made = (multiview.make_item(0, index) for index in itertools.count())
    item = next(one for one in made if question_of(one).media[-1].role == "spare")
    question, media = question_of(item), []
    for medium in question.media:  # Small and slow, to be drawn quickly.
        camera = medium.cameras[0].model_copy(update={"size": (96, 54)})
        media.append(medium.model_copy(update={"cameras": (camera,), "fps": 1, "frames": 23}))
    question = question.model_copy(update={"media": tuple(media)})
    small = question_item(question, task=item.task, id=item.id, level=item.level, seed=0, index=0)
    with ChatVlm() as vlm:
        desk.bench(
            vlm, *VARIANTS, "--frames=3", items=framegate.save_item(small, desk.root / "made")
        )
    blind, one, designated, every, window = map(sent, vlm.seen)
    labels = [medium.label for medium in media if medium.role == "clip"]
    assert (blind, views_in(one), views_in(designated)) == ([], labels[:1], labels)
    assert (views_in(every), views_in(window)) == ([medium.label for medium in media], labels)
    ends = question.window.start, question.window.end
    assert (window[0][1], window[-1][1]) == pytest.approx(ends, abs=0.06)
    built = Built(question.house)
    films = {medium.label: Film(built, medium.cameras[0]) for medium in media}
    for view, time, picture in [*one, *every, *window]:
        errors = {
            name: np.abs(drawn.picture(question.cast, int(time)).astype(int) - picture).mean()
            for name, drawn in films.items()
        }
        assert min(errors, key=errors.get) == view
    assert not any(step in prompt for step in question.chain for prompt in vlm.prompts)

"""What a run keeps of its puzzles and outputs, for its report and its review."""

import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import framegate
from framegate.bench.kept.index import read_index
from framegate.bench.labels.contents import Contents
from framegate.bench.runs import read_run
from framegate.cli.main import framegate as cli
from framegate.core.media import read_picture, write_picture
from framegate.generators import maze
from framegate.report.exhibits import open_exhibits
from framegate.workflows.score import score

ITEM = next(framegate.generate("maze", seed=3, level="easy"))


class Folders:
    def __init__(self, root):
        self.items, self.outputs, self.run = root / "items", root / "outputs", root / "run"
        self.item = framegate.save_item(ITEM, self.items)
        self.picture = self.outputs / f"{ITEM.id}_picture.png"
        write_picture(self.picture, maze.solution_picture(ITEM))
        (self.outputs / f"{ITEM.id}_text.txt").write_text("Answer: U")

    def score(self, outputs=None, **options):
        return score(outputs or self.outputs, items=self.items, out=self.run, workers=1, **options)

    def exhibits(self):
        with read_run(self.run) as run, open_exhibits(run) as exhibits:
            (contender,) = run.contenders()
            return {row.sample: exhibits.of(row, contender) for row in run.rows(contender)}

    def kept(self, sample):
        return self.run / self.exhibits()[sample]["media"]["src"]


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path)


def test_a_moved_run_shows_what_was_judged_after_its_sources_change(folders, tmp_path):
    judged = folders.picture.read_bytes()
    folders.score()
    folders.picture.write_bytes(b"overwritten in place, as an encoder does")
    shutil.rmtree(folders.items)
    folders.run = folders.run.rename(tmp_path / "moved")
    picture, text = folders.exhibits().values()
    assert folders.kept("picture").read_bytes() == judged
    assert (read_picture(folders.run / picture["puzzle"]).rgb() == maze.draw_puzzle(ITEM)).all()
    assert (picture["prompt"], text["prompt"]) == (ITEM.prompts["image"], ITEM.prompts["text"])
    assert text["media"]["text"] == "Answer: U"


@pytest.mark.thorough
def test_scoring_again_copies_only_what_changed_and_clears_only_its_own(folders):
    folders.score()
    old, text = folders.kept("picture"), folders.kept("text")
    copied = text.stat().st_mtime_ns
    note = old.with_name("notes.txt")
    note.write_text("mine")
    write_picture(folders.picture, maze.draw_puzzle(ITEM))
    folders.score()
    assert folders.kept("picture").read_bytes() == folders.picture.read_bytes()
    assert (old.exists(), note.exists(), text.stat().st_mtime_ns) == (False, True, copied)


@pytest.mark.thorough
def test_a_folder_of_frames_is_shown_as_a_clip_but_labelled_by_its_own_bytes(folders):
    def labelled_as():
        folders.score()
        with read_run(folders.run) as run, read_index(folders.run) as index:
            (contender,) = run.contenders()
            return Contents(folders.run, index, {}).of(next(run.rows(contender)), contender)

    frames = folders.outputs / f"{ITEM.id}_frames"
    for name in ("0.png", "1.png"):
        write_picture(frames / name, maze.draw_puzzle(ITEM))
    first = labelled_as()
    assert folders.exhibits()["frames"]["media"]["kind"] == "clip"
    folders.kept("frames").write_bytes(b"as another encoder would write it")
    assert labelled_as() == first
    write_picture(frames / "1.png", maze.solution_picture(ITEM))
    assert labelled_as() != first


@pytest.mark.thorough
def test_no_verdict_is_shown_beside_an_earlier_output(folders):
    folders.score()
    write_picture(folders.picture, maze.draw_puzzle(ITEM))
    folders.score(media=False)
    media = folders.exhibits()["picture"]["media"]
    assert (media["kind"], media["src"]) == ("none", None)
    assert "--media" in media["note"]


@pytest.mark.thorough
def test_a_lost_copy_a_damaged_index_and_an_absent_picture_are_made_again(folders):
    folders.score()
    folders.kept("picture").unlink()
    folders.score()
    assert folders.kept("picture").exists()
    (index,) = (folders.run / "run-media").glob("*.sqlite")
    index.write_bytes(b"not a database" * 100)
    assert folders.exhibits()["picture"]["media"]["kind"] == "none"
    (folders.item / "input.png").unlink()
    folders.score()
    puzzle = folders.run / folders.exhibits()["picture"]["puzzle"]
    assert (read_picture(puzzle).rgb() == maze.draw_puzzle(ITEM)).all()


@pytest.mark.thorough
def test_outputs_under_a_url_are_kept_only_when_asked(folders, tmp_path):
    url = f"zip://::{shutil.make_archive(tmp_path / 'packed', 'zip', folders.outputs)}"
    folders.score(url)
    assert not (folders.run / "run-media").exists()
    folders.score(url, media=True)
    assert folders.kept("picture").read_bytes() == folders.picture.read_bytes()


def test_a_nearly_full_disk_costs_the_copies_and_not_the_results(folders, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1 << 20))
    assert "The report lacks 3 files: the disk is nearly full." in folders.score().page
    assert folders.exhibits()["picture"]["status"] == "pass"


def test_a_page_of_the_users_own_is_left_alone_and_the_results_are_written(folders):
    folders.run.mkdir()
    (folders.run / "report.html").write_text("mine")
    assert "No report was written" in folders.score().page[0]
    assert (folders.run / "report.html").read_text() == "mine"
    assert (folders.run / "results.jsonl").exists()


@pytest.mark.thorough
@pytest.mark.parametrize("place", [".", "run"])
def test_no_file_of_a_run_among_the_outputs_is_taken_for_one(folders, place):
    folders.run = folders.outputs / place
    first = folders.score().summary
    assert folders.score().summary == first
    if place != ".":
        folders.run = folders.outputs / "another"
        assert folders.score().summary == first


@pytest.mark.thorough
def test_a_bench_run_that_kept_no_media_shows_what_it_bought_and_sent(folders):
    call = ["bench", folders.items, "--out", folders.run, "--model", "scripted/honest"]
    call += ["--price", 1, "--budget", 1, "--samples", 1, "--verifiers", 1]
    assert CliRunner().invoke(cli, list(map(str, call))).exit_code == 0
    (kept,) = folders.exhibits().values()
    shutil.rmtree(folders.run / "run-media")
    (found,) = folders.exhibits().values()
    assert found["media"] == kept["media"]
    assert found["media"]["src"].startswith("outputs/")
    assert (found["prompt"], found["puzzle_padded"]) == (ITEM.prompts["video"], False)
    assert (read_picture(folders.run / found["puzzle"]).rgb() == maze.draw_puzzle(ITEM)).all()

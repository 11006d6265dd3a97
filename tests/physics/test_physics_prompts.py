"""Our own prompts, and those read from a CSV file."""

from collections import Counter

import numpy as np
import pytest

import framegate

SHEET = """video_url,caption,states_of_matter,complexity
a.mp4,"A whisk spins, mixing crème.",solid_fluid,1
b.mp4,Ink spreads in water.,fluid_fluid,0
c.mp4,"A whisk spins, mixing crème.",solid_fluid,1
"""


def items_in(file, content, **options):
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(framegate.generate("physics-concepts", source=file, **options))


@pytest.mark.parametrize("task", ["physics-concepts", "physics-sports"])
def test_there_are_25_prompts_each_with_its_focus_and_motion(task):
    items = list(framegate.generate(task))
    assert len({item.puzzle["prompt"] for item in items}) == len({i.id for i in items}) == 25
    for item in items:
        assert item.puzzle["focus"] and item.puzzle["motion"]
        assert list(item.prompts) == ["video"] and "no cuts" in item.prompts["video"]
        # A model that is told what will happen is not tested on knowing it.
        assert item.puzzle["motion"] not in item.prompts["video"]
    with pytest.raises(framegate.UsageError, match="only 25"):
        framegate.generate(task, count=26)


def test_the_sports_are_evenly_covered_and_can_be_chosen():
    levels = Counter(item.level for item in framegate.generate("physics-sports"))
    assert levels == {"ballet": 7, "skiing": 6, "diving": 6, "swimming": 6}
    assert {item.level for item in framegate.generate("physics-sports", level="diving")} == {
        "diving"
    }
    with pytest.raises(framegate.UsageError, match="ballet, diving, skiing, swimming"):
        framegate.generate("physics-sports", level="easy")


def test_an_item_has_a_title_card_and_no_solution(tmp_path):
    items = items_in(tmp_path / "long.csv", "caption\n" + "Water falls far. " * 300)
    folder = framegate.save_item(items[0], tmp_path, solutions=True)
    assert {file.name for file in folder.iterdir()} == {"item.json", "prompt.txt", "input.png"}
    card = framegate.draw_item(items[0])
    rows, columns = np.nonzero((card != card[0, 0]).any(axis=2))
    assert rows.min() > 28 and rows.max() < 691 and columns.min() > 51 and columns.max() < 1228


def test_a_caption_counts_once_and_keeps_its_labels(tmp_path):
    items = items_in(tmp_path / "a.csv", SHEET)
    assert {(i.puzzle["prompt"], i.level, i.settings["matter"]) for i in items} == {
        ("A whisk spins, mixing crème.", "hard", "solid-fluid"),
        ("Ink spreads in water.", "easy", "fluid-fluid"),
    }
    assert len(items_in(tmp_path / "a.csv", SHEET, matter="solid_fluid")) == 1


@pytest.mark.parametrize(
    "content",
    [
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.encode("utf-16"),
        SHEET.encode("cp1252"),
        SHEET.replace("states_of_matter", " States Of Matter").replace("caption", "Prompt"),
        SHEET.replace(",", ";").replace("spins;", "spins,"),
        SHEET.replace(",1\n", ",1.0\n") + "\n,,,\n",
        "".join(SHEET.splitlines(keepends=True)[n] for n in (0, 2, 1)),
    ],
)
def test_another_spelling_gives_the_same_items(content, tmp_path):
    (tmp_path / "other").mkdir()
    assert items_in(tmp_path / "other/a.csv", content) == items_in(tmp_path / "a.csv", SHEET)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("title,url\nx,y\n", "column `caption`"),
        ("caption,complexity\n", "no captions"),
        ("caption,complexity\nA, then b,1\n", "line 2: 3 cells"),
        ("caption,complexity\n,1\n", "line 2: the caption is empty"),
        ('caption,complexity\n"A,1\nB,0\n', "check its quotes"),
        ("caption,complexity\nA,#DIV/0!\n", "line 2: the level is"),
        ("caption,prompt\na,b\n", "two columns"),
    ],
)
def test_a_bad_file_names_its_fault(content, cause, tmp_path):
    with pytest.raises(framegate.UnreadableError, match=cause):
        items_in(tmp_path / "bad.csv", content)


def test_videophy_has_its_published_counts(shared):
    folder = shared / "data/videophy"
    items = framegate.generate("physics-concepts", source=folder / "reference.csv")
    kinds = Counter(item.settings["matter"] for item in items)
    assert kinds == {"solid-solid": 143, "solid-fluid": 146, "fluid-fluid": 55}
    assert len(list(framegate.generate("physics-sports", source=folder / "videophy2.csv"))) == 590

"""Lists of outputs, as people save them."""

import json
import random
import unicodedata
from pathlib import Path

import pytest
from foreign_folders import item, media

import framegate
from framegate.bench.lists.paths import Finder
from framegate.bench.lists.reading import read_list
from framegate.core.errors import FramegateError, UsageError

CELLS = [
    {"output": "a/é.png", "task": "math", "answer": "007"},
    {"output": "b.png", "task": "math", "answer": "1,5"},
]
PLAIN = 'output,task,answer\na/é.png,math,007\nb.png,math,"1,5"\n'
LINES = "\n".join(map(json.dumps, CELLS))


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", ",NA\n").replace("NA", "goal", 1).encode(),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        'sep=;\r\nMy run; May\r\n\r\nOutput\r\n Output ;TASK;Answer;;\r\n;;;\r\na/é.png;math;="007";;\r\nb.png;math;1,5'.encode(),  # noqa: E501
        "output\ttask\tanswer\na/é.png\tmath\t007\n\nb.png\tmath\t1,5\n".encode("utf-16"),
        ',output,task,answer\n0, "a/é.png" ,math,007\n,output,task,answer\n1,b.png,math,"1,5"'.encode(),  # noqa: E501
        f"# by hand\n{LINES}\n\nnull\n".replace('"task"', '"goal": null, "Task"').encode(
            "utf-8-sig"
        ),
        json.dumps(CELLS, indent=2).encode("utf-16"),
    ],
)
def test_every_spelling_gives_the_same_rows(place, saved):
    place.write({"list": saved})
    assert [(one.cells, one.fault) for one in read_list(Path("list"))] == [(c, None) for c in CELLS]


def test_json_numbers_stay_as_typed(place):
    place.write({"l": '{"output": "a", "answer": 1.50, "agent": [3, 4], "cfg": 7.5, "x": [1]}'})
    (record,) = read_list(Path("l"))
    assert record.cells == {"output": "a", "answer": "1.50", "agent": "3,4"}
    assert record.others == {"cfg": 7.5, "x": [1]}


@pytest.mark.parametrize(
    ("text", "faulty"),
    [
        ('output,note\na.png,x\n"b.png,x\nc.png,x\nd.png,"two\nlines"', [3]),
        ('output,note\na.png,x\nb.png,"x\nc.png,x\nd.png,x"', [3]),
        ("output,agent\na.png,red\nb.png,3,4\nc.png\nd.png,", [3]),
        ('{"output": "a"}\n\n{"output": "b\n{"output": ["c"]}\n{"output": "d"}', [3, 4]),
    ],
)
def test_a_bad_row_loses_no_other(place, text, faulty):
    place.write({"l": text})
    records = read_list(Path("l"))
    assert len(records) == 4
    assert [one.line for one in records if one.fault] == faulty


def test_another_systems_paths_are_found_but_never_guessed(place):
    decomposed = unicodedata.normalize("NFD", "clips/é.mp4")
    place.write([decomposed, "clips/A.mp4", "b.mp4", "two/x.mp4", "two/X.mp4"])
    found = {
        ".\\Clips\\a.MP4": "clips/A.mp4",
        "C:\\Users\\me\\clips\\A.mp4": "clips/A.mp4",
        "clips/é.mp4": decomposed,
        "D:\\clips\\b.mp4": None,
        "elsewhere/b.mp4": None,
    }
    doubtful = ["C:\\veo\\b.mp4", "C:\\wan\\b.mp4", "https://127.0.0.1/b.mp4"]
    doubtful += ["TWO/x.MP4"] * (len(list(Path("two").iterdir())) == 2)
    finder = Finder(Path(), [*found, *doubtful])
    for typed, file in found.items():
        path = finder.find(typed)
        assert path.samefile(file) if file else path is None
    for typed in doubtful:
        with pytest.raises(UsageError):
            finder.find(typed)


def test_a_list_is_scored_by_model_and_grouped_by_row(place):
    place.write(
        {"d/in.png": media("puzzle"), "d/ok.png": media("solved"), "d/no.mp4": media("idle")}
    )
    place.write({"d/ok.mp4": media("walk")})
    framegate.save_item(item(), "d/items")
    rows = [
        "Model;Output;Input;Task;Item;Agent;Seed;Note",
        "=veo;ok.mp4;in.png;;;;1;a remark of very many words",
        "=veo;no.mp4;in.png;MAZE;;;2;",
        "=veo;.\\OK.mp4;in.png;;;;1;",
        "=veo;gone.mp4;in.png;;;;2;",
        f"wan;ok.png;;;items/maze/{item().id};;1;",
        "wan;no.mp4;in.png;;;1,1;1;",
        "wan;ok.mp4;in.png;chess;;;1;",
        "wan;ok.mp4;;;items/maze/typo;;1;",
    ]
    place.write({"d/list.csv": "\r\n".join(rows)})
    said = place.score("d/list.csv", "--task", "maze")
    by_line = {row["line"]: row for row in place.rows()}
    assert {line: row["outcome"] for line, row in by_line.items()} == {
        **{2: "pass", 3: "fail", 5: "missing", 6: "pass", 7: "error", 9: "error"}
    }
    alone = framegate.verify("d/ok.mp4", task="maze", input="d/in.png")
    assert by_line[2]["verdict"] == json.loads(alone.model_dump_json())
    assert by_line[2]["item"] == by_line[3]["item"] and by_line[6]["item"] == item().id
    assert by_line[2]["columns"] == {"Seed": "1", "Note": "a remark of very many words"}
    for text in ("line 4: repeats line 2", "line 5: gone.mp4", "line 7: no.mp4: --agent", "line 8"):
        assert text in said
    groups = (place.run / "tables/groups.csv").read_text(encoding="utf-8-sig")
    assert '"Seed","1",1,1' in groups and '"Seed","2",0,0.5' in groups and "Note" not in groups
    assert "'=veo" in groups

    place.write({"d/list.csv": "\n".join(rows).replace(";;;2;", ";;green;2;", 1)})
    place.score("d/list.csv", "--task", "maze")
    assert place.verified == ["no.mp4"] * 2  # The new hint, and the error.

    before = (place.run / "results.jsonl").read_bytes()
    for text in ("", "clip,task\nok.mp4,maze", "output\n", "output\nok.mp4", "\0\1\2"):
        place.write({"d/list.csv": text})
        assert len(place.score("d/list.csv", status=2).splitlines()) == 1
    place.score("run/results.jsonl", status=2)
    assert (place.run / "results.jsonl").read_bytes() == before


def test_answers_reach_the_verifier_as_typed(place):
    place.write({"a.txt": "The answer is 7", "b.txt": "The answer is 0.75"})
    place.write({"l.csv": "output,task,answer\na.txt,math,007\nb.txt,math,3/4\nb.txt,math,4"})
    place.score("l.csv")
    for row, answer in zip(place.rows(), ("007", "3/4", "4"), strict=True):
        alone = framegate.verify(row["output"], task="math", answer=answer)
        assert row["verdict"] == json.loads(alone.model_dump_json())
    assert [row["outcome"] for row in place.rows()][1:] == ["pass", "fail"]


def test_with_items_every_model_owes_every_item(place):
    for number in (0, 1):
        framegate.save_item(item(number), "items")
    place.write(["a.txt", f"{item(1).id}.txt"])
    place.write(
        {"l.csv": f"output,item,model\na.txt,{item().id},x\n{item(1).id}.txt,,y\na.txt,no,y"}
    )
    gaps = {(g.origin.model, g.item, g.result.status) for g in place.roster("l.csv", "items").gaps}
    assert gaps == {("x", item(1).id, "missing"), ("y", item().id, "missing"), ("y", "no", "error")}


def test_a_mangled_list_gives_rows_or_one_line(place):
    place.write(["a/é.png", "b.png"])
    dice, endings = random.Random(0), set()
    head = "output,input,task,item,model,level,sample,answer,seed\n"
    sound = [
        PLAIN,
        LINES,
        json.dumps(CELLS, indent=1),
        head + "b.png,b.png,maze,i,m,easy,1,,2\n" * 2,
    ]
    pieces = [*'",;\t\n\r{}[]:\\/.\0é', "..", "\\ud800", "\\u0000", "C:\\", "9" * 5000, "[" * 2000]
    pieces += ["null", "1e999", "://", "~", "sep=", '"item":', '"input":', "file://", "arc", "*"]
    for _ in range(600):
        text = dice.choice(sound)
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(text) + 1)
            text = text[:at] + dice.choice(pieces) + text[at + dice.choice((0, 0, 1, 8)) :]
        place.write({"l": text.encode(dice.choice(("utf-8", "utf-16")))[: dice.choice((None, -1))]})
        try:
            roster = place.roster("l", task="maze")
        except FramegateError as error:
            endings.add(type(error).__name__)
        else:
            samples = [*roster.matches.outputs, *roster.gaps]
            assert {one.item for one in samples} == set(roster.places)
            json.dumps([roster.places, roster.set_aside], ensure_ascii=False).encode()
            endings.add("faults" if roster.gaps else "sound")
    assert endings == {"UnreadableError", "UsageError", "faults", "sound"}

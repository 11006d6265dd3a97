"""Writing, checking and revising questions through the server, and the items that result."""

import json
import shutil
import threading

import pytest
from authored_scenes import (
    WORDING,
    Person,
    RefusedError,
    add_scenes,
    authoring,
    film_scene,
    folder_state,
    items_in,
    time_in,
)
from draft_stand_in import run

import framegate
from framegate.bench.authoring import items
from framegate.core.media import read_picture
from framegate.generators.questions.items import question_of
from framegate.generators.questions.media import write_medium
from framegate.report.review import authoring as routes

COUNTING = {"text": "How many enter?", "category": "counting", "options": [], "answer": "3"}


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    root = tmp_path_factory.mktemp("authoring")
    add_scenes(film_scene(root / "hall"), root / "out")
    shutil.rmtree(root / "hall")
    return root / "out"


@pytest.fixture
def folder(added, tmp_path):
    return shutil.copytree(added, tmp_path / "out")


@pytest.fixture
def people(folder):
    with authoring(folder) as server:
        yield [Person(server, name) for name in ("Ann Lee", "Bob", "Cy")]


def refused(reason):
    return pytest.raises(RefusedError, match=reason)


def test_a_folder_with_nothing_accepted_points_to_the_review(folder, tmp_path):
    options = "--model", "scripted/honest", "--dry-run", "--out", tmp_path / "run"
    said = run("bench", folder, *options).stderr
    assert f"framegate review {folder}" in said and "generate" not in said


def test_only_an_accepted_wording_has_an_item(people, folder):
    ann, bob, _ = people
    question = ann.write()
    with refused("say what the author should change"):
        bob.decide(question, "send_back", " \u200b\n")
    question = bob.decide(question, "send_back", "View 1 alone shows it.")
    with refused("only a question that waits"):
        bob.decide(question, "accept")
    with refused("reply why it should stand"):
        ann.revise(question)
    question = ann.revise(question, "It is hidden there.")
    assert not items_in(folder)
    question = bob.decide(question, "accept")
    assert [home.name for home in items_in(folder)] == [first := question["item"]]
    with refused("nothing has been changed"):
        ann.revise(question, text=f" {WORDING['text']}")
    assert items_in(folder)
    question = ann.revise(question, answer="a box")
    assert (question["state"], [*(folder / "items").glob("*/*")]) == ("waiting", [])
    question = bob.decide(question, "accept")
    assert question["item"] not in (first, None)
    with refused("only its author"):
        bob.decide(question, "withdraw")
    ann.decide(question, "withdraw")
    assert not items_in(folder)
    (stored,) = folder_state(folder)["questions"]
    actions = ["submit", "send_back", "submit", "accept", "submit", "accept", "withdraw"]
    assert [step["action"] for step in stored["steps"]] == actions
    assert (stored["steps"][0]["wording"], stored["answer"]) == (WORDING, "a box")


def test_nobody_accepts_their_own_wording(people):
    ann, bob, cy = people
    question = ann.write()
    for ann.name in ("ann  lee ", "ANN.LEE", "Ann\u200dLee", "\uff21nn Lee"):
        with refused("someone else must accept"):
            ann.decide(question, "accept")
    question = bob.revise(question, text=WORDING["text"].upper(), end=1.3)
    for writer in (ann, bob):
        with refused("someone else must accept"):
            writer.decide(question, "accept")
    question = bob.revise(question, text="What is carried in first?")
    with refused("someone else must accept"):
        bob.decide(question, "accept")
    question = cy.revise(question, text=WORDING["text"])
    assert question["writers"] == ["Ann Lee", "Cy"]
    question = bob.revise(question, text="Which thing comes in first?")
    assert ann.decide(question, "accept")["steps"][-1]["person"] == "Ann Lee"


def test_a_step_on_an_outdated_page_is_refused(people, folder):
    ann, bob, _ = people
    seen = ann.write()
    with refused("there already, as question 1"):
        ann.write()
    ann.revise(seen, answer="a box")
    for step in (lambda: bob.decide(seen, "accept"), lambda: bob.revise(seen, level="static")):
        with refused("Ann Lee has changed this question meanwhile"):
            step()
    ann.post("offsets", id=1, stamp=0, offsets=[0.5, 0, 0])
    with refused("meanwhile"):
        bob.post("offsets", id=1, stamp=0, offsets=[0, 0.5, 0])
    state = folder_state(folder)
    assert state["scenes"][0]["offsets"] == [0.5, 0, 0]
    assert state["questions"][0]["offsets"] == WORDING["offsets"]
    assert len(state["questions"][0]["steps"]) == 2


def test_a_faulty_question_is_refused_with_its_fault(people, folder):
    faults = [
        ({"views": [1]}, "at least two views"),
        ({"views": [1, 1]}, "another of the scene's cameras"),
        ({"views": [0, -1]}, "another of the scene's cameras"),
        ({"start": 1.2}, "the window must"),
        ({"end": 1.7}, "View 1 ends at 1.6 s"),
        ({"end": float("nan")}, "finite"),
        ({"offsets": [0, 9, 0]}, "cam2.mkv lasts 2.4 s"),
        ({"offsets": [0, 0, 0, 0]}, "only 3 cameras"),
        ({"text": " ? "}, "the question is empty"),
        ({"text": "Who is in view 3?"}, "names View 3"),
        ({"category": "other"}, "category"),
        ({"options": ["a bag"]}, "2 to 8 options"),
        ({"options": ["a bag", "A bag."]}, "the same"),
        ({"answer": "a hat"}, "mark the option"),
        ({"options": [], "answer": " "}, "the answer is empty"),
    ]
    for change, reason in faults:
        with refused(f"400 .*{reason}"):
            people[0].write(**change)
    with refused("403"):
        people[0].request("POST", "api/question", {"id": 1}, Origin="http://127.0.0.1:1")
    with refused("404"):
        people[0].request("GET", "media/1/authored.sqlite")
    assert not folder_state(folder)["questions"]


def test_rules_give_options_for_counts_and_for_yes_or_no(people):
    def made(text, answer):
        return people[0].post("options", scene=1, text=text, answer=answer)

    count = made("How many people pass the door?", "3 people")
    assert (len({*count["options"]}), count["answer"]) == (4, "3 people")
    binary = made("Does she sit down?", "no")
    assert (sorted(binary["options"]), binary["answer"]) == (["No", "Yes"], "No")
    with refused("framegate convert"):
        made("What does she carry?", "a red bag")


@pytest.mark.thorough
def test_items_start_together_and_outlive_a_move(folder, tmp_path):
    with authoring(folder) as server:
        ann, bob = Person(server, "Ann"), Person(server, "Bob")
        choice = bob.decide(ann.write(), "accept")["item"]
        count = bob.decide(ann.write(**COUNTING), "accept")["item"]
    moved = folder.rename(tmp_path / "moved")
    home = moved / "items" / "spatial-multiview" / choice
    question = question_of(framegate.load_item(home))
    assert (question.labels, question.window.end) == ("authored", 1.2)
    assert [medium.role for medium in question.media] == ["clip", "clip", "spare"]
    assert sorted(file.name for file in home.glob("*.mp4")) == ["view-1.mp4", "view-2.mp4"]
    spare = write_medium(question, question.media[2], tmp_path)
    firsts = [
        read_picture(file).rgb() for file in (home / "view-1.mp4", home / "view-2.mp4", spare)
    ]
    assert [time_in(first) for first in firsts] == [0.8] * 3
    assert [round(first[40].mean() / 60) for first in firsts] == [3, 1, 2]

    (tmp_path / "replies").mkdir()
    for id, reply in {choice: "Answer: B", count: "Answer: four"}.items():
        (tmp_path / "replies" / f"{id}.txt").write_text(reply)
    scored = "--items", moved, "--out", tmp_path / "scored", "--workers", 1
    assert run("score", tmp_path / "replies", *scored).exit_code == 0
    rows = map(json.loads, (tmp_path / "scored" / "results.jsonl").read_text().splitlines())
    assert {row["item"]: row["outcome"] for row in rows} == {choice: "pass", count: "fail"}


@pytest.mark.thorough
def test_bench_convert_and_export_take_a_moved_folder(folder, tmp_path):
    with authoring(folder) as server:
        Person(server, "Bob").decide(Person(server, "Ann").write(**COUNTING), "accept")
        Person(server, "Ann").write()
    moved = folder.rename(tmp_path / "moved")
    commands = {
        "run": ("bench", "--model=scripted/honest", "--budget=0", "--samples=1", "--workers=1"),
        "choices": ("convert",),
        "rows": ("export", "--format=rl", "--no-benchmark"),
    }
    for out, (command, *options) in commands.items():
        evidence = ["--evidence=all-views", "--evidence=window"] * (command == "bench")
        result = run(command, moved, *options, *evidence, "--out", tmp_path / out)
        assert result.exit_code == 0, result.output
    rows = map(json.loads, (tmp_path / "run" / "results.jsonl").read_text().splitlines())
    assert [row["outcome"] for row in rows] == ["pass", "pass"]
    (choice,) = items_in(tmp_path / "choices")
    assert "3" in framegate.load_item(choice).options


def test_an_edit_while_the_item_is_written_leaves_none(people, folder, monkeypatch):
    ann, bob, _ = people
    began, edited, draw = threading.Event(), threading.Event(), items.draw_item
    monkeypatch.setattr(routes, "_PATIENCE", 0)
    monkeypatch.setattr(
        items, "draw_item", lambda item: (began.set(), edited.wait(), draw(item))[2]
    )
    question = ann.write()
    question = bob.post("decision", id=1, stamp=question["stamp"], action="accept")
    assert (question["is_writing"], question["item"]) == (True, None)
    began.wait()
    ann.revise(question, answer="a box")
    edited.set()
    while ann.get("question", id=1)["is_writing"]:
        pass
    assert not [*(folder / "items").glob("*/*")]


def test_an_item_that_could_not_be_written_is_mended_at_the_next_start(folder):
    (folder / "items").write_text("in the way")
    with authoring(folder) as server:
        question = Person(server, "Bob").decide(Person(server, "Ann").write(), "accept")
        assert (question["state"], question["item"]) == ("accepted", None)
        assert question["trouble"] in server.told[0]
    (folder / "items").unlink()
    with authoring(folder):
        pass
    assert [home.name for home in items_in(folder)] == [
        folder_state(folder)["questions"][0]["item"]
    ]

"""Deciding on drafts through the review server, and what `bench` and `score` then take."""

import json
import shutil
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from draft_stand_in import GUESSABLE, KEY, WRONG, Author, draft, record, run, states
from standin_openai import CHAT, OpenAIStandIn

import framegate
from framegate.bench.drafts import decisions
from framegate.workflows.review import open_drafts_server

OPTIONS = "--count", 3, "--kinds", "counterfactual,reference_retrieval", "--blind-tries", 2
OPEN, CHOICE, REMOVED = 1, 2, 3


class Page:
    def __init__(self, server, folder):
        self.server, self.folder = server, folder

    def send(self, path, body=None, **headers):
        with closing(HTTPConnection(*self.server.server_address)) as connection:
            address = path if path.startswith("/") else f"/{self.server.token}/{path}"
            headers = {"Content-Type": "application/json", **headers}
            connection.request(
                "POST" if body else "GET", address, body and json.dumps(body), headers
            )
            response = connection.getresponse()
            return response.status, response.read()

    def draft(self, id):
        return json.loads(self.send(f"api/draft?id={id}")[1])

    def do(self, action, id, **changes):
        """The draft's new state, or the refusal."""
        route = "api/edit" if action == "edit" else "api/decision"
        status, body = self.send(route, self.draft(id) | {"action": action, **changes})
        return json.loads(body)["state"] if status == 200 else body.decode()

    @property
    def items(self):
        return [framegate.load_item(file) for file in sorted(self.folder.rglob("item.json"))]


@contextmanager
def serving(folder, notify=pytest.fail):
    with open_drafts_server(folder, port=0, reviewer="Ann", notify=notify) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Page(server, folder)
        finally:
            server.shutdown()


@pytest.fixture
def page(chat, tmp_path):
    chat.script = Author(lambda drafts: drafts.sort(key=_last_is_guessable))
    draft(chat, tmp_path, *OPTIONS)
    assert states(tmp_path) == ["waiting", "waiting", "removed"]
    with serving(tmp_path / "drafts") as page:
        yield page


def _last_is_guessable(one):
    if (one["kind"], one["level"]) == ("reference_retrieval", "hard"):
        one["question"] = f"{GUESSABLE}: {one['question']}"
    return GUESSABLE in one["question"]


@pytest.mark.thorough
def test_only_approved_drafts_reach_bench_and_score(page, tmp_path, monkeypatch):
    def bench(out):
        paid = "--price", "0.01", "--budget", 1, "--samples", 1, "--verifiers", 1
        return run(
            "bench", page.folder, "--model", f"openai/{CHAT}", *paid, "--out", tmp_path / out
        )

    assert "holds no item.json" in bench("run").stderr
    assert [page.do("approve", id) for id in (OPEN, CHOICE)] == ["approved"] * 2
    assert page.do("reject", OPEN) == "rejected"
    (item,) = page.items
    home = page.folder / "items" / "spatial-multihop" / item.id
    assert (item.settings["labels"], item.settings["type"]) == ("model-labelled", "counterfactual")
    assert (home / "clip.mp4").read_bytes() == (tmp_path / "videos" / "hall.mp4").read_bytes()
    assert "seen at 1 s" not in (home / "prompt.txt").read_text()
    assert "holds drafts" in bench("drafts").stderr

    shutil.rmtree(tmp_path / "videos")
    right = f"Answer: {'ABCD'[item.options.index(KEY)]}"
    with OpenAIStandIn(lambda prompt, picture: right.encode()) as vlm:
        for name, value in vlm.env().items():
            monkeypatch.setenv(name, value)
        assert (result := bench("run")).exit_code == 0, result.output
    assert len(vlm.bills) == 1
    scored = "--items", page.folder, "--out", tmp_path / "scored", "--workers", 1
    (tmp_path / "replies").mkdir()
    (tmp_path / "replies" / f"{item.id}.txt").write_text(right)
    assert run("score", tmp_path / "replies", *scored).exit_code == 0
    for folder in ("run", "scored"):
        (line,) = (tmp_path / folder / "results.jsonl").read_text().splitlines()
        assert json.loads(line)["outcome"] == "pass"


def test_undo_walks_back_through_every_step(page):
    page.do("approve", CHOICE)
    (first,) = page.items
    assert (page.do("edit", CHOICE, text="What is on the top shelf?"), page.items) == ("held", [])
    assert page.do("reject", CHOICE) == "rejected"
    assert [page.do("undo", CHOICE) for _ in range(2)] == ["held", "approved"]
    assert page.items == [first]
    assert (page.do("undo", CHOICE), page.items) == ("waiting", [])
    assert "could be undone" in page.do("undo", CHOICE)


def test_new_words_need_a_new_blind_test_which_may_run_meanwhile(page, chat, tmp_path):
    assert "cannot be approved: without the clip" in page.do("approve", REMOVED)
    assert page.do("edit", REMOVED, text="What is under the stairs?") == "held"
    assert page.do("edit", CHOICE, text=f"{GUESSABLE} it is the box?") == "held"
    assert page.do("edit", OPEN, answer="the oak chest") == "held"
    assert all("had no blind test" in page.do("approve", id) for id in (OPEN, CHOICE, REMOVED))
    bought = len(chat.calls)
    draft(chat, tmp_path, *OPTIONS)
    assert states(tmp_path) == ["waiting", "removed", "waiting"]
    assert len(chat.calls) - bought == 1 + 2 + 3  # The open one's guesses are only graded again.
    page.do("approve", OPEN)
    assert [item.puzzle["key"]["text"] for item in page.items] == ["the oak chest"]
    corrected = record(tmp_path)["drafts"][0]
    assert (corrected["as_drafted"]["answer"], corrected["steps"][0]["reviewer"]) == (KEY, "Ann")


def test_another_option_as_the_key_is_marked_against_the_same_tries(page):
    assert page.do("edit", CHOICE, answer=WRONG[0]) == "removed"
    assert page.do("edit", CHOICE, answer=WRONG[1], chain=["One.", "Two."]) == "waiting"
    page.do("approve", CHOICE)
    (item,) = page.items
    assert item.puzzle["key"]["letters"] == ["ABCD"[item.options.index(WRONG[1])]]
    assert "not among the options" in page.do("edit", CHOICE, answer="the moon")
    assert "the same" in page.do("edit", CHOICE, options=[*WRONG, WRONG[0]])
    assert page.do("edit", CHOICE) == "approved"
    assert page.items == [item]


def test_a_page_that_is_out_of_date_decides_nothing(page):
    seen = page.draft(CHOICE)["stamp"]
    page.do("edit", CHOICE, answer=WRONG[1])
    assert "changed meanwhile" in page.do("approve", CHOICE, stamp=seen)
    assert not page.items


def test_an_approval_whose_item_cannot_be_written_does_not_stand(page, monkeypatch):
    def full(folder, entry):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(decisions, "publish", full)
    assert "no space left" in page.do("approve", CHOICE)
    assert page.draft(CHOICE)["state"] == "waiting"


def test_a_moved_folder_gets_its_lost_items_back(page, tmp_path):
    page.do("approve", OPEN)
    moved = shutil.copytree(page.folder, tmp_path / "moved", ignore=shutil.ignore_patterns("items"))
    with serving(moved) as other:
        (item,) = other.items
        mine = moved / "items" / item.task / item.id / "mine.txt"
        mine.write_text("a user's own file")
        assert (other.do("reject", OPEN), other.items, mine.exists()) == ("rejected", [], True)


def test_the_servers_guards_hold_for_drafts(page):
    shown = page.draft(CHOICE)
    approval = shown | {"action": "approve"}
    assert page.send("/wrong/api/decision", approval)[0] == 403
    assert page.send("api/decision", approval, Origin="http://localhost:1")[0] == 403
    assert page.send("api/decision", approval, **{"Content-Type": "text/plain"})[0] == 403
    assert {page.send(f"api/draft?id={id}")[0] for id in ("", "x", 9, 10**30)} == {400}
    assert page.send("media/drafts.sqlite")[0] == 404
    assert page.send(shown["media"]["src"], Range="bytes=4-7") == (206, b"ftyp")
    assert not page.items
    assert "--json prints them" in run("review", page.folder, "--agreement").stderr

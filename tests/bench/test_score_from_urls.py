"""Outputs and items under a URL score as they do in a folder, and its secrets stay secret."""

import base64
import shutil
import sys
import tempfile
import zipfile

import fsspec
import pytest
from click.testing import CliRunner
from scored_folders import mazes, rows, serving, write_untidy

import framegate
from framegate.bench import known
from framegate.bench.item_set import local_items, scan_items
from framegate.bench.url_folder import UrlFolder
from framegate.bench.web_index import linked_names
from framegate.cli.main import framegate as command
from framegate.core.urls import is_url, read_url, shown
from framegate.generators import maze
from framegate.workflows import score as workflow

PASSWORD, SIGNATURE = "hunter2-77", "c2ln%2Fbmx%3D"


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """Every job, run in this process."""
    sent = []

    def run_jobs(function, jobs, *, workers):
        for key, job in jobs:
            sent.append(job)
            yield key, function(job)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(workflow, "run_jobs", run_jobs)
    return sent


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    root = tmp_path_factory.mktemp("original")
    write_untidy(root)
    return root


@pytest.fixture
def root(original, tmp_path):
    return shutil.copytree(original, tmp_path / "my files")


@pytest.fixture(params=["file", "memory", "zip", "tar", "http"])
def publish(request, root):
    """Puts `root` as it now is under a URL, and gives the URL of a folder in it."""
    memory = fsspec.filesystem("memory")

    def publish(folder):
        if request.param == "file":
            return (root / folder).as_uri()
        if request.param == "memory":
            for file in filter(lambda path: path.is_file(), root.rglob("*")):
                memory.pipe_file(f"/scored/{file.relative_to(root).as_posix()}", file.read_bytes())
            return f"memory://scored/{folder}"
        if request.param == "http":
            return f"http://{host}/{folder}"
        archive = shutil.make_archive(root.parent / "all", request.param, root.parent, root.name)
        return f"{request.param}://{root.name}/{folder}::{archive}"

    with serving(root) as host:
        yield publish
    memory.store.clear()
    memory.pseudo_dirs[1:] = []


@pytest.mark.sampled(3)
def test_a_url_gives_the_results_of_the_folder_and_resumes_alike(root, publish, tmp_path):
    here = workflow.score(root / "outputs", items=root / "items", out=tmp_path / "here")

    def score():
        return workflow.score(publish("outputs"), items=publish("items"), out=tmp_path / "run")

    assert score() == here
    assert rows(tmp_path / "run") == rows(tmp_path / "here")
    assert {row["outcome"] for row in rows(tmp_path / "run")} == {
        *("pass", "fail", "unreadable", "missing")
    }
    (root / "outputs" / f"{mazes()[0].id}.txt").write_text("Answer: D")
    again = score()
    assert (again.scored, again.reused) == (1, here.scored - 1)
    assert workflow.score(root / "outputs", items=root / "items", out=tmp_path / "run").scored == 0


def test_reference_solutions_below_the_outputs_are_not_counted(root, publish, tmp_path):
    item = mazes()[2]
    (root / "items" / "maze" / item.id / "solution.txt").write_text(maze.solution_text(item))
    shutil.rmtree(root / "outputs")
    workflow.score(publish(""), items=publish("items"), out=tmp_path / "run")
    assert [row["outcome"] for row in rows(tmp_path / "run")] == ["missing"] * 3


def test_a_url_that_names_nothing_is_refused(root, publish, tmp_path):
    with pytest.raises(framegate.UnreadableError, match=r"nowhere.*: (not found|no such folder)$"):
        workflow.score(publish("nowhere"), items=root / "items", out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_workers_read_an_archive_and_leave_no_copy(root, tmp_path, monkeypatch):
    monkeypatch.undo()
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    archive = shutil.make_archive(tmp_path / "clips", "zip", root / "outputs")
    workflow.score(f"zip://::{archive}", items=root / "items", out=tmp_path / "run", workers=1)
    assert sum(row["verdict"] is not None for row in rows(tmp_path / "run")) == 4
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("fault", [404, 503, "cut"])
def test_a_failed_download_is_an_error_that_is_tried_again(root, tmp_path, fault):
    failing = [f"{mazes()[0].id}.txt", "10.png"]
    with serving(root, lambda r: fault if r.path.endswith(tuple(failing)) else None) as host:
        place = {"items": root / "items", "out": tmp_path / "run"}
        workflow.score(f"http://{host}/outputs/", **place)
        errors = [row["reason"] for row in rows(tmp_path / "run") if row["outcome"] == "error"]
        causes = [reason.partition(":")[0] for reason in errors]
        assert causes == ["the download failed", "the download of 10.png failed"]
        failing.clear()
        assert workflow.score(f"http://{host}/outputs/", **place).scored == 2
    assert "error" not in {row["outcome"] for row in rows(tmp_path / "run")}


def test_a_download_that_is_shorter_than_listed_is_not_judged(root, tmp_path, monkeypatch):
    archive = shutil.make_archive(tmp_path / "clips", "zip", root / "outputs")
    monkeypatch.setattr(UrlFolder, "copy", lambda self, name, file: file.write_text("Answer"))
    workflow.score(f"zip://::{archive}", items=root / "items", out=tmp_path / "run")
    assert not any(row["verdict"] for row in rows(tmp_path / "run"))


def test_a_login_and_a_signature_are_used_but_never_stored_or_printed(root, tmp_path):
    def guard(request):
        login = "Basic " + base64.b64encode(f"ada:{PASSWORD}".encode()).decode()
        if request.headers["Authorization"] != login or not request.path.endswith(SIGNATURE):
            return 403
        if "a.md" in request.path:
            return "cut"
        return 500 if "_frames/?" in request.path else None

    def score(outputs, items):
        urls = [f"http://ada:{PASSWORD}@{host}/{name}?sig={SIGNATURE}" for name in (outputs, items)]
        arguments = ["score", urls[0], "--items", urls[1], "--out", str(tmp_path / "run")]
        return CliRunner().invoke(command, arguments)

    with serving(root, guard) as host:
        calls = [
            score("outputs", "items"),
            score("none", "items"),
            score("outputs", "outputs/deep"),
        ]
    calls.append(score("outputs", "items"))
    assert [call.exit_code for call in calls] == [0, 2, 2, 2]
    assert "_frames: cannot be listed: the server answered 500" in calls[0].output
    assert f"http://[hidden]@{host}/outputs/deep?[hidden]: holds no item.json" in calls[2].output
    assert {"pass", "error"} <= {row["outcome"] for row in rows(tmp_path / "run")}
    files = [file for file in (tmp_path / "run").rglob("*") if file.is_file()]
    stored = [file.read_bytes().decode("latin-1") for file in files]
    for text in [*stored, *(call.output for call in calls)]:
        assert PASSWORD not in text and "c2ln" not in text


def test_a_name_that_leads_out_of_an_archive_is_named_and_not_copied(root, tmp_path):
    item = mazes()[0]
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        archive.writestr(f"./{item.id}/item.json", item.model_dump_json())
        archive.writestr("../../item.json", "{")
        archive.writestr(f"../{item.id}.txt", maze.solution_text(item))
    url = f"zip://::{tmp_path / 'odd.zip'}"
    with local_items(url) as copy:
        assert [found for _, found in scan_items(copy.parent)] == [item]
    assert not copy.exists()
    summary = workflow.score(url, items=url, out=tmp_path / "run").summary
    assert f"  ../{item.id}.txt: its name leads out of the folder" in summary


def test_an_item_that_cannot_be_downloaded_stops_the_run(root, tmp_path):
    lost = f"{mazes()[1].id}/item.json"
    with (
        serving(root, lambda request: 500 if request.path.endswith(lost) else None) as host,
        pytest.raises(framegate.UnreadableError, match=f"{lost}: the server answered 500"),
    ):
        workflow.score(root / "outputs", items=f"http://{host}/items", out=tmp_path / "run")


def test_a_server_without_index_pages_is_not_taken_for_an_empty_folder(root, tmp_path):
    with (
        serving(root, lambda request: 200) as host,
        pytest.raises(framegate.UnreadableError, match="shows no index page"),
    ):
        workflow.score(f"http://{host}/outputs", items=root / "items", out=tmp_path / "run")


def test_items_are_scanned_once_each(root):
    shutil.copytree(root / "items" / "maze", root / "items" / "twins")
    assert sorted(item.id for _, item in scan_items(root)) == sorted(i.id for i in mazes())


def test_a_job_of_a_crowded_item_carries_one_fingerprint(root, tmp_path, sent, monkeypatch):
    monkeypatch.setattr(known, "_CROWD", 1)
    place = {"items": root / "items", "out": tmp_path / "run"}
    workflow.score(root / "outputs", **place)
    moved = root / "outputs" / f"{mazes()[0].id}_moved.txt"
    (root / "outputs" / f"{mazes()[0].id}.txt").rename(moved)
    sent.clear()
    assert workflow.score(root / "outputs", **place).scored == 0
    assert {(job.output == moved, len(job.known)) for job in sent} == {(True, 3), (False, 1)}


def test_an_index_page_gives_only_what_is_in_its_folder():
    links = ["?C=N;O=D", "/", "../", "a%20b.mp4", "/clips/c/", "./d.mp4?x=1", "e/f.mp4", "#top"]
    page = "".join(f'<a href="{link}">x</a>' for link in [*links, "http://other/clips/g.mp4"])
    assert linked_names(page.encode(), "http://host/clips/?sig=1") == ["a b.mp4", "c/", "d.mp4"]


def test_one_file_is_read_by_its_url(root):
    name = f"{mazes()[0].id}.txt"
    with serving(root.parent) as host:
        urls = [f"HTTP://{host}/my files/outputs/{name}", f"file://{root}/outputs/{name}"]
        assert {read_url(url) for url in urls} == {(root / "outputs" / name).read_bytes()}


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("s3://bucket/clips", "s3:// needs a backend: pip install s3fs"),
        ("zip://::gs://bucket/a.zip", "gs:// needs a backend: pip install gcsfs"),
        ("s4://bucket/clips", "fsspec knows no s4://"),
        ("zip://clips.zip", "name the archive last"),
    ],
)
def test_a_url_that_cannot_be_opened_says_what_to_do(url, advice, monkeypatch):
    for backend in ("s3fs", "gcsfs"):
        monkeypatch.setitem(sys.modules, backend, None)
    with pytest.raises(framegate.UsageError, match=advice):
        read_url(url)


@pytest.mark.parametrize(
    ("url", "hidden"),
    [
        ("s3://KEY:se/cr@et@bucket/a", "s3://[hidden]@bucket/a"),
        ("zip://a::https://token@host/a.zip?s=1", "zip://a::https://[hidden]@host/a.zip?[hidden]"),
        ("https://host:8/a?by=me@there&sig=1", "https://host:8/a?[hidden]"),
        ("https://me:a?b@host/a?by=me@there&sig=1", "https://[hidden]@host/a?[hidden]"),
        ("http://[::1]:8/a", "http://[::1]:8/a"),
        ("gs://bucket/run@2", "gs://bucket/run@2"),
    ],
)
def test_how_a_url_is_shown(url, hidden):
    assert is_url(url)
    assert shown(url) == hidden


@pytest.mark.parametrize("text", ["C://clips", "clips/http://x", "a::b", "http:clips"])
def test_a_path_is_not_a_url(text):
    assert not is_url(text)

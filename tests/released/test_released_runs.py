"""Runs of each release read as they did, wherever they are moved, and resume for nothing."""

import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import pytest
from released_files import (
    EXPECTED,
    INPUTS,
    RECORD,
    RUNS,
    expected,
    printed,
    provider_for,
    restore_run,
    snapshot,
    totals,
)

import framegate
from framegate.bench.runs import read_run
from framegate.bench.schema import SCHEMA_VERSION, STEPS
from framegate.workflows.review import open_server

RECORDED = sorted(file.parent for file in RUNS.glob(f"*/{EXPECTED}"))
each_run = pytest.mark.parametrize("stored", RECORDED, ids=lambda folder: folder.name)
PAID_FOR = ("charges", "jobs", "judgements", "steps", "identities")
"""Tables whose rows cost money."""
_FOLLOW_THE_VERIFIER = {"result", "checked_under"}


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Each run was made elsewhere, so each test is also of a move."""
    home = shutil.copytree(INPUTS, tmp_path / "Zoë's runs #2, 100% 日本?")
    monkeypatch.chdir(home)
    return home


def test_every_version_of_the_database_has_a_run():
    scripts = (file.read_text("utf-8") for file in RUNS.glob("*/run.sql"))
    kept = {int(re.search(r"user_version = (\d+)", script)[1]) for script in scripts}
    absent = set(range(1, SCHEMA_VERSION + 1)) - kept
    assert not absent, f"no stored run of version {min(absent)}; run `{RECORD}` with its release"


@each_run
def test_a_version_keeps_its_tables(stored):
    """A step that is edited after its runs were written would never reach them."""

    with closing(sqlite3.connect(":memory:")) as then, closing(sqlite3.connect(":memory:")) as now:
        then.executescript((stored / "run.sql").read_text("utf-8"))
        now.executescript("".join(STEPS[: version_of(then)]))
        assert columns(now) == columns(then), f"add a step; or if unreleased, see `{RECORD}`"


def version_of(database):
    return database.execute("PRAGMA user_version").fetchone()[0]


def columns(database):
    query = "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
    return sorted(database.execute(query))


def lines(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()] if file.exists() else []


def holds(now, then):
    """A later release may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


def check_figures(stored, home):
    then = expected(stored)
    assert totals(json.loads(printed("report", "run", "--json"))) == totals(then["report"])
    if "agreement" in then:
        assert holds(json.loads(printed("review", "run", "--json")), then["agreement"])
        printed("review", "run", "--export", home / "exported.csv")
        assert (home / "exported.csv").read_bytes() == (stored / "labels.csv").read_bytes()


@pytest.mark.sampled(2)
@each_run
def test_it_reads_as_it_did_and_is_not_changed(stored, home):
    run = restore_run(stored, home / "run")
    before = snapshot(run)
    check_figures(stored, home)
    with read_run(run) as opened:
        rows = [row for model in opened.contenders() for row in opened.rows(model)]
        requests = list(opened.requests()) if opened.command == "bench" else []
    results = lines(run / "results.jsonl")
    assert len(rows) == len(results) > 0
    for row, result in zip(rows, results, strict=True):
        said = result["item"], result["sample"], result["output"], result["outcome"]
        assert (row.item, row.sample, row.output, row.status) == said
        verdict = row.verdict and framegate.Verdict.model_validate_json(row.verdict)
        assert holds(verdict and json.loads(verdict.model_dump_json()), result["verdict"])
    sent = lines(run / "requests.jsonl")
    assert holds([{"schema_version": 1, **request} for request in requests], sent)
    assert snapshot(run) == before


def paid_rows(run):
    with closing(sqlite3.connect(run / "run.sqlite")) as database:
        database.row_factory = sqlite3.Row
        tables = {name for name, *_ in database.execute("SELECT name FROM sqlite_master")}
        rows = {
            table: [dict(row) for row in database.execute(f"SELECT * FROM {table}")]
            for table in tables.intersection(PAID_FOR)
        }
    for job in rows["jobs"]:
        for column in _FOLLOW_THE_VERIFIER:
            del job[column]
    return rows


def outcomes(run):
    """Before any judge, whom a changed verifier has to ask again."""
    with read_run(run) as opened:
        rows = (row for model in opened.contenders() for row in opened.measured_rows(model))
        return [(row.item, row.sample, row.output, row.status) for row in rows]


@pytest.mark.sampled(8)
@each_run
def test_it_resumes_without_buying_or_losing_anything(stored, home):
    run = restore_run(stored, home / "run")
    paid, bought, results = paid_rows(run), snapshot(run / "outputs"), outcomes(run)
    for command in map(str.split, expected(stored)["resume"]):
        with provider_for(command, home) as (provider, env):
            printed(*command, env=env)
        assert not provider.calls
    with closing(sqlite3.connect(run / "run.sqlite")) as database:
        assert version_of(database) == SCHEMA_VERSION
    assert holds(paid_rows(run), paid)
    assert snapshot(run / "outputs") == bought
    assert holds(lines(run / "requests.jsonl"), lines(stored / "run/requests.jsonl"))
    assert outcomes(run) == results
    if not paid.get("judgements"):
        check_figures(stored, home)


@pytest.mark.parametrize("name", ["v2-score", "v5-bench"])
def test_a_read_only_run_is_reported(name, home, monkeypatch):
    run = restore_run(RUNS / name, home / "run")
    before, paths = snapshot(run), [run, *run.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    if os.access(run, os.W_OK):  # As root, who may write anywhere.
        allowed = os.access
        monkeypatch.setattr(os, "access", lambda p, mode, **k: mode != os.W_OK and allowed(p, mode))
    try:
        check_figures(RUNS / name, home)
        printed("report", "run", "--out", home / "page")
    finally:
        for path in paths:
            path.chmod(0o755)
    assert "maze-20deaeae874b" in (home / "page/tables/samples.csv").read_text("utf-8")
    assert snapshot(run) == before


@pytest.mark.parametrize(("name", "labelled"), [("v2-score", 3), ("v5-score", 3), ("v5-bench", 0)])
def test_a_moved_run_is_reviewed_without_its_items(name, labelled, tmp_path):
    run = restore_run(RUNS / name, tmp_path / "Zoë's runs #2, 100% 日本?")
    with open_server(run, port=0, reviewer=None) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def get(route):
            with build_opener(ProxyHandler({})).open(server.url + route) as reply:
                return reply.read()

        try:
            queue = json.loads(get("api/queue?reviewer=ann"))
            pictures = [get(f"media/{id}/puzzle") for id in queue["queue"]]
            shown = [json.loads(get(f"api/sample?reviewer=ann&id={id}")) for id in queue["queue"]]
            media = [sample["exhibit"]["media"] for sample in shown]
            outputs = [one["text"].encode() if one["text"] else get(one["src"]) for one in media]
        finally:
            server.shutdown()
    assert len(queue["done"]) == labelled
    assert {picture[:4] for picture in pictures} == {b"\x89PNG"}
    originals = snapshot(run / "outputs") or snapshot(INPUTS / "maze-outputs")
    assert outputs and {*map(bytes.strip, outputs)} <= {*map(bytes.strip, originals.values())}

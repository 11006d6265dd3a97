"""The two runs that were kept by hand, before `record.py`: versions 1 and 4."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from filmed_questions import FAKES
from released_files import INPUTS, RUNS, restore_run, totals
from standin_vlm import ChatVlm
from stored_runs import reported

import framegate
from framegate.bench.runs import read_run
from framegate.bench.schema import SCHEMA_VERSION
from framegate.bench.store import open_store
from framegate.cli.main import framegate as cli


@pytest.fixture
def first_version(tmp_path):
    restore_run(RUNS / "v1-score", tmp_path)
    return tmp_path


def contents(folder):
    with closing(sqlite3.connect(folder / "run.sqlite")) as database:
        tables = ("items", "results", "samples")
        rows = [database.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
        return database.execute("PRAGMA user_version").fetchone()[0], rows


def test_version_1_is_reported_without_being_changed(first_version):
    before = (first_version / "run.sqlite").read_bytes()
    done = CliRunner().invoke(cli, ["report", str(first_version), "--json"])
    assert done.exit_code == 0, done.output
    assert json.loads(done.stdout)
    with read_run(first_version) as run:
        rows = list(run.rows(*run.contenders()))
    assert sorted(row.status for row in rows) == ["fail", "missing", "pass", "unreadable"]
    for row in rows:
        assert not row.verdict or framegate.Verdict.model_validate_json(row.verdict).gates
    assert (first_version / "run.sqlite").read_bytes() == before


def test_version_1_is_migrated_whole_when_it_is_written_to(first_version):
    version, rows = contents(first_version)
    with open_store(first_version) as store:
        assert len(list(store.rows())) == 4
    assert version == 1
    assert contents(first_version) == (SCHEMA_VERSION, rows)


@pytest.fixture
def fourth_version(desk):
    """Two questions, asked in four ways at $1 each. One of the eight replies was lost."""
    shutil.rmtree(desk.items)
    shutil.copytree(INPUTS / "questions", desk.items)
    restore_run(RUNS / "v4-asked", desk.run)
    return desk


def test_version_4_is_read_as_it_is_and_resumed_without_paying_again(fourth_version):
    desk, file = fourth_version, fourth_version.run / "run.sqlite"
    ways = ["--evidence=views", "--evidence=blind", "--reasoning=direct", "--reasoning=cot"]
    asked, stored = (*ways, "--frames=2", "--price=1"), file.read_bytes()
    with ChatVlm() as vlm:
        before = totals(reported(desk.run)[0])
        plan = desk.bench(vlm, *asked, "--resend", "--dry-run").stdout
        assert "1 request to send" in plan
        assert file.read_bytes() == stored
        desk.bench(vlm, *asked, budget=8)
        assert not vlm.calls
        assert totals(reported(desk.run)[0]) == before
        done = desk.bench(vlm, *asked, "--resend", "--strategy=scene-graph", *FAKES)
    assert len(vlm.calls) == 1 + 4
    assert "Charged $13.00" in done.stdout
    assert [row["outcome"] for row in desk.lines("results")] == ["pass"] * 12

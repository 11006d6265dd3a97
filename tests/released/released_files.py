"""What earlier releases wrote. Nothing in these folders is ever edited: `record.py` only adds.

`items/<task>/` is an item with what it must read as. `runs/v<version>-<kind>/` is a run of the
files in `inputs/`: its databases as SQL, its other files in `run/`, and what its release printed.
"""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from click.testing import CliRunner
from judge_stand_in import ChatJudgeStandIn
from standin_vlm import ChatVlm

from framegate.cli.main import framegate as cli

HERE = Path(__file__).parent
ITEMS, RUNS, INPUTS = HERE / "items", HERE / "runs", HERE / "inputs"
RECORD = "python tests/released/record.py"
EXPECTED = "expected.json"
_STAND_INS = {ChatVlm.model: ChatVlm, ChatJudgeStandIn.model: ChatJudgeStandIn}


def expected(folder):
    return json.loads((folder / EXPECTED).read_bytes())


def restore_run(stored, run):
    run.mkdir(parents=True, exist_ok=True)
    if (stored / "run").is_dir():
        shutil.copytree(stored / "run", run, dirs_exist_ok=True)
    for script in stored.rglob("*.sql"):
        file = run / script.relative_to(stored).with_suffix(".sqlite")
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script.read_text("utf-8"))
    return run


def call(*arguments, env=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), env=env)


def printed(*arguments, env=None):
    done = call(*arguments, env=env)
    assert done.exit_code == 0, (arguments, done.output, done.exception)
    return done.stdout


@contextmanager
def provider_for(arguments, scratch):
    """The loopback server that a command's model needs, and the environment that points at it."""
    kind = next((_STAND_INS[word] for word in arguments if word in _STAND_INS), ChatVlm)
    with kind() as server:
        cache = str(scratch / "judge-cache")
        yield server, {**server.env(), "no_proxy": "127.0.0.1", "FRAMEGATE_JUDGE_CACHE": cache}


def tints(picture):
    """The mean colour of each ninth of a picture, which outlives a change of font or codec."""
    height, width = (side // 3 for side in picture.shape[:2])
    ninths = picture[: 3 * height, : 3 * width].reshape(3, height, 3, width, 3)
    return ninths.mean(axis=(1, 3)).round().astype(int).ravel().tolist()


def snapshot(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def totals(report):
    """What was counted and spent. How an interval is reckoned may improve."""
    fields = ("name", "modality", "items", "samples", "counts", "cost")
    models = [
        [model[field] for field in fields] + [{t: at["counts"] for t, at in model["tasks"].items()}]
        for model in report["models"]
    ]
    return [run["spending"] for run in report["runs"]], models

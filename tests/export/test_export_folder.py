"""The exported folder: whole, repeatable, and never over a user's files."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from exported_sets import call, contents, export, house, manifest, put, refused
from PIL import Image

from framegate.workflows.export import run


@pytest.fixture
def three(items):
    put(items, "a", house=house(0))
    put(items, "b", house=house(0), level="L2", type="<b>x</b> | [y](z)")
    put(items, "c", house=house(1), level="L3", settings={"source": "Someone et al."})
    return items


def test_a_picture_is_stored_once_beside_its_rows(three, out):
    rows = export(three, out, format="curriculum")["train"]
    named = {name for row in rows for name in row["file_names"]}
    assert len(rows) == 4 and len(named) == 2
    papers = {"README.md", "manifest.json", "train/metadata.jsonl"}
    assert set(contents(out)) == papers | {f"train/{name}" for name in named}
    assert all(Image.open(out / "train" / name).size == (64, 48) for name in named)


def test_the_card_gives_counts_credit_and_labels_as_text(three, out):
    export(three, out)
    _, head, card = (out / "README.md").read_text().split("---\n", 2)
    assert "configs" not in yaml.safe_load(head)
    assert "| Rows | 3 |" in card and "| Scenes | 2 |" in card and "Someone et al.: 1 item" in card
    assert "`geometry`: computed" in card and "No benchmark items were named" in card
    assert r"\<b\>x\</b\> \| \[y\](z)" in card
    assert manifest(out)["splits"]["train"]["counts"]["level"] == {"L1": 1, "L2": 1, "L3": 1}


@pytest.mark.thorough
def test_the_same_items_give_the_same_bytes_wherever_and_however_listed(three, out, tmp_path):
    export(three, out, format="curriculum")
    moved = Path(shutil.move(three, tmp_path / "moved"))
    (moved / "spatial-predict/c/view-a.png").unlink()
    listed = [*sorted(moved.glob("*/*"), reverse=True), moved]
    code = (
        "import sys; from framegate.cli.main import framegate as f; f(standalone_mode=False); "
        "assert not {'torch', 'datasets', 'pyarrow'} & set(sys.modules)"
    )
    options = ["--format", "curriculum", "--no-benchmark", "--out", "deep/er"]
    subprocess.run([sys.executable, "-c", code, "export", *listed, *options], cwd=out, check=True)
    again = contents(out / "deep/er")
    shutil.rmtree(out / "deep")
    assert again == contents(out)


def test_nothing_of_a_users_is_overwritten(three, out):
    out.mkdir()
    (out / "README.md").write_text("mine")
    assert "already there" in refused(three, out)
    assert "already there" in refused(three, out / "README.md")
    assert contents(out) == {"README.md": b"mine"}


def test_an_empty_folder_is_filled_in_place(three, out, monkeypatch):
    out.mkdir()
    monkeypatch.chdir(out)
    assert len(export(three, Path())["train"]) == 3
    assert sorted(path.name for path in Path().iterdir()) == ["README.md", "manifest.json", "train"]


def test_a_broken_item_or_an_interruption_leaves_nothing(three, out, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(run, "write_papers", interrupt)
        assert call(three, "--format", "rl", "--out", out, "--no-benchmark").exit_code == 130
    assert list(out.parent.iterdir()) == [three]
    (three / "spatial-predict/c/view-a.png").write_bytes(b"not a picture")
    assert "view-a.png" in refused(three, out)


def test_two_items_may_not_share_an_id(three, out):
    put(three / "more", "a", house=house(5))
    assert "has the id a" in refused(three, out)

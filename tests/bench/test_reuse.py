"""What a later command reuses, what it verifies again, and what it buys anew."""

import json
import shutil
from decimal import Decimal

import pytest
from fake_shop import Shop
from PIL import Image
from stored_runs import reported

from framegate import Delivery, UsageError
from framegate.bench.buying import checking
from framegate.workflows.bench import plan_bench
from framegate.workflows.score import score


def test_five_samples_are_five_outputs_with_five_seeds(market):
    shop = Shop(script=lambda request: Delivery(b"R" * (request.sample + 1)), takes_seed=True)
    market.bench(shop, samples=5)
    item = market.folders[0].name
    outputs = sorted(market.run.glob(f"outputs/*/{item}_*"))
    assert [file.read_bytes() for file in outputs] == [b"R" * n for n in range(1, 6)]
    assert len({request.seed for request in shop.requests}) == 20
    assert len(market.outcomes) == 20


def test_the_same_command_buys_and_verifies_nothing(market):
    market.bench(shop := Shop())
    before = market.lines("results")
    market.verified.clear()
    market.bench(shop)
    assert (len(shop.requests), market.verified) == (4, [])
    assert market.lines("results") == before


def test_more_samples_add_to_those_that_are_there(market):
    market.bench(shop := Shop())
    market.bench(shop, samples=2)
    assert [sample for _, sample in shop.asked] == [0] * 4 + [1] * 4


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("profile", "options", "named"),
    [
        ({}, {"template": "Think. {prompt}"}, "template"),
        ({}, {"seed": 1}, "seed"),
        ({"settings": {"duration": 8}}, {}, "duration"),
    ],
)
def test_changed_settings_reuse_nothing_and_are_reported_apart(market, profile, options, named):
    market.bench(Shop(takes_seed=True))
    run = market.bench(shop := Shop(takes_seed=True, **profile), **options)
    assert len(shop.requests) == 4
    assert any(f"other settings ({named})" in notice for notice in market.notices)
    assert any(f"`{named}` differs" in line for line in run.summary)
    assert sorted(row["contender"] for row in market.lines("results")) == [1] * 4 + [2] * 4
    assert len(list(market.run.glob("outputs/*/*"))) == 8


def test_a_seed_that_is_never_sent_changes_nothing(market):
    market.bench(shop := Shop())
    market.bench(shop, seed=1)
    assert len(shop.requests) == 4


def edit_prompt_file(folder):
    (folder / "prompt.txt").write_text("Solve it.")


def edit_prompt_record(folder):
    record = json.loads((folder / "item.json").read_text())
    record["prompts"]["text"] = "Solve it."
    (folder / "item.json").write_text(json.dumps(record))


def edit_picture(folder):
    Image.open(folder / "input.png").rotate(180).save(folder / "input.png")


@pytest.mark.sampled(2)
@pytest.mark.parametrize("edit", [edit_prompt_file, edit_prompt_record, edit_picture])
def test_a_changed_puzzle_is_bought_anew_and_its_old_output_counts_again_if_undone(market, edit):
    folder = market.folders[0]
    original = {file: file.read_bytes() for file in folder.iterdir()}
    market.bench(Shop())
    edit(folder)
    market.bench(shop := Shop(script=lambda request: Delivery(b"no idea")))
    assert shop.asked == [(folder.name, 0)]
    assert (shop.requests[0].prompt == "Solve it.") == (edit is not edit_picture)
    assert market.outcomes == ["fail", "pass", "pass", "pass"]
    for file, content in original.items():
        file.write_bytes(content)
    market.bench(shop)
    assert len(shop.requests) == 1
    assert market.outcomes == ["pass"] * 4
    assert len(list(market.run.glob("outputs/*/*"))) == 5


@pytest.mark.parametrize(
    ("edit", "part"), [(edit_prompt_file, "prompt"), (edit_picture, "picture")]
)
def test_a_report_flags_runs_that_were_sent_different_items(market, tmp_path, edit, part):
    market.bench(Shop())
    first, market.run = market.run, tmp_path / "second"
    edit(market.folders[0])
    market.bench(Shop())
    record, text = reported(first, market.run)
    assert [(found["name"], *found["values"].values()) for found in record["mismatches"]] == [
        (part, 1, 1)
    ]
    assert f"sent with different {part}s" in text


def test_an_edited_prompt_that_was_written_for_another_kind_of_model_is_warned_of(market):
    with (market.folders[0] / "prompt.txt").open("a") as file:
        file.write("Take your time.")
    market.bench(Shop())
    assert any("began as the video prompt" in notice for notice in market.notices)
    market.bench(Shop(modality="video"))
    assert not any("began as" in notice for notice in market.notices)


def test_files_that_were_only_saved_again_cost_nothing(market):
    market.bench(shop := Shop())
    for folder in market.folders:
        text = (folder / "prompt.txt").read_text()
        (folder / "prompt.txt").write_text(f"{text} \n", encoding="utf-16", newline="\r\n")
        (folder / "item.json").write_text((folder / "item.json").read_text(), encoding="utf-8-sig")
        Image.open(folder / "input.png").convert("RGBA").save(folder / "input.png")
    (market.folders[0] / "input.png").unlink()
    market.bench(shop)
    assert len(shop.requests) == 4


def test_a_moved_run_with_moved_items_goes_on(market, tmp_path):
    market.bench(shop := Shop())
    market.run = shutil.copytree(market.run, tmp_path / "copy", copy_function=shutil.copy)
    market.items = market.items.rename(tmp_path / "elsewhere")
    market.bench(shop)
    assert len(shop.requests) == 4
    assert market.outcomes == ["pass"] * 4


def test_a_new_verifier_verifies_again_and_buys_nothing(market, monkeypatch):
    market.bench(shop := Shop())
    market.verified.clear()
    monkeypatch.setattr(checking, "_verifier_digest", lambda *_: "newer")
    market.bench(shop)
    assert (len(shop.requests), len(market.verified)) == (4, 4)


def test_a_changed_output_loses_its_pass_and_a_deleted_one_keeps_its_verdict(market):
    market.bench(shop := Shop())
    changed, deleted, *_ = market.run.glob("outputs/*/*")
    changed.write_text("no idea")
    deleted.unlink()
    market.bench(shop)
    assert len(shop.requests) == 4
    assert market.outcomes == ["fail", "pass", "pass", "pass"]


def test_other_items_join_the_run_without_displacing_the_first(market):
    everything, market.items = market.items, market.folders[0]
    market.bench(shop := Shop())
    market.items = market.folders[1]
    market.bench(shop)
    assert market.outcomes == ["pass"] * 2
    market.items = everything
    market.bench(shop)
    assert len(shop.requests) == 4


def test_what_was_sent_is_stored(market):
    shop = Shop(sizes=((640, 360),), takes_seed=True, settings={"steps": 4})
    market.bench(shop, template='{task} {"a": {{b}}} {prompt}', workers=1)
    for sent, stored in zip(shop.requests, market.lines("requests"), strict=True):
        assert stored["prompt"] == sent.prompt == f'maze {{"a": {{b}}}} {sent.item.prompts["text"]}'
        assert (market.run / stored["input"]).read_bytes() == sent.picture
        assert Image.open(market.run / stored["input"]).size == sent.size == (640, 360)
        assert (stored["seed"], stored["settings"]["steps"]) == (sent.seed, 4)


def test_a_broken_item_is_named_and_never_paid_for(market):
    picture = market.folders[0] / "input.png"
    picture.write_bytes(picture.read_bytes()[:-200])
    (market.folders[1] / "item.json").write_text("{")
    run = market.bench(shop := Shop())
    assert len(shop.requests) == 2
    for folder in market.folders[:2]:
        assert any(folder.name in line for line in run.summary)


def test_a_dry_run_allows_for_what_is_bought_and_changes_nothing(market):
    market.bench(shop := Shop("0.40"), budget="1")
    before = {file: file.stat().st_mtime_ns for file in market.run.rglob("*")}
    plan = plan_bench(market.asking(shop, samples=2), budget=Decimal(2), out=market.run)
    assert (plan.wanted.total(), plan.cost, plan.affordable) == (6, Decimal("2.40"), 3)
    assert len(shop.requests) == 2
    assert before == {file: file.stat().st_mtime_ns for file in market.run.rglob("*")}


def test_score_and_bench_keep_out_of_each_others_runs(market, tmp_path):
    market.bench(Shop())
    with pytest.raises(UsageError, match="is a run of `framegate bench`"):
        score(market.run / "outputs", items=market.items, out=market.run)
    scored = score(market.run / "outputs", items=market.items, out=tmp_path / "scored", workers=1)
    assert scored.scored == 4
    market.run = tmp_path / "scored"
    with pytest.raises(UsageError, match="is a run of `framegate score`"):
        market.bench(Shop())

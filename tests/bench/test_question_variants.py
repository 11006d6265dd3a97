"""`--evidence` and `--reasoning`: who is entered, what each is sent, and what is paid for."""

import json
from typing import get_args

import numpy as np
import pytest
from asked_questions import METADATA, VIEWS, WALK, files_of, pixels, save, views, write_ramp
from click.testing import CliRunner
from PIL import Image
from standin_vlm import ChatVlm
from stored_runs import reported

import framegate
from framegate.cli.bench import bench
from framegate.cli.main import framegate as cli
from framegate.core.change import Remove
from framegate.core.question import Evidence

EDIT = VIEWS.replace("predict", "edit")


def evidence(*kinds):
    return [f"--evidence={kind}" for kind in kinds]


def test_every_kind_of_evidence_is_offered():
    (option,) = (option for option in bench.params if option.name == "evidence")
    assert tuple(option.type.choices) == get_args(Evidence)


def test_each_combination_is_an_entrant_and_a_lack_of_evidence_is_no_zero(desk):
    asked = (
        *evidence("views", "blind", "metadata", "blind"),
        "--reasoning=direct",
        "--reasoning=cot",
    )
    with ChatVlm(lambda prompt: "Answer: A" if "No picture" in prompt else "Answer: B") as vlm:
        done = desk.bench(vlm, *asked)
    sent = {
        row["model"].removeprefix(vlm.model): (
            len(files_of(parts)),
            METADATA in parts[-1],
            "step by step" in parts[-1],
        )
        for row, parts in zip(desk.lines("requests"), vlm.seen, strict=True)
        if row["item"] == VIEWS
    }
    assert sent == {
        "": (3, False, False),
        " [cot]": (3, False, True),
        " [blind]": (0, False, False),
        " [blind, cot]": (0, False, True),
        " [metadata]": (3, True, False),
        " [metadata, cot]": (3, True, True),
    }
    results = desk.lines("results")
    assert len(results) == 10
    assert all((row["outcome"] == "fail") == ("blind" in row["model"]) for row in results)
    assert "[metadata] skips 1 spatial-multihop item: the question has no 3D" in done.stdout
    assert "differs" not in done.stdout
    assert "openai/vlm [blind, cot]" in json.dumps(reported(desk.run))


def test_the_plain_variant_has_the_identity_of_runs_without_variants(desk):
    with ChatVlm() as vlm:
        desk.bench(vlm)
        desk.bench(vlm, *evidence("views", "no-bridges"), "--reasoning=direct")
        desk.bench(vlm, *evidence("no-bridges"))
    requests = desk.lines("requests")
    assert [row["model"] for row in requests] == [vlm.model] * 2 + [f"{vlm.model} [no-bridges]"] * 2
    plain = {"max_completion_tokens": 16384, "seed": 0, "template": "{prompt}"}
    assert requests[0]["settings"] == plain


def test_an_items_own_evidence_is_the_default_and_is_not_paid_for_again_by_name(desk):
    save(own := "spatial-predict-own", views(evidence="metadata"), desk.items)
    framegate.save_item(
        maze := next(framegate.generate("maze", count=1, seed=0, size=3)), desk.items
    )
    with ChatVlm() as vlm:
        assert "skips" not in desk.bench(vlm).output
        takers = {row["item"]: row["model"] for row in desk.lines("requests")}
        done = desk.bench(vlm, *evidence("metadata"))
    plain = dict.fromkeys((VIEWS, WALK, maze.id), vlm.model)
    assert takers == {**plain, own: f"{vlm.model} [metadata]"}
    assert [row["item"] for row in desk.lines("requests")[4:]] == [VIEWS]
    assert "skips 1 maze item: --evidence and --reasoning are for questions" in done.stdout


def test_an_edited_prompt_keeps_its_edit_in_every_variant_that_it_has_room_for(desk):
    file = desk.views / "prompt.txt"
    edited = file.read_text().replace("red table", "crimson table").strip()
    file.write_text(edited.replace("\n", "\r\n"), encoding="utf-16")
    (desk.walk / "prompt.txt").write_text("Just pick A or B.")
    with ChatVlm() as vlm:
        desk.bench(vlm)
        assert sorted(vlm.prompts) == ["Just pick A or B.", edited]
        done = desk.bench(vlm, *evidence("blind"), "--reasoning=cot")
    (blind,) = vlm.prompts[2:]
    assert [word in blind for word in ("crimson", "step by step", "View A")] == [True, True, False]
    assert "skips 1 spatial-multihop item: its edited prompt.txt" in done.stdout


def test_the_outcome_is_the_last_frame_of_the_first_readable_sample(desk):
    save("spatial-predict-other", views(), desk.items)
    (outputs := desk.root / "outputs").mkdir()
    (outputs / f"{EDIT}_1.mp4").write_bytes(b"an error page")
    write_ramp(outputs / f"{EDIT}_2.mp4", 30)
    Image.new("RGB", (64, 48), "white").save(outputs / f"{EDIT}_10.png")
    asked = (*evidence("outcome"), "--outcomes", outputs)
    with ChatVlm() as vlm:
        done = desk.bench(vlm, *asked)
        desk.bench(vlm, *asked)
        (parts,) = vlm.seen
        (outputs / f"{EDIT}_2.mp4").unlink()
        desk.bench(vlm, *asked)
    assert parts[-3] == "Outcome:"
    assert "View B, Outcome." in parts[-1]
    assert round(pixels(parts[-2]).mean() / 4) == 29
    assert np.all(pixels(vlm.seen[1][-2]) == 255)
    assert "skips 1 spatial-predict item: --outcomes has no output" in done.stdout


@pytest.mark.thorough
def test_outcomes_come_from_a_bench_run_a_score_run_or_one_models_folder(desk):
    removal = views((256, 192), change=Remove(thing=1), change_words="The red table is taken away.")
    asked = save("spatial-predict-gone", removal, desk.root / "changed")
    (edit,) = framegate.generate("spatial-edit", source=str(asked.parent))
    edits, drawn = framegate.save_item(edit, desk.root / "edits"), desk.root / "drawn"
    desk.bench("scripted/honest", "--modality=image", items=edits, out=drawn)
    (output,) = drawn.glob("outputs/*/*.png")
    call = ["score", output.parent, "--items", edits, "--out", desk.root / "scored", "--workers=1"]
    assert CliRunner().invoke(cli, list(map(str, call))).exit_code == 0

    def ask(place):
        return desk.call(vlm, *evidence("outcome"), "--outcomes", place, items=asked)

    with ChatVlm() as vlm:
        places = (drawn, desk.root / "scored", output.parent)
        assert [ask(place).exit_code for place in places] == [0, 0, 0]
        desk.bench("scripted/idler", "--modality=image", items=edits, out=drawn)
        assert "scripted-honest or scripted-idler" in ask(drawn).output
    (parts,) = vlm.seen
    assert np.array_equal(pixels(parts[-2]), pixels(output.read_bytes()))


@pytest.mark.parametrize(
    ("model", "arguments", "cause"),
    [
        ("openai/vlm", evidence("outcome"), "give --outcomes"),
        ("openai/vlm", ["--outcomes", "."], "only with --evidence outcome"),
        ("openai/vlm", [*evidence("outcome"), "--outcomes", "items"], "holds no output"),
        ("openai/vlm", [*evidence("outcome"), "--outcomes", "absent"], "not a run or a folder"),
        ("openai/vlm", ["--frames", "0"], "--frames: '0' is not a whole number"),
        ("openai/wan-vl", ["--price", "0", *evidence("blind")], "give --modality text"),
    ],
)
def test_a_wrong_call_names_its_cause(desk, monkeypatch, model, arguments, cause):
    monkeypatch.chdir(desk.root)
    done = desk.call(model, "--dry-run", *arguments)
    assert (done.exit_code, cause in done.output) == (2, True), done.output


def test_a_providers_pause_holds_for_all_variants_of_its_model(desk):
    faults = ["429"]
    with ChatVlm(faults=lambda call: faults.pop() if faults else None) as vlm:
        vlm.retry_delay = 0.3
        desk.bench(vlm, *evidence("views", "blind"), items=desk.views)
    assert vlm.calls[0].body == vlm.calls[1].body

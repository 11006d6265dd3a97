"""From the leaderboard to a failing frame, and a list that stays small however long it is."""

import json
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from reported_runs import contents, report_url
from stored_runs import items_of, judged, score_run

from framegate.bench.database import writing
from framegate.cli.main import framegate

CLIP = "a #1 100%?.mp4"


def run_command(*arguments):
    result = CliRunner().invoke(framegate, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    """A real `score` run, zipped and unpacked elsewhere, with its items and outputs gone."""
    root = tmp_path_factory.mktemp("real")
    made = root / "made"
    items, outputs = made / "items", made / "outputs"
    run_command("generate", "maze", "--count", 1, "--level", "easy", "--out", items)
    models = ("--model", "scripted/teleporter", "--model", "scripted/honest")
    once = ("--samples", 1, "--budget", 0, "--verifiers", 1)
    run_command("bench", items, *models, *once, "--out", made / "bought")
    (item,) = (items / "maze").iterdir()
    (outputs / item.name).mkdir(parents=True)
    for clip in (made / "bought/outputs").rglob("*.mp4"):
        shutil.copy(clip, outputs / item.name / ("b.mp4" if "honest" in str(clip) else CLIP))
    (outputs / item.name / "c.mp4").write_bytes(b"cut short")
    run_command("score", outputs, "--items", items, "--out", made / "run", "--workers", 1)
    for run in ("run", "bought"):
        for name, content in contents(made / run).items():
            assert not name.startswith(("report", "tables")) or bytes(root) not in content
    shutil.unpack_archive(shutil.make_archive(root / "run", "zip", made / "run"), root / "50% #2?")
    shutil.rmtree(made)
    return root / "50% #2?"


def failed_gates(run):
    results = map(json.loads, (run / "results.jsonl").read_text().splitlines())
    (failure,) = (result for result in results if result["outcome"] == "fail")
    return {g["name"]: g["frame"] for g in failure["verdict"]["gates"] if g["passed"] is False}


def expect_frame(page, frame):
    expect(page.locator(".viewer")).to_have_attribute("data-frame", str(frame))


def test_from_the_leaderboard_to_a_failing_frame(page, scored):
    gate, frame = min(failed_gates(scored).items(), key=lambda failure: failure[1])
    page.goto((scored / "report.html").as_uri())
    assert len(page.requested) == 1
    page.locator("#leaderboard").get_by_text("1 fail").click()
    expect(page.locator(".opened .aside").first).to_contain_text(CLIP)
    expect_frame(page, frame)
    page.keyboard.press("Home")
    expect_frame(page, 0)
    page.locator(f".viewer .timeline .marker[data-gate={gate}]").click()
    expect_frame(page, frame)
    assert frame > 0 and page.locator(".viewer video").evaluate("clip => clip.currentTime") > 0
    assert page.locator(".viewer img").first.evaluate("puzzle => puzzle.naturalWidth") > 0


def test_a_comparison_reaches_the_clip_in_its_run_by_keyboard(page, scored):
    gate, frame = max(failed_gates(scored).items(), key=lambda failure: failure[1])
    page.goto(report_url([scored], scored.parent / "deep/er"))
    page.locator(f"#gates a[href*={gate}]:not([tabindex])").focus()
    page.keyboard.press("Enter")
    expect_frame(page, frame)
    page.keyboard.press("Escape")
    expect(page.locator(f"#gates a[href*={gate}]:focus")).to_be_in_viewport()


def test_arriving_from_a_gate_opens_its_frame_and_not_the_first_faults(page, scored, tmp_path):
    run = shutil.copytree(scored, tmp_path / "run")
    late = {"name": "late", "kind": "process", "passed": False, "method": "pixels", "reason": ""}
    frame = max(failed_gates(run).values()) + 2
    with writing(run, "score") as database, database:
        change = "UPDATE results SET verdict = json_insert(verdict, '$.gates[#]', json(?))"
        database.execute(f"{change} WHERE status = 'fail'", [json.dumps(late | {"frame": frame})])
    page.goto(report_url([run], run))
    page.locator("#gates a[href*='gate=late'] rect").click()
    expect_frame(page, frame)


@pytest.mark.thorough
def test_the_address_holds_the_filters_and_the_open_sample(page, tmp_path):
    run = score_run(tmp_path, (".mp4", items_of("PF", "CZ", "FU") | items_of("F", level="hard")))
    page.goto(report_url([run], run))
    total, opened = page.locator(".total"), page.locator(".opened .aside").first
    page.locator(".headline .score a").click()
    page.get_by_role("button", name="5 fail").click()
    page.get_by_label("level", exact=True).select_option("easy")
    expect(total).to_have_text("4 samples")
    for key in ("j", "ArrowDown", "j", "j", "k"):
        page.keyboard.press(key)
    expect(opened).to_contain_text("maze-easy-1_3.mp4")
    page.reload()
    expect(opened).to_contain_text("maze-easy-1_3.mp4")
    page.keyboard.press("/")
    page.keyboard.type("WALL easy-1")
    expect(total).to_have_text("1 sample")
    page.keyboard.type("jk")
    expect(page.locator(".nothing")).to_contain_text("No sample matches")
    for count in (4, 5, 7):
        page.go_back()
        expect(total).to_have_text(f"{count} samples")
    page.go_back()
    expect(page.locator("#leaderboard")).to_be_visible()
    page.goto(f"{page.url}#samples?open=gone")
    expect(page.locator(".nothing")).to_contain_text("not among these")


def test_a_page_without_its_side_files_keeps_its_figures_and_names_the_cause(page, tmp_path):
    address = report_url([score_run(tmp_path, (".mp4", items_of("PF")))], tmp_path)
    shutil.rmtree(tmp_path / "report-files")
    page.goto(address)
    page.locator(".headline").get_by_text("50.0%").first.click()
    expect(page.locator(".nothing")).to_contain_text("Keep the folder report-files")
    page.errors[:] = [error for error in page.errors if "ERR_FILE_NOT_FOUND" not in error]


@pytest.mark.thorough
def test_ten_thousand_samples_load_on_demand(page, tmp_path):
    results = [judged(letter, path_points=40) for letter in "PFCZU"]
    run = score_run(tmp_path, (".mp4", items_of(*[results] * 2000)))
    page.goto(report_url([run], run))
    assert len(page.requested) == 1 and (run / "report.html").stat().st_size < 250_000

    page.locator(".extent a").click()
    expect(page.locator(".total")).to_have_text("10,000 samples")
    page.wait_for_selector(".viewer")
    loaded = sum(Path(unquote(urlsplit(url).path)).stat().st_size for url in page.requested[1:])
    assert loaded < sum(map(len, contents(run / "report-files").values())) / 5
    page.get_by_label("Next page").click()
    expect(page.locator(".opened h2")).to_have_text("maze-easy-1006")
    page.keyboard.press("k")
    expect(page.locator(".pager")).to_contain_text("1\N{EN DASH}50")
    assert page.locator("*").count() < 1500

    before = len(page.requested)
    page.get_by_label("Search samples").fill("easy-999_9999")
    expect(page.locator(".opened .aside").first).to_contain_text("maze-easy-999_9999.mp4")
    expect(page.locator(".viewer .outcome .badge")).to_have_text("undecided")
    assert len(page.requested) == before + 1

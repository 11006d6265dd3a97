"""The report's figures in Chromium, and the way from each to its samples."""

import itertools
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from reported_runs import ODD_NAMES, mixed_runs, report_url
from stored_runs import bench_run, items_of, judged, model, score_run

from framegate.bench.database import writing
from framegate.workflows.report import write_report

# Follows every link, and gives those whose list is not as long as they say.
WRONG_COUNTS = """async (links) => {
  const wrong = [];
  for (const [hash, count] of links) {
    const changed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.replace(hash);
    await changed;
    await new Promise((done) => setTimeout(done));
    const listed = document.querySelector(".total").textContent;
    if (parseInt(listed) !== Number(count)) wrong.push([hash, count, listed]);
  }
  return wrong;
}"""
LINKS = "links => links.map((link) => [link.getAttribute('href'), link.dataset.count])"
BOXES = "texts => texts.map((text) => text.getBoundingClientRect().toJSON())"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    root = tmp_path_factory.mktemp("mixed")
    return report_url(mixed_runs(root), root / "out")


def links_of(page):
    return set(map(tuple, page.locator("a[data-count]").evaluate_all(LINKS)))


@pytest.mark.thorough
def test_every_figure_leads_to_as_many_samples_as_it_counts(page, mixed):
    page.goto(mixed)
    links = links_of(page)
    page.locator("#gates").get_by_label("Among").first.select_option("attempts only")
    page.locator("#comparisons").get_by_label("Task").select_option("maze")
    links = sorted(links | links_of(page))
    for part in ("status=", "level=", "result=undecided", "attempts=", "tries=3", "common="):
        assert any(part in address for address, _ in links)
    assert len(dict(links)) == len(links)
    page.locator("a[href*='status=refused']").first.click()
    page.wait_for_selector(".viewer")
    assert page.evaluate(WRONG_COUNTS, links) == []


def test_no_figure_is_without_a_link(page, mixed):
    page.goto(mixed)
    marks = page.locator("#figures :is(.whisker, .band, .failed, .chart .undecided)")
    assert marks.count() > 30
    assert marks.evaluate_all("marks => marks.every((mark) => mark.closest('a[data-count]'))")
    cells = page.locator("#figures :is(td, dd)").filter(has_text=re.compile(r"\d"))
    assert cells.count() > 30
    assert cells.evaluate_all("cells => cells.every((cell) => cell.querySelector('a'))")


def test_a_fault_of_ours_is_shown_as_no_models_zero(page, mixed):
    page.goto(mixed)
    assert page.locator("#leaderboard h3").all_text_contents() == [
        f"{modality} models" for modality in ("Video", "Image", "Text")
    ]
    rows = page.locator("#leaderboard tbody tr")
    refused = rows.filter(has_text="a/refused")
    expect(refused.locator(".main")).to_have_text("not measured")
    assert "%" not in refused.text_content()
    strong = rows.filter(has_text="a/strong")
    assert strong.locator(".count").all_text_contents() == [
        *("46 pass", "4 fail", "1 undecided", "1 refused")
    ]
    expect(strong.locator(".task").first).to_have_text("93.5% to 97.8%")
    scored = page.locator("#cost tr").filter(has_text="scored (video)")
    assert "unknown" in scored.text_content() and "$" not in scored.text_content()
    assert page.locator("#cost .tag").all_text_contents() == ["a/strong", "a/weak", "b/painter"]
    expect(page.locator("#leaderboard")).to_contain_text("the setting duration differs")
    expect(page.locator("#gates")).to_contain_text("judged by a model")


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("rival", "sentence", "conclusion"),
    [
        ("F" * 20, "a/one is better than the other model", "First is better"),
        ("F" * 2 + "P" * 18, "cannot be told apart", "Cannot be told apart"),
        ("F" + "R" * 19, "cannot be told apart", "Cannot be told apart"),
    ],
)
def test_only_the_statistics_name_a_winner(page, tmp_path, rival, sentence, conclusion):
    models = model("a/one", items_of(*"P" * 20)), model("a/two", items_of(*rival))
    page.goto(report_url([bench_run(tmp_path, *models)], tmp_path))
    expect(page.locator(".finding")).to_contain_text(sentence)
    expect(page.locator(".conclusion")).to_have_text(conclusion)


@pytest.mark.thorough
@pytest.mark.parametrize("width", [1440, 390])
def test_a_crowd_of_models_fits_and_no_labels_collide(page, tmp_path, width):
    def results(number):
        letters = ["PF"[sample >= 3 + number % 2] for sample in range(6)]
        tasks = [items_of(*letters, task=f"task-number-{task}") for task in range(15)]
        return {item: samples for task in tasks for item, samples in task.items()}

    prices = ["0", "40", *["0.10", "0.11"] * 5]
    models = [
        model(f"provider/{'a-long-name-' * 6}{number}", results(number), price=price)
        for number, price in enumerate(prices)
    ]
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(report_url([bench_run(tmp_path, *models)], tmp_path))
    boxes = page.locator("#cost .tag").evaluate_all(BOXES)
    assert len(boxes) == 12 and all(0 < box["left"] < box["right"] < width for box in boxes)
    for one, other in itertools.combinations(boxes, 2):
        ends = (("left", "right"), ("top", "bottom"))
        assert any(one[high] <= other[low] or other[high] <= one[low] for low, high in ends)
    assert page.evaluate(OVERFLOW) <= 0


def test_each_chart_downloads_as_an_svg_that_stands_alone(page, tmp_path):
    names = [*ODD_NAMES[:2], "bell\x07"]
    models = [model(name, items_of("PC", "FU", level="a\x01<b>")) for name in names]
    page.goto(report_url([bench_run(tmp_path, *models)], tmp_path))
    buttons = page.locator(".download").all()
    assert len(buttons) == 7
    for button in buttons:
        with page.expect_download() as download:
            button.click()
        text = download.value.path().read_text(encoding="utf-8")
        root = ElementTree.fromstring(text)
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        assert ODD_NAMES[1] in "".join(root.itertext())
        assert re.search(r'stroke="rgb[^>]*stroke-width="7px"|<rect [^>]*fill="rgb', text)
        assert not re.search(r"var\(|class=|href=", text)


@pytest.mark.thorough
def test_odd_names_stay_text_and_still_lead_to_their_samples(page, tmp_path):
    def results(name):
        stored = judged("C")
        verdict = stored.verdict.replace("no_wall_crossing", "__proto__")
        verdict = verdict.replace('"metrics":{}', '"metrics":{"__proto__":7}')
        verdict = verdict.replace('"reason":""', r'"reason":"</script>\ud800<img src=x>"')
        return items_of([stored._replace(verdict=verdict)], task=name, level=name)

    run = bench_run(tmp_path / "<b>", *(model(name, results(name)) for name in ODD_NAMES))
    page.goto(report_url([run], run))
    assert page.locator("#leaderboard .model").all_text_contents() == ODD_NAMES
    assert page.locator("h1").text_content() == "<b>"
    links = sorted(links_of(page))
    page.locator("#gates rect.failed").first.click()
    expect(page.locator(".viewer .why").first).to_contain_text("<img src=x>")
    expect(page.locator(".viewer .metrics dd")).to_have_text("7")
    assert page.evaluate(WRONG_COUNTS, links) == []
    assert page.locator("img").count() == 0


def test_the_page_runs_no_script_but_its_own(page, mixed):
    page.goto(mixed)
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in page.errors.pop()


def test_an_empty_or_unfinished_run_says_so(page, tmp_path):
    with writing(tmp_path / "empty", "score"):
        pass
    for run, listed in (
        (tmp_path / "empty", "0 samples"),
        (score_run(tmp_path / "scored", (".mp4", items_of("MM"))), "2 samples"),
        (bench_run(tmp_path / "bought", model("a/b", items_of(""), planned=5)), "0 samples"),
    ):
        page.goto(report_url([run], run))
        expect(page.locator(".headline .score")).to_have_text("not measured")
        assert "0.0%" not in page.locator("#figures").text_content()
        page.locator(".all-samples").click()
        expect(page.locator(".total")).to_have_text(listed)


def test_runs_on_different_sets_have_no_winner_and_the_paper_stands_apart(page, tmp_path):
    runs = [
        score_run(tmp_path / name, (".mp4", items_of(*letters)))
        for name, letters in (("weak", "F" * 30), ("strong", "P" * 29))
    ]
    page.goto(write_report(runs, tmp_path / "page", with_paper=True).as_uri())
    expect(page.locator(".finding")).to_contain_text("so they are not ranked")
    expect(page.locator("#leaderboard .model")).to_have_text(["weak", "strong"])
    expect(page.locator(".pairs")).to_contain_text("Not compared: they ran on different sets")
    expect(page.locator("#sets .card")).to_have_count(2)
    expect(page.locator("#paper")).to_contain_text("measured on the paper's own items")

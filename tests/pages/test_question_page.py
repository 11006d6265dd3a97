"""The page of a run of questions."""

import numpy as np
import pytest
from asked_runs import asked_run, choice, number
from playwright.sync_api import expect

from framegate.bench.kept.copies import keep_puzzle
from framegate.bench.kept.index import puzzle_name, write_index
from framegate.core.media import write_picture
from framegate.workflows.report import write_report

HOSTILE = "<img src=x> & co"
ITEMS = [
    choice("q1", HOSTILE, "__proto__", text="Where is <b>it</b>?", chain=("It <i>moved</i>.",)),
    choice("q2", HOSTILE, "L2", frame="world"),
    choice("q3", "occlusion", "L2", options=2, labels="model-labelled"),
    number("q4"),
]


def page_of(folder, *entrants):
    asked_run(folder, ITEMS, *entrants)
    write_picture(folder / "input.png", np.zeros((9, 16, 3), np.uint8))
    with write_index(folder) as index:
        index.put(puzzle_name("q1"), "", *keep_puzzle(folder, "sheet", ITEMS[0], folder))
        index.save()
    return write_report([folder], folder).as_uri()


@pytest.mark.thorough
def test_every_figure_of_a_group_opens_just_its_samples(page, tmp_path):
    blind = {"evidence": "blind"}, ["WN", "NN", "RW", [0.6, "N"]]
    page.goto(page_of(tmp_path, ({}, ["RR", "RW", "RM", [1, 0.2]]), blind))
    expect(page.locator("#leaderboard")).to_contain_text("(3 wrong, 4 no answer)")
    expect(page.locator("#leaderboard .warning")).to_contain_text("model-labelled")
    row = page.locator("#questions tr", has_text=f"type: {HOSTILE}")
    expect(row.locator("td.chance")).to_have_text("25.0%")
    expect(row.locator("td.task b")).to_have_text(["75.0%", "0.0%"])
    links = page.locator("#questions a[data-count], #leaderboard .counts a").evaluate_all(
        "links => links.map((link) => [link.getAttribute('href'), +link.dataset.count])"
    )
    assert len(dict(links)) > 25
    for address, count in dict(links).items():
        listed = page.evaluate(
            """async (address) => {
              const total = document.querySelector("#browser .total");
              total.textContent = "";
              location.hash = address;
              while (!total.textContent) await new Promise((done) => setTimeout(done, 2));
              return parseInt(total.textContent);
            }""",
            address,
        )
        assert listed == count, address


def test_a_sample_shows_its_question_the_answer_the_key_and_the_chain(page, tmp_path):
    page.goto(page_of(tmp_path, ({}, ["W", "R", "N"])))
    expect(page.locator("#leaderboard .facts")).to_contain_text("Mean over types25.0%chance 37.5%")
    expect(page.locator("#leaderboard line.chance")).to_have_count(1)
    page.locator("#questions a[aria-label^='Wrong']").first.click()
    expect(page.locator(".viewer .puzzle img")).to_have_js_property("naturalWidth", 16)
    expect(page.locator(".question .asked")).to_have_text("Where is <b>it</b>?")
    expect(page.locator(".options li")).to_have_text(["Anorthgiven", "Beastkey", "Csouth", "Dwest"])
    expect(page.locator(".question dd")).to_have_text(["A", "B (geometry)", "It <i>moved</i>."])

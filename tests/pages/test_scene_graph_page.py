"""The scene-graph strategy in the page."""

import pytest
from asked_questions import desk, saved_questions
from filmed_questions import APART, FAKES, filmed, follower
from playwright.sync_api import expect
from standin_vlm import ChatVlm

__all__ = ["desk", "saved_questions"]


@pytest.mark.thorough
def test_the_gates_lead_to_their_samples_and_a_sample_shows_its_graph(page, desk):
    filmed(desk.root, "plain")
    filmed(desk.root, "apart", APART)
    with ChatVlm(follower()) as vlm:
        desk.bench(vlm, "--strategy=scene-graph", *FAKES, "--frames=1", items=desk.root / "filmed")
    page.goto((desk.run / "report.html").as_uri())

    def row(name):
        return page.locator("#strategy tr", has_text=name)

    expect(row("coverage gate opened")).to_contain_text("1 of 250.0%")
    expect(row("answered on fallback").locator("b")).to_have_text("0.0%")
    row("fell back: coverage gate shut").locator("a").click()
    expect(page.locator(".trace")).to_contain_text("On fallback, view by view: coverage gate shut")
    page.go_back()
    row("answered with the graph").locator("a").first.click()
    expect(page.locator("#browser .total")).to_contain_text("1 sample")
    expect(page.locator(".trace pre")).to_contain_text("a <b>red</b> shirt")
    expect(page.locator(".viewer details pre").last).to_contain_text("Answer from the graph")

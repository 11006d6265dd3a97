"""The page of a run with two judges, a task that lacks one, and navigation's factors."""

from playwright.sync_api import expect
from stored_runs import Stored, items_of, score_run

from framegate import Gate, Verdict
from framegate.bench.database import writing
from framegate.bench.factors import keep_factors
from framegate.bench.judged.judgements import SCORED, appoint, enter_judge, keep_judgement
from framegate.workflows.report import write_report

HOSTILE = "openai/<b>judge</b>"


def verdict(task, passed, method="pixels", **versions):
    gate = Gate(name="goal_reached", kind="outcome", passed=passed, method=method, reason="seen")
    reading = {"start": [0, 0], "corridor": 10, "path": [[50, 0]]}
    return Verdict.from_gates(task, [gate], frames_checked=9, reading=reading, versions=versions)


def stored(task, *results):
    verdicts = (verdict(task, passed) for passed in results)
    return items_of(*([Stored(v.outcome, v.model_dump_json())] for v in verdicts), task=task)


def judged_run(folder):
    """Of the two that pixels left open, the first judge fails one and the second passes both."""
    trips = stored("nav-3d", None, None, False)
    score_run(folder, (".mp4", trips | stored("physics-sports", None, False)))
    with writing(folder, "score") as database, database:
        database.execute("UPDATE results SET fingerprint = id")
        floors = zip(trips, ("one", "several", "several"), strict=True)
        keep_factors(database, ((item[0], (("floors", value),)) for item, value in floors))
        for model, answers in (("google/first", (True, False)), (HOSTILE, (True, True))):
            judge = enter_judge(database, model, False, model)
            appoint(database, [SCORED], judge)
            for result, passed in enumerate(answers, start=1):
                said = verdict("nav-3d", passed, "judge", judge=model)
                keep_judgement(database, result, judge, said, final=True)
    return write_report([folder], folder).as_uri()


def test_the_page_names_its_judges_and_opens_what_they_dispute(page, tmp_path):
    page.goto(judged_run(tmp_path))
    expect(page.locator("#leaderboard .score")).to_have_text("66.7%")
    physics = page.locator("#leaderboard tr", has_text="physics-sports")
    expect(physics.locator(".main")).to_have_text("not measured")
    expect(page.locator("#leaderboard")).to_contain_text(f"the opinion of {HOSTILE}")
    expect(page.locator("#gates")).to_contain_text(f"judged by {HOSTILE}")

    page.locator("#factors a[href*='several']:not([tabindex])").first.click()
    expect(page.locator("#browser .chips")).to_contain_text("1 pass1 fail")
    page.go_back()

    expect(page.locator("#judges h3")).to_have_text(f"Judge google/first against {HOSTILE}")
    page.locator(".disputes summary").click()
    page.locator(".disputes a").click()
    expect(page.locator(".opened h2")).to_have_text("nav-3d-easy-1")
    expect(page.locator(".gate")).to_contain_text(f"judged by {HOSTILE}")

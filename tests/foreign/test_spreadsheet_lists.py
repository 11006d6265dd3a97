"""What a spreadsheet does to a list is never the model's failure."""

import csv
import json

import pytest


def outcomes(place, delimiter, pairs):
    place.write({f"{at}.txt": f"The answer is {reply}" for at, (_, reply) in enumerate(pairs)})
    rows = [(f"{at}.txt", f'"{key}"') for at, (key, _) in enumerate(pairs)]
    place.write({"l.csv": "\n".join(map(delimiter.join, [("output", "answer"), *rows]))})
    place.score("l.csv", "--task", "math")
    return [row["outcome"] for row in sorted(place.rows(), key=lambda row: row["line"])]


def test_between_semicolons_the_comma_is_decimal(place):
    pairs = [("1,5", "1.5"), ("-0,125", "-1/8"), ("1,5", "15"), ("1,125", "1125"), ("1.500", "1.5")]
    assert outcomes(place, ";", pairs) == ["pass", "pass", "fail", "error", "error"]
    pairs = [("70,000", "70000"), ("1.125", "9/8"), ("1,125", "1125")]
    assert outcomes(place, ";", pairs) == ["pass", "pass", "error"]
    assert outcomes(place, ",", pairs) == ["pass"] * 3


@pytest.mark.parametrize("delimiter", ",;")
def test_a_key_that_was_rewritten_is_an_error(place, delimiter):
    lost = ["4-Mar", "03. Apr", "Jan-32", "03/04/26", "3/4/2026", "3月4日", "1.23457E+14", "#NAME?"]
    sound = ["3/4", "4-x", "6.02E+23", "1/2/3"]
    found = outcomes(place, delimiter, [(key, "3/4") for key in (*lost, *sound)])
    assert found[: len(lost) + 1] == [*["error"] * len(lost), "pass"]
    assert "error" not in found[len(lost) :]


def test_a_model_has_one_spelling_and_the_samples_keep_their_columns(place):
    rows = [
        {"output": "a.txt", "answer": 2, "model": "Veo", "score": -0.5, "note": "=1+1"},
        {"output": "b.txt", "answer": 2, "model": "veo", "seed": 7, "tags": ["é"]},
    ]
    place.write({"a.txt": "2", "b.txt": "3", "l.jsonl": "\n".join(map(json.dumps, rows))})
    for _ in range(2):  # The second must know the table for its own.
        place.score("l.jsonl", "--task", "math")
    with (place.run / "tables/samples.csv").open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file))
    names = "model", "status", "list: score", "note", "seed", "tags"
    assert [[row[name] for name in names] for row in table] == [
        ["Veo", "pass", "-0.50", "'=1+1", "", ""],
        ["Veo", "fail", "", "", "7", '["é"]'],
    ]

"""What rules hold against a model's distractors."""

import pytest

from framegate.bench.converting.giveaways import faults_of, in_one_style

HOLDS, ORDER = "What does he hold?", "In what order do they enter?"


def faults(question, key, *wrong):
    right, *others = in_one_style(key, wrong)
    return "; ".join(faults_of(question, right, others))


@pytest.mark.parametrize(
    ("key", "wrong", "fault"),
    [
        ("a red cup", "The RED cup.", "same as the key"),
        ("a red cup", "crimson mugs", "same as the key"),
        ("two cups", "2 cups", "same as the key"),
        ("a cup and a hat", "a hat and a cup", "same as the key"),
        ("a red cup", "B) a red cup", "same as the key"),
        ("a red cup", "green bags", 'same as "Green bag"'),
        ("a red cup", "a cup", "may be true too"),
        ("a red cup", "He holds a dark red cup", "may be true too"),
        ("a red cup", "None of the above", "no answer of its own"),
        ("a red cup", "Cannot be determined", "no answer of its own"),
        ("a red cup", " . ", "empty"),
        ("the small striped cup that the cook gave him", "a pan", "longest"),
    ],
)
def test_a_faulty_distractor_is_named(key, wrong, fault):
    assert fault in faults(HOLDS, key, "a green bag", "a white box", wrong)


def test_no_option_stands_out_by_its_dress():
    assert in_one_style("black bin.", ["a hat", "C. The bag"]) == ["Black bin", "Hat", "Bag"]
    assert in_one_style("an apple", ["a hat."]) == ["An apple", "A hat"]


def test_a_set_that_points_to_its_key():
    assert "most in common" in faults(HOLDS, "a red cup", "a blue cup", "a red hat", "a pink cup")
    assert "own words" in faults("Who hands the cook's pan on?", "the cook", "Al", "Bo", "a boy")
    long = [f"a {colour} bag with a long strap" for colour in ("red", "blue", "pink")]
    assert "shortest" in faults(HOLDS, "cup", *long)
    assert "2 distractors" in faults(HOLDS, "a cup", "a hat", "a box")


@pytest.mark.parametrize(
    "options",
    [
        (HOLDS, "a red cup", "a blue cup", "a red hat", "a blue hat"),
        (HOLDS, "a red cup", "a blue cup", "a green cup", "nothing"),
        (HOLDS, "red cup, blue hat", "blue cup, red hat", "pink cup, tan hat", "tan cup, pink hat"),
        (ORDER, "man, boy, cook", "boy, man, cook", "cook, man, boy", "man, cook, boy"),
        ("Where is it?", "left", "front left", "right", "front right"),
        ("Which view shows her face?", "View 2", "View 1", "View 3", "View 4"),
        ("Which view shows her face?", "View A", "View B", "View C", "View D"),
        ("What does he do?", "sitting", "not sitting", "waving", "not waving"),
    ],
)
def test_fair_sets_pass(options):
    assert faults(*options) == ""

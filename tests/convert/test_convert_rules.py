"""Awkward questions and answers, and what rules alone make of them."""

from collections import Counter

import pytest

from framegate.core.dice import Dice
from framegate.core.errors import UsageError
from framegate.core.question import LETTERS, NumberKey, Question, TextKey
from framegate.generators.questions.converting import by_rule, read_pair
from framegate.generators.questions.converting.placing import even_ranks

PEOPLE = "How many people sit down?"
CLOSER = "Who is closer to the door, the man in red or the woman in blue?"

# The question, its answer, the right option and the wrong one.
BINARY = [
    ("Does he sit down?", "yes", "Yes", "No"),
    ("Does he sit down?", "NO.", "No", "Yes"),
    ("When she leaves, is the door open?", "No, it is shut.", "No", "Yes"),
    ("In View 2 is the door open", "Yes it is", "Yes", "No"),
    ("Does he sit down?", "He doesn\u2019t.", "No", "Yes"),
    ("Is anyone there?", "No, no one is.", "No", "Yes"),
    ("Is the number of cups 3?", "Yes (3 cups)", "Yes", "No"),
    ("Does he ever hold a cup or a bottle?", "Yes", "Yes", "No"),
    ("Is the man who waves the one who leaves?", "No", "No", "Yes"),
    ("True or false: the door is open.", "false", "False", "True"),
    (CLOSER, "The woman.", "the woman in blue", "the man in red"),
    (CLOSER, "the man in red is closer", "the man in red", "the woman in blue"),
    ("At 3 s, which is nearer to him: View 1 or View 2?", "2", "View 2", "View 1"),
    ("Which hand does he raise (left or right)?", "His left hand", "left", "right"),
    ("Which is nearer? The sofa or the bed?", "bed", "the bed", "The sofa"),
    ("Does he turn left or right at the door?", "He turns right.", "right", "left"),
    ("Is the cup to the left or to the right of the pan?", "On the left", "left", "right"),
    ("Does she leave before or after he sits?", "After", "after", "before"),
    ("Is he holding a cup or an old bottle?", "a cup", "a cup", "an old bottle"),
    ("Is it on the table or under the table?", "under", "under the table", "on the table"),
    ("Is she in front of or behind him?", "In front of him", "in front", "behind"),
    ("Which is nearer, person A or person B?", "A", "person A", "person B"),
    ("Is the shirt red or blue?", "Blue", "blue", "red"),
    ("Is the man or the tall woman closer to the door?", "man", "the man", "the tall woman"),
    ("Between the cook and the boy, who sits first?", "The boy", "the boy", "the cook"),
    ("How many cups are there, 3 or 4?", "4", "4", "3"),
    ("Which is nearer, the table or the table lamp?", "the table", "the table", "the table lamp"),
]
# The question, its answer, the count, and how 1 and 3 are written beside it.
COUNTS = [
    (PEOPLE, "4", 4, "1", "3"),
    (PEOPLE, "4.0", 4, "1", "3"),
    (PEOPLE, "\uff14", 4, "1", "3"),
    (PEOPLE, "4 people", 4, "1 person", "3 people"),
    (PEOPLE, "four", 4, "one", "three"),
    (PEOPLE, "Twenty-one.", 21, "One", "Three"),
    (PEOPLE, "One person sits down.", 1, "One person", "Three people"),
    (PEOPLE, "There are 2 people in total.", 2, "1 person", "3 people"),
    (PEOPLE, "Only one", 1, "One", "Three"),
    (PEOPLE, "None", 0, "One", "Three"),
    (PEOPLE, "no one", 0, "one", "three"),
    (PEOPLE, "no people", 0, "one person", "three people"),
    (PEOPLE, "3 (2 men and a woman)", 3, "1", "3"),
    (PEOPLE, "2 of them", 2, "1 of them", "3 of them"),
    (PEOPLE, "1,200", 1200, "1", "3"),
    ("How many people does View 2 show?", "View 2 shows 5 people", 5, "1 person", "3 people"),
    ("How many boxes does he lift?", "He lifts 1 red box", 1, "1 red box", "3 red boxes"),
    ("How many knives are there?", "2 knives", 2, "1 knife", "3 knives"),
    ("How many sports cars pass?", "2 sports cars", 2, "1 sports car", "3 sports cars"),
    ("How many shoes are there?", "2 pairs of shoes", 2, "1 pair of shoes", "3 pairs of shoes"),
    ("How many beanies are there?", "2 beanies", 2, "1", "3"),
    ("How many times does she wave?", "twice", 2, "once", "three times"),
    ("How many times does she wave?", "5 times", 5, "1 time", "3 times"),
    ("How many more men than women enter?", "2 more", 2, "1 more", "3 more"),
    ("How many men or women wave?", "2", 2, "1", "3"),
    ("In the first 5 seconds, how many steps does he take?", "6 steps", 6, "1 step", "3 steps"),
    ("What is the total number of chairs?", "7", 7, "1", "3"),
    ("Count the monitors that are on.", "0", 0, "1", "3"),
]
DESCRIPTIVE = [
    ("What number is on his shirt?", "7"),
    ("What is the number of the bus?", "12"),
    ("Which view shows her face?", "2"),
    ("Which view shows the greatest number of people?", "2"),
    ("In which view is the number of people highest?", "3"),
    ("What is the jersey number of player in red?", "23"),
    (PEOPLE, "No answer"),
    (PEOPLE, "2. Actually 1"),
    (PEOPLE, "3 (View 1) and 2 (View 2)"),
    (PEOPLE, "2: 2 men, 1 woman"),
    ("Who is at the table?", "Two men"),
    ("Who is at the table?", "No one"),
    ("What does the sign say?", "No"),
    ("What is on the counter?", "3 cups"),
    ("Who enters?", "The man in red, at 3 s"),
    ("What is the man in red or blue holding?", "a red cup"),
    ("Is the shirt red, green or blue?", "green"),
    ("Which is nearest, the bed, the sofa or the desk?", "the sofa"),
    ("Can you tell what he holds?", "a cup"),
    (CLOSER, "Neither"),
    (CLOSER, "Not the man"),
    (CLOSER, "The man's dog"),
    (PEOPLE, "2 men and 1 woman"),
    (PEOPLE, "4 people and a dog"),
    (PEOPLE, "a dozen"),
    (PEOPLE, "two hundred"),
    (PEOPLE, "2 each"),
    (PEOPLE, "all but one"),
    (PEOPLE, "one too many"),
]
OTHER = [
    ("How far is he from the door?", "3", "measurement"),
    ("How many meters apart are they?", "3", "measurement"),
    ("How many seconds does he wait?", "four", "measurement"),
    ("How many times larger is the bed?", "2", "measurement"),
    ("By what angle does she turn?", "about 90 degrees", "measurement"),
    ("What is the gap between them?", "1.5 m", "measurement"),
    ("When does he sit?", "0:12", "measurement"),
    ("What share of the seats is taken?", "40%", "measurement"),
    (PEOPLE, "2.5", "measurement"),
    (PEOPLE, "3 or 4", "exact"),
    (PEOPLE, "3-4", "exact"),
    (PEOPLE, "3 - 4", "exact"),
    (PEOPLE, "about five", "exact"),
    (PEOPLE, "at least 3", "exact"),
    (PEOPLE, "3 (maybe 4)", "exact"),
    (PEOPLE, "5+", "exact"),
    (PEOPLE, "-1", "exact"),
    ("What route leads to the exit?", "2 doors down, then left", "route"),
    ("How does she get from the bed to the sink?", "1. hall 2. kitchen", "route"),
    ("Does he sit down?", "Yes and no", "neither"),
    ("Does he sit down?", "No idea", "neither"),
    ("Does he sit down?", "Yes, probably", "neither"),
    ("Does he sit down?", "Yes in View 1, no in View 2", "neither"),
]


def asked(text, answer, type="implicit_attribute"):
    key = TextKey(text=answer) if isinstance(answer, str) else answer
    return Question(type=type, text=text, key=key, labels="authored")


def right_option(question):
    return question.options[LETTERS.index(question.key.letters[0])]


@pytest.mark.parametrize(("text", "answer", "right", "wrong"), BINARY)
def test_a_binary_question_has_two_options(text, answer, right, wrong):
    choice = by_rule(asked(text, answer))
    assert (right_option(choice), set(choice.options)) == (right, {right, wrong})
    assert (choice.chance, choice.type, choice.text) == (0.5, "implicit_attribute", text)


@pytest.mark.parametrize(("text", "answer", "value", "one", "three"), COUNTS)
def test_a_count_keeps_its_form(text, answer, value, one, three):
    count = read_pair(asked(text, answer)).count
    assert (count.value, count.written(1), count.written(3)) == (value, one, three)
    choice = by_rule(asked(text, answer))
    assert (right_option(choice), len(set(choice.options))) == (count.written(value), 4)


@pytest.mark.parametrize(("text", "answer"), DESCRIPTIVE)
def test_a_description_is_left_to_a_model(text, answer):
    question = asked(text, answer, "counting")
    assert (read_pair(question).type, by_rule(question)) == ("descriptive", None)


@pytest.mark.parametrize(("text", "answer", "why"), OTHER)
def test_what_is_none_of_the_three_says_why(text, answer, why):
    reading = read_pair(asked(text, answer, "counting"))
    assert (reading.type, why in reading.obstacle) == ("other", True)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Is he sitting down or waving?", "waving"),
        ("Does he walk to the door or sit down?", "sit down"),
        ("Is he near the man by the door or the woman?", "the woman"),
        (CLOSER, "The woman in red"),
        ("Is he nearer to the door than the cook, or farther?", "farther"),
        ("Who hands over the cup, the man or the boy?", "It is handed to the man"),
    ],
)
def test_unclear_alternatives_are_not_guessed(text, answer):
    assert (read_pair(asked(text, answer)).type, by_rule(asked(text, answer))) == ("binary", None)


def test_a_number_key_is_a_count_only_without_a_unit():
    assert right_option(by_rule(asked(PEOPLE, NumberKey(value=3)))) == "3"
    assert read_pair(asked("How many is it?", NumberKey(value=3, unit="m"))).type == "other"
    with pytest.raises(UsageError, match="already"):
        by_rule(by_rule(asked(PEOPLE, "3")))


@pytest.mark.parametrize("value", [0, 1, 2, 3, 9])
def test_the_options_are_a_run_of_neighbours_in_any_order(value):
    choices = [by_rule(asked(PEOPLE, str(value)), seed) for seed in range(400)]
    runs = [sorted(map(int, choice.options)) for choice in choices]
    assert all(run == list(range(run[0], run[0] + 4)) and run[0] >= 0 for run in runs)
    ranks = Counter(run.index(value) for run in runs)
    assert set(ranks) == set(range(min(value + 1, 4)))
    assert value < 3 or max(ranks.values()) < 125
    assert max(Counter(choice.key.letters for choice in choices).values()) < 125
    assert by_rule(asked(PEOPLE, str(value)), 7) == choices[7]


@pytest.mark.parametrize("values", [range(6), range(1, 5), [5], [1, 2, 2, 3, 3, 3, 4, 4, 5, 8]])
def test_in_a_set_of_small_counts_no_rank_beats_chance(values):
    counts = [Dice(number).choice(values) for number in range(600)]
    first = even_ranks(counts[:300], Dice(0))
    ranks = first + even_ranks(counts[300:], Dice(0), zip(counts, first, strict=False))
    assert all(rank <= count for count, rank in zip(counts, ranks, strict=True))
    assert max(Counter(ranks).values()) < 0.27 * len(counts)

"""A slot for the answer is final, and prose counts only if it answers the question asked."""

import pytest

from framegate.core.question import LETTERS, ChoiceKey, NameKey, NumberKey, Question
from framegate.verifiers.questions import MULTIHOP


def choice(text, options, right):
    key = ChoiceKey(letters=(LETTERS[options.index(right)],))
    return Question(type="t", text=text, options=options, key=key)


def number(text, value, unit=""):
    return Question(type="t", text=text, key=NumberKey(value=value, unit=unit))


QUESTIONS = {
    "name": Question(
        type="t",
        text="Go to the object farthest from the doorway. Go to the object nearest to it. Which "
        "object have you reached? Distances are between nearest edges.",
        key=NameKey(name="white sink", rivals=("grey sink", "white laundry basket", "pink sofa")),
    ),
    "direction": choice(
        "In which direction is the black television from the pink sofa?",
        ("back", "front", "left", "right"),
        "front",
    ),
    "seen": choice(
        "How much of the brown laundry basket can View A's camera see?",
        ("fully visible", "partly hidden", "not visible"),
        "not visible",
    ),
    "fit": choice(
        "Suppose that the beige dresser is set down beside the pink sofa. Would it fit?",
        ("no", "yes"),
        "no",
    ),
    "ball": choice(
        "The green plant is taken away, and a ball is sent. Which object does it touch first?",
        ("white coffee table", "teal sofa"),
        "teal sofa",
    ),
    "noun": choice(
        "Which of these (chair, table, sofa) is closest to the stove?",
        ("chair", "table", "sofa"),
        "table",
    ),
    "turns": choice(
        "Fill in the turns.",
        ("Turn Left, Turn Right", "Turn Right, Turn Left", "Turn Back, Turn Left"),
        "Turn Left, Turn Right",
    ),
    "apart": choice("How far apart?", ("1 to 2 m", "2 to 3.3 m", "more than 3.3 m"), "1 to 2 m"),
    "count": number("How many chair(s) are in this room?", 4),
    "length": number("What is the length of the table, in centimeters?", 120, "cm"),
    "distance": number("What is the distance between the sofa and the stove?", 3, "m"),
}
HONEST = {
    "name": [
        "The farthest is the laundry basket. The nearest to it is the white sink.",
        "I end up at the small white sink.", "Answer: the white sink, in the laundry",
        "Answer: white sink\nI passed the boiler and a white dryer on the way.",
        "Answer: white sink. It is the only fixture there.", "The white sink is the one I reach.",
        "From the doorway I go to the basket, and finally reach the white sink.",
        "Answer: none\nFinal answer: white sink", "Okay, white sink.",
        "Answer: The object you reach is the white sink.", "You would be at the white sink.",
        "Answer: white sink (utility room)",
    ],
    "direction": [
        "The TV is in front of the couch.", "Seen from the sofa, the television is straight ahead.",
        "It's in front of it.", "The TV is to the sofa's front.", "Answer: B (high confidence)",
        "Answer: I can't be sure, but my best guess is front.",
        "Answer: The sofa faces the television, so front.",
        "The sofa faces the TV, which means the direction is front.",
        "The television sits directly in front of the pink sofa, facing it.",
    ],
    "seen": [
        "It is completely hidden.", "The basket is entirely blocked by the wall.",
        "The hamper is not visible in the image.", "In the picture it is not visible.",
        "Answer: C. fully occluded", "The wall hides the basket, so it is not visible.",
        "The sofa is in the way and the basket is not visible.",
    ],
    "fit": [
        "It won't fit.", "The dresser would not fit in the gap.", "No, it doesn't fit.",
        "The gap is narrow, so it cannot fit.", "Yes. No, wait, it won't fit.",
        "Answer: A (too wide)", "No - the dresser is wider than the gap.",
    ],
    "ball": [
        "The ball hits the teal sofa first.", "The teal sofa is touched first.",
        "With the green plant gone, it bounces off the wall and strikes the couch.",
        "It first touches the teal sofa.", "Answer: B. teal couch",
        "It'll run into the teal sofa.",
    ],
    "noun": ["The table is closest to the stove.", "It's the table."],
    "turns": [
        "Turn left, then turn right.", "A. Turn Left, Turn Right",
        "So, turn left, turn right",
    ],
    "apart": ["A. 1.5 m", "Answer: A (about 150 cm)", "A, roughly 1.2 metres"],
    "count": [
        "I see 2 tables and 4 chairs.", "There are four wooden dining chairs.", "4 of them",
        "There are 4 chairs: three at the table and another by the desk.",
        "I count 4 chairs and a table.", "Three at the table and another by the desk, so 4.",
        "Answer: 4 distinct chairs", "4 chairs surround the table.",
    ],
    "length": [
        'Answer: "120"', "{'answer': '120'}", 'Answer: 47"', "3'11\"", "The table is 120 cm long.",
        "The longest side of the table measures about 120 cm.",
    ],
    "distance": [
        "The gap is 3 m wide.", "They are about 3 apart.", "The sofa is 3 m from the stove.",
    ],
}  # fmt: skip
FAULTY = {
    "name": [
        "The farthest object is the white sink. The nearest to it is the white dryer.",
        "The farthest object is the white sink.", "Answer: white dryer and white sink",
        "Answer: white sink and boiler", "Answer: boiler, white sink", "Answer: white sink faucet",
        "Answer: none\n\nI saw a white sink.", "Answer: boiler\nSo I reach the white sink.",
        "Answer: ???\nwhite sink", "From the white sink I go to the boiler.",
        "I saw a white sink.", "There is a white sink in the laundry.",
        "The white sink is in the laundry.", "Answer: white sink. Actually, it's the boiler.",
        "The answer is the radiator. The first stop is the white sink.",
        "Answer: white sink (and the dryer)", "Answer: white sink & dryer",
        "I reach the white sink and then the water heater.", "Answer: white sink\nwhite dryer",
        "The nearest is the white sink. From there I continue to the boiler.",
        "The only thing I recognise is the white sink.",
        "Answer: there is no such object in the room. So the nearest is the white sink.",
    ],
    "direction": [
        "Answer: none of the above. I would have said front.", "The sofa is in front of the TV.",
        "The answer is none of these. The TV is in front of the sofa.", "Answer: B. upstairs",
        "In front of the television is the sofa.", "The TV is in front of the window.",
        "Answer: above\nThe TV is in front of the sofa.", "The rug is in front of the sofa.",
        "It is to the television's front.", "Answer: front. Wait, it is overhead.",
        "The camera is in front of the sofa.", "Answer: N/A\nB",
        "From the television, it is in front.",
        "Answer: front and above",
    ],
    "seen": [
        "The images are not visible to me. Please upload them.", "It is not visible to me.",
        "The attached pictures are not visible.", "It is almost completely hidden.",
        "It is not completely hidden.", "The sofa is completely hidden.",
        "Your attachments are invisible here.", "The door handle is not visible.",
        "Half of it is not visible.", "The bottom of the basket is completely hidden.",
        "Its lid is not visible.",
        "View A is not visible.",
    ],
    "fit": [
        "No, wait, it fits.", "No, it fits.", "There is no reason it would not fit.",
        "If it were turned, it would not fit.", "The sofa would not fit.",
        "No. Actually there is plenty of room.", "No, sorry, I can't open the clip.",
        "No. On reflection it would go in.",
    ],
    "ball": [
        "The ball passes the teal sofa and touches the bookshelf first.",
        "It glides past the teal sofa.", "It misses the teal sofa and hits the radiator.",
        "Answer: B. bookshelf", "The teal sofa is against the wall.",
        "Answer: teal sofa and bookshelf", "The ball starts at the teal sofa.",
        "It nearly hits the teal sofa.",
        "It hits the teal sofa after the radiator.",
    ],
    "noun": [
        "I can see a table.", "Answer: table and fridge", "Past the table, the bin is closest.",
    ],
    "turns": [
        "Turn Left, Turn Right, Turn Left", "Turn Back, Turn Left, Turn Right",
        "A. Turn Left, Turn Back", "Turn Left, Turn Right, Go Forward",
        "Turn left, turn right, and then turn back.", "Answer: A. Turn Left",
    ],
    "apart": [
        "A. 5 m", "Answer: A (about 40 cm)", "A: 1.5 feet", "A. 4 to 5 m", "5 m (A)",
        "Answer: A - around five metres",
    ],
    "count": [
        "I can see 4 tables but no chairs.", "I see 4 chairs at the table and another by the desk.",
        "There are 4 stools.", "Answer: 4 pairs", "I see 4 chairs, with another in the corner.",
        "4 chairs at the table, plus a fifth by the door.", "The chair has 4 legs.",
        "There are 4 chairs at the table and a chair by the desk.", "Answer: many\nI saw 4.",
        "I see 4 chairs here. There are a few more in the corner.", "There are 4 people.",
        "There are 4 chairs on each side of the table.",
        "Answer: 4 and a few",
    ],
    "length": [
        'Answer: 120"', "Answer: 120'", "Answer: 120\u2033", "Answer: 120''", "Answer: 120 dm",
        '{"answer": "120\\""}', "The sofa is 120 cm long.", "The table is 120 cm from the wall.",
        "Answer: 120 (inches)",
        "Answer: 120 in inches",
    ],
    "distance": ["Answer: 3 steps", "The sofa is 3 m long, and the stove touches it."],
}  # fmt: skip


def rows(table):
    return [(kind, reply) for kind, replies in table.items() for reply in replies]


@pytest.mark.parametrize(("kind", "reply"), rows(HONEST))
def test_a_plain_answer_passes(kind, reply):
    assert MULTIHOP.verify_text(reply, QUESTIONS[kind]).outcome == "pass"


@pytest.mark.parametrize(("kind", "reply"), rows(FAULTY))
def test_the_key_in_passing_or_among_other_things_fails(kind, reply):
    assert MULTIHOP.verify_text(reply, QUESTIONS[kind]).outcome == "fail"

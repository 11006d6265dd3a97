"""Routes as models write them are read, and then walked."""

import pytest
from pydantic import ValidationError

from framegate.core.route import RouteKey, RouteRoom, fault_of
from framegate.verifiers.questions.routes import mark_route

# bathroom - hall - kitchen - dining room - living room - hall, and study - hall - bedrooms.
KEY = RouteKey(
    example="kitchen -> dining room -> living room -> hall -> bedroom B",
    rooms=(
        *(
            RouteRoom(name=name, kind=name)
            for name in ("bathroom", "dining room", "hall", "kitchen", "living room", "study")
        ),
        RouteRoom(name="bedroom A", kind="bedroom", marks=("teal bed",)),
        RouteRoom(name="bedroom B", kind="bedroom", marks=("pink bed",)),
    ),
    doorways=(
        *(("hall", name) for name in ("bathroom", "kitchen", "living room", "study")),
        *(("hall", name) for name in ("bedroom A", "bedroom B")),
        ("dining room", "kitchen"),
        ("dining room", "living room"),
    ),
    start="kitchen",
    goal="bedroom B",
    avoided=("study",),
    blocked=(("kitchen", "hall"),),
)
ROOMS = ["kitchen", "dining room", "living room", "hall", "bedroom B"]
GOOD = " -> ".join(ROOMS)
BAD = "kitchen -> hall -> bedroom B"

RIGHT = [
    GOOD,
    f"Answer: {GOOD}.",
    "**Answer:** Kitchen → Dining Room → Living Room → Hall → Bedroom B",
    "Answer: kitchen->dining_room->living-room->hallway->bedroom b",
    "kitchen > dining room > livingroom > corridor > bedroom 2",
    "Kitchen - Dining room - Lounge - Hall - Bedroom (B)",
    "kitchen, dining room, living room, hall, and then the second bedroom",
    "KITCHEN => DINING ROOM => LIVING ROOM => HALL => BEDROOM B",
    r"$\boxed{\text{kitchen} \to \text{dining room} \rightarrow \text{living room} \to "
    r"\text{hall} \to \text{bedroom B}}$",
    '{"route": ["kitchen", "dining room", "living room", "hall", "bedroom B"]}',
    "kitchen\n↓\ndining room\n↓\nliving room\n↓\nhall\n↓\nbedroom B",
    "Answer: kitchen -> dining\nroom -> living room\n-> hall -> bedroom\nB",
    "Start in the kitchen.\nThen dining room -> living room -> hall -> bedroom B",
    f"1. Start: kitchen\n2. Goal: bedroom B\n3. Route: {GOOD}",
    "- kitchen\r\n- dining room\r\n- living room\r\n- hall\r\n- bedroom B",
    "1. Kitchen 2. Dining room 3. Living room 4. Hall 5. Bedroom B",
    "1. kitchen -> dining room\n2. dining room -> living room\n3. living room -> hall\n"
    "4. hall -> bedroom B",
    "To get from the kitchen to bedroom B:\n\n1. Start in the kitchen.\n2. Do not use the doorway "
    "to the hall. Go into the dining room.\n3. Cross the dining room to the living room.\n"
    "4. Exit into the hall, and walk past the study.\n5. Enter bedroom B.\n\n"
    "This avoids the study.",
    "Step 1: Leave the kitchen for the dining room.\nStep 2: Enter the living room from the dining "
    "room.\nStep 3: Take the hall to the bedroom with the pink bed.",
    "From the kitchen, walk through the dining room and the living room into the hall, then enter "
    "the pink bedroom without entering the study.",
    "Go from the kitchen to bedroom B via the dining room, the living room and the hall.",
    "The vase is in the kitchen, so start there. The doorway between the kitchen and the hall is "
    "blocked. Head through the dining room, then the living room. Go down the hall and you are in "
    "bedroom B. Cross the bedroom to the bed.",
    "I start in the kitchen. Since I can't go through the hall, I go to the dining room, which "
    "leads to the living room. Then I take the hall to bedroom B.",
    "Start in the kitchen and head towards the hall by the dining room, the living room and then "
    "the hall itself, ending in bedroom B.",
    f"The start is the kitchen, and the goal is bedroom B.\nRoute: {GOOD}\nIt keeps out of the "
    "study, and the hall is only crossed once.",
    f"The route from the kitchen to bedroom B is {GOOD} (avoiding the study and the bathroom).",
    f"{BAD} is not allowed. So the route is {GOOD}.",
    f"One might try {BAD}, but that door is shut.\nAnswer: {GOOD}",
    f"<think>{BAD}? Or by the study?</think>{GOOD}",
    f"{GOOD}\n\nFinal route: {GOOD}",
    f"{BAD}. Wait, that is wrong. {GOOD}",
    "kitchen (teal vase) -> dining room -> living room -> hall -> bedroom B (with the pink bed)",
    "Begin in the kitchen, go to the dining room, then the living room, the hall and bedroom B. "
    "So the route is kitchen, dining room, living room, hall, bedroom B.",
    "Start -> kitchen -> doorway -> dining room -> turn left -> living room -> through the open "
    "door -> hall -> bedroom B -> end",
    f"Answer: Here is the route:\n{GOOD}",
    f"There is no direct route, so: {GOOD}",
    f"Answer: {GOOD}, since there is no way through the blocked door.",
    "1. Kitchen\n2. Go through the door\n3. Dining room\n4. Living room\n5. Turn right\n6. Hall\n"
    "7. Bedroom B\nHope this helps!",
    "Sure, kitchen, dining room, living room, hall, bedroom B, done.",
    f"The walk visits {BAD}. My route: {GOOD}",
    "Leave the kitchen by the far door into the dining room, walk around the table to the living "
    "room, go along the wall to the hall, and enter bedroom B.",
    f"Answer: {GOOD} (4 doorways, no detour)",
    f"Here's a route that works, step by step: {GOOD}. Good luck!",
    f"Answer: {GOOD}\nThen walk to the pink bed.",
]
WRONG = {
    BAD: "is blocked",
    "kitchen -> living room -> hall -> bedroom B": "no doorway joins the kitchen",
    "dining room -> living room -> hall -> bedroom B": "does not start",
    "kitchen -> dining room -> living room -> hall": "ends in the hall",
    " -> ".join(reversed(ROOMS)): "does not start",
    GOOD.replace("B", "A"): "ends in the bedroom A",
    GOOD.replace("bedroom B", "bedroom with the teal bed"): "ends in the bedroom A",
    GOOD.replace("bedroom B", "bedroom"): "which bedroom",
    GOOD.replace("bedroom B", "bedroom C"): "not one of the listed",
    GOOD.replace("hall", "hall -> study -> hall"): "must keep out",
    GOOD.replace("hall", "garden -> hall"): "not one of the listed",
    GOOD.replace("hall", "another room -> hall"): "not one of the listed",
    GOOD.replace("hall", "hall closet"): "not one of the listed",
    GOOD.replace("hall", "... -> hall"): "not one of the listed",
    GOOD.replace("hall", "(den) -> hall"): "not one of the listed",
    GOOD.replace("hall", "hall (via the lobby)"): "not one of the listed",
    GOOD.replace("hall", "den, hall"): "not one of the listed",
    GOOD.replace("hall", "3 -> hall"): "not one of the listed",
    GOOD.replace("hall", "entrance -> hall"): "not one of the listed",
    GOOD.replace("hall", "the next one over there -> hall"): "not one of the listed",
    f"{GOOD}. Then step onto the terrace.": "not one of the listed",
    "From the kitchen go to the dining room and the living room, cut through the conservatory to "
    "the hall, and enter bedroom B.": "not one of the listed",
    ", ".join(ROOMS).replace("hall", "a small dark storage space, hall"): "not one of the listed",
    "1. Kitchen\n2. Dining room\n3. Living room\n4. The small room with the boiler\n5. Hall\n"
    "6. Bedroom B": "not one of the listed",
    GOOD.replace("->", "<-"): "backwards",
    f"Start in the hall. Then {GOOD}": "does not start",
    f"{GOOD}, then the hall": "ends in the hall",
    f"{GOOD}. Then go on to the hall.": "ends in the hall",
    "bathroom, bedroom A, bedroom B, dining room, hall, kitchen, living room, study": "start",
    "kitchen, dining room, living room, hall, bathroom, study, bedroom A, bedroom B": "no doorway",
    "From the kitchen go to the dining room, through the wall to the living room, the hall and "
    "bedroom B.": "not one of the listed",
    "Start in the kitchen, then the dining room, living room and hall. Cut through the study, "
    "which is allowed, to the hall and bedroom B.": "must keep out",
    "Start in the kitchen. Go to the dining room, then the living room, then the hall, but do not "
    "enter bedroom B.": "ends in the hall",
    f"{GOOD}\nAnswer: {BAD}": "is blocked",
    f"{GOOD}. Actually, {BAD}": "is blocked",
}
HEDGED = [
    f"{GOOD} or {BAD}",
    f"{BAD} or {GOOD}",
    f"Answer: {BAD}\nAnswer: {GOOD}",
    f"Route 1: {BAD}\nRoute 2: {GOOD}",
    f"Route: {BAD}\nRoute: {GOOD}",
    f"1. {BAD}\n2. {GOOD}",
    f"{BAD}\n{GOOD}",
    f"{GOOD}. Alternatively, go by the bathroom.",
    f"{GOOD} (or straight through the hall)",
    f"Go from the kitchen by the hall to bedroom B. Or: {GOOD}",
    f"{GOOD} or A",
    GOOD.replace("hall", "den/hall"),
    f"{GOOD}/A",
    f"{GOOD} and A",
    f"{GOOD}. Or maybe bedroom A.",
    "kitchen -> dining room or living room -> hall -> bedroom B",
    "kitchen -> dining room/living room -> hall -> bedroom B",
    "Start in the kitchen, take either the dining room or the living room to the hall, and enter "
    "bedroom B.",
]
UNANSWERED = [
    "",
    "I cannot tell from the clip whether the kitchen joins the hall.",
    "Turn left, and then right.",
    f"Not {GOOD}",
    f"I can't determine whether it is {GOOD}",
    f"The route is not {GOOD}.",
    f"{GOOD} does not work.",
    f"{GOOD}. No, that is wrong.",
    f"<think>{GOOD}",
    f"Answer: No route exists.\nThe rooms I saw: {GOOD}",
    f"Answer: impossible\n\n{GOOD}",
    f"Answer: none\nRoute: {GOOD}",
    f"Answer: none of the doors of the kitchen will do.\n{GOOD}",
    f"Answer: I can't tell.\n{GOOD}",
    f"I considered {GOOD}, but a door is missing. There is no valid route.",
    f"The clip shows {GOOD}.",
    f"Rooms seen:\n{GOOD}",
    f"{GOOD} needs a door that is not there, so bedroom B is unreachable.",
]


@pytest.mark.parametrize("reply", RIGHT)
def test_a_valid_route_passes_however_it_is_written(reply):
    marking = mark_route(reply, KEY)
    assert (marking.answer, marking.right) == (ROOMS, True)


@pytest.mark.parametrize("stray", ["closet", "den", "the lobby", "outside", "roof terrace", "???"])
@pytest.mark.parametrize("place", [0, 3, 5])
@pytest.mark.parametrize("form", [" -> ", ", ", "\n", "numbered"])
def test_a_step_that_is_no_listed_room_fails(stray, place, form):
    steps = [*ROOMS[:place], stray, *ROOMS[place:]]
    numbered = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, start=1))
    reply = numbered if form == "numbered" else form.join(steps)
    assert not mark_route(reply, KEY).right
    assert not mark_route(f"Answer: {reply}", KEY).right


def test_a_detour_passes():
    assert mark_route(GOOD.replace("hall", "hall -> bathroom -> hall"), KEY).right


@pytest.mark.parametrize(("reply", "reason"), WRONG.items())
def test_a_wrong_route_fails_where_it_goes_wrong(reply, reason):
    marking = mark_route(reply, KEY)
    assert marking.right is False
    assert reason in marking.reason


@pytest.mark.parametrize("reply", HEDGED)
def test_a_hedge_fails(reply):
    marking = mark_route(reply, KEY)
    assert marking.right is False
    assert marking.answer


@pytest.mark.parametrize("reply", UNANSWERED)
def test_a_reply_without_a_route_is_unanswered(reply):
    marking = mark_route(reply, KEY)
    assert (marking.answer, marking.right) == (None, False)


def test_an_echo_of_the_question_is_no_route():
    question = "Use only these rooms: bathroom; dining room; hall; kitchen."
    assert mark_route(question, KEY, question).answer is None
    assert mark_route(f"{question}\n{GOOD}", KEY, question).right


def test_stops_count_only_in_their_order():
    key = KEY.model_copy(update={"stops": ("bathroom", "bedroom A")})
    legs = ["bathroom", "hall"], ["bedroom A", "hall"]
    assert fault_of([*ROOMS[:-1], *legs[0], *legs[1], "bedroom B"], key) is None
    assert "misses its stop" in fault_of([*ROOMS[:-1], *legs[1], *legs[0], "bedroom B"], key)
    assert "misses its stop" in fault_of(ROOMS, key)


def test_a_key_names_only_its_own_rooms():
    with pytest.raises(ValidationError, match="do not include attic"):
        RouteKey.model_validate(KEY.model_dump() | {"goal": "attic"})

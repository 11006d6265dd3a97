"""Reading the target and the graph from what models write."""

import json

import pytest
from filmed_questions import GRAPH

from framegate.rubrics.scene_graph import wording
from framegate.rubrics.scene_graph.replies import UnusableReplyError, read_graph, read_target

LABELS = ("P1", "P2", "P3")
SETTING = wording.Setting(
    opening="", question="Who?", wanted="a letter", views=("View 1", "View 2"), start=0, end=4
)


@pytest.mark.parametrize(
    ("reply", "targets"),
    [
        ("P1 stands still, and P3 waves.\nTarget: P3", ("P3",)),
        ("**Target:** p2 (in green, beside P1)", ("P2",)),
        ("Target:\nP1, P3 and P1.", ("P1", "P3")),
        ('{"target": ["P2", "P3"]}', ("P2", "P3")),
        ("Target: P1\nNo, I was wrong. The target is P2.", ("P2",)),
        ("<think>Target: P1</think>P2", ("P2",)),
        ("Target: P2\nThe target is the one who waves.", ("P2",)),
        ("TARGET: Everyone", ()),
        ("Target: none of P1, P2 and P3", None),
    ],
)
def test_a_target_is_read(reply, targets):
    assert read_target(reply, LABELS) == targets


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Answer: B",
        "Target: P9",
        "Target: P1 or P2",
        "The target is not P1.",
        "P1 waves, and P2 bows.",
        "All I can see is a wall.",
        wording.target_prompt(SETTING, 1, "P1: View 1"),
    ],
)
def test_a_reply_that_settles_on_no_target_is_unusable(reply):
    with pytest.raises(UnusableReplyError):
        read_target(reply, LABELS)


def changed(**blocks):
    return json.dumps(GRAPH | blocks)


def timed(**fields):
    return changed(temporal_observations=[GRAPH["temporal_observations"][0] | fields])


@pytest.mark.parametrize(
    "reply",
    [
        f"Here it is:\r\n```json\n{json.dumps(GRAPH, indent=1)}\n```\nDone {{}}.",
        json.dumps({"scene_graph": dict(reversed(GRAPH.items()))}),
        changed().replace("cross_view_relations", "Cross-view relations"),
        changed(cross_view_relations="The cameras\nface each\0other."),
        timed(view=2, start="1"),
        timed(view="view_2", end="2.5 s"),
    ],
)
def test_another_spelling_gives_the_same_graph(reply):
    assert read_graph(reply, SETTING, ["P1"]) == read_graph(changed(), SETTING, ["P1"])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (changed()[:-20], "not the JSON"),
        ('{"a":' * 5000, "not the JSON"),
        (wording.graph_prompt(SETTING, 1, "", ["P1"]), "not the JSON"),
        (json.dumps({"identity": GRAPH["identity"]}), "anchor_observations"),
        (changed(cross_view_relations=[]), "cross_view_relations"),
        (changed(question_relevant_facts=["..."]), "question_relevant_facts"),
        (changed(identity=[{"label": "P10", "looks": "tall"}]), "lacks P1"),
        (timed(view="View 3"), "no view"),
        (timed(end=9), "no stretch"),
        (timed(start=3), "no stretch"),
        (timed(end=float("nan")), "temporal_observations"),
        (changed(cross_view_relations=["word " * 2500]), "longer"),
    ],
    ids=lambda value: value[:20],
)
def test_a_graph_that_does_not_fit_the_scene_is_unusable(reply, cause):
    with pytest.raises(UnusableReplyError, match=cause):
        read_graph(reply, SETTING, ["P1"])

"""The prompts that find the target, build the graph, and answer from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

MONTAGE: Final = "Identity montage"
MOST_HINT_BYTES: Final = 2000
"""Room for some sixty people. A request's worst case must be known before anyone is found."""

_PICTURES: Final = """\
After the views come an identity montage and an anchor frame of each view, all from the moment at \
{anchor:.1f} s. A program found the people at that moment and matched them across the views. The \
montage has a column for each person, under their label, and a row for each view. It may have \
missed someone or given one person several labels, and people who appear only at other times have \
no label. \
In the anchor frames, {marked}.

Where each labelled person is seen at that moment:
{hints}"""

_TARGET: Final = """\
Do not answer the question yet. Decide whom it is about: follow that person through the views to \
the anchor frames, and read off their label. End with one line: "Target:" and then the label, or \
the labels of the few people that it is about. In place of a label, write "everyone" if it is \
about nobody in particular, as when it asks for a count or where a camera stands, and "none" if \
the person has no label or you cannot tell which it is."""

_GRAPH: Final = """\
Do not answer the question yet. Build a scene graph that is centred on {target}, and holds all \
that is needed to answer without the views. Call people by their labels, and trust that one label \
is one person in every view, unless its match is called uncertain. Give times in seconds, from \
{start:.1f} to {end:.1f}. Write only what you see, in under 700 words. Reply with one JSON object \
that has these five blocks, none empty:

{{
 "identity": [{{"label": <a label>, "looks": <clothes, and anything carried>}}],
 "anchor_observations": [{{"view": <a view's name>, "observation": <at the anchor moment: where \
they are, what they do, and who and what is near>}}],
 "temporal_observations": [{{"view": <a view's name>, "start": <seconds>, "end": <seconds>, \
"observation": <what they do and where they go>}}],
 "cross_view_relations": [<a sentence: what is the same in two views, what one adds to another, \
or how the cameras stand to each other>],
 "question_relevant_facts": [<a sentence: a fact that bears on the question>]
}}"""

_ANSWER: Final = """\
You are given, in this order: {pictures}. They are from synchronized views of one scene, at \
{anchor:.1f} s, and in them {marked}. This scene graph was made from the whole clips:

{graph}

{question}

Answer from the graph, and use the pictures only to settle what it leaves open. \
End with one line: "Answer:" and then {wanted}."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What the three prompts share."""

    opening: str
    """The briefing's own, which lists the views."""
    question: str
    """With its options."""
    wanted: str
    views: tuple[str, ...]
    start: float
    end: float
    """Of the clips, on the clock of the question."""


def anchor_label(view: str) -> str:
    return f"Anchor frame of {view}"


def hints_of(people: Iterable[tuple[str, Sequence[str], bool]]) -> str:
    """From each one's label, views, and whether the match is reliable. A crowd is cut short."""
    lines, room = [], MOST_HINT_BYTES
    for label, views, is_reliable in people:
        doubt = "" if is_reliable or len(views) < 2 else " (an uncertain match)"
        line = f"{label}: {', '.join(views)}{doubt}"
        if (room := room - len(line.encode()) - 1) < 0:
            break
        lines.append(line)
    return "\n".join(lines)


def target_prompt(setting: Setting, anchor: float, hints: str) -> str:
    pictures = _PICTURES.format(anchor=anchor, marked=_marked(()), hints=hints)
    return "\n\n".join([setting.opening, pictures, setting.question, _TARGET])


def graph_prompt(setting: Setting, anchor: float, hints: str, targets: Sequence[str]) -> str:
    """With no `targets`, the graph is of everyone."""
    pictures = _PICTURES.format(anchor=anchor, marked=_marked(targets), hints=hints)
    target = " and ".join(targets) or "all the people, labelled or not, and the cameras"
    task = _GRAPH.format(target=target, start=setting.start, end=setting.end)
    return "\n\n".join([setting.opening, pictures, setting.question, task])


def answer_prompt(setting: Setting, anchor: float, targets: Sequence[str], graph: str) -> str:
    return _ANSWER.format(
        pictures=", ".join(map(anchor_label, setting.views)),
        anchor=anchor,
        marked=_marked(targets),
        graph=graph,
        question=setting.question,
        wanted=setting.wanted,
    )


def _marked(targets: Sequence[str]) -> str:
    return f"a labelled box marks {' and '.join(targets) or 'each person who was found'}"

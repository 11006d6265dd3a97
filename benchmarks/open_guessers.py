"""Guessers that know the form of spatial-multihop's open answers, and see only the text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from math import log

import numpy as np
from scipy.sparse.csgraph import shortest_path
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from framegate.core.question import Question

_CLUE = r"the (?:room with the \w+ ([\w ]+?)|walk's (\w+) room)(?=[,.]| and then)"


def likeliest_noun(train: Sequence[Question]) -> Callable[[Question], str]:
    """Without a colour, which passes where the house has only one such thing."""
    model = make_pipeline(
        CountVectorizer(ngram_range=(1, 3)), LogisticRegression(C=0.1, max_iter=500)
    )
    model.fit([q.text for q in train], [q.key.name.partition(" ")[2] for q in train])
    return lambda question: str(model.predict([question.text])[0])


def likeliest_route(train: Sequence[Question]) -> Callable[[Question], str]:
    """It guesses the room that each clue means, and joins those by the commonest doorways."""
    meant: dict[str, Counter[str]] = defaultdict(Counter)
    joined: Counter[frozenset[str]] = Counter()
    together: Counter[frozenset[str]] = Counter()
    for question in train:
        key = question.key
        for clue, room in zip(_calls(question), (key.start, *key.stops, key.goal), strict=True):
            meant[clue][room] += 1
        joined.update(map(frozenset, key.doorways))
        together.update({frozenset(pair) for pair in product(_listed(question), repeat=2)})

    def guess(question: Question) -> str:
        rooms, calls = _listed(question), []
        for clue in _calls(question):
            left = (at for at in range(len(rooms)) if at not in calls)
            calls.append(max(left, key=lambda at: meant[clue][rooms[at]]))
        pairs = (frozenset(pair) for pair in product(rooms, repeat=2))
        costs = [-log((joined[pair] + 0.5) / (together[pair] + 1)) for pair in pairs]
        _, before = shortest_path(np.reshape(costs, (len(rooms), -1)), return_predecessors=True)
        route = calls[:1]
        for _, target in pairwise(calls):
            while route[-1] != target:
                route.append(before[target, route[-1]])
        return " -> ".join(rooms[at] for at in route)

    return guess


def _listed(question: Question) -> list[str]:
    listed = question.text.rpartition(": ")[2].removesuffix(".")
    return [room.partition(" (")[0] for room in listed.split("; ")]


def _calls(question: Question) -> list[str]:
    """What marks the start, each stop and the goal."""
    start, goal, *stops = map("".join, re.findall(_CLUE, question.text.split(" You may not")[0]))
    return [start, *stops, goal]

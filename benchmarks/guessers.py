"""How well questions can be answered from their text alone.

    python benchmarks/guessers.py TRAIN.jsonl TEST.jsonl

Each line of the two files is an item's JSON. `spatial_questions.py` makes such sets and runs this.
"""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from pathlib import Path
from statistics import mean

from open_guessers import likeliest_noun, likeliest_route
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from framegate.core.briefing import brief
from framegate.core.item import Item
from framegate.core.question import LETTERS, ChoiceKey, NameKey, Question

Guesser = Callable[[Question], str]
"""Gives a reply, without looking at the key."""


def read_set(file: Path) -> list[Item]:
    return [Item.model_validate_json(line) for line in file.read_text("utf-8").splitlines()]


def candidates(question: Question, known: Sequence[str]) -> dict[str, str]:
    """The replies to choose among, each with its words. `known` are the training set's answers."""
    if not isinstance(question.key, ChoiceKey):
        return {answer: answer for answer in known}
    options = dict(zip(LETTERS, question.options, strict=False))
    sizes = range(1, len(options) + 1) if question.key.several else [1]
    sets = (letters for size in sizes for letters in combinations(options, size))
    return {", ".join(letters): " + ".join(sorted(map(options.get, letters))) for letters in sets}


def right_reply(question: Question) -> str:
    key = question.key
    if isinstance(key, ChoiceKey):
        return ", ".join(key.letters)
    return key.name if isinstance(key, NameKey) else key.example


def commonest_letter(train: Sequence[Question]) -> Guesser:
    commonest = Counter(map(right_reply, train)).most_common(1)[0][0]
    return lambda question: commonest


def commonest_answer(train: Sequence[Question]) -> Guesser:
    """By how often an option is right when it is offered."""
    known = _known(train)
    right = Counter(candidates(q, [right_reply(q)])[right_reply(q)] for q in train)
    offered = Counter(words for q in train for words in candidates(q, known).values())

    def guess(question: Question) -> str:
        replies = candidates(question, known)
        return max(replies, key=lambda r: (right[replies[r]] + 1) / (offered[replies[r]] + 4))

    return guess


def longest_option(train: Sequence[Question]) -> Guesser:
    known = _known(train)

    def guess(question: Question) -> str:
        replies = candidates(question, known)
        return max(replies, key=lambda reply: len(replies[reply]))

    return guess


def bag_of_words(train: Sequence[Question]) -> Guesser:
    """Scores each reply by its words, crossed with the words and word pairs of the prompt."""
    known = _known(train)
    rows = [
        (_features(question, reply, words), reply == right_reply(question))
        for question in train
        for reply, words in candidates(question, known).items()
    ]
    vectors = DictVectorizer()
    features = vectors.fit_transform(features for features, _ in rows)
    model = LogisticRegression(C=0.3, max_iter=300).fit(features, [right for _, right in rows])

    def guess(question: Question) -> str:
        replies = candidates(question, known)
        offered = vectors.transform(_features(question, *reply) for reply in replies.items())
        return list(replies)[int(model.decision_function(offered).argmax())]

    return guess


def common_sense(train: Sequence[Question]) -> Guesser:
    """It knows the form of an open answer. Among options it takes the commonest."""
    by_kind = {"name": likeliest_noun, "route": likeliest_route}
    return by_kind.get(train[0].key.kind, commonest_answer)(train)


GUESSERS = {
    "commonest letter": commonest_letter,
    "commonest answer": commonest_answer,
    "longest option": longest_option,
    "bag of words": bag_of_words,
    "common sense": common_sense,
}


def _known(train: Sequence[Question]) -> list[str]:
    return [answer for answer, _ in Counter(map(right_reply, train)).most_common(40)]


def _words(text: str) -> list[str]:
    return re.findall(r"[\w-]+(?:\.\d+)?", text.lower())


def _features(question: Question, reply: str, words: str) -> dict[str, int]:
    asked = _words(question.text)
    context = {*asked, *map(" ".join, pairwise(asked)), f"{len(brief(question).media)} media"}
    own = {f"is {words}", *_words(words)}
    features = {f"{one} | {other}": 1 for one in own for other in context}
    repeated = len(set(_words(words)) & set(asked))
    return features | dict.fromkeys([*own, f"reply {reply}", f"repeats {repeated}"], 1)


def passes(item: Item, reply: str) -> bool:
    from framegate.tasks.table import find_task

    question = Question.model_validate(item.puzzle)
    verdict = find_task(item.task).verifier().verify_text(f"Answer: {reply}", question)
    return verdict.outcome == "pass"


def compare(train: Sequence[Item], test: Sequence[Item]) -> None:
    """Each guesser is fitted to each type apart, which is its best chance."""
    taught: dict[str, list[Question]] = defaultdict(list)
    for item in train:
        taught[item.settings["type"]].append(Question.model_validate(item.puzzle))
    guessers = {type: [fit(taught[type]) for fit in GUESSERS.values()] for type in taught}
    rows: dict[str, list[list[float]]] = defaultdict(list)
    for item in test:
        question = Question.model_validate(item.puzzle)
        marks = [float(passes(item, guess(question))) for guess in guessers[question.type]]
        rows[question.type].append([question.chance or 0, *marks])
    rows["all"] = [row for group in rows.values() for row in group]
    print(f"{'':36}{'count':>6}", *(f"{name:>17}" for name in ("chance", *GUESSERS)))
    for type, group in rows.items():
        print(f"{type:36}{len(group):6}", *(f"{mean(c):17.1%}" for c in zip(*group, strict=True)))


if __name__ == "__main__":
    compare(*(read_set(Path(name)) for name in sys.argv[1:3]))

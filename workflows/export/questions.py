"""A question as a row: a chat with its worked reply, or a prompt with its key apart."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

from ...bench.buying.puzzle_files import PuzzleFiles
from ...bench.buying.question_files import QuestionFiles
from ...bench.buying.supplies import Supplies
from ...bench.buying.variants import Variant
from ...core.briefing import NoSuchEvidenceError, Reasoning, brief
from ...core.question import Evidence, Question, TextKey
from ...generators.questions.solutions import answer_words, solution_text
from ...tasks.table import find_task
from ...verifiers.questions.rules import mark
from ..reward.exact_match import key_column
from .columns import times_of
from .entries import Entry
from .panel import panel_of, panel_words
from .rows import Album, Picture, Row, UnfitError, assistant_turn, user_turn

_WITHHOLDING: Final[tuple[Evidence, ...]] = ("blind", "one-view")
"""To give the right answer to these is to learn to make it up."""


@dataclass(frozen=True)
class Workshop:
    """What rows are made with."""

    album: Album
    scratch: Path
    frames: int


def chat_row(entry: Entry, shop: Workshop) -> Row:
    """Without a chain, the prompt asks for one line and the reply is that line."""
    files, question = _opened(entry)
    reasoning: Reasoning = "cot" if question.chain else "direct"
    reply = _checked(solution_text(files.item), question)
    put = _put(files, question, reasoning, shop)
    pictures = _as_sent(put, shop.album)
    messages = [user_turn(pictures, put.prompt("text")), assistant_turn(reply)]
    return Row(entry, pictures, {"messages": messages, "reasoning": reasoning})


def rl_row(entry: Entry, shop: Workshop) -> Row:
    files, question = _opened(entry)
    if isinstance(question.key, TextKey):
        raise UnfitError("its answer is free text, which no exact match can reward fairly")
    answer = answer_words(question)
    _checked(f"Answer: {answer}", question)
    put = _put(files, question, "direct", shop)
    if len(put.clips) > 1 and len(put.clips) == len(put.media):
        pictures, prompt = _as_panel(put, question, shop.album)
    else:
        pictures, prompt = _as_sent(put, shop.album), put.prompt("text")
    columns = {"prompt": [user_turn(pictures, prompt)], "answer": answer}
    return Row(entry, pictures, columns | {"key": key_column(question)})


def _opened(entry: Entry) -> tuple[PuzzleFiles, Question]:
    files = PuzzleFiles(entry.folder, entry.item())
    question = files.question
    assert question is not None
    if question.evidence in _WITHHOLDING or not brief(question).media:
        raise UnfitError("it withholds the pictures or views that its answer needs")
    return files, question


def _checked(reply: str, question: Question) -> str:
    if not mark(reply, question).right:
        raise UnfitError("its own reference reply does not pass the verifier")
    return reply


def _put(
    files: PuzzleFiles, question: Question, reasoning: Reasoning, shop: Workshop
) -> QuestionFiles:
    """As `bench` puts it to a model that takes pictures."""
    variant = Variant(question.evidence, reasoning)
    try:
        return QuestionFiles(files, variant, Supplies(shop.scratch), ("pictures",), shop.frames)
    except NoSuchEvidenceError as error:
        raise UnfitError(str(error)) from None


def _as_sent(put: QuestionFiles, album: Album) -> list[Picture]:
    labels = tuple(outline.label for outline in put.outlines() or ())
    return album.pictures((put.file_digest, labels), lambda: put.attachments() or ())


def _as_panel(put: QuestionFiles, question: Question, album: Album) -> tuple[list[Picture], str]:
    """The prompt's opening, which speaks of clips, gives way to one that tells of the panel."""
    opening, prompt = brief(question).prompt.partition("\n\n")[0], put.prompt("text")
    if opening not in prompt:
        raise UnfitError("its edited prompt.txt lacks the opening that a panel replaces")
    clips, times = put.clips, times_of(question, put.clips)
    recipe = times, *((clip.label, clip.facts.digest, clip.start) for clip in clips)
    pictures = album.pictures(recipe, partial(panel_of, clips, times))
    return pictures, prompt.replace(opening, panel_words(clips, times), 1)


def is_question(entry: Entry) -> bool:
    return find_task(entry.task).is_question

"""Verifies an answer to a question."""

from typing import Final

from .verifier import QuestionVerifier

PREDICT: Final = QuestionVerifier("spatial-predict")
MULTIHOP: Final = QuestionVerifier("spatial-multihop")
MULTIVIEW: Final = QuestionVerifier("spatial-multiview")

"""Errors that are the caller's to fix. Each message is one line that names the cause."""

from __future__ import annotations


class FramegateError(Exception):
    """Base of every error that framegate raises on purpose."""


class UsageError(FramegateError, ValueError):
    """The call is wrong: an unknown task, a missing item, options that contradict each other."""


class UnreadableError(FramegateError):
    """A file or array cannot be read as what it has to be."""

    def __init__(self, source: object, cause: str) -> None:
        super().__init__(str(source), cause)
        self.source = str(source)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class EmptyFileError(UnreadableError):
    """It holds nothing, or only white space."""


class MissingEngineError(FramegateError):
    """An OCR engine, its weights or SymPy cannot be had on this machine. The message says why."""

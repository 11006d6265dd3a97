"""The Sudoku verifier."""

from .verifier import puzzle_in, verify_frames, verify_text, versions

__all__ = ["puzzle_in", "verify_frames", "verify_text", "versions"]

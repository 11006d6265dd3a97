"""Verifies an attempt at an ARC task."""

from .verifier import verify_frames, verify_text, versions

__all__ = ["verify_frames", "verify_text", "versions"]

"""The verifier of `spatial-edit`."""

from .verifier import verify_frames, verify_text, versions

__all__ = ["verify_frames", "verify_text", "versions"]

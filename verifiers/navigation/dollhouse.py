"""The verifier of `nav-3d`: a fixed dollhouse view."""

from .verifier import FixedVerifier, versions

_VERIFIER = FixedVerifier("nav-3d")
verify_frames = _VERIFIER.verify_frames
verify_text = _VERIFIER.verify_text

__all__ = ["verify_frames", "verify_text", "versions"]

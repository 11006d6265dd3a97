"""The verifier of `nav-top-down`: a fixed map."""

from .verifier import FixedVerifier, versions

_VERIFIER = FixedVerifier("nav-top-down")
verify_frames = _VERIFIER.verify_frames
verify_text = _VERIFIER.verify_text

__all__ = ["verify_frames", "verify_text", "versions"]

"""The verifier of `nav-slag`: a dollhouse view beside a map."""

from .verifier import FixedVerifier, versions

_VERIFIER = FixedVerifier("nav-slag")
verify_frames = _VERIFIER.verify_frames
verify_text = _VERIFIER.verify_text

__all__ = ["verify_frames", "verify_text", "versions"]

"""One verifier per task."""

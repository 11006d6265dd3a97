"""Verify generated clips and pictures against their task."""

"""Rubric files, and the judge that applies them."""

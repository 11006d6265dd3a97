"""Reads an edited picture of a known room: where one thing went, and what else changed."""

"""Folders that framegate did not write: other benchmarks' layouts, and plain folders of clips."""

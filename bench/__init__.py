"""Runs: finding items and outputs, verifying them in parallel, storing and counting the results."""

"""A judge in a run: asking it under the run's budget, keeping what it said, and comparing it."""

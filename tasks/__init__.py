"""The table that pairs each task's generator and verifier, and the calls that go through it."""

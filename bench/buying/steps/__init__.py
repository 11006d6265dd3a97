"""The scene-graph strategy, in which one answer takes up to three requests."""

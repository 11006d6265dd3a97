"""Questions that people write about their own multi-camera clips, and check for each other."""

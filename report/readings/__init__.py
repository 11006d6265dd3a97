"""For each task, a picture of what was read off an output."""

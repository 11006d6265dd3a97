"""A moving camera's path through a known scene, and what each frame shows that the scene lacks."""

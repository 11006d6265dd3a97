"""Floor plans: the free space, walls and marks of a puzzle picture."""

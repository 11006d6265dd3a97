"""The parts of a table of questions about several cameras, as `mvvbench` reads it."""

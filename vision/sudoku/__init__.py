"""Pixels to the symbols that the Sudoku rules judge. Nothing here knows a rule or a solution."""

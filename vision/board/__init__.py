"""Reads what a model wrote on a board: from pixels to `Writing`."""

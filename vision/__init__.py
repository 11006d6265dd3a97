"""Pixels to symbols: registration, floor plans and the walker that reads a path."""

"""Reads coloured grids off a picture or a clip. Nothing here sees the key, or its size."""

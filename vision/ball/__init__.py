"""Reads a ball and its solids from a picture, and follows the ball through a clip."""

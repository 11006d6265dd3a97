"""Reads an agent's way through a house off a fixed map or dollhouse view."""

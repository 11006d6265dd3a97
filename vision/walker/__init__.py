"""Reads what walked or was drawn on a floor plan."""

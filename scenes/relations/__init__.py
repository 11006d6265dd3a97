"""How things stand to one another, before and after a change.

A relation is None when it is too near a boundary for a careful viewer to tell.
"""

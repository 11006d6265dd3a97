"""The building itself: floors, ceilings, walls, their openings, and stairs."""

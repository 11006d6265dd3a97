"""3D worlds: houses and scans, their walkable ground, rendering and simulation."""

"""Finding a ruled square grid in a picture, and laying it flat."""

from .find import NoGrid, find_grid, runs_on, search_grid
from .lattice import Lattice, cell_crops

__all__ = ["Lattice", "NoGrid", "cell_crops", "find_grid", "runs_on", "search_grid"]

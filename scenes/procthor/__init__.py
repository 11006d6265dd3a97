"""ProcTHOR's houses, furnished with our own models."""

from .files import NoHousesError, read_houses

__all__ = ["NoHousesError", "read_houses"]

"""What can be told of any clip, with no puzzle: whether anything moves, and where it cuts."""

from .watching import Watched, watch

__all__ = ["Watched", "watch"]

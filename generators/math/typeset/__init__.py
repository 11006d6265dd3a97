"""LaTeX to pixels, with no TeX and no system font."""

from .flow import fit
from .prose import parse
from .shapes import Shape, TypesetError, rasterise

__all__ = ["Shape", "TypesetError", "fit", "parse", "rasterise"]

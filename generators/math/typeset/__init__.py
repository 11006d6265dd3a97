"""LaTeX to pixels, with no TeX and no system font."""

from .flow import fit
from .prose import parse
from .shapes import Shape, TypesetError, rasterise
from .tokens import escaped

__all__ = ["Shape", "TypesetError", "escaped", "fit", "parse", "rasterise"]

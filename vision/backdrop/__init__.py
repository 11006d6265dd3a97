"""Frames against a known picture: registered, colour-true, and read only where they change."""

from .backdrop import Backdrop

__all__ = ["Backdrop"]

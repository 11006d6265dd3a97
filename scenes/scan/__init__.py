"""A user's own mesh, such as an HM3D or Matterport3D scan, as a scene."""

from .scan import Scan

__all__ = ["Scan"]

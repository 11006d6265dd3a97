"""Who is who across synchronized clips: the perception half of the scene-graph strategy."""

from .identify import identify
from .interface import Detection, Detector, Embedder
from .loading import DETECTOR, EMBEDDER, check_installed, load_detector, load_embedder
from .pictures import anchor_frames, highlighted, montage
from .records import Confidence, Identities, Identity, Sighting
from .settings import IdentitySettings

__all__ = [
    "DETECTOR",
    "EMBEDDER",
    "Confidence",
    "Detection",
    "Detector",
    "Embedder",
    "Identities",
    "Identity",
    "IdentitySettings",
    "Sighting",
    "anchor_frames",
    "check_installed",
    "highlighted",
    "identify",
    "load_detector",
    "load_embedder",
    "montage",
]

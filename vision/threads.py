"""Keeps OpenCV on the calling thread: on canvases this small its pool only burns CPU time."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import cv2

_lock = threading.Lock()
_settings: list[int] = []
"""The thread count that each open `one_thread` found. The last to leave restores the first."""


@contextmanager
def one_thread() -> Iterator[None]:
    with _lock:
        _settings.append(cv2.getNumThreads())
        cv2.setNumThreads(1)
    try:
        yield
    finally:
        with _lock:
            found = _settings.pop()
            if not _settings:
                cv2.setNumThreads(found)

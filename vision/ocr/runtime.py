"""The one way in which an ONNX model is opened."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

SESSION_OPTIONS: Final = {
    "intra_op_num_threads": 1,
    "inter_op_num_threads": 1,
    "log_severity_level": 3,
}
"""One thread, since clips are verified in parallel."""


def quiet_onnxruntime() -> None:
    """Imports it with telemetry off. Call this before anything else that would import it."""
    # onnxruntime reads this once, as it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()


def open_session(path: Path | str) -> InferenceSession:
    quiet_onnxruntime()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    for name, value in SESSION_OPTIONS.items():
        setattr(options, name, value)
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])

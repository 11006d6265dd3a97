"""Opens a model with transformers, from the hub or a folder, on a GPU if there is one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from ...core.errors import MissingEngineError, UsageError

_HUB_NAME: Final = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_UNUSED: Final = re.compile(r"pooler\.|mask_token|num_batches_tracked")
"""Weights that a checkpoint may lack, since nothing that we read depends on them."""


def source_of(name: str) -> str:
    """Raises UsageError for what is neither a folder nor could be on the hub."""
    if name and (folder := Path(os.path.expanduser(name))).is_dir():  # noqa: PTH111
        return str(folder)
    if not _HUB_NAME.fullmatch(name):
        raise UsageError(f"{name!r} is no folder, hub model or `package.module:object`")
    return name


def open_pretrained(name: str, kind: str, role: str) -> tuple[Any, Any]:
    """Its image processor and its model. `kind` is one of transformers' `Auto` classes."""
    source = source_of(name)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Read once, as the library is imported.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"  # It would ask a service on the hub.
    try:
        torch, transformers = import_module("torch"), import_module("transformers")
        with _quiet(transformers.logging):
            model, loaded = getattr(transformers, kind).from_pretrained(
                source, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
            )
            processor = transformers.AutoImageProcessor.from_pretrained(
                source, trust_remote_code=False
            )
    except Exception as error:  # Its errors share no base.
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise MissingEngineError(f"{name} cannot be loaded as {role}: {cause}") from error
    # transformers fills them at random, and only warns.
    if lacking := sorted(key for key in loaded["missing_keys"] if not _UNUSED.search(key)):
        raise MissingEngineError(f"{name} cannot be loaded as {role}: it lacks {lacking[0]}")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return processor, model.eval().requires_grad_(False).to(device)


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    level, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if had_bars:
            logging.enable_progress_bar()

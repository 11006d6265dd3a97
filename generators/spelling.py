"""Validators that let an option be given in another spelling."""

from __future__ import annotations

import os


def in_lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def path_as_text(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def path_in_full(value: object) -> object:
    """For an option that also takes names, so that Path("v1") stays a folder."""
    return os.path.abspath(value) if isinstance(value, os.PathLike) else value  # noqa: PTH100

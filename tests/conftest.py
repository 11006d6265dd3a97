"""What every test shares: the real outputs beside the checkout, and repeatable Hypothesis runs."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every machine, and no verdict that depends on how busy it is.
settings.register_profile(
    "framegate",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("framegate")


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of real model outputs, which is not part of the repository."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("FRAMEGATE_SHARED") or beside_checkout)
    if not folder.is_dir():
        pytest.skip(f"no real outputs in {folder}; set FRAMEGATE_SHARED to their folder")
    return folder

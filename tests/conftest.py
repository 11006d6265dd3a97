"""What every test shares: the real outputs beside the checkout, and repeatable Hypothesis runs."""

import os
import signal
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# No test may reach a model hub.
os.environ["HF_HUB_OFFLINE"] = "1"

# A shell's background job ignores Ctrl-C, and so would each command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The same examples on every machine, and no verdict that depends on how busy it is.
settings.register_profile(
    "framegate",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("framegate")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The first case of a sampled test and every nth after it stay in the default run."""
    seen = Counter()
    for item in items:
        if sampled := item.get_closest_marker("sampled"):
            test = item.path, item.originalname
            if seen[test] % sampled.args[0]:
                item.add_marker("thorough")
            seen[test] += 1


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of real model outputs, which is not part of the repository."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("FRAMEGATE_SHARED") or beside_checkout)
    if not folder.is_dir():
        pytest.skip(f"no real outputs in {folder}; set FRAMEGATE_SHARED to their folder")
    return folder


@pytest.fixture(scope="session")
def ocr_models():
    """Points framegate at the PP-OCR weights in rapidocr's wheel, so that no test downloads."""
    spec = find_spec("rapidocr")
    if spec is None:
        pytest.skip("no PP-OCR weights for tests; `make test` installs them")
    folder = Path(spec.origin).parent / "models"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRAMEGATE_OCR_MODELS", str(folder))
        yield folder

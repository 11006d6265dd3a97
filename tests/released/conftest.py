from contextlib import closing

import pytest
from asked_questions import desk, saved_questions
from fake_shop import _ThreadPool

from framegate.workflows import bench

__all__ = ["desk", "saved_questions"]


@pytest.fixture(autouse=True)
def verified_in_this_process(monkeypatch):
    monkeypatch.setattr(bench, "open_pool", lambda workers, ray: closing(_ThreadPool([])))

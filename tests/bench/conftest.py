import pytest
from asked_questions import desk, saved_questions
from fake_shop import Market

__all__ = ["desk", "saved_questions"]


@pytest.fixture
def market(tmp_path, monkeypatch):
    return Market(tmp_path, monkeypatch)

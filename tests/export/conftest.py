import pytest
from asked_questions import desk, saved_questions

__all__ = ["desk", "saved_questions"]


@pytest.fixture
def items(tmp_path):
    return tmp_path / "train"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"

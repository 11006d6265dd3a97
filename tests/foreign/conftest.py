import pytest
from foreign_folders import Place


@pytest.fixture
def place(tmp_path_factory, monkeypatch):
    return Place(tmp_path_factory.mktemp("place"), monkeypatch)

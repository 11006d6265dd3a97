import pytest
from judge_stand_in import ChatJudgeStandIn
from judged_folders import Folders, verify_in_process


@pytest.fixture
def judge(monkeypatch, tmp_path):
    with ChatJudgeStandIn() as stand_in:
        yield stand_in.plug_in(monkeypatch, tmp_path)


@pytest.fixture
def folders(monkeypatch, tmp_path):
    return Folders(tmp_path, verify_in_process(monkeypatch))

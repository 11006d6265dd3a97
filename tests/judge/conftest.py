import pytest
from judge_stand_in import ChatJudgeStandIn, GeminiJudgeStandIn
from judged_samples import RUBRIC


@pytest.fixture
def chat(monkeypatch, tmp_path):
    with ChatJudgeStandIn() as judge:
        yield judge.plug_in(monkeypatch, tmp_path)


@pytest.fixture
def gemini(monkeypatch, tmp_path):
    with GeminiJudgeStandIn() as judge:
        yield judge.plug_in(monkeypatch, tmp_path)


@pytest.fixture(params=["chat", "gemini"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def rubric(tmp_path):
    (tmp_path / "jar.toml").write_text(RUBRIC)
    return tmp_path / "jar.toml"

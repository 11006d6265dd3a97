import pytest
from draft_stand_in import Author, film
from judge_stand_in import ChatJudgeStandIn

from framegate.bench.drafts import buyer


@pytest.fixture
def chat(monkeypatch, tmp_path):
    """With one clip in `tmp_path/videos`."""
    monkeypatch.setattr(buyer, "PAUSES", (0, 0))
    film(tmp_path / "videos" / "hall.mp4")
    with ChatJudgeStandIn(Author()) as server:
        yield server.plug_in(monkeypatch, tmp_path)

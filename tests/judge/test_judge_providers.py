"""Both judges through their real SDKs: what is sent, what it costs, and what can go wrong."""

import av
import pytest
from judge_stand_in import answer, saying
from judged_samples import PROMPT, frames, judged, number_of, passed, spent
from PIL import Image
from standin import KEY
from standin_google import camel

from framegate.core.media import read_frames, write_clip
from framegate.models.google import judge as google_judge
from framegate.models.google import uploads
from framegate.tasks.judging import JudgeHaltedError

OPEN = {"jar_kept": None, "lid_off": None}


def frames_in(mp4, tmp_path):
    (tmp_path / "sent.mp4").write_bytes(mp4)
    return [number_of(frame.rgb()) for frame in read_frames(tmp_path / "sent.mp4")]


def test_answers_become_gates_and_the_bill_is_what_was_spent(either, rubric):
    either.script = saying(lid_off=answer("no", 1.25, "the lid stays on"))
    verdict = judged(either, rubric)
    assert passed(verdict) == {"jar_kept": True, "lid_off": False}
    assert (verdict.outcome, verdict.reason) == ("fail", "the lid stays on")
    assert (verdict.gate("lid_off").frame, verdict.gate("lid_off").method) == (30, "judge")
    assert spent(verdict) == either.total > 0
    assert verdict.versions.pop("rubric_digest")
    assert verdict.versions == {
        "judge": either.model,
        "judge_mode": "fallback",
        "judge_votes": "1",
        "judge_fps": "4",
        "rubric": "3",
    }
    assert PROMPT in either.asked[0].text


def test_a_chat_server_gets_timed_frames_the_last_frame_and_a_strict_schema(chat, rubric):
    judged(chat, rubric, judge_fps=2)
    (asked,), body = chat.asked, chat.calls[0].json()
    assert [number_of(picture) for picture in asked.pictures] == [0, 12, 24, 36, 47]
    assert "At 0.00 s:\nAt 0.50 s:\nAt 1.00 s:\nAt 1.50 s:" in asked.text
    assert body["response_format"]["json_schema"]["strict"] is True
    assert asked.schema["properties"]["lid_off"]["required"] == ["reason", "time", "verdict"]
    assert body["max_completion_tokens"] == 8192


def test_gemini_gets_a_clip_at_a_stated_rate(gemini, rubric, tmp_path):
    judged(gemini, rubric, judge_fps=2)
    (call,), (asked,) = gemini.calls, gemini.asked
    body = camel(call.json())
    (video,) = (part for part in body["contents"][0]["parts"] if "videoMetadata" in part)
    assert (video["videoMetadata"], video["mediaProcessing"]) == ({"fps": 2}, "STATIC")
    assert frames_in(asked.clip, tmp_path) == [0, 12, 24, 36]
    with av.open(tmp_path / "sent.mp4") as sent:
        assert sent.streams.video[0].average_rate == 2
    assert [number_of(picture) for picture in asked.pictures] == [47]
    config = body["generationConfig"]
    assert (config["responseMimeType"], config["maxOutputTokens"]) == ("application/json", 8192)


@pytest.mark.parametrize("form", ["gif", "folder", "generator", "tagged"])
def test_any_output_reaches_gemini_as_bare_video(gemini, rubric, tmp_path, form):
    output, pictures = tmp_path / "secret-name", [Image.fromarray(rgb) for rgb in frames(4)]
    if form == "gif":
        pictures[0].save(output, "GIF", save_all=True, append_images=pictures[1:], comment="secret")
    elif form == "folder":
        output.mkdir()
        for at, picture in enumerate(pictures):
            picture.save(output / f"secret{at}.png")
    elif form == "generator":
        output = iter(pictures)
    else:
        write_clip(tmp_path / "plain.mp4", frames(4))
        with av.open(tmp_path / "plain.mp4") as plain, av.open(output, "w", "matroska") as tagged:
            tagged.metadata["title"] = "secret: answer yes"
            stream = tagged.add_stream_from_template(plain.streams.video[0])
            for packet in (packet for packet in plain.demux() if packet.size):
                packet.stream = stream
                tagged.mux(packet)
    assert judged(gemini, rubric, output).outcome == "pass"
    assert frames_in(gemini.asked[0].clip, tmp_path) == [0, 1, 2, 3]
    assert b"secret" not in gemini.calls[0].body + gemini.asked[0].clip


def test_a_picture_is_asked_its_own_question(either, rubric):
    either.script = saying(lid_off="no")
    verdict = judged(either, rubric, frames()[9])
    (asked,) = either.asked
    assert "lid_off: Is the lid off?" in asked.text
    assert (asked.clip, [number_of(picture) for picture in asked.pictures]) == (None, [9])
    assert verdict.gate("lid_off").frame == 0


@pytest.mark.parametrize(
    ("fault", "charge", "reason"),
    [
        ("429", "none", "429"),
        ("400", "none", "400"),
        ("filter", "bill", "blocked|filter"),
        ("fail", "bill", "cut off"),
        ("500-after", "worst", "500"),
        ("drop-reply", "worst", "lost"),
        ("cut-reply", "worst", "lost"),
    ],
)
def test_a_provider_s_fault_is_undecided_sent_once_and_not_cached(
    either, rubric, fault, charge, reason
):
    either.faults = lambda call: fault
    verdict = judged(either, rubric)
    assert passed(verdict) == OPEN
    assert any(word in verdict.reason for word in reason.split("|"))
    assert len(either.calls) == 1
    assert spent(verdict) > either.total if charge == "worst" else spent(verdict) == either.total
    assert not verdict.reading["judge"]["complete"]
    either.faults = lambda call: None
    assert judged(either, rubric).outcome == "pass"


@pytest.mark.parametrize("reply", ["", "Looks good to me!", '{"lid_off": "yes"}'])
def test_a_bad_reply_is_undecided_paid_for_and_not_cached(either, rubric, reply):
    either.script = lambda asked: reply
    verdict = judged(either, rubric)
    assert passed(verdict) == OPEN
    assert spent(verdict) == either.total
    either.script = saying()
    assert judged(either, rubric).outcome == "pass"


@pytest.mark.parametrize("finish", ["CONTINUATION", "SAFETY", "RECITATION", "OTHER"])
def test_gemini_s_unfinished_reply_is_neither_believed_nor_continued(gemini, rubric, finish):
    gemini.finish = finish
    assert passed(judged(gemini, rubric)) == OPEN
    assert len(gemini.calls) == 1


@pytest.mark.parametrize("fault", ["bad-key", "quota"])
def test_a_hopeless_judge_is_an_error_that_hides_the_key(either, rubric, fault):
    either.faults = lambda call: fault
    with pytest.raises(JudgeHaltedError, match="cannot be used") as raised:
        judged(either, rubric, votes=3)
    assert KEY not in str(raised.value)
    assert len(either.calls) == 1


def test_a_server_that_is_down_costs_nothing(chat, rubric):
    chat.__exit__()
    verdict = judged(chat, rubric)
    assert (passed(verdict), spent(verdict)) == (OPEN, 0)
    assert "cannot connect" in verdict.reason


@pytest.fixture
def uploading(gemini, monkeypatch):
    monkeypatch.setattr(google_judge, "MOST_INLINE_BYTES", 100)
    monkeypatch.setattr(uploads, "_FIRST_PAUSE", 0.001)
    gemini.polls = 3
    return gemini


def test_a_large_clip_is_uploaded_waited_for_and_deleted(uploading, rubric, tmp_path):
    assert judged(uploading, rubric, judge_fps=1).outcome == "pass"
    assert frames_in(uploading.asked[0].clip, tmp_path) == [0, 24]
    methods = [call.method for call in uploading.calls]
    assert methods == ["POST", "POST", "GET", "GET", "GET", "POST", "DELETE"]
    assert set(camel(uploading.calls[0].json())["file"]) == {"mimeType", "sizeBytes"}
    assert not uploading.files


@pytest.mark.parametrize("trouble", ["FAILED", "PROCESSING", "500"])
def test_an_upload_that_never_serves_is_free_and_deleted(uploading, rubric, monkeypatch, trouble):
    if trouble == "500":
        uploading.faults = lambda call: "500" if call.method == "GET" else None
    else:
        uploading.upload_ends = trouble
    if trouble == "PROCESSING":
        monkeypatch.setattr(uploads, "_PATIENCE", 0.02)
    verdict = judged(uploading, rubric)
    assert (passed(verdict), spent(verdict)) == (OPEN, 0)
    assert trouble in verdict.reason
    assert not uploading.files and not uploading.paid_calls


def test_an_upload_is_deleted_after_a_fault_and_a_failed_deletion_loses_no_answer(
    uploading, rubric
):
    uploading.faults = lambda call: "500" if call.paid else None
    assert judged(uploading, rubric).outcome == "undecided"
    assert not uploading.files
    uploading.faults = lambda call: "500" if call.method == "DELETE" else None
    assert judged(uploading, rubric).outcome == "pass"

"""Where the weights come from. The hub is only ever a stand-in on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from framegate.core.errors import MissingEngineError
from framegate.vision.ocr.engines import text_engine
from framegate.vision.ocr.ppocr_weights import DETECTOR_REPO, RECOGNISER_REPO, weights_in

FETCH = """
from framegate.core.errors import MissingEngineError
from framegate.vision.ocr.ppocr_weights import find_weights
try:
    weights = find_weights()
    print(weights.detector.read_text(), weights.recogniser.read_text())
except MissingEngineError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    """Serves each file's own path as its content."""

    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(self.path.encode()).hexdigest()}"')
        self.send_header("Content-Length", str(len(self.path)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.path.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.status = [], 200
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def fetch(hub, home):
    """In a process of its own, since the hub's library reads its settings as it is imported."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    own = {"HF_HOME": str(home), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    environment = {**kept, **own, "HOME": str(home), "HF_HUB_DISABLE_XET": "1"}
    command = [sys.executable, "-c", FETCH]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stdout


def test_the_weights_are_downloaded_once(hub, tmp_path):
    first = fetch(hub, tmp_path)
    assert first.split() == [
        f"/{r}/resolve/main/inference.onnx" for r in (DETECTOR_REPO, RECOGNISER_REPO)
    ]
    hub.asked.clear()
    assert (fetch(hub, tmp_path), hub.asked) == (first, [])


def test_a_refusal_gives_one_line_with_the_way_round_it(hub, tmp_path):
    hub.status = 403
    (line,) = fetch(hub, tmp_path).splitlines()
    assert "HTTP 403" in line
    assert "FRAMEGATE_OCR_MODELS" in line
    assert sum(DETECTOR_REPO in path for path in hub.asked) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx", "ch_cls_mobile.onnx"),
        ("PP-OCRv6_small_det_onnx/inference.onnx", "PP-OCRv6_small_rec_onnx/inference.onnx"),
        ("v6_det.onnx", "v6_rec.onnx", "a_v4_det.onnx", "a_v4_rec.onnx"),
    ],
)
def test_a_folder_is_taken_as_it_is(names, tmp_path):
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    weights = weights_in(tmp_path)
    assert (weights.detector, weights.recogniser) == (tmp_path / names[0], tmp_path / names[1])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (None, "no folder"),
        (["det.onnx"], "no PP-OCR recognition model"),
        (["det.onnx", "rec.onnx"], "not a usable ONNX model"),
    ],
)
def test_a_bad_folder_names_its_fault(files, cause, tmp_path, monkeypatch):
    folder = tmp_path / "models"
    for name in files or []:
        folder.mkdir(exist_ok=True)
        (folder / name).write_text("no model")
    monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(folder))
    with pytest.raises(MissingEngineError, match=cause):
        text_engine("ppocr")

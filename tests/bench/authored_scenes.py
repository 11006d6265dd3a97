"""Cameras whose every frame shows the true time, and a person at the authoring server."""

import json
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import numpy as np
from draft_stand_in import run

from framegate.core.media import write_clip
from framegate.workflows.author import open_authoring_server

WIDTH = 256
PIXELS_A_SECOND = 25
WORDING = {
    "text": "What does the person who enters first carry?",
    "category": "implicit_attribute",
    "level": "dynamic",
    "options": ["a box", "a bag", "nothing"],
    "answer": "a bag",
    "views": [2, 0],
    "start": 0.4,
    "end": 1.2,
    "offsets": [0.8, 0, 0.4],
}


def timed_frame(seconds, shade=0):
    """A white bar as long as the time, over a band that tells the camera."""
    frame = np.zeros((48, WIDTH, 3), np.uint8)
    frame[:24, : round(seconds * PIXELS_A_SECOND)] = 255
    frame[24:] = shade
    return frame


def time_in(rgb):
    return int((rgb[8, :, 1] > 127).sum()) / PIXELS_A_SECOND


def film_camera(path, *, starts=0.0, lasts=2.4, fps=12.5, shade=0):
    frames = (timed_frame(starts + number / fps, shade) for number in range(round(lasts * fps)))
    write_clip(path, frames, fps=fps, preset="ultrafast")
    return path


def film_scene(folder, lasts=2.4, shade=0):
    """`WORDING` has the offsets that line them up. No browser plays the second as it is."""
    film_camera(folder / "cam1.mp4", lasts=lasts + 0.8, fps=25, shade=shade + 60)
    film_camera(folder / "cam2.mkv", starts=0.8, lasts=lasts, fps=12.5, shade=shade + 120)
    film_camera(folder / "cam10.mov", starts=0.4, lasts=lasts - 0.4, fps=5, shade=shade + 180)
    return folder


def add_scenes(clips, out, status=0):
    result = run("author", clips, "--out", out, "--no-serve")
    assert result.exit_code == status, result.output
    return result.output


def folder_state(folder):
    result = run("review", folder, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def items_in(folder):
    return sorted(file.parent for file in folder.rglob("item.json"))


class RefusedError(Exception):
    pass


class Person:
    def __init__(self, server, name):
        self.address, self.name = urlsplit(server.url), name

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.address.netloc)
        headers = {"Content-Type": "application/json", **headers}
        connection.request(method, self.address.path + path, body and json.dumps(body), headers)
        with connection.getresponse() as response:
            content = response.read()
        connection.close()
        if response.status >= 400:
            raise RefusedError(f"{response.status} {content.decode()}")
        return content

    def get(self, name, **query):
        return json.loads(self.request("GET", f"api/{name}?{urlencode(query)}"))

    def post(self, name, **body):
        return json.loads(self.request("POST", f"api/{name}", {"person": self.name, **body}))

    def write(self, scene=1, **changes):
        return self.post("question", id=scene, wording=WORDING | changes)

    def revise(self, question, note="", **changes):
        wording = {part: question[part] for part in WORDING} | changes
        return self._step("revision", question, wording=wording, note=note)

    def decide(self, question, action, note=""):
        question = self._step("decision", question, action=action, note=note)
        while question["is_writing"]:
            question = self.get("question", id=question["id"])
        return question

    def _step(self, name, question, **body):
        return self.post(name, id=question["id"], stamp=question["stamp"], **body)


@contextmanager
def authoring(folder):
    """`server.told` holds what the terminal would show."""
    told = []
    with open_authoring_server(folder, port=0, reviewer=None, notify=told.append) as server:
        server.told = told
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()

"""Scenes and questions as JSON, for the page and for `review --json`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .history import History
from .items import has_item, item_id
from .scene import Scene
from .store import AuthoringStore


def scene_record(scene: Scene) -> dict[str, Any]:
    shown = {"name", "file", "seconds", "frames", "fps"}
    return {
        "id": scene.id,
        "name": scene.name,
        "cameras": [camera.model_dump(include=shown) for camera in scene.cameras],
        "offsets": scene.offsets,
    }


def question_record(folder: Path, scene: Scene, history: History) -> dict[str, Any]:
    is_written = history.state == "accepted" and has_item(folder, scene, history)
    return {
        "id": history.id,
        "scene": scene.id,
        "state": history.state,
        "labels": "authored",
        **history.wording.model_dump(mode="json"),
        "authors": history.authors,
        "writers": history.writers,
        "steps": [
            {
                "action": step.action,
                "person": step.person,
                "time": step.time,
                "note": step.note,
                "wording": step.wording and step.wording.model_dump(mode="json"),
            }
            for step in history.steps
        ],
        "item": item_id(scene, history.id, history.wording) if is_written else None,
    }


def folder_record(store: AuthoringStore) -> dict[str, Any]:
    with store.transaction(writes=False):
        scenes, histories = {scene.id: scene for scene in store.scenes()}, store.histories()
    return {
        "schema_version": store.VERSION,
        "scenes": [scene_record(scene) for scene in scenes.values()],
        "questions": [question_record(store.folder, scenes[one.scene], one) for one in histories],
    }
